package dev.firesteel.api.command;

import static java.util.Objects.requireNonNull;

import dev.firesteel.api.Dataset;
import dev.firesteel.api.SparkSession;
import dev.firesteel.api.delta.DeltaTable;
import dev.firesteel.catalog.CatalogErrors;
import dev.firesteel.catalog.ColumnMetadata;
import dev.firesteel.catalog.Entry;
import dev.firesteel.catalog.FullName;
import dev.firesteel.catalog.Snapshot;
import dev.firesteel.catalog.Warehouse;
import dev.firesteel.config.Format;
import dev.firesteel.config.Options;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.FileTable;
import dev.firesteel.source.Formats;
import dev.firesteel.source.write.SaveMode;
import dev.firesteel.sql.Sql;
import dev.firesteel.sql.Statement;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Makes tables, and adds rows to them.
public record TableWrites(SparkSession session) {
    /// `saveAsTable`.
    public void save(List<String> name, Dataset frame, SaveMode mode, Statement.Clauses clauses) {
        SessionCatalog catalog = session.catalog();
        // A Delta table keeps its history, and sees to its own schema.
        if (catalog.find(name) instanceof Entry old
                && old.content() instanceof Entry.Files files
                && DeltaTable.is(files.format())
                && (clauses.format() == null || DeltaTable.is(clauses.format()))
                && (mode == SaveMode.APPEND || mode == SaveMode.OVERWRITE)) {
            frame.writeFiles(
                    catalog.format(files, clauses.options()),
                    clauses.partitionBy(),
                    files.location(),
                    write -> write.save(mode));
            return;
        }
        if (mode != SaveMode.APPEND || catalog.find(name) == null) {
            Statement.IfExists ifExists = mode == SaveMode.OVERWRITE
                    ? Statement.IfExists.REPLACE
                    : mode == SaveMode.IGNORE ? Statement.IfExists.KEEP : Statement.IfExists.FAIL;
            create(catalog.fullName(name), ifExists, List.of(), clauses, frame);
            return;
        }
        List<String> full = catalog.fullName(name).parts();
        Entry.Files files = catalog.files(full);
        String existing = files.format() + " partitioned by " + files.partitionBy();
        String given = Objects.requireNonNullElse(clauses.format(), files.format()) + " partitioned by "
                + (clauses.partitionBy().isEmpty() ? files.partitionBy() : clauses.partitionBy());
        if (!existing.equalsIgnoreCase(given))
            throw CommandErrors.OTHER_LAYOUT.with(
                    "tableName", CatalogErrors.quoted(name), "existing", existing, "given", given);
        if (frame.columns().size() < files.schema().fields().size())
            throw CommandErrors.TOO_FEW_COLUMNS.with(
                    "tableName",
                    CatalogErrors.quoted(name),
                    "tableColumns",
                    files.schema().names(),
                    "dataColumns",
                    frame.columns());
        insert(new Statement.Insert(full, false, Map.of(), List.of(), true, frame.resolved()), clauses.options());
    }

    /// The table appears, or takes the old one's place, only once its rows are written.
    void create(
            FullName name,
            Statement.IfExists ifExists,
            List<StructField> columns,
            Statement.Clauses clauses,
            @Nullable Dataset rows) {
        Warehouse warehouse = session.catalog().warehouse();
        Entry old = warehouse.snapshot().find(name).orElse(null);
        if (old != null && ifExists == Statement.IfExists.KEEP) return;
        Consumer<Snapshot> check = snapshot -> {
            if (ifExists == Statement.IfExists.MUST_REPLACE) snapshot.get(name);
            if (old == null || ifExists == Statement.IfExists.FAIL || !(old.content() instanceof Entry.Files))
                snapshot.checkFree(name);
        };
        check.accept(warehouse.snapshot());
        FileFormat format = Formats.named(clauses.format(), new Options(clauses.options(), session.settings()));
        String given = clauses.location() != null
                ? clauses.location()
                : format.options().find("path", Format.TEXT).orElse(null);
        List<String> partitionBy = clauses.partitionBy();
        StructType schema = rows != null ? rows.schema().asNullable() : new StructType(columns);
        if (rows == null && columns.isEmpty()) {
            if (given == null) throw CommandErrors.NO_COLUMNS.with("tableName", CatalogErrors.quoted(name.parts()));
            FileTable found = DeltaTable.is(format.name())
                    ? new DeltaTable(session, given).files()
                    : FileTable.open(format, List.of(given), null);
            schema = found.schema();
            partitionBy = found.partitionColumns();
        }
        Entry.Files described = describe(schema, format, partitionBy);
        StructType declared = schema;
        Consumer<String> enter = folder -> {
            if (rows == null && DeltaTable.is(format.name()))
                new DeltaTable(session, folder).create(declared, described.partitionBy(), clauses.properties());
            // Files at a place of the user's are replaced only if the user asked for that.
            if (rows != null)
                rows.writeFiles(
                        format,
                        described.partitionBy(),
                        folder,
                        write -> write.save(
                                given == null || ifExists == Statement.IfExists.REPLACE
                                        ? SaveMode.OVERWRITE
                                        : SaveMode.ERROR));
            warehouse.update(snapshot -> {
                check.accept(snapshot);
                return snapshot.with(
                        name, new Entry(described.at(folder, given == null), clauses.comment(), clauses.properties()));
            });
        };
        if (given == null) warehouse.withNewFolder(name, enter);
        else enter.accept(FileSystems.qualify(given));
        if (old != null && old.content() instanceof Entry.Files replaced)
            session.sparkContext().cache().dropped(replaced.location());
    }

    private static Entry.Files describe(StructType schema, FileFormat format, List<String> partitionBy) {
        requireDistinct(schema.names());
        List<StructField> last =
                partitionBy.stream().map(each -> column(schema, each)).toList();
        List<StructField> first =
                schema.fields().stream().filter(field -> !last.contains(field)).toList();
        format.checkWritable(new StructType(first));
        Map<String, String> options = new HashMap<>(format.options().given());
        options.keySet().removeIf("path"::equalsIgnoreCase);
        return new Entry.Files(
                new StructType(LogicalPlan.concat(first, last)),
                format.name(),
                options,
                new StructType(last).names(),
                "",
                false,
                null);
    }

    public void insert(Statement.Insert insert, Map<String, String> options) {
        Entry.Files table = session.catalog().files(insert.table());
        Dataset query = session.frame(insert.query());
        Map<StructField, Expression> values = new HashMap<>();
        Map<String, @Nullable String> fixed = new HashMap<>();
        insert.partition().forEach((name, term) -> {
            StructField column = column(table.schema(), name);
            if (!table.partitionBy().contains(column.name()))
                throw CommandErrors.NOT_A_PARTITION.with("columnName", name);
            Expression value =
                    Casts.cast(session.analyzer(session.settings()).resolve(term), column.type(), session.settings());
            values.put(column, value);
            fixed.put(column.name(), (String) Evaluator.fold(Casts.cast(value, Atomic.STRING, session.settings()))
                    .value());
        });
        List<String> named = insert.byName() ? query.columns() : insert.columns();
        requireDistinct(LogicalPlan.concat(named, List.copyOf(fixed.keySet())));
        List<StructField> filled = named.isEmpty()
                ? table.schema().fields().stream()
                        .filter(field -> !values.containsKey(field))
                        .toList()
                : named.stream().map(name -> column(table.schema(), name)).toList();
        List<Attribute> offered = query.plan().output();
        if (offered.size() != filled.size()) {
            ErrorClass fault =
                    offered.size() < filled.size() ? CommandErrors.TOO_FEW_COLUMNS : CommandErrors.TOO_MANY_COLUMNS;
            throw fault.with(
                    "tableName",
                    CatalogErrors.quoted(insert.table()),
                    "tableColumns",
                    new StructType(filled).names(),
                    "dataColumns",
                    query.columns());
        }
        for (int at = 0; at < filled.size(); at++) values.put(filled.get(at), offered.get(at));
        List<Assignment> columns = table.schema().fields().stream()
                .map(field -> Assignment.fresh(
                        field.name(),
                        stored(
                                field,
                                values.containsKey(field) ? requireNonNull(values.get(field)) : defaultOf(field))))
                .toList();
        session.frame(new Project(columns, query.plan()))
                .writeFiles(session.catalog().format(table, options), table.partitionBy(), table.location(), write -> {
                    if (insert.overwrite() && !fixed.isEmpty()) write.replacePartitions(fixed);
                    else write.save(insert.overwrite() ? SaveMode.OVERWRITE : SaveMode.APPEND);
                });
    }

    private Expression stored(StructField column, Expression value) {
        return Casts.assign(value, column.type().asNullable(), column.name(), session.settings());
    }

    private Expression defaultOf(StructField column) {
        String text = ColumnMetadata.get(column, ColumnMetadata.DEFAULT);
        return text == null
                ? Literal.nullOf(column.type())
                : session.analyzer(session.settings()).resolve(Sql.expression(text, session.settings()));
    }

    static StructField column(StructType schema, String name) {
        return schema.fields().stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> CommandErrors.UNKNOWN_COLUMN.with("objectName", name, "proposal", schema.names()));
    }

    static void requireDistinct(List<String> names) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : names) {
            if (!seen.add(name)) throw CommandErrors.REPEATED_COLUMN.with("columnName", name);
        }
    }
}
