package dev.firesteel.source;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.operator.KeyFilter;
import dev.firesteel.operator.RuntimeFilter;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.WordVector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/// Decides from the ranges of columns that no row can meet a scan's conditions, or that every row meets one.
public record Skipping(List<Expression> filters, List<RuntimeFilter> runtimeFilters) {
    /// What is known of each column in some rows.
    @FunctionalInterface
    public interface Ranges {
        ValueRange of(Attribute column);
    }

    public boolean mayMatch(Ranges ranges) {
        for (Expression filter : filters) {
            if (!mayBe(true, filter, ranges)) return false;
        }
        for (RuntimeFilter filter : runtimeFilters) {
            if (!mayHaveKey(filter.keys(), ranges.of(filter.column()))) return false;
        }
        return true;
    }

    /// Whether narrower ranges of this column could rule out rows that its present range does not.
    public boolean mayGainFrom(Attribute column, Ranges ranges) {
        for (Expression filter : filters) {
            if (filter.references().contains(column) && !alwaysHolds(filter, ranges)) return true;
        }
        for (RuntimeFilter filter : runtimeFilters) {
            if (filter.column().equals(column) && filter.keys().bounded()) return true;
        }
        return false;
    }

    static boolean alwaysHolds(Expression filter, Ranges ranges) {
        for (Attribute column : filter.references()) {
            if (ranges.of(column).mayHaveNulls()) return false;
        }
        return !filter.contains(node -> node instanceof Literal literal && literal.value() == null)
                && !mayBe(false, filter, ranges);
    }

    private static boolean mayHaveKey(KeyFilter keys, ValueRange range) {
        if (!range.mayHaveValues()) return false;
        if (!keys.bounded() || !(range.bounds() instanceof WordVector bounds)) return true;
        return keys.min() <= bounds.get(ValueRange.MAX) && keys.max() >= bounds.get(ValueRange.MIN);
    }

    /// Whether a condition may have this truth value, as opposed to the other one or null. Yes if in doubt.
    private static boolean mayBe(boolean truth, Expression condition, Ranges ranges) {
        return switch (condition) {
            case And _, Or _ -> {
                boolean oneIsEnough = condition instanceof Or == truth;
                for (Expression operand : condition.children()) {
                    if (mayBe(truth, operand, ranges) == oneIsEnough) yield oneIsEnough;
                }
                yield !oneIsEnough;
            }
            case Attribute column -> mayCompare("=", ranges.of(column), Literal.of(truth));
            case Call call when call.is("not") -> mayBe(!truth, call.argument(0), ranges);
            case Call call when !call.children().isEmpty() -> callMayBe(truth, call, ranges);
            default -> true;
        };
    }

    private static boolean callMayBe(boolean truth, Call call, Ranges ranges) {
        List<Expression> arguments = call.children();
        boolean mirrored = arguments.size() == 2 && arguments.getFirst() instanceof Literal && !call.is("in");
        if (!(arguments.get(mirrored ? 1 : 0) instanceof Attribute column)) return true;
        ValueRange range = ranges.of(column);
        if (call.is("isnull") || call.is("isnotnull")) {
            return call.is("isnull") == truth ? range.mayHaveNulls() : range.mayHaveValues();
        }
        if (call.is("in") && truth && arguments.size() > 1) {
            for (Expression choice : arguments.subList(1, arguments.size())) {
                if (!isValueFor(column, choice) || mayCompare("=", range, (Literal) choice)) return true;
            }
            return false;
        }
        if (arguments.size() != 2 || !isValueFor(column, arguments.get(mirrored ? 0 : 1))) return true;
        Literal value = (Literal) arguments.get(mirrored ? 0 : 1);
        if (call.is("startswith")) return !truth || mirrored || mayStartWith(range, value);
        String operator = mirrored ? mirror(call.name()) : call.name();
        return mayCompare(truth ? operator : opposite(operator), range, value);
    }

    private static boolean isValueFor(Attribute column, Expression operand) {
        return operand instanceof Literal literal
                && literal.value() != null
                && literal.type().equals(column.type());
    }

    private static String mirror(String operator) {
        return switch (operator) {
            case "<" -> ">";
            case "<=" -> ">=";
            case ">" -> "<";
            case ">=" -> "<=";
            default -> operator;
        };
    }

    private static String opposite(String operator) {
        return switch (operator) {
            case "=" -> "!=";
            case "!=" -> "=";
            case "<" -> ">=";
            case "<=" -> ">";
            case ">" -> "<=";
            case ">=" -> "<";
            default -> "unknown";
        };
    }

    private static boolean mayCompare(String operator, ValueRange range, Literal value) {
        if (opposite(operator).equals("unknown")) return true;
        FlatVector bounds = range.bounds();
        if (bounds == null) return range.mayHaveValues();
        DataType type = value.type();
        Ordering.RowComparator order = Ordering.comparator(type, bounds, ConstantVector.of(type, value.value(), 1));
        int least = order.compare(ValueRange.MIN, 0);
        int greatest = order.compare(ValueRange.MAX, 0);
        // NaN is greater than any number, and bounds leave it out.
        if (value.value() instanceof Double number) {
            if (number.isNaN()) return true;
            if (!operator.equals("=")) greatest = 1;
        }
        return switch (operator) {
            case "=" -> least <= 0 && greatest >= 0;
            case "<" -> least < 0;
            case "<=" -> least <= 0;
            case ">" -> greatest > 0;
            case ">=" -> greatest >= 0;
            default -> least != 0 || greatest != 0;
        };
    }

    private static boolean mayStartWith(ValueRange range, Literal prefix) {
        if (!(range.bounds() instanceof BytesVector bounds) || !(prefix.value() instanceof String text)) return true;
        byte[] wanted = text.getBytes(StandardCharsets.UTF_8);
        byte[] least = bounds.getBytes(ValueRange.MIN);
        return Arrays.compareUnsigned(least, 0, Math.min(least.length, wanted.length), wanted, 0, wanted.length) <= 0
                && Arrays.compareUnsigned(bounds.getBytes(ValueRange.MAX), wanted) >= 0;
    }
}
