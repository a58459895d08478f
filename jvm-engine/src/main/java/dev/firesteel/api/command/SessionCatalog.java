package dev.firesteel.api.command;

import dev.firesteel.api.Dataset;
import dev.firesteel.api.SparkSession;
import dev.firesteel.api.TableFunctionAnalysis;
import dev.firesteel.api.delta.DeltaTable;
import dev.firesteel.catalog.Catalog;
import dev.firesteel.catalog.CatalogErrors;
import dev.firesteel.catalog.Entry;
import dev.firesteel.catalog.FullName;
import dev.firesteel.catalog.TableFunctionPlan;
import dev.firesteel.catalog.Warehouse;
import dev.firesteel.config.Options;
import dev.firesteel.config.Settings;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.FileTable;
import dev.firesteel.source.Formats;
import dev.firesteel.sql.Sql;
import dev.firesteel.sql.Statement;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The names of one session: its temporary views and functions, and behind them those that all sessions share.
public final class SessionCatalog implements Catalog {
    static final String GLOBAL = "global_temp";

    /// The views that are being analyzed, outermost first.
    private static final ScopedValue<List<List<String>>> ENTERED = ScopedValue.newInstance();

    /// The database of the lasting view that is being analyzed.
    private static final ScopedValue<FullName> VIEWS_DATABASE = ScopedValue.newInstance();

    /// The frames that were passed with the statement that is being analyzed.
    private static final ScopedValue<Map<String, Dataset>> FRAMES = ScopedValue.newInstance();

    private final SparkSession session;
    private final Warehouse warehouse;
    private final Map<String, Relation> globalViews;
    private final Map<String, Relation> views = new ConcurrentHashMap<>();
    private final Map<String, Function<List<Term>, Term>> functions = new ConcurrentHashMap<>();
    private volatile FullName current = FullName.HOME;

    public SessionCatalog(SparkSession session, Warehouse warehouse, Map<String, Relation> globalViews) {
        this.session = session;
        this.warehouse = warehouse;
        this.globalViews = globalViews;
    }

    @Override
    public Found relation(List<String> name) {
        Dataset passed = FRAMES.orElse(Map.of()).get(name.getLast());
        if (passed != null) return new View(name, passed.resolved());
        if (name.size() > 1 && name.getLast().matches("(?s)@[vt].+")) {
            List<String> table = name.subList(0, name.size() - 1);
            return new View(
                    table,
                    new DeltaTable(session, deltaLocation(table))
                            .at(name.getLast())
                            .resolved());
        }
        Relation temporary = temporaryView(name);
        if (temporary != null)
            return new View(name, within(name, () -> session.frame(temporary).resolved()));
        if (name.size() == 2 && find(name) == null && Formats.isKnown(name.getFirst())) {
            return new View(
                    List.of(name.getLast()),
                    session.read(name.getFirst(), null, Map.of())
                            .load(List.of(name.getLast()))
                            .resolved());
        }
        FullName full = fullName(name);
        return switch (entry(name).content()) {
            case Entry.Files files
            when DeltaTable.is(files.format()) ->
                new View(
                        full.parts(),
                        new DeltaTable(session, files.location()).toDF().resolved());
            case Entry.Files files ->
                new Stored(
                        full.parts(),
                        session.sparkContext()
                                .cache()
                                .listing(files.location(), files.schema())
                                .filter(cached -> cached.format().equals(format(files, Map.of())))
                                .orElseGet(() -> Analyses.informed(files, open(files))));
            case Entry.Query view ->
                new View(
                        full.parts(),
                        within(
                                full.parts(),
                                () -> ScopedValue.where(VIEWS_DATABASE, view.database())
                                        .call(() -> analyze(view))));
            case Entry.Namespace _ -> throw CatalogErrors.noRelation(name, List.of());
        };
    }

    @Override
    public Optional<Function<List<Term>, Term>> function(String name) {
        return Optional.ofNullable(functions.get(fold(name)));
    }

    @Override
    public String currentCatalog() {
        return current.parent().last();
    }

    @Override
    public String currentDatabase() {
        return current.last();
    }

    public <T> T withFrames(Map<String, Dataset> frames, Supplier<T> work) {
        return ScopedValue.where(FRAMES, frames).call(work::get);
    }

    public void registerFunction(String name, Function<List<Term>, Term> definition) {
        functions.put(fold(name), definition);
    }

    /// @param query is analyzed anew at each use
    public void createTempView(List<String> name, Relation query, boolean global, boolean replace) {
        if (name.size() != 1) throw CommandErrors.QUALIFIED_VIEW.with("actualName", CatalogErrors.quoted(name));
        if (!replace && (global ? globalViews : views).containsKey(fold(name.getFirst())))
            throw CommandErrors.VIEW_EXISTS.with("relationName", CatalogErrors.quoted(name));
        Dataset frame = within(global ? List.of(GLOBAL, name.getFirst()) : name, () -> session.frame(query));
        frame.plan();
        (global ? globalViews : views)
                .put(fold(name.getFirst()), FRAMES.orElse(Map.of()).isEmpty() ? query : frame.resolved());
    }

    /// Returns whether there was one. Its cache goes with it.
    public boolean dropTempView(List<String> name) {
        Relation view = temporaryView(name);
        if (view == null) return false;
        (name.size() == 1 ? views : globalViews).remove(fold(name.getLast()));
        try {
            session.frame(view).unpersist();
        } catch (QueryException whatItReadIsGone) {
            // So nothing of it is cached.
        }
        return true;
    }

    public boolean exists(List<String> name) {
        return temporaryView(name) != null || find(name) != null;
    }

    @Nullable
    Relation temporaryView(List<String> name) {
        if (name.size() == 2 && fold(name.getFirst()).equals(GLOBAL)) return globalViews.get(fold(name.getLast()));
        return name.size() == 1 && !VIEWS_DATABASE.isBound() ? views.get(fold(name.getFirst())) : null;
    }

    SortedSet<String> temporaryNames(boolean global) {
        return new TreeSet<>((global ? globalViews : views).keySet());
    }

    SortedSet<String> functionNames() {
        return new TreeSet<>(functions.keySet());
    }

    Warehouse warehouse() {
        return warehouse;
    }

    FullName current() {
        return VIEWS_DATABASE.orElse(current);
    }

    void use(FullName database) {
        current = database;
    }

    /// That of a table or a view.
    FullName fullName(List<String> name) {
        return database(name.subList(0, name.size() - 1)).child(name.getLast());
    }

    FullName database(List<String> name) {
        if (name.size() > 2) throw CatalogErrors.notANamespace(name);
        return new FullName(LogicalPlan.concat(current().parts().subList(0, 2 - name.size()), name));
    }

    @Nullable
    Entry find(List<String> name) {
        return name.size() > 3
                ? null
                : warehouse.snapshot().find(fullName(name)).orElse(null);
    }

    Entry entry(List<String> name) {
        Entry entry = find(name);
        if (entry == null && name.size() == 2 && DeltaTable.is(name.getFirst()))
            entry = new Entry(
                    new Entry.Files(
                            new StructType(List.of()),
                            "delta",
                            Map.of(),
                            List.of(),
                            FileSystems.qualify(name.getLast()),
                            false,
                            null),
                    null,
                    Map.of());
        if (entry != null)
            return entry.content() instanceof Entry.Files files && DeltaTable.is(files.format())
                    ? new DeltaTable(session, files.location()).describing(entry, files)
                    : entry;
        List<String> others = new ArrayList<>(views.keySet());
        warehouse.snapshot().children(current()).keySet().forEach(other -> others.add(other.last()));
        throw CatalogErrors.noRelation(name, others);
    }

    Entry.Files files(List<String> name) {
        if (temporaryView(name) == null && entry(name).content() instanceof Entry.Files files) return files;
        throw CommandErrors.NOT_A_TABLE.with("viewName", CatalogErrors.quoted(name));
    }

    FileFormat format(Entry.Files files, Map<String, String> more) {
        Map<String, String> options = new HashMap<>(files.options());
        options.putAll(more);
        return Formats.named(files.format(), new Options(options, session.settings()));
    }

    /// Runs `work`, during which a use of the view is an error.
    <T> T within(List<String> view, Supplier<T> work) {
        List<List<String>> entered = ENTERED.orElse(List.of());
        List<String> name = LogicalPlan.map(view, SessionCatalog::fold);
        if (entered.contains(name)) throw CommandErrors.RECURSIVE_VIEW.with("viewIdent", CatalogErrors.quoted(view));
        return ScopedValue.where(ENTERED, LogicalPlan.concat(entered, List.of(name)))
                .call(work::get);
    }

    /// Analyzes a query as a lasting view in the current database would be.
    Dataset asLasting(FullName name, Relation query) {
        return within(
                name.parts(), () -> ScopedValue.where(VIEWS_DATABASE, current()).call(() -> session.frame(query)));
    }

    private Relation.Resolved analyze(Entry.Query view) {
        Settings settings = session.settings();
        for (Map.Entry<String, String> setting : view.settings().entrySet())
            settings = settings.with(setting.getKey(), setting.getValue());
        Relation query = ((Statement.Query) Sql.statement(view.text(), settings)).relation();
        boolean byName =
                new HashSet<>(view.queryColumns()).size() == view.queryColumns().size();
        List<Term> columns = new ArrayList<>();
        for (StructField field : view.schema().fields()) {
            Term source = byName
                    ? Term.Column.of(view.queryColumns().get(columns.size()))
                    : new Term.Ordinal(columns.size() + 1);
            columns.add(new Term.Alias(source, List.of(field.name()), field.metadata()));
        }
        return session.analyzer(settings).analyze(new Relation.Select(query, columns));
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    @Override
    public TableFunctionPlan plan(
            PythonFunction function, List<Expression> arguments, List<String> keywords, int table) {
        return new TableFunctionAnalysis(session).of(function, arguments, keywords, table);
    }

    public String deltaLocation(List<String> name) {
        Entry.Files files = files(name);
        if (!DeltaTable.is(files.format()))
            throw CommandErrors.WRONG_KIND.with(
                    "objectName", CatalogErrors.quoted(name), "requiredType", "Delta table");
        return files.location();
    }

    FileTable open(Entry.Files files) {
        if (DeltaTable.is(files.format())) return new DeltaTable(session, files.location()).files();
        return FileTable.declared(format(files, Map.of()), files.location(), files.schema(), files.partitionBy());
    }
}
