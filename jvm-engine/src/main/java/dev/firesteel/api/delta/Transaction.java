package dev.firesteel.api.delta;

import dev.firesteel.api.Column;
import dev.firesteel.api.Dataset;
import dev.firesteel.config.Options;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.source.FileErrors;
import dev.firesteel.source.delta.Action;
import dev.firesteel.source.delta.DeltaErrors;
import dev.firesteel.source.delta.DeltaLog;
import dev.firesteel.source.delta.DeltaSnapshot;
import dev.firesteel.source.delta.FileNotes;
import dev.firesteel.source.parquet.ParquetFormat;
import dev.firesteel.sql.Sql;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One change of a table. It takes the next free version, unless what was committed meanwhile conflicts with it.
final class Transaction {
    private static final int CHECKPOINT_INTERVAL = 10;
    /// Properties that turn on what the table's protocol would have to name.
    private static final Pattern FEATURES =
            Pattern.compile("delta\\.(enable.*|columnMapping\\..*|feature\\..*|constraints\\..*|min.*Version)");

    private final DeltaTable table;
    private final DeltaLog log;
    private final @Nullable DeltaSnapshot snapshot;
    private final List<Action> actions = new ArrayList<>();
    private @Nullable Action metadata;
    /// Whether the change depends on some of the rows of files that another writer has added.
    private Predicate<List<Action>> dependsOn = _ -> false;
    private boolean blind = true;

    /// @param changesRows as for [DeltaSnapshot#checkWritable]
    Transaction(DeltaTable table, boolean changesRows) {
        this.table = table;
        log = new DeltaLog(table.path);
        snapshot = log.latest() < 0 ? null : log.snapshot(log.latest());
        if (snapshot != null) snapshot.checkWritable(changesRows);
        metadata = snapshot == null ? null : snapshot.metadata();
    }

    boolean exists() {
        return snapshot != null;
    }

    DeltaSnapshot snapshot() {
        return snapshot != null ? snapshot : log.snapshot(0);
    }

    StructType schema() {
        return (StructType) TypeJson.parse(metadata().text("schemaString"));
    }

    List<String> partitionColumns() {
        return metadata().texts("partitionColumns");
    }

    private Action metadata() {
        return metadata != null ? metadata : snapshot().metadata();
    }

    void define(StructType schema, List<String> partitionBy, Map<String, String> properties) {
        if (schema.contains(type -> type == Atomic.VARIANT
                || type == Atomic.NULL
                || type.isAnsiInterval()
                || type == Atomic.CALENDAR_INTERVAL))
            throw CommonErrors.notImplemented("writing variants, intervals or untyped nulls to a Delta table");
        properties.forEach((name, value) -> {
            if (FEATURES.matcher(name).matches()
                    && !value.equalsIgnoreCase("false")
                    && (snapshot == null || !snapshot.property(name).equals(value)))
                throw CommonErrors.notImplemented("the table property " + name);
        });
        boolean local = schema.contains(type -> type == Atomic.TIMESTAMP_NTZ);
        if (snapshot == null
                || (local && !snapshot.protocol().texts("readerFeatures").contains("timestampNtz")))
            actions.add(protocol(local));
        Action old = metadata != null
                ? metadata
                : Action.of(
                        "metaData",
                        "id",
                        UUID.randomUUID().toString(),
                        "format",
                        Map.of("provider", "parquet", "options", Map.of()),
                        "createdTime",
                        System.currentTimeMillis());
        metadata = old.with(
                "schemaString", TypeJson.write(schema), "partitionColumns", partitionBy, "configuration", properties);
        if (!metadata.equals(old)) actions.add(metadata);
    }

    private Action protocol(boolean localTimes) {
        if (!localTimes) return Action.of("protocol", "minReaderVersion", 1L, "minWriterVersion", 2L);
        if (snapshot != null && snapshot.protocol().number("minWriterVersion") > 2)
            throw CommonErrors.notImplemented("adding a TIMESTAMP_NTZ column to a table with other features");
        return Action.of(
                "protocol",
                "minReaderVersion",
                3L,
                "minWriterVersion",
                7L,
                "readerFeatures",
                List.of("timestampNtz"),
                "writerFeatures",
                List.of("appendOnly", "invariants", "timestampNtz"));
    }

    /// Says that the change has read the rows that `matching` keeps.
    void reads(UnaryOperator<Dataset> matching) {
        blind = false;
        dependsOn = files -> !matching.apply(
                        table.rows(snapshot(), files, snapshot().schema()))
                .isEmpty();
    }

    /// The files that hold the rows of a query, which has their URIs as its only column.
    List<Action> filesOf(Dataset uris) {
        Set<@Nullable Object> found = uris.dropDuplicates(null).collectRows().stream()
                .map(List::getFirst)
                .collect(Collectors.toSet());
        return snapshot().files().stream()
                .filter(file -> found.contains(FileSystems.uri(Action.resolve(table.path, file.text("path")))))
                .toList();
    }

    void remove(List<Action> files, boolean dataChange) {
        if (dataChange
                && !files.isEmpty()
                && snapshot().property("delta.appendOnly").equalsIgnoreCase("true"))
            throw DeltaErrors.APPEND_ONLY.with("path", FileSystems.uri(table.path));
        files.forEach(file -> actions.add(file.asRemoval(dataChange)));
        blind = false;
    }

    void add(Action action) {
        actions.add(action);
    }

    /// Writes rows that have the table's columns, once they are known to keep its constraints.
    List<Action> write(Dataset rows, Options options, boolean dataChange) {
        Dataset checked = rows;
        for (StructField field : schema().fields()) {
            if (!field.nullable())
                checked = require(
                        checked,
                        Term.Call.of("isnotnull", Term.Column.of(field.name())),
                        "The column `" + field.name() + "` is NOT NULL.");
        }
        for (Map.Entry<String, @Nullable Object> property :
                metadata().part("configuration").members().entrySet()) {
            if (property.getKey().startsWith("delta.constraints."))
                checked = require(
                        checked,
                        Sql.expression(String.valueOf(property.getValue()), table.session.settings()),
                        "A row breaks the constraint " + property.getValue() + ".");
        }
        ParquetFormat format = new ParquetFormat(options);
        StructType stored = new StructType(schema().fields().stream()
                .filter(field -> !partitionColumns().contains(field.name()))
                .toList());
        List<Action> added = new ArrayList<>();
        try {
            for (String file :
                    checked.fileWrite(format, partitionColumns(), table.path).addUnmarked()) {
                Action add =
                        FileNotes.describe(table.path, file, stored, format).with("dataChange", dataChange);
                if (FileNotes.rowsOf(add) > 0) added.add(add);
                else FileSystems.of(table.path).delete(FilePaths.child(table.path, file));
            }
        } catch (IOException e) {
            throw FileErrors.unwritable(table.path, e);
        }
        actions.addAll(added);
        return added;
    }

    static Dataset require(Dataset rows, Term condition, String otherwise) {
        return rows.filter(
                Column.call("isnull", Column.call("assert_true", new Column(condition), Column.lit(otherwise))));
    }

    void commit(String operation, Map<String, String> parameters) {
        if (actions.isEmpty()) return;
        long read = log.latest();
        actions.addFirst(Action.of(
                "commitInfo",
                "timestamp",
                System.currentTimeMillis(),
                "operation",
                operation,
                "operationParameters",
                parameters,
                "readVersion",
                read < 0 ? null : read,
                "isolationLevel",
                "WriteSerializable",
                "isBlindAppend",
                blind,
                "engineInfo",
                "Firesteel",
                "txnId",
                UUID.randomUUID().toString()));
        long version = read + 1;
        for (; !log.tryCommit(version, actions); version++) {
            String reason = conflict(log.commit(version));
            if (reason != null)
                throw DeltaErrors.CONFLICT.with(
                        "version", version, "path", FileSystems.uri(table.path), "reason", reason);
        }
        if (version > 0 && version % CHECKPOINT_INTERVAL == 0) new DeltaLog(table.path).checkpoint(version);
        table.session.sparkContext().cache().changed(table.path);
    }

    /// Under WriteSerializable, an append that read nothing counts as having come later.
    private @Nullable String conflict(List<Action> theirs) {
        if (theirs.stream().anyMatch(action -> action.is("metaData") || action.is("protocol")))
            return "changed the table's definition";
        if (actions.stream().anyMatch(action -> action.is("metaData"))) return "may not fit the new definition";
        Set<String> removed = actions.stream()
                .filter(action -> action.is("remove"))
                .map(Action::fileIdentity)
                .collect(Collectors.toSet());
        if (theirs.stream().anyMatch(action -> action.is("remove") && removed.contains(action.fileIdentity())))
            return "rewrote the same files";
        if (blind || theirs.stream().anyMatch(action -> action.flag("isBlindAppend"))) return null;
        Set<String> gone = theirs.stream()
                .filter(action -> action.is("remove") && action.flag("dataChange"))
                .map(Action::fileIdentity)
                .collect(Collectors.toSet());
        List<Action> changed = Stream.concat(
                        theirs.stream().filter(action -> action.is("add") && action.flag("dataChange")),
                        snapshot().files().stream().filter(file -> gone.contains(file.fileIdentity())))
                .toList();
        return !changed.isEmpty() && dependsOn.test(changed) ? "changed rows that this operation depends on" : null;
    }
}
