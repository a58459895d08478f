package dev.firesteel.planner;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.expression.SortKey;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.operator.Scannable;
import dev.firesteel.optimizer.JoinKeys;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.ExpressionText;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.LogicalText;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.PythonMap;
import dev.firesteel.plan.Repartition;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Shared;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.TreeText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/// A physical plan as `explain` shows it, in Spark's names. After a run it shows what was really done.
public final class PlanText {
    /// The keys of the details that say what adaptive execution changed.
    public static final String ADAPTED = "adapted";

    public static final String ESTIMATED = "Planned as";

    private final PhysicalPlan plan;
    private final @Nullable Trace trace;
    private final Set<Long> drawn = new HashSet<>();

    /// One operator.
    ///
    /// @param plan the node that it runs
    /// @param estimatedRows may read a sample of a table
    /// @param metrics what it counted, if it has run
    public record Node(
            LogicalPlan plan,
            String name,
            Map<String, String> details,
            List<Attribute> output,
            DoubleSupplier estimatedRows,
            Map<String, Long> metrics,
            List<Node> inputs) {
        /// Null unless it reads a table.
        public @Nullable Scan scan() {
            Reading reading = Reading.of(plan);
            return reading == null ? null : reading.scan();
        }
    }

    private PlanText(PhysicalPlan plan, @Nullable Trace trace) {
        this.plan = plan;
        this.trace = trace;
    }

    public static Node tree(PhysicalPlan plan, @Nullable Trace trace) {
        return new PlanText(plan, trace).node(plan.root());
    }

    /// A line for each operator.
    public static String simple(Node root) {
        return TreeText.of(root, Node::inputs, node -> {
            StringJoiner line = new StringJoiner(", ", node.name + " ", " " + rows(node));
            node.details.forEach(
                    (key, value) -> line.add(Character.isUpperCase(key.charAt(0)) ? key + ": " + value : value));
            return line.toString().replace("  (", " (");
        });
    }

    /// An outline, and then a paragraph for each operator.
    public static String formatted(Node root) {
        List<Node> order = new ArrayList<>();
        inputsFirst(root, order);
        IdentityHashMap<Node, Integer> numbers = new IdentityHashMap<>();
        for (Node node : order) numbers.put(node, numbers.size() + 1);
        StringBuilder text =
                new StringBuilder(TreeText.of(root, Node::inputs, node -> node.name + " (" + numbers.get(node) + ")"));
        for (Node node : order) {
            text.append("\n(%d) %s %s\nOutput [%d]: %s\n"
                    .formatted(numbers.get(node), node.name, rows(node), node.output.size(), values(node.output)));
            node.details.forEach((key, value) -> text.append(key.substring(0, 1).toUpperCase(Locale.ROOT))
                    .append(key.substring(1))
                    .append(": ")
                    .append(value)
                    .append('\n'));
            if (!node.metrics.isEmpty())
                text.append("Metrics: ").append(node.metrics).append('\n');
        }
        return text.toString();
    }

    private static void inputsFirst(Node node, List<Node> order) {
        for (Node input : node.inputs) inputsFirst(input, order);
        order.add(node);
    }

    private static String rows(Node node) {
        Long rows = node.metrics.get("rows");
        return String.format(
                Locale.ROOT,
                "(about %,.0f rows%s)",
                node.estimatedRows.getAsDouble(),
                rows == null ? "" : String.format(Locale.ROOT, "; gave %,d", rows));
    }

    private Node node(LogicalPlan node) {
        Map<String, String> details = new LinkedHashMap<>();
        Reading reading = Reading.of(node);
        List<LogicalPlan> inputs = new ArrayList<>(node.dependencies());
        String name;
        if (reading != null) {
            name = scan(reading, details);
            inputs = new Filter(reading.condition(), InlineRows.ONE_ROW).dependencies();
            inputs.removeLast();
        } else if (node instanceof Limit limit && Orders.isTop(limit)) {
            name = "TakeOrderedAndProject";
            details.put(
                    "arguments",
                    "limit=" + limit.count() + (limit.offset() == 0 ? "" : ", offset=" + limit.offset()) + ", orderBy="
                            + keys(((Sort) limit.child()).keys()));
            inputs = limit.child().dependencies();
        } else {
            name = describe(node, details);
            if (node instanceof Shared use && !drawn.add(use.id())) inputs.clear();
        }
        Metrics metrics = trace == null ? null : trace.metrics(node);
        String note = trace == null ? null : trace.note(node);
        if (note != null) details.put(ADAPTED, note);
        return new Node(
                node,
                name,
                details,
                node.output(),
                () -> plan.estimator().rows(node),
                metrics == null ? Map.of() : metrics.toMap(),
                inputs.stream().map(this::node).toList());
    }

    private String scan(Reading reading, Map<String, String> details) {
        details.put("source", reading.scan().table().describe() + " " + values(reading.output()));
        if (!(reading.scan().table() instanceof Scannable table)) {
            details.put("PushedFilters", values(And.split(reading.condition())));
            return "InMemoryTableScan";
        }
        details.putAll(table.explain(reading.request(reading.condition(), List.of(), 1, plan.settings())));
        return table.operatorName();
    }

    private String describe(LogicalPlan node, Map<String, String> details) {
        if (node instanceof Join join) return join(join, details);
        String[] logical = LogicalText.label(node).split(" ", 2);
        details.put("arguments", logical[1]);
        return switch (node) {
            case Project project
            when !PythonLifting.callsOf(project).isEmpty() -> {
                List<Assignment> calls = PythonLifting.callsOf(project);
                details.put("arguments", ExpressionText.<Assignment>list(calls, ExpressionText::of));
                List<PythonFunction> functions = calls.stream()
                        .map(each -> ((PythonCall) each.value()).function())
                        .toList();
                yield functions.stream().allMatch(function -> function.kind().takesObjects())
                        ? "BatchEvalPython"
                        : "ArrowEvalPython";
            }
            case Aggregate _ -> "HashAggregate";
            case InlineRows _ -> "LocalTableScan";
            case Limit _ -> "GlobalLimit";
            case Repartition move -> move.kind() == Repartition.Kind.COALESCE ? "Coalesce" : "Exchange";
            case Shared _ -> "ReusedExchange";
            case PythonMap map ->
                map.function().kind().isTable()
                        ? "PythonUDTF"
                        : map.inputs().size() > 1
                                ? "FlatMapCoGroupsInPandas"
                                : map.inputs().getFirst().grouped() ? "FlatMapGroupsInPandas" : "MapInPandas";
            default -> logical[0];
        };
    }

    private String join(Join join, Map<String, String> details) {
        JoinChoice ran = trace == null ? null : trace.choice(join);
        JoinChoice choice = ran != null ? ran : JoinChoice.estimated(join, plan.estimator(), plan.settings());
        JoinKeys keys = JoinKeys.of(join);
        if (!keys.isEmpty()) details.put("keys", values(keys.left()) + ", " + values(keys.right()));
        details.put("join type", LogicalText.of(join.type()) + (choice.buildsLeft() ? ", BuildLeft" : ", BuildRight"));
        if (!keys.residual().equals(Literal.TRUE)) details.put("join condition", ExpressionText.of(keys.residual()));
        if (ran != null) {
            JoinChoice expected = JoinChoice.estimated(join, plan.estimator(), plan.settings());
            if (!expected.equals(ran))
                details.put(
                        ESTIMATED, expected.method().label + (expected.buildsLeft() ? ", BuildLeft" : ", BuildRight"));
        }
        return choice.method().label;
    }

    private static String values(List<? extends Expression> values) {
        return ExpressionText.<Expression>list(values, ExpressionText::of);
    }

    private static String keys(List<SortKey> keys) {
        return ExpressionText.<SortKey>list(keys, ExpressionText::of);
    }
}
