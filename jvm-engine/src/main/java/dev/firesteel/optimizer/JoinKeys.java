package dev.firesteel.optimizer;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A join's condition, split into the values that a hash table can match and what is left to test on each pair.
///
/// @param nullSafe for each key, whether null matches null
/// @param nullAware whether the only key is that of `NOT IN`, where a null on either side matches everything
/// @param residual `TRUE` if the keys say it all
public record JoinKeys(
        List<Expression> left, List<Expression> right, List<Boolean> nullSafe, boolean nullAware, Expression residual) {
    public static JoinKeys of(Join join) {
        Set<Attribute> leftColumns = new HashSet<>(join.left().output());
        Expression unlessNull = join.type() == JoinType.ANTI || join.type() == JoinType.MARK
                ? nullAwareEquality(join.condition())
                : null;
        if (unlessNull != null) {
            JoinKeys keys = of(unlessNull, leftColumns);
            if (!keys.isEmpty()) return new JoinKeys(keys.left, keys.right, keys.nullSafe, true, Literal.TRUE);
        }
        return of(join.condition(), leftColumns);
    }

    /// @param leftColumns any other column is taken to be the right side's
    static JoinKeys of(Expression condition, Set<Attribute> leftColumns) {
        List<Expression> left = new ArrayList<>();
        List<Expression> right = new ArrayList<>();
        List<Boolean> nullSafe = new ArrayList<>();
        List<Expression> residual = new ArrayList<>();
        for (Expression conjunct : And.split(condition)) {
            if (conjunct instanceof Call call && (call.is("=") || call.is("<=>")) && call.deterministic()) {
                int first = side(call.argument(0), leftColumns);
                if (first * side(call.argument(1), leftColumns) < 0) {
                    left.add(call.argument(first < 0 ? 0 : 1));
                    right.add(call.argument(first < 0 ? 1 : 0));
                    nullSafe.add(call.is("<=>"));
                    continue;
                }
            }
            residual.add(conjunct);
        }
        return new JoinKeys(left, right, nullSafe, false, And.of(residual));
    }

    /// The `a = b` of `coalesce(a = b, TRUE)`.
    private static @Nullable Expression nullAwareEquality(Expression condition) {
        return condition instanceof Coalesce(List<Expression> operands)
                        && operands.size() == 2
                        && operands.getLast().equals(Literal.TRUE)
                        && operands.getFirst() instanceof Call equality
                        && equality.is("=")
                ? equality
                : null;
    }

    /// Negative if the value reads left columns only, positive if right ones only, else 0.
    private static int side(Expression value, Set<Attribute> leftColumns) {
        Set<Attribute> columns = value.references();
        if (columns.isEmpty()) return 0;
        return leftColumns.containsAll(columns) ? -1 : Collections.disjoint(columns, leftColumns) ? 1 : 0;
    }

    public boolean isEmpty() {
        return left.isEmpty();
    }
}
