package dev.firesteel.source;

import dev.firesteel.expression.Attribute;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.List;

/// What a scan wants from the files themselves, which leaves out the columns that come from their paths.
///
/// @param schema all the columns that the files are taken to have
/// @param columns the wanted positions in `schema`
/// @param attributes the names of those columns in `skipping`
public record FileRequest(StructType schema, List<Integer> columns, List<Attribute> attributes, Skipping skipping) {
    public StructField field(int index) {
        return schema.fields().get(columns.get(index));
    }
}
