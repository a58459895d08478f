package dev.firesteel.source.parquet;

import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// What a leaf's values mean. Files say so in a newer way, an older way or both.
final class StoredTypes {
    private StoredTypes() {}

    /// The type that holds a leaf's values, or null if none does.
    static @Nullable DataType typeOf(Field.Leaf leaf) {
        SchemaElement element = leaf.element();
        LogicalType logical = element.logicalType == null ? new LogicalType() : element.logicalType;
        ConvertedType older = element.converted_type;
        if (logical.isSetDECIMAL()) return decimal(leaf, logical.getDECIMAL().precision, logical.getDECIMAL().scale);
        if (older == ConvertedType.DECIMAL) return decimal(leaf, element.precision, element.scale);
        if (logical.isSetTIME() || older == ConvertedType.TIME_MILLIS || older == ConvertedType.TIME_MICROS)
            return null;
        return switch (leaf.type()) {
            case BOOLEAN -> Atomic.BOOLEAN;
            case FLOAT -> Atomic.FLOAT;
            case DOUBLE -> Atomic.DOUBLE;
            case INT96 -> Atomic.TIMESTAMP;
            case INT32 -> logical.isSetDATE() || older == ConvertedType.DATE ? Atomic.DATE : integer(leaf);
            case INT64 -> {
                if (ticksPerSecond(leaf) == 0) yield integer(leaf);
                yield logical.isSetTIMESTAMP() && !logical.getTIMESTAMP().isAdjustedToUTC
                        ? Atomic.TIMESTAMP_NTZ
                        : Atomic.TIMESTAMP;
            }
            case BYTE_ARRAY ->
                logical.isSetSTRING()
                                || logical.isSetENUM()
                                || logical.isSetJSON()
                                || older == ConvertedType.UTF8
                                || older == ConvertedType.ENUM
                                || older == ConvertedType.JSON
                        ? Atomic.STRING
                        : Atomic.BINARY;
            case FIXED_LEN_BYTE_ARRAY -> {
                if (logical.isSetFLOAT16() && leaf.width() == 2) yield Atomic.FLOAT;
                yield older == ConvertedType.INTERVAL ? null : Atomic.BINARY;
            }
        };
    }

    /// The unit of an INT64 timestamp; 0 for any other leaf.
    static long ticksPerSecond(Field.Leaf leaf) {
        LogicalType logical = leaf.element().logicalType;
        if (logical != null && logical.isSetTIMESTAMP()) {
            TimeUnit unit = logical.getTIMESTAMP().unit;
            return unit.isSetMILLIS() ? 1_000 : unit.isSetMICROS() ? 1_000_000 : 1_000_000_000;
        }
        ConvertedType older = leaf.element().converted_type;
        return older == ConvertedType.TIMESTAMP_MILLIS
                ? 1_000
                : older == ConvertedType.TIMESTAMP_MICROS ? 1_000_000 : 0;
    }

    static boolean isAlwaysNull(Field.Leaf leaf) {
        return leaf.element().logicalType != null && leaf.element().logicalType.isSetUNKNOWN();
    }

    static boolean isUnsigned(Field.Leaf leaf) {
        return !integerOf(leaf).isSigned;
    }

    /// A field's type, for messages.
    static String describe(Field field) {
        return switch (field) {
            case Field.Group _ -> "a struct";
            case Field.Repeated repeated -> repeated.map() ? "a map" : "a list";
            case Field.Leaf leaf -> {
                DataType type = typeOf(leaf);
                if (type != null) yield type.sql();
                LogicalType logical = leaf.element().logicalType;
                yield leaf.type() + " (" + (logical == null ? leaf.element().converted_type : logical.getSetField())
                        + ")";
            }
        };
    }

    private static @Nullable DataType decimal(Field.Leaf leaf, int precision, int scale) {
        boolean fits = precision >= 1 && precision <= DecimalType.MAX_PRECISION && scale >= 0 && scale <= precision;
        boolean whole = leaf.storesBytes() || leaf.type() == Type.INT32 || leaf.type() == Type.INT64;
        return fits && whole ? new DecimalType(precision, scale) : null;
    }

    /// An unsigned type is read as the next wider one.
    private static DataType integer(Field.Leaf leaf) {
        IntType integer = integerOf(leaf);
        return switch (integer.isSigned ? integer.bitWidth : 2 * integer.bitWidth) {
            case 8 -> Atomic.BYTE;
            case 16 -> Atomic.SHORT;
            case 32 -> Atomic.INT;
            case 64 -> Atomic.LONG;
            default -> new DecimalType(20, 0);
        };
    }

    private static IntType integerOf(Field.Leaf leaf) {
        LogicalType logical = leaf.element().logicalType;
        if (logical != null && logical.isSetINTEGER()) return logical.getINTEGER();
        byte stored = (byte) (leaf.type() == Type.INT32 ? 32 : 64);
        return switch (leaf.element().converted_type) {
            case INT_8 -> new IntType((byte) 8, true);
            case INT_16 -> new IntType((byte) 16, true);
            case UINT_8 -> new IntType((byte) 8, false);
            case UINT_16 -> new IntType((byte) 16, false);
            case UINT_32, UINT_64 -> new IntType(stored, false);
            case null, default -> new IntType(stored, true);
        };
    }
}
