package dev.firesteel.catalog;

import dev.firesteel.type.StructType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// What a [FullName] stands for.
public record Entry(Content content, @Nullable String comment, Map<String, String> properties) {
    public Entry {
        properties = Collections.unmodifiableMap(new TreeMap<>(properties));
    }

    public Entry with(Content changed) {
        return new Entry(changed, comment, properties);
    }

    public Entry withComment(@Nullable String changed) {
        return new Entry(content, changed, properties);
    }

    public Entry withProperties(Map<String, String> added, List<String> removed) {
        Map<String, String> changed = new HashMap<>(properties);
        changed.putAll(added);
        removed.forEach(changed::remove);
        return new Entry(content, comment, changed);
    }

    public sealed interface Content {}

    /// A catalog or a database.
    ///
    /// @param location the folder in which the folders of new databases or tables are made
    public record Namespace(String location) implements Content {}

    /// A table.
    ///
    /// @param schema ends with the columns of `partitionBy`
    /// @param managed whether the files at `location` are deleted with the table
    /// @param statistics what `ANALYZE TABLE` found last
    public record Files(
            StructType schema,
            String format,
            Map<String, String> options,
            List<String> partitionBy,
            String location,
            boolean managed,
            @Nullable TableStatistics statistics)
            implements Content {
        public Files withSchema(StructType changed) {
            return new Files(changed, format, options, partitionBy, location, managed, statistics);
        }

        public Files at(String folder, boolean owned) {
            return new Files(schema, format, options, partitionBy, folder, owned, statistics);
        }

        public Files withStatistics(TableStatistics found) {
            return new Files(schema, format, options, partitionBy, location, managed, found);
        }
    }

    /// A view, which is analyzed anew at each use, in the database and under the settings that it was made with.
    ///
    /// @param queryColumns for each column of `schema`, its name in the query
    public record Query(
            StructType schema, List<String> queryColumns, String text, FullName database, Map<String, String> settings)
            implements Content {}
}
