package dev.firesteel.optimizer;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The groups of columns that some conditions make equal.
final class Equalities {
    private final Map<Attribute, List<Attribute>> groups = new LinkedHashMap<>();

    Equalities(Collection<Expression> conditions) {
        for (Expression condition : conditions) {
            if (!linksColumns(condition)) continue;
            List<Attribute> first = groupOf((Attribute) condition.children().getFirst());
            List<Attribute> second = groupOf((Attribute) condition.children().getLast());
            if (first.getFirst().equals(second.getFirst())) continue;
            first.addAll(second);
            for (Attribute member : second) groups.put(member, first);
        }
    }

    static boolean linksColumns(Expression condition) {
        return condition instanceof Call call
                && call.is("=")
                && call.argument(0) instanceof Attribute left
                && call.argument(1) instanceof Attribute right
                && !left.equals(right);
    }

    List<List<Attribute>> groups() {
        return groups.values().stream().distinct().toList();
    }

    /// Each condition on a single column, asked of the columns that equal it.
    List<Expression> implied(Collection<Expression> conditions) {
        List<Expression> implied = new ArrayList<>();
        for (Expression condition : conditions) {
            Set<Attribute> read = condition.references();
            if (read.size() != 1 || condition.canFail() || !Rewrites.isMovable(condition)) continue;
            Attribute column = read.iterator().next();
            // The two zeros are equal, yet a function can tell them apart.
            if (column.type().contains(DataType::isFloating)) continue;
            for (Attribute other : groups.getOrDefault(column, List.of())) {
                if (!other.equals(column)) implied.add(condition.substitute(Map.of(column, other)));
            }
        }
        return implied;
    }

    private List<Attribute> groupOf(Attribute column) {
        return groups.computeIfAbsent(column, _ -> new ArrayList<>(List.of(column)));
    }
}
