package dev.firesteel.plan;

import static dev.firesteel.plan.ExpressionText.list;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.SortKey;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// Logical plans as `explain` shows them. A node's subqueries stand above its inputs.
public final class LogicalText {
    private LogicalText() {}

    public static String of(LogicalPlan plan) {
        return of(plan, node -> "");
    }

    /// @param note what to add to a node's line, such as its estimated size
    public static String of(LogicalPlan plan, Function<LogicalPlan, String> note) {
        Set<Long> drawn = new HashSet<>();
        return TreeText.of(
                plan,
                node -> node instanceof Shared shared && !drawn.add(shared.id()) ? List.of() : node.dependencies(),
                node -> label(node) + note.apply(node));
    }

    /// The name by which Spark's plans know a type of join.
    public static String of(JoinType type) {
        return switch (type) {
            case INNER -> "Inner";
            case LEFT -> "LeftOuter";
            case RIGHT -> "RightOuter";
            case FULL -> "FullOuter";
            case SEMI -> "LeftSemi";
            case ANTI -> "LeftAnti";
            case MARK -> "ExistenceJoin";
            case SINGLE -> "LeftSingle";
        };
    }

    /// A node's name, a space and its details.
    public static String label(LogicalPlan node) {
        return switch (node) {
            case Scan scan ->
                "Relation " + values(scan.output()) + " " + scan.table().describe();
            case InlineRows rows ->
                "LocalRelation " + values(rows.output()) + ", " + rows.rows().size() + " rows";
            case Project project -> "Project " + assignments(project.assignments());
            case Filter filter -> "Filter " + ExpressionText.of(filter.condition());
            case Aggregate group -> "Aggregate " + assignments(group.keys()) + ", " + assignments(group.aggregates());
            case Expand expand ->
                "Expand " + list(expand.projections(), LogicalText::values) + ", " + values(expand.output());
            case Join join ->
                "Join " + of(join.type()) + (join.mark() == null ? "" : "(" + join.mark() + ")") + on(join.condition());
            case LateralJoin join ->
                "LateralJoin " + of(join.outer() ? JoinType.LEFT : JoinType.INNER) + on(join.condition());
            case Sort sort -> "Sort " + keys(sort.keys()) + ", " + sort.global();
            case Limit limit ->
                "Limit " + (limit.count() == Limit.ALL ? "ALL" : limit.count())
                        + (limit.offset() == 0 ? "" : ", offset " + limit.offset());
            case Union union -> "Union " + values(union.output());
            case Window window ->
                "Window " + assignments(window.calls()) + ", " + values(window.partitionBy()) + ", "
                        + keys(window.orderBy());
            case Generate generate ->
                "Generate " + ExpressionText.of(generate.generator()) + ", " + values(generate.generated());
            case Repartition move -> "Repartition " + move.kind() + ", " + move.partitions() + ", " + keys(move.keys());
            case Sample sample ->
                "Sample " + sample.lower() + ", " + sample.upper() + ", " + sample.withReplacement() + ", "
                        + sample.seed();
            case Hint hint -> "Hint " + hint.kind();
            case Shared shared -> "Shared " + shared.id() + ", " + values(shared.output());
            case RecursiveUnion union -> "RecursiveUnion " + union.id() + ", " + values(union.output());
            case WorkingTable table -> "WorkingTable " + table.id() + ", " + values(table.output());
            case PythonMap map ->
                "PythonMap " + map.function().name() + values(map.expressions()) + ", " + values(map.results());
        };
    }

    private static String on(Expression condition) {
        return condition.equals(Literal.TRUE) ? "" : ", " + ExpressionText.of(condition);
    }

    private static String values(List<? extends Expression> values) {
        return ExpressionText.<Expression>list(values, ExpressionText::of);
    }

    private static String assignments(List<Assignment> assignments) {
        return ExpressionText.<Assignment>list(assignments, ExpressionText::of);
    }

    private static String keys(List<SortKey> keys) {
        return ExpressionText.<SortKey>list(keys, ExpressionText::of);
    }
}
