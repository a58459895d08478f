package dev.firesteel.optimizer;

import static java.util.Objects.requireNonNull;

import dev.firesteel.error.QueryException;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.function.python.UdfCompiler;
import dev.firesteel.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/// Folds constants, and takes out of an expression what cannot affect its value.
record Simplify(Rewrites rewrites) {
    private static final Map<String, String> OPPOSITES = Map.of("<", ">=", "<=", ">", ">", "<=", ">=", "<");

    Expression apply(Expression expression) {
        return expression instanceof Attribute ? expression : expression.transformUp(this::node);
    }

    private Expression node(Expression node) {
        return switch (node) {
            case Call call -> call(call);
            case And and -> connect(and.children(), Literal.FALSE, And::of);
            case Or or -> factor(connect(or.children(), Literal.TRUE, Or::of));
            case Case choice -> choice(choice);
            case Coalesce coalesce -> coalesce(coalesce);
            default -> node;
        };
    }

    private Expression call(Call call) {
        if (call.kernel() instanceof UdfCompiler.Marker) return call.argument(0);
        if (call.kernel().deterministic() && call.children().stream().allMatch(Literal.class::isInstance)) {
            try {
                Literal value = Evaluator.fold(call);
                // A literal holds a Java string, which would not keep bytes that are not UTF-8.
                return String.valueOf(value.value()).contains("\uFFFD") ? call : value;
            } catch (QueryException onlyIfARowGetsThere) {
                return call;
            }
        }
        if (call.kernel().strict() && call.children().stream().anyMatch(Simplify::isNull))
            return Literal.nullOf(call.type());
        if ((call.is("isnull") || call.is("isnotnull"))
                && call.argument(0) instanceof Attribute column
                && !column.nullable()) return Literal.of(call.is("isnotnull"));
        return call.is("not") ? negation(call) : call;
    }

    private Expression negation(Call not) {
        return switch (not.argument(0)) {
            case Call inner when inner.is("not") -> inner.argument(0);
            case Call inner when inner.is("isnull") -> rewrites.call("isnotnull", inner.argument(0));
            case Call inner when inner.is("isnotnull") -> rewrites.call("isnull", inner.argument(0));
            case Call inner
            when OPPOSITES.containsKey(inner.name()) ->
                rewrites.call(requireNonNull(OPPOSITES.get(inner.name())), inner.argument(0), inner.argument(1));
            case Or or -> And.of(negated(or));
            case And and -> Or.of(negated(and));
            default -> not;
        };
    }

    private List<Expression> negated(Expression connective) {
        return LogicalPlan.map(connective.children(), each -> call((Call) rewrites.call("not", each)));
    }

    private static Expression connect(
            List<Expression> operands, Literal decisive, Function<Collection<Expression>, Expression> join) {
        if (operands.contains(decisive)) return decisive;
        boolean repeatable = operands.stream().allMatch(Expression::deterministic);
        return join.apply(repeatable ? new LinkedHashSet<>(operands) : operands);
    }

    /// `(a AND b) OR (a AND c)` is `a AND (b OR c)`.
    private static Expression factor(Expression condition) {
        if (!(condition instanceof Or or) || !Rewrites.isMovable(or)) return condition;
        Set<Expression> common = new LinkedHashSet<>(And.split(or.children().getFirst()));
        for (Expression branch : or.children()) common.retainAll(And.split(branch));
        // One that can fail may rely on a test before it, unless it comes first everywhere.
        common.removeIf(each -> each.canFail()
                && !or.children().stream()
                        .allMatch(branch -> And.split(branch).getFirst().equals(each)));
        if (common.isEmpty()) return or;
        List<Expression> rest = LogicalPlan.map(
                or.children(),
                branch -> And.of(And.split(branch).stream()
                        .filter(each -> !common.contains(each))
                        .toList()));
        return And.of(And.of(common), connect(rest, Literal.TRUE, Or::of));
    }

    private static Expression choice(Case choice) {
        List<Case.When> open = new ArrayList<>();
        Expression otherwise = choice.otherwise();
        for (Case.When branch : choice.branches()) {
            if (branch.condition().equals(Literal.TRUE)) {
                otherwise = branch.value();
                break;
            }
            if (!(branch.condition() instanceof Literal)) open.add(branch);
        }
        return open.isEmpty()
                ? otherwise
                : open.size() == choice.branches().size() ? choice : new Case(open, otherwise);
    }

    private static Expression coalesce(Coalesce coalesce) {
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : coalesce.children()) {
            if (!isNull(operand)) operands.add(operand);
            if (!operand.nullable()) break;
        }
        if (operands.size() <= 1) return operands.isEmpty() ? Literal.nullOf(coalesce.type()) : operands.getFirst();
        return operands.size() == coalesce.children().size() ? coalesce : new Coalesce(operands);
    }

    private static boolean isNull(Expression value) {
        return value instanceof Literal literal && literal.value() == null;
    }
}
