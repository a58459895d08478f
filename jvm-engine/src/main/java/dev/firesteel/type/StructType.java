package dev.firesteel.type;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Named fields in order: the type of a nested record, and the schema of a table.
public record StructType(List<StructField> fields) implements DataType {
    public StructType {
        fields = List.copyOf(fields);
    }

    public StructType() {
        this(List.of());
    }

    /// These fields and one more, which may be null.
    public StructType add(String name, DataType type) {
        return add(name, type, true);
    }

    public StructType add(String name, DataType type, boolean nullable) {
        return new StructType(Stream.concat(fields.stream(), Stream.of(new StructField(name, type, nullable)))
                .toList());
    }

    /// A struct of nullable fields whose names do not matter.
    public static StructType of(List<DataType> types) {
        return new StructType(IntStream.range(0, types.size())
                .mapToObj(index -> new StructField("col" + (index + 1), types.get(index), true))
                .toList());
    }

    @Override
    public Layout layout() {
        return Layout.STRUCT;
    }

    @Override
    public List<DataType> fieldTypes() {
        return fields.stream().map(StructField::type).toList();
    }

    public List<String> names() {
        return fields.stream().map(StructField::name).toList();
    }

    @Override
    public String simpleName() {
        return fields.stream()
                .map(field -> field.name() + ":" + field.type().simpleName())
                .collect(Collectors.joining(",", "struct<", ">"));
    }

    @Override
    public String sql() {
        return fields.stream()
                .map(field -> field.name() + ": " + field.type().sql() + (field.nullable() ? "" : " NOT NULL"))
                .collect(Collectors.joining(", ", "STRUCT<", ">"));
    }

    @Override
    public StructType asNullable() {
        return new StructType(fields.stream().map(StructField::asNullable).toList());
    }
}
