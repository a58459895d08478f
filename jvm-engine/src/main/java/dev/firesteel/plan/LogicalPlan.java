package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// What a query computes, but not how.
public sealed interface LogicalPlan
        permits Scan,
                InlineRows,
                Project,
                Filter,
                Aggregate,
                Expand,
                Join,
                LateralJoin,
                Sort,
                Limit,
                Union,
                Window,
                Generate,
                Repartition,
                Sample,
                Hint,
                Shared,
                RecursiveUnion,
                WorkingTable,
                PythonMap {
    List<Attribute> output();

    List<LogicalPlan> children();

    LogicalPlan withChildren(List<LogicalPlan> inputs);

    /// This node, over the same children, with `use` applied to each expression that it computes and `define` to each
    /// column that it names as a result.
    LogicalPlan rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define);

    /// The expressions that this node itself computes.
    default List<Expression> expressions() {
        List<Expression> found = new ArrayList<>();
        mapExpressions(expression -> {
            found.add(expression);
            return expression;
        });
        return found;
    }

    /// The plans of this node's subqueries, and then its children.
    default List<LogicalPlan> dependencies() {
        List<LogicalPlan> inputs = new ArrayList<>();
        for (Expression expression : expressions()) {
            expression.forEach(part -> {
                if (part instanceof Subquery subquery) inputs.add(subquery.plan());
            });
        }
        inputs.addAll(children());
        return inputs;
    }

    /// This node with `change` applied to each of its expressions; the very same node if none changed.
    default LogicalPlan mapExpressions(UnaryOperator<Expression> change) {
        boolean[] changed = {false};
        UnaryOperator<Expression> tracked = expression -> {
            Expression result = change.apply(expression);
            changed[0] |= result != expression;
            return result;
        };
        LogicalPlan rewritten = rewrite(tracked, column -> column);
        return changed[0] ? rewritten : this;
    }

    /// This node with `change` applied to each child; the very same node if none changed.
    default LogicalPlan mapChildren(UnaryOperator<LogicalPlan> change) {
        List<LogicalPlan> inputs = new ArrayList<>();
        boolean changed = false;
        for (LogicalPlan child : children()) {
            inputs.add(change.apply(child));
            changed |= inputs.getLast() != child;
        }
        return changed ? withChildren(inputs) : this;
    }

    /// Applies `change` to every node, children before their parent. Subqueries are not entered.
    default LogicalPlan transformUp(UnaryOperator<LogicalPlan> change) {
        return change.apply(mapChildren(child -> child.transformUp(change)));
    }

    static <T> List<T> map(List<T> items, UnaryOperator<T> change) {
        List<T> changed = new ArrayList<>(items.size());
        for (T item : items) changed.add(change.apply(item));
        return List.copyOf(changed);
    }

    static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return List.copyOf(both);
    }
}
