package dev.firesteel.optimizer;

import static java.util.Objects.requireNonNull;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Shared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Chooses the order of inner joins by their estimated cost: the best of all for a few inputs, else step by step.
record OrderJoins(Rewrites rewrites, Estimator estimator) {
    private static final int MAX_EXHAUSTIVE = 8;
    private static final int MAX_INPUTS = 63;

    /// The cost of a row that is built into a table, and of one that probes it, beside that of a result row.
    private static final double BUILD_COST = 2;

    private static final double PROBE_COST = 0.3;

    LogicalPlan apply(LogicalPlan plan) {
        if (plan instanceof Shared) return plan;
        if (!(plan instanceof Join join)) return plan.mapChildren(this::apply);
        if (join.type() == JoinType.SEMI) return semi((Join) join.mapChildren(this::apply));
        if (join.type() != JoinType.INNER) return join.mapChildren(this::apply);
        JoinGraph graph = JoinGraph.of(join);
        return Rewrites.exactly(
                join.output(), order(new JoinGraph(LogicalPlan.map(graph.inputs(), this::apply), graph.conditions())));
    }

    /// A semi join with a small side filters the input that it reads, before that is joined with others.
    private LogicalPlan semi(Join semi) {
        LogicalPlan below = semi.left();
        while (below instanceof Project project
                && project.assignments().stream().allMatch(Assignment::isKept)) below = project.child();
        if (!(below instanceof Join inner)
                || inner.type() != JoinType.INNER
                || semi.condition().canFail()
                || estimator.rows(semi.right()) > estimator.rows(inner)) return semi;
        Set<Attribute> read = semi.condition().references();
        semi.right().output().forEach(read::remove);
        JoinGraph graph = JoinGraph.of(inner);
        for (int at = 0; at < graph.inputs().size(); at++) {
            if (!graph.inputs().get(at).output().containsAll(read)) continue;
            graph.inputs().set(at, semi.withChildren(List.of(graph.inputs().get(at), semi.right())));
            return Rewrites.exactly(semi.output(), order(graph));
        }
        return semi;
    }

    private LogicalPlan order(JoinGraph graph) {
        if (graph.inputs().size() <= 2 || graph.inputs().size() > MAX_INPUTS) return graph.inGivenOrder();
        Search search = new Search(graph);
        return search.plan(graph.inputs().size() <= MAX_EXHAUSTIVE ? search.exhaustive() : search.greedy());
    }

    /// A way to join the inputs whose bits are set.
    private record Tree(
            long inputs,
            double rows,
            double cost,
            @Nullable Tree left,
            @Nullable Tree right) {}

    /// A value that others must equal, with the inputs that it reads.
    private record Operand(Expression value, long inputs, Estimate.Column estimate) {}

    private final class Search {
        private final List<LogicalPlan> inputs;
        private final Map<Attribute, Integer> owners = new HashMap<>();
        private final List<List<Operand>> equal = new ArrayList<>();
        private final List<List<Attribute>> linked = new ArrayList<>();
        private final List<Expression> others = new ArrayList<>();

        /// The inputs of each condition that is no equality.
        private final List<Long> tests = new ArrayList<>();

        Search(JoinGraph graph) {
            inputs = graph.inputs();
            for (int at = 0; at < inputs.size(); at++) {
                for (Attribute column : inputs.get(at).output()) owners.put(column, at);
            }
            List<Expression> links = new ArrayList<>();
            for (Expression condition : graph.conditions()) {
                if (Equalities.linksColumns(condition) && Long.bitCount(inputsOf(condition)) == 2) {
                    links.add(condition);
                    continue;
                }
                others.add(condition);
                if (condition instanceof Call call
                        && (call.is("=") || call.is("<=>"))
                        && call.children().stream().allMatch(side -> inputsOf(side) != 0))
                    equal.add(operands(call.children()));
                else tests.add(inputsOf(condition));
            }
            for (List<Attribute> group : new Equalities(links).groups()) {
                equal.addFirst(operands(group));
                linked.add(group);
            }
        }

        private long inputsOf(Expression value) {
            long bits = 0;
            for (Attribute column : value.references()) bits |= 1L << requireNonNull(owners.get(column));
            return bits;
        }

        private List<Operand> operands(List<? extends Expression> values) {
            return values.stream()
                    .map(value -> {
                        long bits = inputsOf(value);
                        return new Operand(
                                value,
                                bits,
                                estimator
                                        .of(inputs.get(Long.numberOfTrailingZeros(bits)))
                                        .column(value));
                    })
                    .toList();
        }

        private Tree leaf(int at) {
            return new Tree(1L << at, estimator.rows(inputs.get(at)), 0, null, null);
        }

        Tree exhaustive() {
            Tree[] best = new Tree[1 << inputs.size()];
            for (int set = 1; set < best.length; set++) {
                if (Integer.bitCount(set) == 1) best[set] = leaf(Integer.numberOfTrailingZeros(set));
                for (int part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set) {
                    Tree tree = best[part] == null || best[set ^ part] == null
                            ? null
                            : join(best[set ^ part], best[part], false);
                    if (tree != null && (best[set] == null || tree.cost < best[set].cost)) best[set] = tree;
                }
            }
            return best[best.length - 1] == null ? greedy() : best[best.length - 1];
        }

        /// Each step makes the join that shrinks its larger side most, or failing that, gives the fewest rows.
        Tree greedy() {
            List<Tree> trees = new ArrayList<>(
                    IntStream.range(0, inputs.size()).mapToObj(this::leaf).toList());
            while (trees.size() > 1) {
                Tree best = cheapest(trees, false);
                Tree chosen = best == null ? requireNonNull(cheapest(trees, true)) : best;
                trees.removeIf(tree -> (tree.inputs & chosen.inputs) != 0);
                trees.add(chosen);
            }
            return trees.getFirst();
        }

        private @Nullable Tree cheapest(List<Tree> trees, boolean mayCross) {
            Tree best = null;
            double bestScore = Double.POSITIVE_INFINITY;
            for (int first = 0; first < trees.size(); first++) {
                for (Tree second : trees.subList(first + 1, trees.size())) {
                    Tree tree = join(trees.get(first), second, mayCross);
                    double score =
                            tree == null ? 0 : tree.rows + BUILD_COST * Math.min(trees.get(first).rows, second.rows);
                    if (tree != null && (best == null || score < bestScore)) {
                        best = tree;
                        bestScore = score;
                    }
                }
            }
            return best;
        }

        private @Nullable Tree join(Tree left, Tree right, boolean mayCross) {
            Estimate.Keys keys = new Estimate.Keys();
            for (List<Operand> group : equal) {
                Operand first = within(group, left.inputs);
                Operand second = first == null ? null : within(group, right.inputs);
                if (first != null && second != null) keys.add(first.estimate, second.estimate);
            }
            if (keys.isEmpty() && !mayCross) return null;
            long both = left.inputs | right.inputs;
            double rows = left.rows * right.rows / keys.values();
            double pairs = rows;
            for (long test : tests) {
                if ((test & ~both) == 0 && (test & left.inputs) != 0 && (test & right.inputs) != 0)
                    rows *= Selectivity.UNKNOWN;
            }
            double cost = left.cost
                    + right.cost
                    + pairs
                    + BUILD_COST * Math.min(left.rows, right.rows)
                    + PROBE_COST * Math.max(left.rows, right.rows);
            return new Tree(both, Math.max(1, rows), cost, left, right);
        }

        private static @Nullable Operand within(List<Operand> group, long set) {
            Operand found = null;
            for (Operand operand : group) {
                if ((operand.inputs & ~set) == 0
                        && (found == null || operand.estimate.tableRows() < found.estimate.tableRows()))
                    found = operand;
            }
            return found;
        }

        LogicalPlan plan(Tree tree) {
            if (tree.left == null || tree.right == null) return inputs.get(Long.numberOfTrailingZeros(tree.inputs));
            List<Expression> keys = new ArrayList<>();
            for (List<Attribute> group : linked) {
                List<Attribute> lefts = members(group, tree.left);
                List<Attribute> rights = members(group, tree.right);
                if (lefts.isEmpty() || rights.isEmpty()) continue;
                for (Attribute column : lefts) keys.add(rewrites.call("=", column, rights.getFirst()));
                for (Attribute column : rights.subList(1, rights.size()))
                    keys.add(rewrites.call("=", lefts.getFirst(), column));
            }
            return JoinGraph.join(plan(tree.left), plan(tree.right), keys, others);
        }

        /// The columns of a group in a tree that are not yet known to be equal. Any join within it has made them so.
        private List<Attribute> members(List<Attribute> group, Tree tree) {
            List<Attribute> found = group.stream()
                    .filter(column -> (inputsOf(column) & tree.inputs) != 0)
                    .toList();
            return found.stream().map(owners::get).distinct().count() > 1 ? found.subList(0, 1) : found;
        }
    }
}
