package dev.firesteel.function.time;

import static dev.firesteel.type.Atomic.CALENDAR_INTERVAL;
import static dev.firesteel.type.Atomic.DATE;
import static dev.firesteel.type.Atomic.DOUBLE;
import static dev.firesteel.type.Atomic.LONG;
import static dev.firesteel.type.Atomic.NULL;
import static dev.firesteel.type.Atomic.STRING;
import static dev.firesteel.type.Atomic.TIMESTAMP;
import static dev.firesteel.type.Atomic.TIMESTAMP_NTZ;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.number.Arithmetic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.YearMonthType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Resolves the arithmetic operators where an operand is a date, a timestamp or an interval.
public final class TimeArithmetic {
    private TimeArithmetic() {}

    /// Null if the operator has no meaning in time for these operands.
    public static @Nullable Expression resolve(Invocation call) {
        DataType left = call.type(0);
        DataType right = call.type(1);
        return switch (call.name()) {
            case "+", "-" -> addOrSubtract(call);
            case "*" -> isInterval(left) ? scale(call) : isInterval(right) ? scale(swapped(call)) : null;
            case "/" -> isInterval(left) ? scale(call) : null;
            case "div" ->
                left.isAnsiInterval() && left.getClass() == right.getClass()
                        ? call.method("$div_integers", LONG, call.argument(0), call.argument(1))
                        : null;
            default -> null;
        };
    }

    private static @Nullable Expression addOrSubtract(Invocation call) {
        DataType left = call.type(0);
        DataType right = call.type(1);
        boolean adds = call.name().equals("+");
        if (isInterval(left)
                && (right == NULL || left.getClass() == right.getClass())
                && isInterval(right) == (right != NULL)) return ofIntervals(call);
        if (left == NULL && isInterval(right)) return right == CALENDAR_INTERVAL ? shift(call) : ofIntervals(call);
        if (isInterval(right)
                && (!(right instanceof YearMonthType) || left.isDateTime())
                && !(adds && left == CALENDAR_INTERVAL)) return shift(call);
        if (adds && (isInterval(left) || (right.isDateTime() && !left.isDateTime()))) {
            return isInterval(right) && left instanceof YearMonthType
                    ? null
                    : left == NULL || !isInterval(right) ? addOrSubtract(swapped(call)) : shift(call);
        }
        if (adds && left.isDateTime() && right == NULL)
            return shift(call.withArguments(call.argument(0), Literal.nullOf(DayTimeType.FULL)));
        if (!adds && (isTimestamp(left) || isTimestamp(right))) {
            if ((left == STRING || right == STRING) && !call.settings().ansi())
                throw call.wrongType(left == STRING ? 0 : 1, "TIMESTAMP");
            DataType type = left == TIMESTAMP_NTZ || right == TIMESTAMP_NTZ ? TIMESTAMP_NTZ : TIMESTAMP;
            return call.method(
                    "$subtract_timestamps", DayTimeType.FULL, call.argument(0, type), call.argument(1, type));
        }
        if (!adds
                && (right == DATE
                        || (left == DATE
                                && (right == NULL
                                        || (right == STRING && call.settings().ansi()))))) {
            DayTimeType days = new DayTimeType(DayTimeType.Field.DAY, DayTimeType.Field.DAY);
            return call.method("$subtract_dates", days, call.argument(0, DATE), call.argument(1, DATE));
        }
        if (left != DATE) return null;
        if (right == STRING) throw call.wrongType(1, "INT");
        return call.call(adds ? "date_add" : "date_sub", call.argument(0), call.argument(1));
    }

    private static Expression ofIntervals(Invocation call) {
        List<Expression> operands = call.unified();
        DataType type = operands.getFirst().type();
        String method = (call.name().equals("+") ? "$add" : "$subtract")
                + (type == CALENDAR_INTERVAL ? "_calendar_intervals" : "_intervals");
        return call.method(method, type, operands.getFirst(), operands.getLast());
    }

    /// A point in time plus or minus an interval.
    private static Expression shift(Invocation call) {
        DataType point = call.type(0);
        Expression interval = call.name().equals("+") ? call.argument(1) : call.call("negative", call.argument(1));
        Invocation plus = call.named("time_add");
        String measure = interval.type() instanceof YearMonthType
                ? "months"
                : interval.type() instanceof DayTimeType ? "micros" : "calendar";
        boolean wholeDays = !(interval.type() instanceof DayTimeType type) || type.end() == DayTimeType.Field.DAY;
        if (point == DATE && wholeDays) return plus.method("$date_plus_" + measure, DATE, call.argument(0), interval);
        DataType type = point == TIMESTAMP_NTZ ? point : TIMESTAMP;
        Expression shifted = plus.method("$timestamp_plus_" + measure, type, call.argument(0, type), interval);
        return point == STRING || point == NULL ? Casts.cast(shifted, point, call.settings()) : shifted;
    }

    /// An interval times or divided by a number.
    private static Expression scale(Invocation call) {
        String operation = call.name().equals("*") ? "$multiply" : "$divide";
        if (call.type(0) == CALENDAR_INTERVAL)
            return call.method(
                    operation + "_calendar_interval", CALENDAR_INTERVAL, call.argument(0), call.argument(1, DOUBLE));
        Expression number = Arithmetic.number(call, 1);
        DataType type = call.type(0) instanceof YearMonthType ? YearMonthType.FULL : DayTimeType.FULL;
        String family = number.type().isIntegral() ? "integer" : number.type().isFloating() ? "double" : "decimal";
        return call.method(operation + "_interval_by_" + family, type, call.argument(0), number);
    }

    private static Invocation swapped(Invocation call) {
        return call.withArguments(call.argument(1), call.argument(0));
    }

    private static boolean isInterval(DataType type) {
        return type.isAnsiInterval() || type == CALENDAR_INTERVAL;
    }

    private static boolean isTimestamp(DataType type) {
        return type == TIMESTAMP || type == TIMESTAMP_NTZ;
    }
}
