package dev.firesteel.source.write;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.source.FileErrors;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.PartitionNames;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.Layout;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Which columns of a query go into files, and which into the names of folders.
public record WriteLayout(
        FileFormat format, List<Attribute> stored, List<Attribute> partitionColumns, List<Attribute> input) {
    private static final ErrorClass NO_SUCH_COLUMN = new ErrorClass(
            "PARTITION_COLUMN_NOT_FOUND_IN_SCHEMA",
            "42000",
            ErrorClass.Kind.ANALYSIS,
            "There is no column {column} to partition by, among {schema}.");
    private static final ErrorClass BAD_TYPE = new ErrorClass(
            "INVALID_PARTITION_COLUMN_DATA_TYPE",
            "0A000",
            ErrorClass.Kind.ANALYSIS,
            "A value of type {type} cannot name a folder.");
    private static final ErrorClass NOTHING_LEFT = new ErrorClass(
            "ALL_PARTITION_COLUMNS_NOT_ALLOWED",
            "KD005",
            ErrorClass.Kind.ANALYSIS,
            "Partitioning by every column would leave nothing for the files.");
    private static final ErrorClass NO_COLUMNS = new ErrorClass(
            "EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE",
            "0A000",
            ErrorClass.Kind.ANALYSIS,
            "A {format} file needs at least one column.");

    /// Checks that these columns can be written so.
    public static WriteLayout of(FileFormat format, List<Attribute> input, List<String> partitionBy) {
        StructType schema = Attribute.schema(input);
        Set<String> names = new HashSet<>();
        for (String name : schema.names()) {
            if (!names.add(format.options().fold(name))) throw FileErrors.duplicateColumn(name);
        }
        List<Attribute> partitionColumns = new ArrayList<>();
        List<Attribute> stored = new ArrayList<>(input);
        for (String name : partitionBy) {
            int position = format.options().indexOf(name, schema.names());
            if (position < 0) throw NO_SUCH_COLUMN.with("column", "`" + name + "`", "schema", schema.simpleName());
            Attribute column = input.get(position);
            if (column.type().layout() == Layout.ARRAY || column.type().layout() == Layout.STRUCT) {
                throw BAD_TYPE.with("type", "\"" + column.type().sql() + "\"");
            }
            if (!stored.remove(column)) throw FileErrors.duplicateColumn(name);
            partitionColumns.add(column);
        }
        if (stored.isEmpty()) throw input.isEmpty() ? NO_COLUMNS.with("format", format.name()) : NOTHING_LEFT.with();
        format.checkWritable(Attribute.schema(stored));
        return new WriteLayout(format, stored, partitionColumns, input);
    }

    /// The partition columns as text.
    List<Expression> partitionTexts() {
        return partitionColumns.stream().map(column -> asText(column)).toList();
    }

    /// The name of the folder for a value that a user has spelt.
    String folderOf(String columnName, @Nullable String value) {
        int position = format.options()
                .indexOf(columnName, Attribute.schema(partitionColumns).names());
        if (position < 0)
            throw NO_SUCH_COLUMN.with(
                    "column",
                    "`" + columnName + "`",
                    "schema",
                    Attribute.schema(partitionColumns).simpleName());
        Attribute column = partitionColumns.get(position);
        Expression typed = Casts.cast(
                new Literal(value, Atomic.STRING),
                column.type(),
                format.options().zoned());
        return PartitionNames.folder(
                column.name(), (String) Evaluator.fold(asText(typed)).value());
    }

    private Expression asText(Expression value) {
        return Casts.cast(value, Atomic.STRING, format.options().zoned());
    }
}
