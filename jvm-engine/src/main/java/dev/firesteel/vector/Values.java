package dev.firesteel.vector;

import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Boxed values, for literals, statistics and other places that see few rows.
///
/// | Type | Box |
/// | --- | --- |
/// | BOOLEAN | `Boolean` |
/// | FLOAT, DOUBLE | `Double` |
/// | decimals | `BigDecimal`, at the type's scale |
/// | other fixed-width types | `Long`: the word |
/// | STRING, BINARY | `String`, [Binary] |
/// | arrays, structs | `List` of the elements or fields |
/// | maps | `List` of two-element lists |
public final class Values {
    private Values() {}

    public static @Nullable Object get(Vector vector, DataType type, int row) {
        if (vector instanceof DictionaryVector picked) return get(picked.dictionary(), type, picked.ids()[row]);
        if (vector instanceof ConstantVector constant) return get(constant.value(), type, 0);
        if (vector.isNull(row)) return null;
        return switch (vector.flat()) {
            case WordVector words when type == Atomic.BOOLEAN -> words.get(row) != 0;
            case WordVector words when type.isFloating() -> words.getDouble(row);
            case WordVector words ->
                type instanceof DecimalType decimal ? words.getDecimal(row, decimal.scale()) : (Object) words.get(row);
            case BytesVector bytes -> type == Atomic.STRING ? bytes.getString(row) : new Binary(bytes.getBytes(row));
            case ArrayVector arrays -> {
                DataType elementType = type.elementType();
                List<@Nullable Object> elements = new ArrayList<>(arrays.length(row));
                for (int at = arrays.starts()[row]; at < arrays.ends()[row]; at++) {
                    elements.add(get(arrays.elements(), elementType, at));
                }
                yield elements;
            }
            case StructVector structs -> row(new Batch(structs.fields(), structs.size()), type.fieldTypes(), row);
        };
    }

    public static List<@Nullable Object> row(Batch batch, List<DataType> types, int row) {
        List<@Nullable Object> values = new ArrayList<>(types.size());
        for (int column = 0; column < types.size(); column++) {
            values.add(get(batch.column(column), types.get(column), row));
        }
        return values;
    }

    /// Appends a boxed value. Any `Number` will do for a type that is boxed as `Long` or `Double`.
    public static void append(VectorBuilder builder, DataType type, @Nullable Object value) {
        if (value == null) {
            builder.appendNull();
            return;
        }
        switch (builder) {
            case WordBuilder words
            when type instanceof DecimalType decimal ->
                words.append(
                        Int128.of(((BigDecimal) value).setScale(decimal.scale()).unscaledValue()));
            case WordBuilder words when type.isFloating() -> words.appendDouble(((Number) value).doubleValue());
            case WordBuilder words when value instanceof Boolean truth -> words.append(truth ? 1 : 0);
            case WordBuilder words -> words.append(((Number) value).longValue());
            case BytesBuilder bytes when value instanceof Binary binary -> bytes.append(binary.bytes());
            case BytesBuilder bytes -> bytes.append((String) value);
            case ArrayBuilder arrays -> {
                DataType elementType = type.elementType();
                for (Object element : (List<?>) value) append(arrays.elements(), elementType, element);
                arrays.endRow();
            }
            case StructBuilder structs -> {
                List<DataType> types = type.fieldTypes();
                for (int field = 0; field < types.size(); field++) {
                    append(structs.field(field), types.get(field), ((List<?>) value).get(field));
                }
                structs.endRow();
            }
        }
    }

    public static FlatVector vector(DataType type, List<? extends @Nullable Object> values) {
        VectorBuilder builder = VectorBuilder.of(type, values.size());
        for (Object value : values) append(builder, type, value);
        return builder.build();
    }
}
