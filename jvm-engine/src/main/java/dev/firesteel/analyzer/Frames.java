package dev.firesteel.analyzer;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.expression.SortKey;
import dev.firesteel.expression.WindowFunction;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.plan.WindowCall;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.plan.syntax.Window;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.DecimalType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;

/// Resolves `function OVER window`.
record Frames(Terms terms) {
    private static final Window.Frame SO_FAR =
            new Window.Frame(true, Window.Edge.UNBOUNDED_PRECEDING, Window.Edge.CURRENT_ROW);
    private static final Window.Frame WITH_PEERS =
            new Window.Frame(false, Window.Edge.UNBOUNDED_PRECEDING, Window.Edge.CURRENT_ROW);
    private static final Window.Frame WHOLE =
            new Window.Frame(true, Window.Edge.UNBOUNDED_PRECEDING, Window.Edge.UNBOUNDED_FOLLOWING);
    private static final Set<String> COUNT_ROWS = Set.of("row_number", "rank", "dense_rank", "percent_rank", "ntile");

    Expression over(Term.Over over) {
        Window.Specification window = specification(over.window());
        Term written = over.function() instanceof Term.Alias alias ? alias.child() : over.function();
        if (!takesWindow(written)) throw AggregateErrors.NOT_FOR_WINDOWS.with("sqlExpr", terms.text(written));
        Expression function =
                written instanceof Term.Call call ? new Calls(terms).resolve(call, true) : terms.resolve(written);
        List<Expression> partitionBy = terms.resolveAll(window.partitionBy());
        List<SortKey> orderBy = window.orderBy().stream().map(terms::sortKey).toList();
        Window.Frame frame = frameOf(written, window);
        if (!frame.rows()
                && orderBy.isEmpty()
                && !(frame.lower() == Window.Edge.UNBOUNDED_PRECEDING
                        && frame.upper() == Window.Edge.UNBOUNDED_FOLLOWING)) {
            throw AggregateErrors.RANGE_WITHOUT_ORDER.with();
        }
        checkOrder(frame);
        WindowCall.Bound lower = bound(frame.lower(), frame.rows(), orderBy);
        WindowCall.Bound upper = bound(frame.upper(), frame.rows(), orderBy);
        Expression result = place(function, call -> {
            check(call, written, window);
            return new Over(new WindowCall(call, frame.rows(), lower, upper), partitionBy, orderBy);
        });
        if (result == function) throw AggregateErrors.NOT_FOR_WINDOWS.with("sqlExpr", terms.text(written));
        return result;
    }

    Window.Specification specification(Window window) {
        if (!(window instanceof Window.Named(String name))) return (Window.Specification) window;
        Window declared =
                terms.analyzer().declared.windows().get(terms.analyzer().fold(name));
        if (declared == null) throw AggregateErrors.UNKNOWN_WINDOW.with("windowName", name);
        return specification(declared);
    }

    static Window.Frame frameOf(Term function, Window.Specification window) {
        if (window.frame() != null) return window.frame();
        if (function instanceof Term.Call call
                && COUNT_ROWS.contains(call.name().toLowerCase(Locale.ROOT))) return SO_FAR;
        return window.orderBy().isEmpty() ? WHOLE : WITH_PEERS;
    }

    private static boolean takesWindow(Term function) {
        if (function instanceof Term.PythonCall call) return call.function().kind() == PythonFunction.Kind.AGGREGATE;
        return function instanceof Term.Call call && FunctionRegistry.kindOf(call.name()) != FunctionKind.SCALAR;
    }

    /// Only the outermost aggregates are the window's. In `sum(sum(x)) OVER ()`, the inner one is the query's.
    private static Expression place(Expression node, UnaryOperator<Expression> window) {
        if (node instanceof Over) return node;
        if (node instanceof AggregateCall || node instanceof WindowFunction) return window.apply(node);
        return node.mapChildren(child -> place(child, window));
    }

    private void check(Expression function, Term written, Window.Specification window) {
        if (written instanceof Term.Call call && call.distinct())
            throw AggregateErrors.DISTINCT_WINDOW.with("windowExpr", terms.text(written));
        if (written instanceof Term.Call call && call.filter() != null) throw AggregateErrors.FILTERED_WINDOW.with();
        if (written instanceof Term.Call call
                && (call.name().matches("(?i)median|percentile_(cont|disc)")
                        || (!call.withinGroup().isEmpty() && !call.name().equalsIgnoreCase("mode")))
                && !frameOf(written, window).equals(WHOLE)) {
            throw AggregateErrors.WHOLE_PARTITION_ONLY.with("aggFunc", terms.text(written));
        }
        if (!(function instanceof WindowFunction own)) return;
        if (window.orderBy().isEmpty()) throw AggregateErrors.UNORDERED_WINDOW.with("wf", terms.text(written));
        Window.Frame required = own.kind() == WindowFunction.Kind.CUME_DIST ? WITH_PEERS : SO_FAR;
        if (own.kind() != WindowFunction.Kind.NTH_VALUE
                && window.frame() != null
                && (own.kind() == WindowFunction.Kind.OFFSET || !window.frame().equals(required))) {
            throw AggregateErrors.FIXED_FRAME.with("wf", terms.text(written));
        }
    }

    private void checkOrder(Window.Frame frame) {
        if (frame.lower() == Window.Edge.UNBOUNDED_FOLLOWING || frame.upper() == Window.Edge.UNBOUNDED_PRECEDING)
            throw AggregateErrors.BOUND_MISPLACED.with();
        if (frame.lower() instanceof Window.Offset from && frame.upper() instanceof Window.Offset to) {
            Literal first = distance(from);
            Literal last = distance(to);
            boolean comparable = Placement.isOrdered(first.type())
                    && Coercion.comparisonType(
                                    first.type(), last.type(), terms.scope().settings())
                            != null;
            if (comparable
                    && Evaluator.fold(terms.analyzer().call(">", first, last)).equals(Literal.TRUE))
                throw AggregateErrors.BOUNDS_REVERSED.with();
        }
    }

    /// Negative where it points back.
    private Literal distance(Window.Offset offset) {
        Expression value = terms.resolve(offset.distance());
        if (!Evaluator.isConstant(value) || Evaluator.fold(value).value() == null)
            throw AggregateErrors.BOUND_NOT_CONSTANT.with("expression", terms.text(offset.distance()));
        if (value.type().isDateTime())
            throw AggregateErrors.BOUND_TYPE.with(
                    "expectedType",
                    "a number or an interval",
                    "exprType",
                    value.type().sql());
        return Evaluator.fold(offset.preceding() ? terms.analyzer().call("negative", value) : value);
    }

    private WindowCall.Bound bound(Window.Bound bound, boolean rows, List<SortKey> orderBy) {
        if (!(bound instanceof Window.Offset offset))
            return bound == Window.Edge.CURRENT_ROW ? WindowCall.Edge.CURRENT_ROW : WindowCall.Edge.UNBOUNDED;
        Literal distance = distance(offset);
        if (rows) {
            if (!distance.type().isIntegral()
                    || (!(distance.value() instanceof Long count) || count != count.intValue()))
                throw AggregateErrors.BOUND_TYPE.with(
                        "expectedType", "INT", "exprType", distance.type().sql());
            return new WindowCall.RowOffset(count);
        }
        if (orderBy.size() != 1) throw AggregateErrors.RANGE_OF_SEVERAL_KEYS.with();
        Expression key = orderBy.getFirst().value();
        Settings settings = terms.scope().settings();
        DataType type = key.type();
        boolean interval = distance.type().isAnsiInterval() || distance.type() == Atomic.CALENDAR_INTERVAL;
        Expression step;
        if (type.isNumeric() && (distance.type().isNumeric() || distance.type() == Atomic.STRING))
            step = Casts.coerce(distance, type, settings);
        else if (type == Atomic.DATE && distance.type().isIntegral())
            step = Casts.coerce(distance, Atomic.INT, settings);
        else if (type == Atomic.DATE
                && distance.type() instanceof DayTimeType span
                && span.end() != DayTimeType.Field.DAY)
            throw AggregateErrors.RANGE_TYPE.with(
                    "valueBoundaryType", distance.type().sql(), "orderSpecType", type.sql());
        else if (interval
                && (type.isDateTime() || type.getClass() == distance.type().getClass())) step = distance;
        else
            throw AggregateErrors.RANGE_TYPE.with(
                    "valueBoundaryType", distance.type().sql(), "orderSpecType", type.sql());
        Expression moved = terms.analyzer().call(orderBy.getFirst().ascending() ? "+" : "-", key, step);
        // A decimal may gain a digit. At the same scale its words still compare with the key's.
        boolean alike = moved.type() instanceof DecimalType sum && sum.scale() == ((DecimalType) type).scale();
        return new WindowCall.KeyValue(alike ? moved : Casts.coerce(moved, type, settings));
    }
}
