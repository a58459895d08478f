package dev.firesteel.plan;

import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Explode;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.expression.SortKey;
import dev.firesteel.expression.WindowFunction;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.YearMonthType;
import dev.firesteel.vector.Binary;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Expressions as `explain` shows them. A column is shown with its id, since names need not be unique.
public final class ExpressionText {
    /// Longer lists are cut short.
    private static final int MAX_ITEMS = 25;

    private ExpressionText() {}

    public static String of(Expression expression) {
        return switch (expression) {
            case Literal literal -> literal(literal.value(), literal.type());
            case Call call -> call(call);
            case And and -> "(" + join(and.children(), " AND ", ExpressionText::of) + ")";
            case Or or -> "(" + join(or.children(), " OR ", ExpressionText::of) + ")";
            case Case choice ->
                "CASE " + join(choice.branches(), " ", ExpressionText::branch) + " ELSE " + of(choice.otherwise())
                        + " END";
            case Coalesce coalesce -> function("coalesce", coalesce.children());
            case AggregateCall call -> aggregate(call);
            case WindowFunction function -> windowFunction(function);
            case WindowCall call ->
                "%s %s BETWEEN %s AND %s"
                        .formatted(
                                of(call.function()),
                                call.rows() ? "ROWS" : "RANGE",
                                bound(call.lower(), "PRECEDING"),
                                bound(call.upper(), "FOLLOWING"));
            case Explode explode -> generator(explode);
            case PythonCall call -> function(call.function().name(), call.arguments()) + where(call.mask());
            case OuterReference outer -> "outer(" + outer.column() + ")";
            case Subquery subquery -> subquery(subquery);
            default -> expression.toString();
        };
    }

    public static String of(SortKey key) {
        return of(key.value())
                + (key.ascending() ? " ASC" : " DESC")
                + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }

    public static String of(Assignment assignment) {
        return assignment.isKept() ? of(assignment.column()) : of(assignment.value()) + " AS " + assignment.column();
    }

    /// Such as `[a#1, b#2]`.
    public static <T> String list(List<? extends T> items, Function<T, String> text) {
        return "[" + join(items, ", ", text) + "]";
    }

    private static <T> String join(List<? extends T> items, String separator, Function<T, String> text) {
        StringJoiner joined = new StringJoiner(separator);
        for (T item : items.subList(0, Math.min(items.size(), MAX_ITEMS))) joined.add(text.apply(item));
        if (items.size() > MAX_ITEMS) joined.add("... " + (items.size() - MAX_ITEMS) + " more");
        return joined.toString();
    }

    private static String function(String name, List<Expression> arguments) {
        return name + "(" + join(arguments, ", ", ExpressionText::of) + ")";
    }

    private static String call(Call call) {
        List<Expression> arguments = call.children();
        boolean operator = !Character.isJavaIdentifierStart(call.name().charAt(0));
        if (operator && arguments.size() == 2) {
            return "(" + of(call.argument(0)) + " " + call.name() + " " + of(call.argument(1)) + ")";
        }
        return switch (call.name()) {
            case "cast", "try_cast" ->
                call.name() + "(" + of(call.argument(0)) + " as " + call.type().simpleName() + ")";
            case "not" -> "NOT " + of(call.argument(0));
            case "in" -> of(call.argument(0)) + function(" IN ", arguments.subList(1, arguments.size()));
            default -> function(call.name(), arguments);
        };
    }

    private static String literal(@Nullable Object value, DataType type) {
        return switch (value) {
            case null -> "null";
            case BigDecimal number -> number.toPlainString();
            case Long days
            when type == Atomic.DATE -> LocalDate.ofEpochDay(days).toString();
            case Long micros
            when type == Atomic.TIMESTAMP || type == Atomic.TIMESTAMP_NTZ -> {
                Instant instant = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
                yield (type == Atomic.TIMESTAMP ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC))
                        .toString();
            }
            case Long months
            when type instanceof YearMonthType ->
                Period.ofMonths(months.intValue()).normalized().toString();
            case Long micros
            when type instanceof DayTimeType ->
                Duration.of(micros, ChronoUnit.MICROS).toString();
            case Binary binary -> "0x" + HexFormat.of().withUpperCase().formatHex(binary.bytes());
            case List<?> elements
            when type instanceof ArrayType -> list(elements, element -> literal(element, type.elementType()));
            default -> value.toString();
        };
    }

    private static String branch(Case.When branch) {
        return "WHEN " + of(branch.condition()) + " THEN " + of(branch.value());
    }

    private static String aggregate(AggregateCall call) {
        String arguments = join(call.arguments(), ", ", ExpressionText::of);
        return call.name() + (call.distinct() ? "(distinct " : "(") + arguments + ")" + where(call.filter());
    }

    private static String where(Expression condition) {
        return condition.equals(Literal.TRUE) ? "" : " FILTER (WHERE " + of(condition) + ")";
    }

    private static String windowFunction(WindowFunction function) {
        String call = function(function.kind().name().toLowerCase(Locale.ROOT), function.children());
        return function.ignoreNulls() ? call + " IGNORE NULLS" : call;
    }

    private static String bound(WindowCall.Bound bound, String side) {
        return switch (bound) {
            case WindowCall.Edge edge -> edge == WindowCall.Edge.UNBOUNDED ? "UNBOUNDED " + side : "CURRENT ROW";
            case WindowCall.RowOffset(long distance) ->
                distance < 0 ? -distance + " PRECEDING" : distance + " FOLLOWING";
            case WindowCall.KeyValue(Expression key) -> of(key);
        };
    }

    private static String generator(Explode explode) {
        boolean inline = explode.inline() && explode.collection().type() instanceof ArrayType;
        String name = (explode.withPosition() ? "pos" : "") + (inline ? "inline" : "explode");
        return function(explode.outer() ? name + "_outer" : name, explode.children());
    }

    private static String subquery(Subquery subquery) {
        String columns = list(subquery.plan().output(), ExpressionText::of);
        return switch (subquery.kind()) {
            case SCALAR -> "scalar-subquery " + columns;
            case EXISTS -> "exists " + columns;
            case IN -> function("", subquery.sought()) + " IN subquery " + columns;
        };
    }
}
