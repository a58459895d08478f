package dev.firesteel.function.cast;

import static dev.firesteel.type.Atomic.BINARY;
import static dev.firesteel.type.Atomic.BOOLEAN;
import static dev.firesteel.type.Atomic.BYTE;
import static dev.firesteel.type.Atomic.CALENDAR_INTERVAL;
import static dev.firesteel.type.Atomic.DATE;
import static dev.firesteel.type.Atomic.DOUBLE;
import static dev.firesteel.type.Atomic.FLOAT;
import static dev.firesteel.type.Atomic.INT;
import static dev.firesteel.type.Atomic.LONG;
import static dev.firesteel.type.Atomic.NULL;
import static dev.firesteel.type.Atomic.SHORT;
import static dev.firesteel.type.Atomic.STRING;
import static dev.firesteel.type.Atomic.TIMESTAMP;
import static dev.firesteel.type.Atomic.TIMESTAMP_NTZ;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Expression;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.YearMonthType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The casts that are made without being asked for.
public final class Coercion {
    /// Each of these converts implicitly to those after it.
    private static final List<DataType> NUMBERS = List.of(BYTE, SHORT, INT, LONG, FLOAT, DOUBLE);

    private static final List<DataType> TIMES = List.of(DATE, TIMESTAMP_NTZ, TIMESTAMP);
    private static final int[] INTEGER_DIGITS = {3, 5, 10, 20};

    private Coercion() {}

    /// How far an argument is from a parameter's type: 0 for the same, `Integer.MAX_VALUE` if it cannot be cast.
    public static int cost(DataType from, DataType to, Settings settings) {
        if (from.equals(to)) return 0;
        if (!allowsImplicitly(from, to, settings)) return Integer.MAX_VALUE;
        if (from == NULL) return to == STRING ? 1 : to == DOUBLE || to == TIMESTAMP ? 2 : 3;
        if (from == STRING) return to == DOUBLE || to == TIMESTAMP ? 30 : 31;
        if (to == STRING) return 40;
        if (from.isDateTime()) return to == TIMESTAMP ? 1 : 2;
        if (from instanceof DecimalType) return to == DOUBLE ? 5 : 20;
        int steps = NUMBERS.indexOf(to) - NUMBERS.indexOf(from);
        return steps < 0 ? 10 - steps : steps + 1;
    }

    /// A function's argument as the type of its parameter, or null if Spark would not cast it.
    public static @Nullable Expression implicitCast(Expression argument, DataType to, Settings settings) {
        return allowsImplicitly(argument.type(), to, settings) ? Casts.coerce(argument, to, settings) : null;
    }

    private static boolean allowsImplicitly(DataType from, DataType to, Settings settings) {
        if (from == STRING && (to.isNumeric() || to.isDateTime() || to == BINARY)) return true;
        if (from == STRING && (to == BOOLEAN || to.isAnsiInterval())) return settings.ansi();
        if (from instanceof ArrayType source && to instanceof ArrayType target && !settings.ansi()) {
            return (target.containsNull() || !source.containsNull())
                    && allowsImplicitly(source.elementType(), target.elementType(), settings);
        }
        return CastRules.STORE.allows(from, to);
    }

    /// Whether a cast never fails, and keeps both the order and the distinctness of values.
    public static boolean isLossless(DataType from, DataType to) {
        if (from.equals(to)) return true;
        if (to instanceof DecimalType target) {
            if (!from.isNumeric() || from.isFloating()) return false;
            DecimalType source = asDecimal(from);
            return target.scale() >= source.scale()
                    && target.precision() - target.scale() >= source.precision() - source.scale();
        }
        if (from.isIntegral() && to.isIntegral()) return NUMBERS.indexOf(from) < NUMBERS.indexOf(to);
        return (to == DOUBLE && from != LONG && NUMBERS.contains(from))
                || (to == FLOAT && (from == BYTE || from == SHORT));
    }

    /// A decimal type itself, or the one that holds every value of an integer type.
    public static DecimalType asDecimal(DataType exact) {
        return exact instanceof DecimalType decimal
                ? decimal
                : new DecimalType(INTEGER_DIGITS[NUMBERS.indexOf(exact)], 0);
    }

    /// The type of a column that takes values of all these types, as in `UNION` or `CASE`. Null if there is none.
    public static @Nullable DataType widerType(List<DataType> types, Settings settings) {
        // Without ANSI mode, a string reconciles types that do not meet otherwise, so it goes first.
        DataType wider = !settings.ansi() && types.contains(STRING) ? STRING : NULL;
        for (DataType type : types) {
            wider = widerType(wider, type, settings);
            if (wider == null) break;
        }
        return wider;
    }

    public static @Nullable DataType widerType(DataType left, DataType right, Settings settings) {
        DataType type = tightestType(left, right, settings);
        if (type == null) type = withDecimal(left, right);
        if (type == null) type = withString(left, right, settings.ansi());
        return type != null
                ? type
                : byMember(left, right, settings, (first, second) -> widerType(first, second, settings));
    }

    /// Like [#widerType], except that a string meets only strings.
    public static @Nullable DataType widerTypeWithoutStrings(DataType left, DataType right, Settings settings) {
        DataType type = tightestType(left, right, settings);
        if (type == null) type = withDecimal(left, right);
        return type != null
                ? type
                : byMember(left, right, settings, (first, second) -> widerTypeWithoutStrings(first, second, settings));
    }

    /// The type in which two values are compared. Null if they cannot be.
    public static @Nullable DataType comparisonType(DataType left, DataType right, Settings settings) {
        DataType type = tightestType(left, right, settings);
        if (type == null) type = withDecimal(left, right);
        if (type != null || (left != STRING && right != STRING)) return type;
        DataType other = left == STRING ? right : left;
        if (other.isAnsiInterval() && !settings.ansi()) return other;
        if (settings.ansi()) return withString(left, right, true);
        if (other instanceof DecimalType) return DOUBLE;
        return other.isNested() || other == CALENDAR_INTERVAL ? null : other;
    }

    /// The narrowest type of the same family that holds both. Null if there is none.
    public static @Nullable DataType tightestType(DataType left, DataType right, Settings settings) {
        if (left.equals(right) || right == NULL) return left;
        if (left == NULL) return right;
        if (left.isIntegral() && right instanceof DecimalType) return isLossless(left, right) ? right : null;
        if (right.isIntegral() && left instanceof DecimalType) return isLossless(right, left) ? left : null;
        if (NUMBERS.contains(left) && NUMBERS.contains(right)) {
            DataType wider = NUMBERS.get(Math.max(NUMBERS.indexOf(left), NUMBERS.indexOf(right)));
            return wider == FLOAT && settings.ansi() ? DOUBLE : wider;
        }
        if (left.isDateTime() && right.isDateTime())
            return TIMES.get(Math.max(TIMES.indexOf(left), TIMES.indexOf(right)));
        if (left instanceof YearMonthType && right instanceof YearMonthType) return YearMonthType.FULL;
        if (left instanceof DayTimeType first && right instanceof DayTimeType second) {
            return new DayTimeType(
                    Collections.min(List.of(first.start(), second.start())),
                    Collections.max(List.of(first.end(), second.end())));
        }
        return byMember(left, right, settings, (first, second) -> tightestType(first, second, settings));
    }

    /// Where the digits of both do not fit, those before the point are kept.
    private static @Nullable DataType withDecimal(DataType left, DataType right) {
        if (!left.isNumeric() || !right.isNumeric()) return null;
        if (left.isFloating() || right.isFloating()) return DOUBLE;
        DecimalType first = asDecimal(left);
        DecimalType second = asDecimal(right);
        int whole = Math.max(first.precision() - first.scale(), second.precision() - second.scale());
        int scale = Math.min(Math.max(first.scale(), second.scale()), DecimalType.MAX_PRECISION - whole);
        return new DecimalType(whole + scale, scale);
    }

    private static @Nullable DataType withString(DataType left, DataType right, boolean ansi) {
        if (left != STRING && right != STRING) return null;
        DataType other = left == STRING ? right : left;
        if (other.isNested() || other == CALENDAR_INTERVAL) return null;
        if (!ansi) return other == BOOLEAN || other == BINARY ? null : STRING;
        return other.isIntegral() ? LONG : other.isNumeric() ? DOUBLE : other.isAnsiInterval() ? null : other;
    }

    private interface Rule {
        @Nullable
        DataType meet(DataType left, DataType right);
    }

    private static @Nullable DataType byMember(DataType left, DataType right, Settings settings, Rule rule) {
        if (left instanceof ArrayType first && right instanceof ArrayType second) {
            StructField element = member(
                    new StructField("", first.elementType(), first.containsNull()),
                    new StructField("", second.elementType(), second.containsNull()),
                    rule);
            return element == null ? null : new ArrayType(element.type(), element.nullable());
        }
        if (left instanceof MapType && right instanceof MapType) {
            if (!(byMember(left.elementType(), right.elementType(), settings, rule) instanceof StructType(var entry)))
                return null;
            if (entry.getFirst().nullable()) return null;
            return new MapType(
                    entry.getFirst().type(),
                    entry.getLast().type(),
                    entry.getLast().nullable());
        }
        if (!(left instanceof StructType(var first) && right instanceof StructType(var second))
                || first.size() != second.size()) {
            return null;
        }
        List<StructField> fields = new ArrayList<>();
        for (int at = 0; at < first.size(); at++) {
            StructField field = member(first.get(at), second.get(at), rule);
            if (field == null || !settings.sameName(field.name(), second.get(at).name())) return null;
            fields.add(field);
        }
        return new StructType(fields);
    }

    private static @Nullable StructField member(StructField left, StructField right, Rule rule) {
        DataType type = rule.meet(left.type(), right.type());
        if (type == null) return null;
        boolean addsNulls = CastRules.declaresNull(left.type(), type) || CastRules.declaresNull(right.type(), type);
        return new StructField(left.name(), type, left.nullable() || right.nullable() || addsNulls);
    }
}
