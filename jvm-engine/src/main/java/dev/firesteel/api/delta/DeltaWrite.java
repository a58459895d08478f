package dev.firesteel.api.delta;

import dev.firesteel.api.Dataset;
import dev.firesteel.config.Format;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Options;
import dev.firesteel.expression.Attribute;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.source.DataFile;
import dev.firesteel.source.FileErrors;
import dev.firesteel.source.delta.Action;
import dev.firesteel.source.delta.DeltaErrors;
import dev.firesteel.source.delta.DeltaSnapshot;
import dev.firesteel.source.parquet.ParquetFormat;
import dev.firesteel.source.write.FolderWrite;
import dev.firesteel.source.write.SaveMode;
import dev.firesteel.source.write.WriteLayout;
import dev.firesteel.sql.Sql;
import dev.firesteel.sql.Statement;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.Json;
import dev.firesteel.type.StructType;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Appends a frame's rows to a table, or puts them in the place of some or all of its own.
record DeltaWrite(DeltaTable table, Dataset rows, Options options, List<String> partitionBy) implements FolderWrite {
    @Override
    public void save(SaveMode mode) {
        write(
                mode,
                options.find("replaceWhere", Format.TEXT)
                        .map(text -> Sql.expression(text, options.settings()))
                        .orElse(null));
    }

    @Override
    public void replacePartitions(Map<String, @Nullable String> values) {
        write(
                SaveMode.OVERWRITE,
                values.entrySet().stream()
                        .<Term>map(each -> Term.Call.of(
                                "<=>", Term.Column.of(each.getKey()), new Term.Literal(each.getValue(), Atomic.STRING)))
                        .reduce((left, right) -> Term.Call.of("and", left, right))
                        .orElse(null));
    }

    void write(SaveMode mode, @Nullable Term replaced) {
        options.requireDefault("txnAppId", "");
        boolean overwrites = mode == SaveMode.OVERWRITE;
        Transaction change = new Transaction(table, overwrites && replaced != null);
        if (change.exists() && mode == SaveMode.IGNORE) return;
        if (change.exists() && mode == SaveMode.ERROR) throw FileErrors.pathExists(table.path);
        boolean dynamic = options.get("partitionOverwriteMode", Keys.PARTITION_OVERWRITE_MODE)
                .equals("DYNAMIC");
        settleSchema(change, overwrites && replaced == null && !dynamic && options.flag("overwriteSchema", false));
        Dataset aligned = Schemas.aligned(rows, change.schema(), options);
        if (overwrites && replaced != null)
            aligned = Transaction.require(aligned, replaced, "A row that is written lies outside of replaceWhere.");
        List<Action> added = change.write(aligned, options, true);
        if (overwrites && change.exists() && replaced != null) {
            new RowChanges(table, "", change)
                    .rewrite(new Statement.Clause(Statement.Match.TARGET_ONLY, replaced, null));
        } else if (overwrites && change.exists()) {
            change.reads(all -> all);
            change.remove(
                    dynamic && !change.partitionColumns().isEmpty()
                            ? inSamePartitions(change, added)
                            : change.snapshot().files(),
                    true);
        }
        change.commit(
                "WRITE",
                Map.of(
                        "mode",
                        overwrites ? "Overwrite" : mode == SaveMode.APPEND ? "Append" : "ErrorIfExists",
                        "partitionBy",
                        Json.write(change.partitionColumns())));
    }

    private void settleSchema(Transaction change, boolean replaces) {
        WriteLayout layout = WriteLayout.of(
                new ParquetFormat(options), LogicalPlan.map(rows.plan().output(), Attribute::renewed), partitionBy);
        List<String> keys = Attribute.schema(layout.partitionColumns()).names();
        if (!change.exists() || replaces) {
            change.define(
                    rows.schema().asNullable(),
                    keys,
                    change.exists() ? change.snapshot().properties() : Map.of());
            return;
        }
        if (!keys.isEmpty()
                && !keys.stream()
                        .map(options::fold)
                        .toList()
                        .equals(change.partitionColumns().stream()
                                .map(options::fold)
                                .toList()))
            throw DeltaErrors.MISMATCH.with("reason", "it is partitioned by " + change.partitionColumns());
        StructType merged = options.get("mergeSchema", Keys.DELTA_AUTO_MERGE)
                ? Schemas.merged(change.schema(), rows.schema(), options)
                : change.schema();
        Schemas.requireFit("", merged, rows.schema(), options);
        if (!merged.equals(change.schema()))
            change.define(merged, change.partitionColumns(), change.snapshot().properties());
    }

    /// Writers spell one value in several ways, so the typed values are compared.
    private List<Action> inSamePartitions(Transaction change, List<Action> added) {
        DeltaSnapshot snapshot = change.snapshot();
        Set<List<@Nullable Object>> written = snapshot.table(added, change.schema(), options).files().stream()
                .map(DataFile::partitionValues)
                .collect(Collectors.toSet());
        Iterator<DataFile> typed = snapshot.table(snapshot.files(), change.schema(), options)
                .files()
                .iterator();
        return snapshot.files().stream()
                .filter(_ -> written.contains(typed.next().partitionValues()))
                .toList();
    }
}
