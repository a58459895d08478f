package dev.firesteel.planner;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.SortKey;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.function.random.RandomFunctions;
import dev.firesteel.operator.BatchTable;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.RuntimeFilter;
import dev.firesteel.operator.exchange.Partitioner;
import dev.firesteel.operator.join.JoinSpec;
import dev.firesteel.operator.row.ExplodeStep;
import dev.firesteel.operator.row.FilterStep;
import dev.firesteel.operator.row.ProjectStep;
import dev.firesteel.operator.row.SampleStep;
import dev.firesteel.optimizer.Estimator;
import dev.firesteel.optimizer.Optimizer;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Expand;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Generate;
import dev.firesteel.plan.Hint;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.LateralJoin;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.PythonMap;
import dev.firesteel.plan.RecursiveUnion;
import dev.firesteel.plan.Repartition;
import dev.firesteel.plan.Sample;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Shared;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Subquery;
import dev.firesteel.plan.Union;
import dev.firesteel.plan.Window;
import dev.firesteel.plan.WorkingTable;
import dev.firesteel.python.operator.CallFunctions;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One run of a plan. Asking for a node's rows runs the stages that they wait for, and gives the pipeline that is left.
public final class Staging {
    final StageRunner runner;
    final Settings settings;
    final Estimator estimator;
    final Trace trace;
    final Exchanges exchanges;

    private final Map<Long, Exchanges.Filled> shared = new HashMap<>();
    private final Map<Long, Exchanges.Filled> workingTables = new HashMap<>();
    private final IdentityHashMap<LogicalPlan, Literal> constants = new IdentityHashMap<>();

    /// How many rows a limit above needs of a recursion, which may have no end of its own.
    private final IdentityHashMap<LogicalPlan, Long> enough = new IdentityHashMap<>();

    private Staging(PhysicalPlan plan, StageRunner runner, Trace trace) {
        this.runner = runner;
        this.trace = trace;
        settings = plan.settings();
        estimator = plan.estimator();
        exchanges = new Exchanges(runner, settings);
    }

    /// The last stage of a plan.
    public static Pipeline lastStage(PhysicalPlan plan, StageRunner runner, Trace trace) {
        Pipeline result = new Staging(plan, runner, trace).rows(plan.root()).pipeline();
        return plan.last() == null ? result : result.then(Pipeline.NO_NODE, plan.last());
    }

    Flow rows(LogicalPlan plan) {
        return rows(plan, List.of());
    }

    /// @param filters tests that later joins will make anyway, so rows that fail them may be dropped early
    Flow rows(LogicalPlan plan, List<RuntimeFilter> filters) {
        Reading reading = Reading.of(plan);
        int node = trace.number(plan);
        if (reading != null) return reading.flow(this, node, filters);
        return switch (bound(plan)) {
            case Project project ->
                project(project, node, rows(project.child(), RuntimeFilters.below(project, filters)));
            case Filter filter -> {
                Flow input = filter.child() instanceof Window window
                        ? new Orders(this)
                                .window(
                                        window,
                                        RuntimeFilters.below(window, RuntimeFilters.below(filter, filters)),
                                        filter.condition())
                        : rows(filter.child(), RuntimeFilters.below(filter, filters));
                yield input.then(node, new FilterStep(filter.condition(), input.columns()));
            }
            case Aggregate group -> new AggregateStages(this).rows(group, node, filters);
            case Join join -> new JoinStages(this, (Join) plan, join, filters).rows();
            case Expand expand ->
                rows(expand.child())
                        .then(
                                node,
                                new ProjectStep(
                                        expand.projections(), expand.child().output()),
                                expand.output());
            case Generate generate ->
                rows(generate.child(), RuntimeFilters.below(generate, filters))
                        .then(
                                node,
                                new ExplodeStep(
                                        generate.generator(), generate.child().output()),
                                generate.output());
            case Sample sample ->
                rows(sample.child())
                        .then(
                                node,
                                new SampleStep(
                                        FunctionRegistry.call(settings, "rand", Literal.of(sample.seed())),
                                        sample.lower(),
                                        sample.upper(),
                                        sample.withReplacement()));
            case Union union ->
                new Flow(
                        Pipeline.union(union.children().stream()
                                .map(child -> rows(
                                                child, RuntimeFilters.renamed(filters, union.output(), child.output()))
                                        .pipeline())
                                .toList()),
                        union.output());
            case Hint hint -> rows(hint.child(), filters);
            case Sort sort -> new Orders(this).sort(rows(sort.child()), node, sort.keys(), sort.global());
            case Limit limit -> limit(limit, node);
            case Window _ -> new Orders(this).window((Window) plan, RuntimeFilters.below(plan, filters), Literal.TRUE);
            case Repartition move -> repartition(move, node, rows(move.child()));
            case PythonMap map -> new PythonStages(this).map(map, node);
            case InlineRows inline -> inline(inline, node);
            case Shared use ->
                RuntimeFilters.applied(filters, reread(shared(use, node)).named(use.output()));
            case RecursiveUnion union -> recursion(union, node, enough.getOrDefault(plan, Limit.ALL));
            case WorkingTable table ->
                reread(requireNonNull(workingTables.get(table.id()))).named(table.output());
            case Scan _, LateralJoin _ -> throw new IllegalArgumentException("not for an operator: " + plan);
        };
    }

    /// The node with the values of its subqueries in their place.
    LogicalPlan bound(LogicalPlan node) {
        return node.mapExpressions(this::bound);
    }

    Expression bound(Expression expression) {
        if (expression instanceof Attribute || !expression.contains(Subquery.class::isInstance)) return expression;
        return Optimizer.simplify(
                expression.transformUp(part -> part instanceof Subquery subquery ? constant(subquery) : part),
                settings);
    }

    private Literal constant(Subquery subquery) {
        Literal known = constants.get(subquery.plan());
        if (known != null) return known;
        List<Literal> values = new ArrayList<>();
        runner.stream(rows(subquery.plan()).pipeline(), List.of(subquery.type()), false, batch -> {
            if (values.size() + batch.size() > 1) throw JoinSpec.secondRow();
            return values.add(new Literal(Values.get(batch.column(0), subquery.type(), 0), subquery.type()));
        });
        Literal value = values.isEmpty() ? Literal.nullOf(subquery.type()) : values.getFirst();
        constants.put(subquery.plan(), value);
        return value;
    }

    private static Flow project(Project project, int node, Flow input) {
        List<Assignment> calls = PythonLifting.callsOf(project);
        if (calls.isEmpty())
            return input.then(
                    node, ProjectStep.of(Assignment.values(project.assignments()), input.columns()), project.output());
        return input.then(
                        node,
                        new CallFunctions(input.columns(), calls),
                        LogicalPlan.concat(input.columns(), Assignment.columns(calls)))
                .keeping(project.output());
    }

    private Flow limit(Limit limit, int node) {
        LogicalPlan source = limit.child();
        while (source instanceof Project project) source = project.child();
        enough.put(source, limit.end());
        Flow input = Orders.isTop(limit)
                ? new Orders(this).top((Sort) limit.child(), (int) limit.end())
                : rows(limit.child());
        Exchanges.Filled filled = exchanges.gatherSome(input, node, limit.offset(), limit.end());
        return exchanges.readAsWritten(filled, 1);
    }

    private Flow repartition(Repartition move, int node, Flow input) {
        if (move.kind() == Repartition.Kind.COALESCE)
            return new Flow(input.pipeline().coalesce(move.partitions()), input.columns());
        int parts = move.partitions() > 0 ? move.partitions() : exchanges.parts(estimator.bytes(move));
        Flow.Extras extras = new Flow.Extras();
        Exchanges.Filled filled = switch (move.kind()) {
            case HASH ->
                exchanges.fill(
                        input,
                        node,
                        new Partitioner.LikeSpark(SortKey.values(move.keys()), input.columns(), parts),
                        false);
            case BY_ID ->
                exchanges.fill(
                        input,
                        node,
                        new Partitioner.ById(move.keys().getFirst().value(), input.columns(), parts),
                        false);
            case RANGE -> {
                List<SortKey> keys = extras.keys(move.keys());
                yield new Orders(this).byRange(exchanges.gather(extras.addTo(input), node), node, keys, parts);
            }
            default -> exchanges.fill(input, node, new Partitioner.RoundRobin(parts), false);
        };
        return (move.partitions() > 0 ? exchanges.readAsWritten(filled, parts) : exchanges.readWhole(filled, false))
                .keeping(input.columns());
    }

    private static Flow inline(InlineRows inline, int node) {
        Vector[] columns = new Vector[inline.output().size()];
        Arrays.setAll(
                columns,
                at -> Values.vector(
                        inline.output().get(at).type(),
                        inline.rows().stream()
                                .<@Nullable Object>map(
                                        row -> Evaluator.fold(row.get(at)).value())
                                .toList()));
        BatchTable table = BatchTable.of(
                Attribute.schema(inline.output()),
                List.of(new Batch(columns, inline.rows().size())),
                1);
        return new Flow(
                Pipeline.of(
                        table.read(IntStream.range(0, columns.length).boxed().toList()), node),
                inline.output());
    }

    private Exchanges.Filled shared(Shared use, int node) {
        if (!shared.containsKey(use.id())) shared.put(use.id(), exchanges.gather(rows(use.child()), node));
        return requireNonNull(shared.get(use.id()));
    }

    /// Reads an exchange that others will read too.
    private Flow reread(Exchanges.Filled filled) {
        return new Flow(
                Pipeline.of(exchanges.readInOrder(filled).pipeline().source(), Pipeline.NO_NODE), filled.columns());
    }

    private Flow recursion(RecursiveUnion union, int node, long wanted) {
        List<Pipeline> rounds = new ArrayList<>();
        long total = 0;
        Exchanges.Filled last = exchanges.gather(rows(union.anchor()), node);
        while (last.exchange().rows() > 0) {
            if (rounds.size() >= union.maxRounds())
                throw PlannerErrors.ENDLESS_RECURSION.with("levelLimit", union.maxRounds());
            rounds.add(exchanges.readInOrder(last).pipeline());
            total += last.exchange().rows();
            if (total >= wanted) break;
            workingTables.put(union.id(), last);
            int round = rounds.size() - 1;
            last = exchanges.gather(
                    rows(union.step()
                            .transformUp(each -> each.mapExpressions(
                                    value -> value.transformUp(part -> RandomFunctions.inRound(part, round))))),
                    node);
        }
        return new Flow(rounds.isEmpty() ? Pipeline.EMPTY : Pipeline.union(rounds), union.output());
    }
}
