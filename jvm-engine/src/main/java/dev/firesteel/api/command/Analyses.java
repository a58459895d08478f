package dev.firesteel.api.command;

import dev.firesteel.api.Column;
import dev.firesteel.api.SparkSession;
import dev.firesteel.catalog.Entry;
import dev.firesteel.catalog.FullName;
import dev.firesteel.catalog.TableStatistics;
import dev.firesteel.plan.Statistics;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.source.FileTable;
import dev.firesteel.sql.Statement;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.Layout;
import dev.firesteel.type.StructField;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// `ANALYZE TABLE`, and the use of what it found for as long as the table's files stay the same.
record Analyses(SparkSession session) {
    void run(Statement.Analyze command) {
        SessionCatalog catalog = session.catalog();
        if (!command.everyTable()) {
            analyze(command.name(), command);
            return;
        }
        catalog.warehouse()
                .snapshot()
                .children(catalog.database(command.name()))
                .forEach((name, entry) -> {
                    if (entry.content() instanceof Entry.Files) analyze(name.parts(), command);
                });
    }

    /// Null if the table was not analyzed, or has changed since.
    static @Nullable TableStatistics current(Entry.Files files, FileTable table) {
        return files.statistics() instanceof TableStatistics found
                        && found.fingerprint().equals(fingerprint(table))
                ? found
                : null;
    }

    /// The table, with what is known of it in the place of estimates.
    static FileTable informed(Entry.Files files, FileTable table) {
        if (!(current(files, table) instanceof TableStatistics found) || found.rows() < 0) return table;
        return table.knowing(estimated -> new Statistics(found.rows(), estimated.bytes(), at -> {
            Statistics.Column guess = estimated.columns().apply(at);
            TableStatistics.Column known = at < 0
                    ? null
                    : found.columns().get(table.schema().fields().get(at).name());
            return known == null
                    ? guess
                    : new Statistics.Column(
                            guess.min(),
                            guess.max(),
                            (double) known.nulls() / Math.max(1, found.rows()),
                            known.distinct());
        }));
    }

    private void analyze(List<String> name, Statement.Analyze command) {
        SessionCatalog catalog = session.catalog();
        Entry.Files files = catalog.files(name);
        FileTable table = catalog.open(files);
        TableStatistics earlier = current(files, table);
        Map<String, TableStatistics.Column> columns = new TreeMap<>(earlier == null ? Map.of() : earlier.columns());
        List<StructField> wanted = command.columns() == null
                ? files.schema().fields().stream()
                        .filter(field -> !field.type().isNested())
                        .toList()
                : command.columns().stream()
                        .map(column -> TableWrites.column(files.schema(), column))
                        .toList();
        long rows = earlier == null ? -1 : earlier.rows();
        if (command.scan()) {
            List<Column> aggregates = Stream.concat(
                            Stream.of(Column.call("count", Column.lit(1))),
                            wanted.stream().flatMap(Analyses::measures))
                    .toList();
            Iterator<@Nullable Object> found = session.frame(table)
                    .agg(aggregates)
                    .collectRows()
                    .getFirst()
                    .iterator();
            LongSupplier number =
                    () -> found.next() instanceof Number value ? (long) Math.ceil(value.doubleValue()) : 0;
            rows = number.getAsLong();
            for (StructField field : wanted)
                columns.put(
                        field.name(),
                        new TableStatistics.Column(
                                (String) found.next(),
                                (String) found.next(),
                                rows - number.getAsLong(),
                                number.getAsLong(),
                                number.getAsLong(),
                                number.getAsLong()));
        }
        TableStatistics statistics = new TableStatistics(
                fingerprint(table),
                table.files().stream().mapToLong(file -> file.status().size()).sum(),
                rows,
                columns);
        FullName full = catalog.fullName(name);
        catalog.warehouse()
                .update(snapshot -> snapshot.get(full).content() instanceof Entry.Files now
                        ? snapshot.with(full, snapshot.get(full).with(now.withStatistics(statistics)))
                        : snapshot);
    }

    private static Stream<Column> measures(StructField field) {
        Column value = new Column(Term.Column.of(field.name()));
        boolean bytes = field.type().layout() == Layout.BYTES;
        Column bound = bytes ? new Column(new Term.Literal(null, Atomic.STRING)) : value;
        Column length = bytes ? Column.call("octet_length", value) : Column.lit(Long.BYTES);
        return Stream.of(
                Column.call("min", bound).cast(Atomic.STRING),
                Column.call("max", bound).cast(Atomic.STRING),
                Column.call("count", value),
                Column.call("approx_count_distinct", value),
                Column.call("avg", length),
                Column.call("max", length));
    }

    private static String fingerprint(FileTable table) {
        return UUID.nameUUIDFromBytes(table.files().stream()
                        .map(file -> file.status().toString())
                        .collect(Collectors.joining())
                        .getBytes(StandardCharsets.UTF_8))
                .toString();
    }
}
