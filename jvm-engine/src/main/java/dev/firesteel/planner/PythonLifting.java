package dev.firesteel.planner;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.python.operator.CallFunctions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Takes Python calls out of the expressions around them, into projections that only add calls. Calls share such a
/// projection, and so one trip to a worker, wherever they can.
final class PythonLifting {
    private final Settings settings;
    private final List<LogicalPlan> inputs = new ArrayList<>();
    private final Map<PythonCall, Attribute> lifted = new HashMap<>();

    PythonLifting(Settings settings) {
        this.settings = settings;
    }

    /// The calls that a projection adds; none if it is an ordinary one.
    static List<Assignment> callsOf(Project project) {
        return project.assignments().stream()
                .filter(each -> each.value() instanceof PythonCall)
                .toList();
    }

    LogicalPlan apply(LogicalPlan node) {
        if (node.expressions().stream().noneMatch(PythonCall::occursIn)) return node;
        LogicalPlan result = switch (node) {
            case Filter filter -> filter(filter);
            case Join join
            when join.type() == JoinType.INNER && !isOneSided(join.condition(), join) -> {
                Map<Boolean, List<Expression>> parts = And.split(join.condition()).stream()
                        .collect(Collectors.partitioningBy(each -> isOneSided(each, join)));
                LogicalPlan joined = new PythonLifting(settings)
                        .apply(new Join(
                                JoinType.INNER, And.of(requireNonNull(parts.get(true))), join.left(), join.right()));
                yield filter(new Filter(And.of(requireNonNull(parts.get(false))), joined));
            }
            case Join join -> {
                inputs.addAll(join.children());
                yield new Join(
                        join.type(),
                        And.of(LogicalPlan.map(And.split(join.condition()), each -> lift(each, Literal.TRUE))),
                        inputs.getFirst(),
                        inputs.getLast(),
                        join.mark());
            }
            default -> {
                inputs.addAll(node.children());
                yield node.mapExpressions(expression -> lift(expression, Literal.TRUE))
                        .withChildren(inputs);
            }
        };
        return result.output().equals(node.output()) ? result : Project.keeping(node.output(), result);
    }

    private static boolean isOneSided(Expression condition, Join join) {
        return !condition.contains(node -> node instanceof PythonCall
                && join.children().stream().noneMatch(side -> side.output().containsAll(node.references())));
    }

    /// Each conjunct sees only the rows that passed those before it.
    private LogicalPlan filter(Filter filter) {
        inputs.add(filter.child());
        for (Expression conjunct : And.split(filter.condition())) {
            Expression condition = lift(conjunct, Literal.TRUE);
            inputs.set(0, new Filter(condition, inputs.getFirst()));
        }
        return inputs.getFirst();
    }

    /// @param mask the rows for which `node` is computed
    private Expression lift(Expression node, Expression mask) {
        if (!PythonCall.occursIn(node)) return node;
        return switch (node) {
            case PythonCall call -> column((PythonCall) call.mapChildren(child -> lift(child, mask)), mask);
            case Case choice -> {
                Expression open = mask;
                List<Case.When> branches = new ArrayList<>();
                for (Case.When branch : choice.branches()) {
                    Expression condition = settled(branch.condition(), open);
                    branches.add(new Case.When(condition, lift(branch.value(), And.of(open, isTrue(condition)))));
                    open = And.of(open, not(isTrue(condition)));
                }
                yield new Case(branches, lift(choice.otherwise(), open));
            }
            case And _ -> inTurn(node, mask, operand -> Coalesce.of(operand, Literal.TRUE));
            case Or _ -> inTurn(node, mask, operand -> not(isTrue(operand)));
            case Coalesce _ -> inTurn(node, mask, operand -> FunctionRegistry.call(settings, "isnull", operand));
            case AggregateCall call -> {
                Expression filter = settled(call.filter(), mask);
                yield call.withChildren(LogicalPlan.concat(
                        LogicalPlan.map(call.arguments(), each -> lift(each, And.of(mask, filter))), List.of(filter)));
            }
            default -> node.mapChildren(child -> lift(child, mask));
        };
    }

    /// @param goesOn given an operand, the rows that reach the next
    private Expression inTurn(Expression node, Expression mask, UnaryOperator<Expression> goesOn) {
        Expression open = mask;
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : node.children()) {
            operands.add(operands.size() + 1 < node.children().size() ? settled(operand, open) : lift(operand, open));
            open = And.of(open, goesOn.apply(operands.getLast()));
        }
        return node.withChildren(operands);
    }

    /// A value as a column, so that a mask does not compute it again.
    private Expression settled(Expression value, Expression mask) {
        Expression plain = lift(value, mask);
        if (plain instanceof Attribute || plain instanceof Literal || inputs.size() > 1) return plain;
        Assignment drawn = Assignment.fresh(
                "operand", mask.equals(Literal.TRUE) ? plain : Case.of(mask, plain, Literal.nullOf(plain.type())));
        inputs.set(0, Project.adding(List.of(drawn), inputs.getFirst()));
        return drawn.column();
    }

    private static Expression isTrue(Expression condition) {
        return Coalesce.of(condition, Literal.FALSE);
    }

    private Expression not(Expression condition) {
        return FunctionRegistry.call(settings, "not", condition);
    }

    private Attribute column(PythonCall written, Expression mask) {
        PythonCall call = new PythonCall(
                written.function(), written.arguments(), written.keywords(), And.of(mask, written.mask()));
        Attribute known = call.deterministic() ? lifted.get(call) : null;
        if (known != null) return known;
        int side = IntStream.range(0, inputs.size())
                .filter(at -> inputs.get(at).output().containsAll(call.references()))
                .findFirst()
                .orElseThrow(() -> CommonErrors.notImplemented(
                        "a Python function of both sides in the condition of an outer, semi or anti join"));
        Attribute column = Attribute.fresh(call.function().name(), call);
        LogicalPlan joined = joinEarlier(column, call, inputs.get(side));
        inputs.set(
                side,
                joined != null ? joined : Project.adding(List.of(new Assignment(column, call)), inputs.get(side)));
        lifted.put(call, column);
        return column;
    }

    /// The plan with the call added to the nearest projection of calls. Null if it needs a trip of its own.
    private static @Nullable LogicalPlan joinEarlier(Attribute column, PythonCall call, LogicalPlan plan) {
        if (!(plan instanceof Project project)) return null;
        Map<Attribute, Expression> definitions = new HashMap<>();
        for (Assignment each : project.assignments()) definitions.put(each.column(), each.value());
        List<Assignment> calls = callsOf(project);
        if (calls.isEmpty()) {
            if (!call.references().stream().allMatch(read -> definitions.get(read) instanceof Attribute)) return null;
            LogicalPlan below = joinEarlier(column, (PythonCall) call.substitute(definitions), project.child());
            return below == null
                    ? null
                    : new Project(LogicalPlan.concat(project.assignments(), List.of(Assignment.keep(column))), below);
        }
        Set<Attribute> results = new HashSet<>(Assignment.columns(calls));
        for (Expression operand : call.children()) {
            boolean chained = operand != call.mask()
                    && definitions.get(operand) instanceof PythonCall inner
                    && CallFunctions.canChain(inner, call);
            if (!chained && !Collections.disjoint(operand.references(), results)) return null;
        }
        if (!calls.stream().allMatch(each -> CallFunctions.canShare((PythonCall) each.value(), call))) return null;
        return new Project(
                LogicalPlan.concat(project.assignments(), List.of(new Assignment(column, call))), project.child());
    }
}
