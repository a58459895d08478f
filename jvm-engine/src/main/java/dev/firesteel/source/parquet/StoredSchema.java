package dev.firesteel.source.parquet;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.YearMonthType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.*;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.TimeUnit;

/// Spells a schema in Parquet's terms. Every field but a map's key and a variant's parts may be null.
final class StoredSchema {
    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<List<String>> paths = new ArrayList<>();
    private final String timestampType;

    StoredSchema(StructType schema, Settings settings) {
        timestampType = settings.get(Keys.PARQUET_TIMESTAMP_TYPE);
        elements.add(new SchemaElement("spark_schema")
                .setNum_children(schema.fields().size()));
        for (StructField field : schema.fields()) add(List.of(), field.name(), field.type(), true);
    }

    List<SchemaElement> elements() {
        return elements;
    }

    /// The names that lead to a leaf.
    List<String> pathOf(Field.Leaf leaf) {
        return paths.get(leaf.column());
    }

    private void add(List<String> parent, String name, DataType type, boolean optional) {
        SchemaElement element = new SchemaElement(name)
                .setRepetition_type(optional ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        elements.add(element);
        List<String> path = below(parent, name);
        switch (type) {
            case StructType struct -> {
                element.setNum_children(struct.fields().size());
                for (StructField field : struct.fields()) add(path, field.name(), field.type(), true);
            }
            case ArrayType array -> {
                annotate(element.setNum_children(1), LogicalType.LIST(new ListType()), ConvertedType.LIST);
                add(repeated(path, "list", 1), "element", array.elementType(), true);
            }
            case MapType map -> {
                annotate(
                        element.setNum_children(1),
                        LogicalType.MAP(new org.apache.parquet.format.MapType()),
                        ConvertedType.MAP);
                List<String> entry = repeated(path, "key_value", 2);
                add(entry, "key", map.keyType(), false);
                add(entry, "value", map.valueType(), true);
            }
            case Atomic.VARIANT -> {
                element.setNum_children(2)
                        .setLogicalType(LogicalType.VARIANT(new VariantType().setSpecification_version((byte) 1)));
                add(path, "value", Atomic.BINARY, false);
                add(path, "metadata", Atomic.BINARY, false);
            }
            default -> {
                describeLeaf(element, type);
                paths.add(path);
            }
        }
    }

    private List<String> repeated(List<String> parent, String name, int children) {
        elements.add(new SchemaElement(name)
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(children));
        return below(parent, name);
    }

    private void describeLeaf(SchemaElement element, DataType type) {
        switch (type) {
            case Atomic.NULL -> element.setType(Type.INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
            case Atomic.BOOLEAN -> element.setType(Type.BOOLEAN);
            case Atomic.BYTE ->
                annotate(
                        element.setType(Type.INT32),
                        LogicalType.INTEGER(new IntType((byte) 8, true)),
                        ConvertedType.INT_8);
            case Atomic.SHORT ->
                annotate(
                        element.setType(Type.INT32),
                        LogicalType.INTEGER(new IntType((byte) 16, true)),
                        ConvertedType.INT_16);
            case Atomic.FLOAT -> element.setType(Type.FLOAT);
            case Atomic.DOUBLE -> element.setType(Type.DOUBLE);
            case Atomic.STRING ->
                annotate(element.setType(Type.BYTE_ARRAY), LogicalType.STRING(new StringType()), ConvertedType.UTF8);
            case Atomic.BINARY -> element.setType(Type.BYTE_ARRAY);
            case Atomic.DATE ->
                annotate(element.setType(Type.INT32), LogicalType.DATE(new DateType()), ConvertedType.DATE);
            case Atomic.TIMESTAMP -> describeTimestamp(element);
            case Atomic.TIMESTAMP_NTZ ->
                element.setType(Type.INT64).setLogicalType(timestamp(false, TimeUnit.MICROS(new MicroSeconds())));
            case dev.firesteel.type.DecimalType(int precision, int scale) -> {
                element.setPrecision(precision).setScale(scale);
                annotate(element, LogicalType.DECIMAL(new DecimalType(scale, precision)), ConvertedType.DECIMAL);
                element.setType(type.isWide() ? Type.FIXED_LEN_BYTE_ARRAY : precision <= 9 ? Type.INT32 : Type.INT64);
                if (type.isWide())
                    element.setType_length(BigInteger.TEN.pow(precision).bitLength() / 8 + 1);
            }
            default -> element.setType(type == Atomic.INT || type instanceof YearMonthType ? Type.INT32 : Type.INT64);
        }
    }

    private void describeTimestamp(SchemaElement element) {
        element.setType(Type.INT64);
        switch (timestampType) {
            case "INT96" -> element.setType(Type.INT96);
            case "TIMESTAMP_MILLIS" ->
                annotate(element, timestamp(true, TimeUnit.MILLIS(new MilliSeconds())), ConvertedType.TIMESTAMP_MILLIS);
            default ->
                annotate(element, timestamp(true, TimeUnit.MICROS(new MicroSeconds())), ConvertedType.TIMESTAMP_MICROS);
        }
    }

    private static LogicalType timestamp(boolean instant, TimeUnit unit) {
        return LogicalType.TIMESTAMP(new TimestampType(instant, unit));
    }

    private static void annotate(SchemaElement element, LogicalType newer, ConvertedType older) {
        element.setLogicalType(newer).setConverted_type(older);
    }

    private static List<String> below(List<String> parent, String name) {
        return Stream.concat(parent.stream(), Stream.of(name)).toList();
    }
}
