package dev.firesteel.optimizer;

import static java.util.Objects.requireNonNull;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Or;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Shared;
import dev.firesteel.plan.Subquery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The plans that [Shared] nodes stand for while a query is optimized. A part uses only those added before it.
final class Parts {
    private final List<LogicalPlan> definitions = new ArrayList<>();

    /// Adds a part, and returns its id.
    long add(LogicalPlan definition) {
        definitions.add(definition);
        return definitions.size() - 1L;
    }

    Shared use(long id) {
        LogicalPlan definition = definitions.get((int) id);
        return new Shared(id, LogicalPlan.map(definition.output(), Attribute::renewed), definition);
    }

    /// Applies `change` to the nodes of one part, children before their parent.
    static LogicalPlan transformUp(LogicalPlan part, UnaryOperator<LogicalPlan> change) {
        return change.apply(part instanceof Shared ? part : part.mapChildren(child -> transformUp(child, change)));
    }

    /// Limits each part to the rows and columns that some use wants, and applies `pass` to it.
    LogicalPlan narrow(LogicalPlan main, UnaryOperator<LogicalPlan> pass) {
        if (definitions.isEmpty()) return main;
        Map<Long, List<Demand>> demands = new HashMap<>();
        Map<Long, List<Integer>> kept = new HashMap<>();
        collect(main, null, null, demands);
        for (int id = definitions.size() - 1; id >= 0; id--) {
            List<Demand> wanted = demands.get((long) id);
            if (wanted == null) continue;
            LogicalPlan definition = definitions.get(id);
            List<Attribute> output = definition.output();
            List<Expression> conditions = wanted.stream()
                    .map(demand -> demand.condition.substitute(Rewrites.byPosition(demand.use.output(), output)))
                    .toList();
            List<Integer> positions = IntStream.range(0, output.size())
                    .boxed()
                    .filter(at -> wanted.stream()
                            .anyMatch(demand ->
                                    demand.columns.contains(demand.use.output().get(at))))
                    .toList();
            kept.put((long) id, positions);
            definitions.set(
                    id,
                    pass.apply(Project.keeping(pick(output, positions), new Filter(Or.of(conditions), definition))));
            collect(definitions.get(id), null, null, demands);
        }
        UnaryOperator<LogicalPlan> update = part -> mapUses(
                part, use -> new Shared(use.id(), pick(use.output(), requireNonNull(kept.get(use.id()))), use.child()));
        for (long id : kept.keySet()) definitions.set((int) id, update.apply(definitions.get((int) id)));
        return update.apply(main);
    }

    /// Applies `pass` to each part, and puts it into its uses. A part with one use just stands there.
    LogicalPlan link(LogicalPlan main, UnaryOperator<LogicalPlan> pass) {
        if (definitions.isEmpty()) return pass.apply(main);
        int[] uses = new int[definitions.size()];
        UnaryOperator<LogicalPlan> count = part -> mapUses(part, use -> {
            uses[(int) use.id()]++;
            return use;
        });
        LogicalPlan _ = count.apply(main);
        for (int id = uses.length - 1; id >= 0; id--) {
            if (uses[id] > 0) definitions.set(id, count.apply(definitions.get(id)));
        }
        UnaryOperator<LogicalPlan> finish = part -> mapUses(
                pass.apply(mapUses(part, use -> use.withChildren(List.of(definitions.get((int) use.id()))))),
                use -> uses[(int) use.id()] > 1 ? use : inlined(use));
        for (int id = 0; id < uses.length; id++) {
            if (uses[id] > 0) definitions.set(id, finish.apply(definitions.get(id)));
        }
        return finish.apply(main);
    }

    /// What one use needs of a part.
    private record Demand(Shared use, Set<Attribute> columns, Expression condition) {}

    /// Pruning has left a projection over each use that does not need all columns, with at most a filter between them.
    private static void collect(
            LogicalPlan node, @Nullable Project above, @Nullable Filter between, Map<Long, List<Demand>> demands) {
        if (node instanceof Shared use) {
            Set<Attribute> columns = new HashSet<>(above == null ? use.output() : List.of());
            if (above != null)
                above.assignments().forEach(each -> columns.addAll(each.value().references()));
            if (between != null) columns.addAll(between.condition().references());
            List<Expression> conditions = between == null ? List.of() : And.split(between.condition());
            boolean draws = between != null && !between.condition().deterministic();
            Expression condition = And.of(conditions.stream()
                    .filter(each -> !draws
                            && Rewrites.isMovable(each)
                            && !each.canFail()
                            && !each.contains(Subquery.class::isInstance))
                    .toList());
            demands.computeIfAbsent(use.id(), _ -> new ArrayList<>()).add(new Demand(use, columns, condition));
            return;
        }
        for (Expression expression : node.expressions()) {
            if (expression instanceof Attribute) continue;
            expression.forEach(part -> {
                if (part instanceof Subquery subquery) collect(subquery.plan(), null, null, demands);
            });
        }
        for (LogicalPlan child : node.children()) {
            if (node instanceof Filter filter && between == null) collect(child, above, filter, demands);
            else collect(child, node instanceof Project project ? project : null, null, demands);
        }
    }

    private static LogicalPlan mapUses(LogicalPlan part, Function<Shared, LogicalPlan> change) {
        return transformUp(
                part,
                node -> node instanceof Shared use
                        ? change.apply(use)
                        : node.mapExpressions(expression -> expression.transformUp(
                                inner -> inner instanceof Subquery subquery && subquery.plan() instanceof Shared use
                                        ? subquery.withPlan(change.apply(use))
                                        : inner)));
    }

    private static LogicalPlan inlined(Shared use) {
        Iterator<Attribute> own = use.child().output().iterator();
        return new Project(
                use.output().stream()
                        .map(column -> new Assignment(column, own.next()))
                        .toList(),
                use.child());
    }

    private static List<Attribute> pick(List<Attribute> columns, List<Integer> positions) {
        return positions.stream().map(columns::get).toList();
    }
}
