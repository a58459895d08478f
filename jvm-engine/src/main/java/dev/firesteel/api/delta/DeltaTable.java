package dev.firesteel.api.delta;

import dev.firesteel.api.Column;
import dev.firesteel.api.Dataset;
import dev.firesteel.api.InSession;
import dev.firesteel.api.SparkSession;
import dev.firesteel.catalog.Entry;
import dev.firesteel.config.Options;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Scan;
import dev.firesteel.source.FileErrors;
import dev.firesteel.source.FileTable;
import dev.firesteel.source.delta.Action;
import dev.firesteel.source.delta.DeltaErrors;
import dev.firesteel.source.delta.DeltaLog;
import dev.firesteel.source.delta.DeltaSnapshot;
import dev.firesteel.source.write.FolderWrite;
import dev.firesteel.source.write.SaveMode;
import dev.firesteel.sql.Sql;
import dev.firesteel.sql.Statement;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The Delta table at a path, or the one that a write will make there.
public final class DeltaTable implements InSession {
    final SparkSession session;
    final String path;

    public DeltaTable(SparkSession session, String typedPath) {
        this.session = session;
        path = FileSystems.qualify(typedPath);
    }

    public static boolean is(String format) {
        return format.equalsIgnoreCase("delta");
    }

    @Override
    public SparkSession sparkSession() {
        return session;
    }

    public String location() {
        return path;
    }

    public boolean exists() {
        return new DeltaLog(path).latest() >= 0;
    }

    /// The newest rows. The frame follows this engine's own later writes.
    public Dataset toDF() {
        return read(options());
    }

    public FileTable files() {
        DeltaSnapshot snapshot = snapshot();
        return following(snapshot, snapshot.schema(), options());
    }

    public Dataset read(Options options) {
        options.requireDefault("readChangeFeed", "false");
        if (options.has("versionAsOf")) return at("@v" + options.text("versionAsOf", ""));
        if (options.has("timestampAsOf")) return at("@t" + options.text("timestampAsOf", ""));
        DeltaSnapshot snapshot = snapshot();
        return frame(snapshot, following(snapshot, snapshot.schema(), options));
    }

    /// @param moment as in [Statement.Restore]
    public Dataset at(String moment) {
        DeltaSnapshot snapshot = snapshot(moment);
        return rows(snapshot, snapshot.files(), snapshot.schema());
    }

    public FolderWrite write(Dataset rows, Options options, List<String> partitionBy) {
        return new DeltaWrite(this, rows, options, partitionBy);
    }

    /// Makes an empty table, unless there is one.
    public void create(StructType schema, List<String> partitionBy, Map<String, String> properties) {
        Transaction change = new Transaction(this, false);
        if (change.exists()) return;
        change.define(schema, partitionBy, properties);
        change.commit("CREATE TABLE", Map.of());
    }

    /// A catalog's entry, with the columns and properties that the log has.
    public Entry describing(Entry entry, Entry.Files files) {
        if (!exists()) return entry;
        DeltaSnapshot now = snapshot();
        return entry.with(new Entry.Files(
                        now.schema(),
                        files.format(),
                        files.options(),
                        now.partitionColumns(),
                        path,
                        files.managed(),
                        files.statistics()))
                .withProperties(now.properties(), List.of());
    }

    /// Returns whether the change is one that belongs in the log.
    public boolean alter(Statement.Change alteration) {
        Transaction change = new Transaction(this, false);
        StructType schema = change.schema();
        Map<String, String> properties = change.snapshot().properties();
        switch (alteration) {
            case Statement.AddColumns(List<StructField> added) -> {
                for (StructField field : added) {
                    if (options().indexOf(field.name(), schema.names()) >= 0)
                        throw FileErrors.duplicateColumn(field.name());
                }
                schema = Schemas.merged(schema, new StructType(added), options());
            }
            case Statement.SetProperties(Map<String, String> added) -> properties.putAll(added);
            case Statement.UnsetProperties(List<String> keys) -> keys.forEach(properties::remove);
            default -> {
                return false;
            }
        }
        change.define(schema, change.partitionColumns(), properties);
        change.commit(alteration instanceof Statement.AddColumns ? "ADD COLUMNS" : "SET TBLPROPERTIES", Map.of());
        return true;
    }

    public Dataset run(Statement.OnDelta command) {
        Upkeep upkeep = new Upkeep(this);
        return switch (command) {
            case Statement.Modify modify -> new RowChanges(this, modify.alias()).modify(modify.change());
            case Statement.Merge merge ->
                new RowChanges(this, merge.alias())
                        .merge(session.frame(merge.source()), merge.condition(), merge.clauses(), merge.evolves());
            case Statement.Optimize optimize -> upkeep.optimize(optimize.partitions(), optimize.clusterBy());
            case Statement.Vacuum vacuum -> upkeep.vacuum(vacuum.hours(), vacuum.dryRun());
            case Statement.Restore restore -> upkeep.restore(snapshot(restore.moment()));
            case Statement.History history -> upkeep.history(history.limit());
            case Statement.Detail _ -> upkeep.detail();
        };
    }

    /// @param values by the names of columns; null to delete the rows
    public void modify(String alias, Column condition, @Nullable Map<String, Column> values) {
        new RowChanges(this, alias).modify(clause(Statement.Match.TARGET_ONLY, condition, values));
    }

    /// Puts `rows` in the place of those that meet a condition.
    public void replaceWhere(Dataset rows, Column condition, Map<String, String> options) {
        new DeltaWrite(this, rows, new Options(options, rows.sparkSession().settings()), List.of())
                .write(SaveMode.OVERWRITE, condition.term());
    }

    private static Statement.Clause clause(
            Statement.Match match, Column condition, @Nullable Map<String, Column> values) {
        return new Statement.Clause(
                match,
                condition.term(),
                values == null
                        ? null
                        : values.entrySet().stream()
                                .collect(Collectors.toMap(
                                        each -> Sql.name(each.getKey()),
                                        each -> each.getValue().term())));
    }

    /// The lists have an item for each clause.
    public Dataset merge(
            String alias,
            Dataset source,
            Column condition,
            List<Statement.Match> matches,
            List<Column> conditions,
            List<@Nullable Map<String, Column>> values,
            boolean evolves) {
        List<Statement.Clause> clauses = IntStream.range(0, matches.size())
                .mapToObj(at -> clause(matches.get(at), conditions.get(at), values.get(at)))
                .toList();
        return new RowChanges(this, alias).merge(source, condition.term(), clauses, evolves);
    }

    Options options() {
        return new Options(Map.of(), session.settings());
    }

    DeltaSnapshot snapshot() {
        DeltaLog log = new DeltaLog(path);
        return log.snapshot(log.latest());
    }

    /// The rows of some files, whatever is written later.
    Dataset rows(DeltaSnapshot snapshot, List<Action> files, StructType schema) {
        return frame(snapshot, fixed(snapshot, files, schema));
    }

    /// A result of one row of counts.
    Dataset counts(List<String> names, Long... values) {
        return session.frame(
                new StructType(names.stream()
                        .map(name -> new StructField(name, Atomic.LONG, true))
                        .toList()),
                List.of(List.of(values)));
    }

    private DeltaSnapshot snapshot(String moment) {
        DeltaLog log = new DeltaLog(path);
        boolean byVersion = moment.startsWith("@v");
        Expression given = Casts.tryCast(
                Literal.of(moment.substring(2)), byVersion ? Atomic.LONG : Atomic.TIMESTAMP, session.settings());
        if (Evaluator.fold(given).value() instanceof Long wanted) {
            if (byVersion) return log.snapshot(wanted);
            Optional<Long> version = log.times().reversed().entrySet().stream()
                    .filter(each -> each.getValue() <= wanted)
                    .map(Map.Entry::getKey)
                    .findFirst();
            if (version.isPresent()) return log.snapshot(version.get());
        }
        throw DeltaErrors.NO_VERSION.with("path", FileSystems.uri(path), "moment", moment.substring(2));
    }

    private FileTable fixed(DeltaSnapshot snapshot, List<Action> files, StructType schema) {
        return snapshot.table(files, schema, options()).reopenedBy(() -> fixed(snapshot, files, schema));
    }

    private FileTable following(DeltaSnapshot snapshot, StructType schema, Options options) {
        return snapshot.table(snapshot.files(), schema, options).reopenedBy(() -> {
            DeltaSnapshot now = snapshot();
            if (!now.schema().names().containsAll(schema.names())
                    || !schema.names().containsAll(now.partitionColumns()))
                throw DeltaErrors.MISMATCH.with("reason", "its columns have changed since this frame read it");
            return following(now, schema, options);
        });
    }

    private Dataset frame(DeltaSnapshot snapshot, FileTable files) {
        Scan scan = Scan.of(files);
        if (!snapshot.mapsColumns()) return session.frame(scan);
        Iterator<Attribute> stored = scan.output().iterator();
        return session.frame(new Project(
                snapshot.schema().fields().stream()
                        .map(field -> Assignment.fresh(
                                field.name(),
                                Casts.coerce(stored.next(), field.type().asNullable(), session.settings())))
                        .toList(),
                scan));
    }
}
