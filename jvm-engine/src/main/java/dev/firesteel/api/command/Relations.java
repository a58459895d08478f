package dev.firesteel.api.command;

import static java.util.Objects.requireNonNull;

import dev.firesteel.api.SparkSession;
import dev.firesteel.api.delta.DeltaTable;
import dev.firesteel.catalog.CatalogErrors;
import dev.firesteel.catalog.ColumnMetadata;
import dev.firesteel.catalog.Entry;
import dev.firesteel.catalog.FullName;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Setting;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.syntax.FrameOperation;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.Statement;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Creates, changes and drops tables and views.
record Relations(SparkSession session) {
    /// What a lasting view means depends on these.
    private static final List<Setting<?>> VIEW_SETTINGS = List.of(Keys.ANSI, Keys.CASE_SENSITIVE);

    void run(Statement.OnRelation command) {
        SessionCatalog catalog = session.catalog();
        switch (command) {
            case Statement.CreateTable create -> createTable(create);
            case Statement.CreateView create -> createView(create);
            case Statement.Drop drop -> drop(drop);
            case Statement.Alter alter -> alter(alter);
            case Statement.Truncate truncate -> {
                List<String> unfixed = catalog.files(truncate.table()).schema().names().stream()
                        .filter(name -> truncate.partition().keySet().stream().noneMatch(name::equalsIgnoreCase))
                        .toList();
                Relation none = session.frame(new Relation.Select(
                                new Relation.Table(truncate.table()),
                                unfixed.stream().<Term>map(Term.Column::of).toList()))
                        .limit(0)
                        .resolved();
                new TableWrites(session)
                        .insert(
                                new Statement.Insert(
                                        truncate.table(), true, truncate.partition(), List.of(), false, none),
                                Map.of("partitionOverwriteMode", "static"));
            }
            case Statement.Refresh(List<String> name) ->
                session.frame(new Relation.Table(name)).refresh();
            case Statement.Analyze analyze -> new Analyses(session).run(analyze);
        }
    }

    private void createTable(Statement.CreateTable create) {
        SessionCatalog catalog = session.catalog();
        List<StructField> columns = create.like() == null
                ? create.columns()
                : session.frame(new Relation.Table(create.like())).schema().fields();
        new TableWrites(session)
                .create(
                        catalog.fullName(create.name()),
                        create.ifExists(),
                        columns,
                        create.clauses(),
                        create.query() == null ? null : session.frame(create.query()));
    }

    private void createView(Statement.CreateView create) {
        SessionCatalog catalog = session.catalog();
        Statement.Body body = create.body();
        if (body != null && create.scope() == Statement.Scope.LASTING) {
            FullName name = catalog.fullName(create.name());
            Entry view = new Entry(
                    definition(name, body, create.columns()),
                    create.clauses().comment(),
                    create.clauses().properties());
            catalog.warehouse().update(snapshot -> {
                Entry old = snapshot.find(name).orElse(null);
                if (old != null && create.ifExists() == Statement.IfExists.KEEP) return snapshot;
                if (old == null
                        || create.ifExists() == Statement.IfExists.FAIL
                        || !(old.content() instanceof Entry.Query)) snapshot.checkFree(name);
                return snapshot.with(name, view);
            });
            return;
        }
        Relation query = body == null
                ? session.read(
                                create.clauses().format(),
                                create.columns().isEmpty() ? null : new StructType(create.columns()),
                                create.clauses().options())
                        .load(List.of())
                        .resolved()
                : body.query();
        StructType schema = session.frame(query).schema();
        if (body != null && !create.columns().isEmpty())
            query = new FrameOperation.RenameAll(
                    query, named(create.name(), schema, create.columns()).names());
        else TableWrites.requireDistinct(schema.names());
        catalog.createTempView(
                create.name(),
                query,
                create.scope() == Statement.Scope.GLOBAL,
                create.ifExists() == Statement.IfExists.REPLACE);
    }

    private Entry.Query definition(FullName name, Statement.Body body, List<StructField> columns) {
        if (body.text() == null) throw CommandErrors.VIEW_OF_PARAMETERS.with();
        StructType schema = session.catalog().asLasting(name, body.query()).schema();
        Map<String, String> settings = new TreeMap<>();
        for (Setting<?> setting : VIEW_SETTINGS)
            settings.put(setting.key(), session.conf().get(setting.key()));
        return new Entry.Query(
                named(name.parts(), schema, columns),
                schema.names(),
                body.text(),
                session.catalog().current(),
                settings);
    }

    private static StructType named(List<String> view, StructType schema, List<StructField> columns) {
        if (!columns.isEmpty() && columns.size() != schema.fields().size())
            throw CommandErrors.VIEW_ARITY.with(
                    "viewName",
                    CatalogErrors.quoted(view),
                    "expected",
                    columns.size(),
                    "actual",
                    schema.fields().size());
        Iterator<StructField> given = (columns.isEmpty() ? schema.fields() : columns).iterator();
        StructType result = new StructType(LogicalPlan.map(schema.fields(), field -> {
            StructField column = given.next();
            return new StructField(column.name(), field.type(), true, column.metadata());
        }));
        TableWrites.requireDistinct(result.names());
        return result;
    }

    private void drop(Statement.Drop drop) {
        SessionCatalog catalog = session.catalog();
        if (catalog.dropTempView(drop.name()) || (drop.ifExists() && !catalog.exists(drop.name()))) return;
        Entry entry = catalog.entry(drop.name());
        if (drop.view() != entry.content() instanceof Entry.Query)
            throw CommandErrors.WRONG_KIND.with(
                    "objectName", CatalogErrors.quoted(drop.name()), "requiredType", drop.view() ? "view" : "table");
        catalog.warehouse().update(snapshot -> snapshot.without(catalog.fullName(drop.name())));
        if (entry.content() instanceof Entry.Files files)
            session.sparkContext().cache().dropped(files.location());
    }

    private void alter(Statement.Alter alter) {
        SessionCatalog catalog = session.catalog();
        Relation temporary = catalog.temporaryView(alter.name());
        if (temporary != null) {
            switch (alter.change()) {
                case Statement.Redefine(Statement.Body body) ->
                    catalog.createTempView(
                            List.of(alter.name().getLast()),
                            body.query(),
                            alter.name().size() > 1,
                            true);
                case Statement.Rename(List<String> name) -> {
                    catalog.createTempView(
                            List.of(name.getLast()), temporary, alter.name().size() > 1, false);
                    catalog.dropTempView(alter.name());
                }
                default -> throw CommandErrors.NOT_A_TABLE.with("viewName", CatalogErrors.quoted(alter.name()));
            }
            return;
        }
        FullName name = catalog.fullName(alter.name());
        if (catalog.entry(alter.name()).content() instanceof Entry.Files files
                && DeltaTable.is(files.format())
                && new DeltaTable(session, files.location()).alter(alter.change())) return;
        catalog.warehouse().update(snapshot -> {
            if (!(alter.change() instanceof Statement.Rename(List<String> other)))
                return snapshot.with(name, changed(alter, name, snapshot.get(name)));
            FullName target = other.size() == 1 ? name.parent().child(other.getFirst()) : catalog.fullName(other);
            snapshot.checkFree(target);
            return snapshot.with(target, snapshot.get(name)).without(name);
        });
    }

    private Entry changed(Statement.Alter alter, FullName name, Entry entry) {
        return switch (alter.change()) {
            case Statement.SetProperties(Map<String, String> properties) -> entry.withProperties(properties, List.of());
            case Statement.UnsetProperties(List<String> keys) -> entry.withProperties(Map.of(), keys);
            case Statement.Redefine(Statement.Body body)
            when entry.content() instanceof Entry.Query -> entry.with(definition(name, body, List.of()));
            case Statement.Redefine _ ->
                throw CommandErrors.WRONG_KIND.with(
                        "objectName", CatalogErrors.quoted(alter.name()), "requiredType", "view");
            case Statement.SetLocation(String location) ->
                entry.with(session.catalog().files(alter.name()).at(FileSystems.qualify(location), false));
            case Statement.AddColumns(List<StructField> added) -> {
                Entry.Files files = session.catalog().files(alter.name());
                List<StructField> fields = new ArrayList<>(files.schema().fields());
                fields.addAll(fields.size() - files.partitionBy().size(), added);
                TableWrites.requireDistinct(new StructType(fields).names());
                yield entry.with(files.withSchema(new StructType(fields)));
            }
            case Statement.SetComment(String column, String comment) -> {
                if (column == null) yield entry.withComment(comment);
                Entry.Files files = session.catalog().files(alter.name());
                StructField old = TableWrites.column(files.schema(), column);
                yield entry.with(files.withSchema(new StructType(LogicalPlan.map(
                        files.schema().fields(),
                        field -> field == old
                                ? ColumnMetadata.with(field, ColumnMetadata.COMMENT, requireNonNull(comment))
                                : field))));
            }
            case Statement.ChangePartitions _, Statement.Rename _ ->
                throw CommonErrors.notImplemented(
                        "ADD PARTITION and DROP PARTITION (partitions are found from their folders; TRUNCATE empties one)");
        };
    }
}
