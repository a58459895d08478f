package dev.firesteel.operator.join;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The comparisons of a join's condition that bound a built value by a probing one. At least one is present.
///
/// @param above the built value is at most the probing one
/// @param below the built value is at least the probing one
record RangeBounds(@Nullable Bound above, @Nullable Bound below) {
    record Bound(Expression built, Expression probing) {}

    static @Nullable RangeBounds of(JoinSpec spec) {
        Bound above = null;
        Bound below = null;
        for (Expression conjunct : And.split(spec.condition())) {
            if (!(conjunct instanceof Call call) || !call.name().matches("[<>]=?") || !call.deterministic()) continue;
            boolean less = call.name().startsWith("<");
            Expression smaller = call.argument(less ? 0 : 1);
            Expression greater = call.argument(less ? 1 : 0);
            if (above == null && reads(smaller, spec.build()) && reads(greater, spec.probe())) {
                above = new Bound(smaller, greater);
            } else if (below == null && reads(greater, spec.build()) && reads(smaller, spec.probe())) {
                below = new Bound(greater, smaller);
            }
        }
        return above == null && below == null ? null : new RangeBounds(above, below);
    }

    private static boolean reads(Expression value, List<Attribute> side) {
        Set<Attribute> columns = value.references();
        return !columns.isEmpty() && side.containsAll(columns);
    }
}
