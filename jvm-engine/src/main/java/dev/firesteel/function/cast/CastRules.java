package dev.firesteel.function.cast;

import static dev.firesteel.type.Atomic.BINARY;
import static dev.firesteel.type.Atomic.BOOLEAN;
import static dev.firesteel.type.Atomic.CALENDAR_INTERVAL;
import static dev.firesteel.type.Atomic.DATE;
import static dev.firesteel.type.Atomic.LONG;
import static dev.firesteel.type.Atomic.NULL;
import static dev.firesteel.type.Atomic.STRING;
import static dev.firesteel.type.Atomic.TIMESTAMP;
import static dev.firesteel.type.Atomic.VARIANT;

import dev.firesteel.type.ArrayType;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructType;
import java.util.stream.IntStream;

/// Which types may be cast to which.
enum CastRules {
    /// `CAST` with ANSI mode on.
    ANSI,
    /// `CAST` with ANSI mode off.
    LEGACY,
    TRY,
    /// Writing a value to a column.
    STORE;

    boolean allows(DataType from, DataType to) {
        if (from.equals(to) || from == NULL) return true;
        if (from instanceof ArrayType source && to instanceof ArrayType target) {
            return allowsMember(
                    source.elementType(), source.containsNull(), target.elementType(), target.containsNull());
        }
        if (from instanceof MapType source && to instanceof MapType target) {
            return allowsMember(source.keyType(), false, target.keyType(), false)
                    && allowsMember(
                            source.valueType(),
                            source.valueContainsNull(),
                            target.valueType(),
                            target.valueContainsNull());
        }
        if (from instanceof StructType(var source) && to instanceof StructType(var target)) {
            return source.size() == target.size()
                    && IntStream.range(0, source.size())
                            .allMatch(at -> allowsMember(
                                    source.get(at).type(),
                                    source.get(at).nullable(),
                                    target.get(at).type(),
                                    target.get(at).nullable()));
        }
        return switch (this) {
            case STORE -> storable(from, to);
            case ANSI, TRY -> standard(from, to);
            case LEGACY -> standard(from, to) || onlyLegacy(from, to);
        };
    }

    private boolean allowsMember(DataType from, boolean fromNullable, DataType to, boolean toNullable) {
        boolean addsNulls = (this == LEGACY || this == TRY) && declaresNull(from, to);
        return allows(from, to) && (toNullable || !(fromNullable || addsNulls));
    }

    private static boolean storable(DataType from, DataType to) {
        return (from.isNumeric() && to.isNumeric())
                || (to == STRING && !from.isNested() && from != VARIANT)
                || (from.isDateTime() && to.isDateTime())
                || (from.isAnsiInterval() && from.getClass() == to.getClass());
    }

    private static boolean standard(DataType from, DataType to) {
        if (to == STRING || storable(from, to)) return true;
        if (from == VARIANT)
            return !to.contains(part -> part == NULL || part == CALENDAR_INTERVAL || part.isAnsiInterval());
        if (to == VARIANT)
            return !from.contains(part -> part instanceof StructType
                    || part instanceof MapType
                    || part == CALENDAR_INTERVAL
                    || part.isAnsiInterval());
        if (from == STRING) return !to.isNested() && to != NULL;
        if (from.isNumeric()) return to == BOOLEAN || to == TIMESTAMP || (to.isAnsiInterval() && !from.isFloating());
        return to.isNumeric() && (from == BOOLEAN || from == TIMESTAMP || (from.isAnsiInterval() && !to.isFloating()));
    }

    private static boolean onlyLegacy(DataType from, DataType to) {
        return (from.isIntegral() && to == BINARY)
                || (from == DATE && (to == BOOLEAN || to.isNumeric()))
                || (from == TIMESTAMP && to == BOOLEAN)
                || (from == BOOLEAN && to == TIMESTAMP);
    }

    /// Whether Spark declares the result nullable even for a value that is not, which it does in either mode.
    static boolean declaresNull(DataType from, DataType to) {
        if (from == NULL || from.equals(to)) return false;
        if (from == VARIANT) return true;
        if (to == STRING) return false;
        if (from == STRING) return to != BINARY;
        if (from == TIMESTAMP && to.isIntegral()) return to != LONG;
        if (to == TIMESTAMP) return from.isFloating();
        if (to == DATE) return from != TIMESTAMP;
        if (from == DATE) return true;
        if (to instanceof DecimalType target) {
            if (from == BOOLEAN) return target.precision() == target.scale();
            return !Coercion.isLossless(from, to)
                    && !(from instanceof DecimalType source
                            && target.precision() - target.scale() > source.precision() - source.scale());
        }
        return to.isIntegral() && from.isNumeric() && !from.isIntegral();
    }
}
