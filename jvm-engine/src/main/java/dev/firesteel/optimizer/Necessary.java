package dev.firesteel.optimizer;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.function.loop.MethodKernel;
import dev.firesteel.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// Derives from a condition with `CASE` or a compiled UDF a plainer one that every passing row meets, and that a
/// table's statistics can refute.
record Necessary(Rewrites rewrites) {
    private static final int MAX_NODES = 100;

    /// `TRUE` if nothing of use follows.
    Expression of(Expression condition) {
        if (!condition.contains(node -> node instanceof Case || node instanceof PythonCall || isPythons(node))
                || !condition.deterministic()
                || Rewrites.size(condition) > 10 * MAX_NODES) return Literal.TRUE;
        Expression implied = new Simplify(rewrites).apply(mayBeTrue(condition));
        return Rewrites.size(implied) <= MAX_NODES ? implied : Literal.TRUE;
    }

    /// Python's comparison of floats, which is false wherever Spark's is.
    private static boolean isPythons(Expression node) {
        return node instanceof Call call && call.name().matches("\\$py[<=>]+");
    }

    private Expression mayBeTrue(Expression condition) {
        if (condition instanceof And || condition instanceof Or) return condition.mapChildren(this::mayBeTrue);
        if (condition instanceof Case || condition instanceof Coalesce) return overBranches(condition, this::mayBeTrue);
        if (condition instanceof Literal) return Literal.of(condition.equals(Literal.TRUE));
        if (condition instanceof Call test && test.is("isnull") && test.argument(0) instanceof Call inner)
            return mayBeNull(inner);
        if (!(condition instanceof Call call)) return condition instanceof PythonCall ? Literal.TRUE : condition;
        List<Expression> variable = call.children().stream()
                .filter(each -> !(each instanceof Literal))
                .toList();
        if (variable.size() == 1 && (variable.getFirst() instanceof Case || variable.getFirst() instanceof Coalesce)) {
            return overBranches(
                    variable.getFirst(),
                    value -> mayBeTrue(new Simplify(rewrites)
                            .apply(call.mapChildren(each -> each instanceof Literal ? each : value))));
        }
        if (!isPlain(call)) return Literal.TRUE;
        return isPythons(call)
                ? rewrites.call(call.name().substring("$py".length()), call.argument(0), call.argument(1))
                : call;
    }

    private Expression overBranches(Expression choice, UnaryOperator<Expression> test) {
        List<Expression> ways = new ArrayList<>();
        if (choice instanceof Case(List<Case.When> branches, Expression otherwise)) {
            List<Expression> passed = new ArrayList<>();
            for (Case.When branch : branches) {
                ways.add(And.of(And.of(passed), mayBeTrue(branch.condition()), test.apply(branch.value())));
                if (isPlain(branch.condition()))
                    passed.add(Or.of(mayBeFalse(branch.condition()), mayBeNull(branch.condition())));
            }
            ways.add(And.of(And.of(passed), test.apply(otherwise)));
        } else {
            Expression first = choice.children().getFirst();
            List<Expression> rest =
                    choice.children().subList(1, choice.children().size());
            ways.addAll(List.of(
                    test.apply(first),
                    And.of(mayBeNull(first), test.apply(rest.size() == 1 ? rest.getFirst() : new Coalesce(rest)))));
        }
        return Or.of(ways);
    }

    private Expression mayBeFalse(Expression condition) {
        if (!isPythons(condition)) return rewrites.call("not", condition);
        // NaN is the greatest value, and fails every comparison of Python's.
        List<Expression> ways = new ArrayList<>(List.of(rewrites.call("not", mayBeTrue(condition))));
        for (Expression operand : condition.children())
            ways.add(rewrites.call(">", operand, Literal.of(Double.POSITIVE_INFINITY)));
        return Or.of(ways);
    }

    private Expression mayBeNull(Expression value) {
        if (value instanceof Case || value instanceof Coalesce) return overBranches(value, this::mayBeNull);
        // A row on which it fails must still reach it.
        if (value.canFail()) return Literal.TRUE;
        boolean onlyFromOperands = value instanceof And
                || value instanceof Or
                || (value instanceof Call call && call.kernel() instanceof MethodKernel kernel && !kernel.nullable());
        if (onlyFromOperands) return Or.of(LogicalPlan.map(value.children(), this::mayBeNull));
        return !value.nullable() ? Literal.FALSE : isPlain(value) ? rewrites.call("isnull", value) : Literal.TRUE;
    }

    private static boolean isPlain(Expression value) {
        return Rewrites.isMovable(value) && !value.canFail();
    }
}
