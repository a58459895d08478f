package dev.firesteel.api;

import dev.firesteel.sql.Sql;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.List;

/// The types under Spark's names.
public final class DataTypes {
    public static final DataType NullType = Atomic.NULL;
    public static final DataType BooleanType = Atomic.BOOLEAN;
    public static final DataType ByteType = Atomic.BYTE;
    public static final DataType ShortType = Atomic.SHORT;
    public static final DataType IntegerType = Atomic.INT;
    public static final DataType LongType = Atomic.LONG;
    public static final DataType FloatType = Atomic.FLOAT;
    public static final DataType DoubleType = Atomic.DOUBLE;
    public static final DataType StringType = Atomic.STRING;
    public static final DataType BinaryType = Atomic.BINARY;
    public static final DataType DateType = Atomic.DATE;
    public static final DataType TimestampType = Atomic.TIMESTAMP;
    public static final DataType TimestampNTZType = Atomic.TIMESTAMP_NTZ;

    private DataTypes() {}

    public static DecimalType createDecimalType(int precision, int scale) {
        return (DecimalType) Sql.dataType("DECIMAL(" + precision + "," + scale + ")");
    }

    public static ArrayType createArrayType(DataType elementType) {
        return createArrayType(elementType, true);
    }

    public static ArrayType createArrayType(DataType elementType, boolean containsNull) {
        return new ArrayType(elementType, containsNull);
    }

    public static MapType createMapType(DataType keyType, DataType valueType) {
        return new MapType(keyType, valueType, true);
    }

    public static StructField createStructField(String name, DataType type, boolean nullable) {
        return new StructField(name, type, nullable);
    }

    public static StructType createStructType(List<StructField> fields) {
        return new StructType(fields);
    }

    public static StructType createStructType(StructField... fields) {
        return new StructType(List.of(fields));
    }
}
