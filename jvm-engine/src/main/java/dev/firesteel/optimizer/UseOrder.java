package dev.firesteel.optimizer;

import dev.firesteel.config.Keys;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.SortKey;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Window;
import dev.firesteel.plan.WindowCall;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Spares the work of putting rows in an order that they have, and of counting rows whose table knows their places.
final class UseOrder {
    private UseOrder() {}

    /// Its children have been rewritten.
    static LogicalPlan apply(LogicalPlan node) {
        List<SortKey> written = switch (node) {
            case Sort sort when sort.global() -> sort.keys();
            case Window window when countsRows(window) -> window.orderBy();
            default -> List.of();
        };
        List<SortKey> keys = written.stream()
                .filter(key -> !(key.value() instanceof Literal))
                .toList();
        // Sorts are stable, so the last keys are not needed if the input is in their order.
        for (int needed = 0; needed < written.size() && needed <= keys.size(); needed++) {
            if (!(ordered(node.children().getFirst(), keys.subList(needed, keys.size())) instanceof LogicalPlan input))
                continue;
            if (node instanceof Window window)
                return new Window(List.of(), keys.subList(0, needed), window.calls(), input);
            return needed == 0 ? input : new Sort(keys.subList(0, needed), true, input);
        }
        return node;
    }

    /// Takes the positions that a window counts from the scan below it, which lets filters pass.
    static LogicalPlan positions(LogicalPlan node, Rewrites rewrites) {
        if (!(node instanceof Window window
                && numbersRows(window)
                && window.orderBy().isEmpty())) return node;
        Attribute position = Attribute.fresh("position", Atomic.LONG, false);
        if (!(numbered(window.child(), position) instanceof LogicalPlan input)) return node;
        Expression count =
                new Rewrites(rewrites.settings().with(Keys.ANSI.key(), "false")).call("+", position, Literal.of(1L));
        return new Project(
                LogicalPlan.concat(
                        window.child().output().stream().map(Assignment::keep).toList(),
                        LogicalPlan.map(window.calls(), each -> new Assignment(each.column(), count))),
                input);
    }

    /// A window that only numbers its rows needs no more of them than a limit above it does. Null for any other.
    static @Nullable LogicalPlan limited(Window window, long end) {
        if (!numbersRows(window)
                || end == Limit.ALL
                || (window.orderBy().isEmpty() && window.child() instanceof Limit limit && limit.count() <= end))
            return null;
        return new Window(List.of(), List.of(), window.calls(), new Limit(0, end, sortedInput(window)));
    }

    private static @Nullable LogicalPlan numbered(LogicalPlan plan, Attribute position) {
        if (plan instanceof Scan scan
                && scan.table().knowsPositions()
                && !scan.columns().contains(Scan.POSITION))
            return new Scan(
                    scan.table(),
                    LogicalPlan.concat(scan.columns(), List.of(Scan.POSITION)),
                    LogicalPlan.concat(scan.output(), List.of(position)));
        if (plan instanceof Project project && numbered(project.child(), position) instanceof LogicalPlan input)
            return new Project(LogicalPlan.concat(project.assignments(), List.of(Assignment.keep(position))), input);
        return null;
    }

    private static boolean isPosition(Assignment call) {
        return ((WindowCall) call.value()).isPosition();
    }

    private static boolean countsRows(Window window) {
        return window.partitionBy().isEmpty()
                && window.calls().stream().allMatch(each -> ((WindowCall) each.value()).ignoresPeers());
    }

    /// The plan, if a stable sort by `keys` would leave its rows as they are, and otherwise null. A window's own sort
    /// becomes a node, since it has to stay even if the window goes.
    private static @Nullable LogicalPlan ordered(LogicalPlan plan, List<SortKey> keys) {
        if (keys.isEmpty()) return plan;
        if (!keys.stream().allMatch(key -> key.value().deterministic())) return null;
        // A position is unique, so the keys after it do not matter.
        Expression rising =
                keys.getFirst().ascending() ? counted(keys.getFirst().value()) : Literal.TRUE;
        return switch (plan) {
            case Scan scan
            when scan.output().contains(rising)
                    && scan.columns().get(scan.output().indexOf(rising)) == Scan.POSITION -> scan;
            case Project project ->
                above(project, SortKey.map(keys, key -> key.substitute(Rewrites.definitions(project.assignments()))));
            case Filter _, Limit _ -> above(plan, keys);
            case Sort sort when sort.global() && begins(sort.keys(), keys) -> sort;
            case Sort sort
            when sort.global() && begins(keys, sort.keys()) ->
                above(sort, keys.subList(sort.keys().size(), keys.size()));
            case Window window
            when countsRows(window) -> {
                LogicalPlan plain = new Window(List.of(), List.of(), window.calls(), sortedInput(window));
                yield window.calls().stream()
                                .anyMatch(each ->
                                        isPosition(each) && each.column().equals(rising))
                        ? plain
                        : above(plain, keys);
            }
            default -> null;
        };
    }

    private static @Nullable LogicalPlan above(LogicalPlan node, List<SortKey> keys) {
        return ordered(node.children().getFirst(), keys) instanceof LogicalPlan input
                ? node.withChildren(List.of(input))
                : null;
    }

    private static LogicalPlan sortedInput(Window window) {
        return window.orderBy().isEmpty() ? window.child() : new Sort(window.orderBy(), true, window.child());
    }

    /// Whether a plan numbers the rows of a table as they lie, which is cheap and gives the same numbers each time.
    static boolean numbersTable(Window window) {
        LogicalPlan input = window.child();
        while (input instanceof Project || input instanceof Filter)
            input = input.children().getFirst();
        return input instanceof Scan && numbersRows(window) && window.orderBy().isEmpty();
    }

    private static boolean numbersRows(Window window) {
        return window.partitionBy().isEmpty() && window.calls().stream().allMatch(UseOrder::isPosition);
    }

    /// A position, if this is one that is counted from another number.
    private static Expression counted(Expression value) {
        return value instanceof Call call
                        && (call.is("+") || call.is("-"))
                        && call.argument(1) instanceof Literal(Long step, DataType _)
                        && step == 1
                ? counted(call.argument(0))
                : value;
    }

    private static boolean begins(List<SortKey> all, List<SortKey> first) {
        return all.size() >= first.size() && all.subList(0, first.size()).equals(first);
    }
}
