package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// A typed value for each row. Expressions are immutable records that compare by structure.
public interface Expression {
    DataType type();

    boolean nullable();

    default List<Expression> children() {
        return List.of();
    }

    /// This node over other children of the same types.
    default Expression withChildren(List<Expression> children) {
        return this;
    }

    /// This node with `change` applied to each child; the very same node if none changed.
    default Expression mapChildren(UnaryOperator<Expression> change) {
        List<Expression> children = children();
        List<Expression> changed = null;
        for (int index = 0; index < children.size(); index++) {
            Expression child = change.apply(children.get(index));
            if (changed == null && child != children.get(index)) changed = new ArrayList<>(children);
            if (changed != null) changed.set(index, child);
        }
        return changed == null ? this : withChildren(changed);
    }

    /// Applies `change` to every node, children before their parent.
    default Expression transformUp(UnaryOperator<Expression> change) {
        return change.apply(mapChildren(child -> child.transformUp(change)));
    }

    /// Replaces columns by what they map to.
    default Expression substitute(Map<Attribute, ? extends Expression> replacements) {
        if (!(this instanceof Attribute column)) return mapChildren(child -> child.substitute(replacements));
        Expression replacement = replacements.get(column);
        return replacement == null ? this : replacement;
    }

    /// Visits every node, parents first.
    default void forEach(Consumer<Expression> visitor) {
        visitor.accept(this);
        for (Expression child : children()) child.forEach(visitor);
    }

    default boolean contains(Predicate<Expression> test) {
        if (test.test(this)) return true;
        for (Expression child : children()) {
            if (child.contains(test)) return true;
        }
        return false;
    }

    /// The columns that this expression reads, in order of first use.
    default Set<Attribute> references() {
        Set<Attribute> columns = new LinkedHashSet<>();
        forEach(node -> {
            if (node instanceof Attribute column) columns.add(column);
        });
        return columns;
    }

    /// Whether equal inputs always give equal results.
    default boolean deterministic() {
        for (Expression child : children()) {
            if (!child.deterministic()) return false;
        }
        return true;
    }

    /// Whether some row could make it raise an error.
    default boolean canFail() {
        for (Expression child : children()) {
            if (child.canFail()) return true;
        }
        return false;
    }

    static List<DataType> types(List<? extends Expression> expressions) {
        List<DataType> types = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) types.add(expression.type());
        return types;
    }
}
