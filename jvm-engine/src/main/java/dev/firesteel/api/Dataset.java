package dev.firesteel.api;

import dev.firesteel.analyzer.Analyzed;
import dev.firesteel.api.delta.DeltaTable;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.SortKey;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.operator.BatchTable;
import dev.firesteel.optimizer.Renumber;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Repartition;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.syntax.FrameOperation;
import dev.firesteel.plan.syntax.Grouping;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.planner.CachedTable;
import dev.firesteel.python.Transfer;
import dev.firesteel.python.wire.Encoding;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.FileTable;
import dev.firesteel.source.write.FileWrite;
import dev.firesteel.source.write.FolderWrite;
import dev.firesteel.source.write.WriteLayout;
import dev.firesteel.sql.Sql;
import dev.firesteel.storage.StorageLevel;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Batch;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A DataFrame: an analyzed query. A method that returns another adds one node and analyzes it; the others run it.
public final class Dataset implements InSession, DatasetShorthands {
    private final SparkSession session;
    private final Analyzed resolved;

    /// The SQL text that gave this very frame, or nothing.
    private final String statement;

    /// The last run, which `explain` shows.
    private volatile @Nullable QueryExecution last;

    Dataset(SparkSession session, Analyzed resolved) {
        this(session, resolved, "");
    }

    private Dataset(SparkSession session, Analyzed resolved, String statement) {
        this.statement = statement;
        this.session = session;
        this.resolved = resolved;
    }

    @Override
    public SparkSession sparkSession() {
        return session;
    }

    public Relation.Resolved resolved() {
        return resolved;
    }

    public LogicalPlan plan() {
        return resolved.plan();
    }

    public StructType schema() {
        return resolved.schema();
    }

    public List<String> columns() {
        return plan().output().stream().map(Attribute::name).toList();
    }

    // Columns

    /// The column that `name` spells, which stays this frame's in a join. A name that it lacks is reported at once.
    public Column col(String name) {
        Column column = new Column(ColumnNames.term(name, resolved));
        select(List.of(column));
        return column;
    }

    public Dataset select(List<Column> columns) {
        return session.frame(new Relation.Select(resolved, Column.terms(columns)));
    }

    public Dataset selectExpr(List<String> expressions) {
        Settings settings = session.settings();
        return select(expressions.stream()
                .map(text -> new Column(Sql.expression(text, settings)))
                .toList());
    }

    public Dataset withColumn(String name, Column column) {
        return withColumns(Map.of(name, column));
    }

    /// New columns come in the order of `columns`.
    public Dataset withColumns(Map<String, Column> columns) {
        List<Term.Alias> named = new ArrayList<>();
        columns.forEach((name, column) -> named.add(column.named(name)));
        return session.frame(new FrameOperation.WithColumns(resolved, named));
    }

    public Dataset withColumnsRenamed(Map<String, String> newNames) {
        return session.frame(
                new FrameOperation.Rename(resolved, List.copyOf(newNames.keySet()), List.copyOf(newNames.values())));
    }

    public Dataset drop(List<String> names, List<Column> columns) {
        return session.frame(new FrameOperation.Drop(resolved, names, Column.terms(columns)));
    }

    public Dataset toDF(List<String> names) {
        return session.frame(new FrameOperation.RenameAll(resolved, names));
    }

    public Dataset to(StructType schema) {
        return session.frame(new FrameOperation.ToSchema(resolved, schema));
    }

    public Dataset alias(String name) {
        return session.frame(new Relation.Aliased(resolved, name, List.of()));
    }

    // Rows

    public Dataset filter(Column condition) {
        return session.frame(new Relation.Filter(resolved, condition.term()));
    }

    public Dataset limit(int count) {
        return session.frame(new Relation.Limit(resolved, Column.lit(count).term()));
    }

    public Dataset offset(int count) {
        return session.frame(new Relation.Offset(resolved, Column.lit(count).term()));
    }

    /// @param columns null for all
    public Dataset dropDuplicates(@Nullable List<String> columns) {
        return session.frame(new FrameOperation.DropDuplicates(resolved, columns));
    }

    public Dataset sort(List<Column> keys) {
        return session.frame(new Relation.Sort(resolved, Column.sortKeys(keys), true, false));
    }

    public Dataset sortWithinPartitions(List<Column> keys) {
        return session.frame(new Relation.Sort(resolved, Column.sortKeys(keys), false, false));
    }

    public Dataset hint(String name, List<Column> parameters) {
        return session.frame(new Relation.Hint(resolved, name, Column.terms(parameters)));
    }

    // Partitions

    /// @param partitions null leaves the number to the engine
    public Dataset repartition(@Nullable Integer partitions, List<Column> keys) {
        boolean directed = keys.stream().anyMatch(key -> key.term() instanceof Term.Order);
        ApiErrors.require(!directed, "A key of repartition", "without a direction", "one for repartitionByRange");
        return exchange(partitions, Column.terms(keys));
    }

    public Dataset repartitionByRange(@Nullable Integer partitions, List<Column> keys) {
        return exchange(partitions, List.copyOf(Column.sortKeys(keys)));
    }

    private Dataset exchange(@Nullable Integer partitions, List<Term> keys) {
        if (partitions != null) ApiErrors.requirePartitions(partitions);
        return session.frame(new Relation.Repartition(resolved, partitions, keys));
    }

    public Dataset repartitionById(int partitions, Column id) {
        Expression value =
                session.analyzer(session.settings()).resolve(new Term.Cast(id.term(), Atomic.INT, false), resolved);
        return session.frame(resolved.withPlan(
                new Repartition(Repartition.Kind.BY_ID, partitions, List.of(SortKey.ascending(value)), plan())));
    }

    public Dataset coalesce(int partitions) {
        ApiErrors.requirePartitions(partitions);
        return session.frame(new FrameOperation.Coalesce(resolved, partitions));
    }

    // Two frames

    /// @param condition null pairs all rows
    public Dataset join(Dataset right, @Nullable Column condition, String how) {
        return session.frame(new Relation.Join(resolved, right.resolved, JoinKinds.of(how), on(condition), false));
    }

    public Dataset joinUsing(Dataset right, List<String> columns, String how) {
        return session.frame(
                new Relation.Join(resolved, right.resolved, JoinKinds.of(how), new Relation.Using(columns), false));
    }

    public Dataset lateralJoin(Dataset right, @Nullable Column condition, String how) {
        return session.frame(
                new Relation.Join(resolved, right.resolved, JoinKinds.ofLateral(how), on(condition), true));
    }

    private static Relation.On on(@Nullable Column condition) {
        return new Relation.On(condition == null ? null : condition.term());
    }

    /// A union, intersection or difference, which keeps duplicates if `all` is set.
    public Dataset combine(Relation.SetOperator operator, boolean all, Dataset other) {
        return session.frame(new Relation.SetOperation(operator, all, List.of(resolved, other.resolved)));
    }

    public Dataset unionByName(Dataset other, boolean allowMissingColumns) {
        return session.frame(new FrameOperation.UnionByName(resolved, other.resolved, allowMissingColumns));
    }

    // Groups

    public GroupedDataset groupBy(List<Column> keys) {
        return GroupedDataset.by(this, Column.terms(keys));
    }

    public GroupedDataset rollup(List<Column> keys) {
        return GroupedDataset.by(this, new Grouping.Rollup(units(keys)));
    }

    public GroupedDataset cube(List<Column> keys) {
        return GroupedDataset.by(this, new Grouping.Cube(units(keys)));
    }

    public GroupedDataset groupingSets(List<List<Column>> sets, List<Column> keys) {
        List<Grouping> tuples = sets.stream()
                .<Grouping>map(set -> new Grouping.Tuple(Column.terms(set)))
                .toList();
        return GroupedDataset.by(this, new Grouping.Sets(tuples, Column.terms(keys)));
    }

    private static List<List<Term>> units(List<Column> keys) {
        return keys.stream().map(key -> List.of(key.term())).toList();
    }

    /// Aggregates all rows into one.
    public Dataset agg(List<Column> aggregates) {
        return groupBy(List.of()).agg(aggregates);
    }

    // Topics with a class of their own

    public NaFunctions na() {
        return new NaFunctions(this);
    }

    public StatFunctions stat() {
        return new StatFunctions(this);
    }

    public Sampling sampling() {
        return new Sampling(this);
    }

    public Reshaping reshaping() {
        return new Reshaping(this);
    }

    // Keeping

    public DataFrameWriter write(
            @Nullable String format, @Nullable String mode, List<String> partitionBy, Map<String, String> options) {
        return new DataFrameWriter(this, format, mode, partitionBy, options);
    }

    /// @param how says what becomes of the files that are there
    public void writeFiles(FileFormat format, List<String> partitionBy, String path, Consumer<FolderWrite> how) {
        how.accept(
                DeltaTable.is(format.name())
                        ? new DeltaTable(session, path).write(this, format.options(), partitionBy)
                        : fileWrite(format, partitionBy, path));
        session.sparkContext().cache().changed(path);
    }

    public FileWrite fileWrite(FileFormat format, List<String> partitionBy, String path) {
        QueryExecution run = execution();
        return new FileWrite(
                WriteLayout.of(format, LogicalPlan.map(plan().output(), Attribute::renewed), partitionBy),
                path,
                step -> run.run(run.physical().then(step), _ -> {}));
    }

    public void createView(String name, boolean global, boolean replace) {
        session.catalog().createTempView(Sql.name(name), resolved, global, replace);
    }

    /// Returns false if it is cached already, and then keeps the level that it has.
    public boolean addToCache(StorageLevel level) {
        last = null;
        return session.sparkContext().cache().add(resolved.widePlan(), level, session.settings());
    }

    public void unpersist() {
        last = null;
        session.sparkContext().cache().remove(resolved.widePlan());
    }

    public StorageLevel storageLevel() {
        CachedTable cached = session.sparkContext().cache().find(resolved.widePlan());
        return cached == null ? StorageLevel.NONE : cached.level();
    }

    /// A frame of the same rows, computed once.
    ///
    /// @param folder where they go if they leave memory; null for `spark.local.dir`
    public Dataset checkpoint(boolean eager, StorageLevel level, @Nullable String folder) {
        Settings settings = folder == null
                ? session.settings()
                : session.settings().with(Keys.LOCAL_DIR.key(), FileSystems.qualify(folder));
        StorageLevel lasting = new StorageLevel(
                true, level.useMemory(), level.useOffHeap(), level.deserialized(), level.replication());
        Cache cache = session.sparkContext().cache();
        CachedTable table = cache.table(cache.apply(plan()), lasting, settings);
        Dataset frame = session.frame(table);
        if (eager) frame.count();
        table.forgetPlan();
        return frame;
    }

    /// A frame whose rows do not follow later writes to its files.
    public Dataset pinned() {
        return session.frame(
                LargeStack.call(() -> session.sparkContext().cache().pinned(plan())));
    }

    /// As [SparkSession#keepPinned], for the paths that this frame reads.
    public void keepPinned() {
        for (FileTable files : Cache.filesOf(plan())) files.paths().forEach(session::keepPinned);
    }

    /// Has the files that it reads listed again.
    public void refresh() {
        for (FileTable files : Cache.filesOf(plan()))
            files.paths().forEach(session.sparkContext().cache()::changed);
    }

    /// What the writer of the first file that it reads noted under a key.
    public @Nullable String fileNote(String key) {
        return Cache.filesOf(plan()).stream()
                .flatMap(table -> table.files().stream()
                        .limit(1)
                        .map(file -> table.format().note(file.status(), key)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    public List<String> inputFiles() {
        return Cache.filesOf(plan()).stream()
                .flatMap(table -> table.latest().files().stream())
                .map(file -> FileSystems.uri(file.status().path()))
                .distinct()
                .toList();
    }

    public boolean sameSemantics(Dataset other) {
        return Renumber.canonical(plan()).equals(Renumber.canonical(other.plan()));
    }

    public int semanticHash() {
        return Renumber.canonical(plan()).hashCode();
    }

    public boolean isLocal() {
        return plan() instanceof InlineRows;
    }

    // Actions

    /// A new run of this frame.
    public QueryExecution execution() {
        QueryExecution run = execution(plan());
        last = run;
        return run;
    }

    /// A new run of a plan on top of this frame's.
    QueryExecution execution(LogicalPlan plan) {
        return new QueryExecution(session, plan, statement);
    }

    Dataset fromStatement(String text) {
        return new Dataset(session, resolved, text);
    }

    /// The last run, or one that has not started if settings have changed since.
    public QueryExecution lastExecution() {
        QueryExecution run = last;
        return run != null && run.settings().equals(session.settings()) ? run : execution(plan());
    }

    /// @param whole whether Python will hold all the rows at once
    public Transfer.Ticket download(Encoding encoding, boolean whole) throws IOException {
        return execution().download(encoding, whole);
    }

    public List<List<@Nullable Object>> collectRows() {
        return execution().rows();
    }

    public long count() {
        return (Long) Objects.requireNonNull(
                groupBy(List.of()).count().fromStatement(statement).value());
    }

    public boolean isEmpty() {
        return select(List.of()).limit(1).collectRows().isEmpty();
    }

    /// Runs the query, and gives a frame of its last `count` rows.
    public Dataset tail(int count) {
        Deque<Batch> last = new ArrayDeque<>();
        long[] held = {0};
        execution().run(batch -> {
            last.addLast(batch);
            held[0] += batch.size();
            while (!last.isEmpty() && held[0] - last.getFirst().size() >= count)
                held[0] -= last.removeFirst().size();
        });
        LogicalPlan kept = Scan.of(BatchTable.of(schema(), List.copyOf(last), 1));
        return session.frame(new Limit(Math.max(0, held[0] - count), Limit.ALL, kept));
    }

    /// The first `count` rows as `show` prints them.
    ///
    /// @param width where cells are cut; 0 for nowhere
    public String showString(int count, int width, boolean vertical) {
        Preview preview = preview(count, width);
        return vertical ? PreviewText.records(preview) : PreviewText.table(preview, width > 0);
    }

    /// The same rows with each cell as the text that `show` gives it, uncut.
    public Dataset asText() {
        return session.frame(Preview.asText(plan(), session.settings()));
    }

    public Preview preview(int count, int width) {
        return Preview.of(this, count, width);
    }

    /// @param mode simple, extended, formatted, cost or codegen
    public String explainString(String mode) {
        return LargeStack.call(() -> Explanation.of(lastExecution(), mode));
    }

    /// The value of a frame that has one row and one column.
    @Nullable
    Object value() {
        return collectRows().getFirst().getFirst();
    }

    /// The column that `name` spells: one of this frame's own, or a new one if it is a field inside one.
    Attribute attribute(String name) {
        return select(List.of(Column.col(name))).plan().output().getFirst();
    }
}
