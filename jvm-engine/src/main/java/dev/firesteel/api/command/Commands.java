package dev.firesteel.api.command;

import dev.firesteel.api.Dataset;
import dev.firesteel.api.RuntimeConfig;
import dev.firesteel.api.SparkSession;
import dev.firesteel.api.delta.DeltaTable;
import dev.firesteel.catalog.CatalogErrors;
import dev.firesteel.catalog.Entry;
import dev.firesteel.catalog.FullName;
import dev.firesteel.catalog.Snapshot;
import dev.firesteel.config.Format;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Options;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.sql.Statement;
import dev.firesteel.storage.StorageLevel;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Carries out a statement. A query is only analyzed; anything else takes effect at once.
public record Commands(SparkSession session) {
    public Dataset run(Statement statement) {
        switch (statement) {
            case Statement.Query(Relation query) -> {
                return session.frame(query);
            }
            case Statement.Explain explain -> {
                return texts(session, List.of("plan"), List.of(List.of(explain(explain))));
            }
            case Statement.OnSettings command -> {
                return settings(command);
            }
            case Statement.Show command -> {
                return new Listings(session).show(command);
            }
            case Statement.Describe command -> {
                return new Descriptions(session).describe(command);
            }
            case Statement.OnDelta command -> {
                return new DeltaTable(session, session.catalog().deltaLocation(command.table())).run(command);
            }
            case Statement.Insert insert -> new TableWrites(session).insert(insert, Map.of());
            case Statement.OnNamespace command -> namespace(command);
            case Statement.OnRelation command -> new Relations(session).run(command);
            case Statement.OnCache command -> cache(command);
        }
        return texts(session, List.of(), List.of());
    }

    /// A result whose columns are all strings.
    static Dataset texts(
            SparkSession session, List<String> names, List<? extends List<? extends @Nullable Object>> rows) {
        return session.frame(
                new StructType(names.stream()
                        .map(name -> new StructField(
                                name,
                                Atomic.STRING,
                                rows.stream().anyMatch(row -> row.stream().anyMatch(Objects::isNull))))
                        .toList()),
                rows);
    }

    private String explain(Statement.Explain explain) {
        Relation query = switch (explain.statement()) {
            case Statement.Query own -> own.relation();
            case Statement.Insert insert -> insert.query();
            case Statement.CreateTable create -> create.query();
            default -> null;
        };
        return query == null
                ? "== Physical Plan ==\nExecute "
                        + explain.statement().getClass().getSimpleName() + "\n"
                : session.frame(query).explainString(explain.mode());
    }

    private Dataset settings(Statement.OnSettings command) {
        RuntimeConfig conf = session.conf();
        List<String> header = List.of("key", "value");
        return switch (command) {
            case Statement.SetValue(String key, String value) -> {
                if (key == null)
                    yield texts(
                            session,
                            header,
                            conf.getAll().entrySet().stream()
                                    .map(each -> List.of(each.getKey(), shown(each.getKey(), each.getValue())))
                                    .toList());
                if (value != null) conf.set(key, value);
                yield texts(
                        session,
                        header,
                        List.of(List.of(
                                key, shown(key, session.settings().text(key).orElse("<undefined>")))));
            }
            case Statement.ListSettings _ ->
                texts(
                        session,
                        List.of("key", "value", "meaning"),
                        Keys.all().stream()
                                .map(each -> List.of(
                                        each.key(),
                                        session.settings().text(each.key()).orElse("<undefined>"),
                                        each.description()))
                                .toList());
            case Statement.Reset(String key) -> {
                conf.reset(key);
                yield texts(session, List.of(), List.of());
            }
        };
    }

    private void namespace(Statement.OnNamespace command) {
        SessionCatalog catalog = session.catalog();
        switch (command) {
            case Statement.CreateNamespace create ->
                catalog.warehouse().update(snapshot -> {
                    FullName name = name(create.namespace());
                    if (create.ifNotExists() && snapshot.find(name).isPresent()) return snapshot;
                    snapshot.checkFree(name);
                    String parent = ((Entry.Namespace)
                                    snapshot.get(name.isCatalog() ? FullName.HOME.parent() : name.parent())
                                            .content())
                            .location();
                    String location = create.clauses().location() != null
                            ? FileSystems.qualify(create.clauses().location())
                            : FilePaths.child(parent, name.last() + (name.isCatalog() ? ".catalog" : ".db"));
                    Entry entry = new Entry(
                            new Entry.Namespace(location),
                            create.clauses().comment(),
                            create.clauses().properties());
                    return name.isCatalog()
                            ? snapshot.with(name, entry).with(name.child(FullName.DEFAULT_DATABASE), entry)
                            : snapshot.with(name, entry);
                });
            case Statement.DropNamespace drop -> dropNamespace(drop);
            case Statement.AlterNamespace alter ->
                catalog.warehouse().update(snapshot -> {
                    Entry entry = snapshot.get(name(alter.namespace())).withProperties(alter.properties(), List.of());
                    if (alter.comment() != null) entry = entry.withComment(alter.comment());
                    if (alter.location() != null)
                        entry = entry.with(new Entry.Namespace(FileSystems.qualify(alter.location())));
                    return snapshot.with(name(alter.namespace()), entry);
                });
            case Statement.Use(Statement.Namespace namespace) -> {
                Snapshot snapshot = catalog.warehouse().snapshot();
                FullName name = name(namespace);
                if (snapshot.find(name).isEmpty()
                        && snapshot.find(new FullName(namespace.name())).isPresent())
                    name = new FullName(namespace.name());
                snapshot.get(name);
                catalog.use(name.isCatalog() ? name.child(FullName.DEFAULT_DATABASE) : name);
            }
        }
    }

    private void dropNamespace(Statement.DropNamespace drop) {
        FullName name = name(drop.namespace());
        if (name.equals(FullName.HOME) || name.equals(FullName.HOME.parent()))
            throw CommandErrors.DROP_DEFAULT.with("database", CatalogErrors.quoted(name.parts()));
        List<String> folders = new ArrayList<>();
        session.catalog().warehouse().update(snapshot -> {
            if (drop.ifExists() && snapshot.find(name).isEmpty()) return snapshot;
            folders.add(((Entry.Namespace) snapshot.get(name).content()).location());
            boolean empty = snapshot.children(name).keySet().stream()
                    .allMatch(child -> name.isCatalog()
                            && child.last().equals(FullName.DEFAULT_DATABASE)
                            && snapshot.children(child).isEmpty());
            if (!empty && !drop.cascade())
                throw CommandErrors.NOT_EMPTY.with("schemaName", CatalogErrors.quoted(name.parts()));
            return snapshot.without(name);
        });
        folders.forEach(session.sparkContext().cache()::dropped);
    }

    FullName name(Statement.Namespace namespace) {
        if (!namespace.isCatalog()) return session.catalog().database(namespace.name());
        return namespace.name().isEmpty() ? session.catalog().current().parent() : new FullName(namespace.name());
    }

    private void cache(Statement.OnCache command) {
        switch (command) {
            case Statement.Cache cache -> {
                if (cache.body() != null)
                    session.catalog().createTempView(cache.name(), cache.body().query(), false, false);
                Dataset frame = session.frame(new Relation.Table(cache.name()));
                frame.persist(StorageLevel.named(new Options(cache.options(), session.settings())
                        .find("storageLevel", Format.TEXT)
                        .orElse("MEMORY_AND_DISK")));
                if (!cache.lazy()) frame.count();
            }
            case Statement.Uncache(List<String> name, boolean ifExists) -> {
                if (!ifExists || session.catalog().exists(name))
                    session.frame(new Relation.Table(name)).unpersist();
            }
            case Statement.ClearCache _ -> session.sparkContext().cache().clear();
        }
    }

    private static String shown(String key, String value) {
        return key.matches("(?i).*(secret|password|token|access\\.key).*") ? "*********(redacted)" : value;
    }
}
