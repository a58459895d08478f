package dev.firesteel.api;

import dev.firesteel.analyzer.Analyzed;
import dev.firesteel.analyzer.Analyzer;
import dev.firesteel.api.command.Commands;
import dev.firesteel.api.command.SessionCatalog;
import dev.firesteel.api.delta.DeltaTable;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.operator.BatchTable;
import dev.firesteel.operator.RangeTable;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Table;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.python.Transfer;
import dev.firesteel.python.worker.Program;
import dev.firesteel.sql.Sql;
import dev.firesteel.sql.Statement;
import dev.firesteel.sql.StatementText;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Settings, temporary views and functions of its own, and the source of all [Dataset]s.
public final class SparkSession implements InSession, AutoCloseable {
    private final SparkContext context;
    private final RuntimeConfig conf;
    private final SessionCatalog catalog;

    SparkSession(SparkContext context) {
        this.context = context;
        conf = new RuntimeConfig(context.settings());
        catalog = new SessionCatalog(this, context.warehouse(), context.globalViews());
    }

    public static SessionBuilder builder() {
        return new SessionBuilder();
    }

    /// The session that the builder started.
    public static SparkSession active() {
        return SessionBuilder.active().orElseThrow(ApiErrors.NO_SESSION::with);
    }

    /// A session with fresh settings, views and functions, which shares this one's tables and cache.
    public SparkSession newSession() {
        return context.newSession();
    }

    /// Ends the engine that the builder started, and so every session.
    public void stop() {
        SessionBuilder.stop(context);
    }

    @Override
    public void close() {
        stop();
    }

    @Override
    public SparkSession sparkSession() {
        return this;
    }

    public SparkContext sparkContext() {
        return context;
    }

    public RuntimeConfig conf() {
        return conf;
    }

    /// The settings as they are now.
    public Settings settings() {
        return conf.snapshot();
    }

    /// The numbers from `start` up to `end`, in a column called `id`.
    ///
    /// @param partitions null for one a thread
    public Dataset range(long start, long end, long step, @Nullable Integer partitions) {
        return frame(rangeTable(start, end, step, partitions));
    }

    public Dataset range(long end) {
        return range(0, end);
    }

    public Dataset range(long start, long end) {
        return range(start, end, 1);
    }

    public Dataset range(long start, long end, long step) {
        return range(start, end, step, null);
    }

    private Table rangeTable(long start, long end, long step, @Nullable Integer partitions) {
        int count = partitions == null ? context.defaultParallelism() : partitions;
        ApiErrors.require(step != 0, "The step", "other than 0", step);
        ApiErrors.requirePartitions(count);
        return new RangeTable(start, end, step, count);
    }

    public Dataset table(String name) {
        return frame(new Relation.Table(Sql.name(name)));
    }

    /// What `FROM name(arguments)` reads.
    public Dataset tableFunction(String name, List<Column> arguments) {
        return frame(new Relation.TableFunction(name, Column.terms(arguments)));
    }

    /// A type, or a list of columns, as SQL spells it.
    public DataType parseType(String ddl) {
        return Sql.typeOrSchema(ddl);
    }

    /// Analyzes a query, so that a mistake in it is reported by the call that made it.
    public Dataset frame(Relation query) {
        return new Dataset(this, LargeStack.call(() -> analyzer(settings()).analyze(query)));
    }

    public Dataset frame(LogicalPlan plan) {
        return new Dataset(this, Analyzed.of(plan));
    }

    public Dataset frame(Table table) {
        return frame(Scan.of(table));
    }

    /// A frame of a few rows, whose values are boxed as [Values] describes.
    public Dataset frame(StructType schema, List<? extends List<? extends @Nullable Object>> rows) {
        List<DataType> types = schema.fieldTypes();
        List<List<Expression>> constants = new ArrayList<>(rows.size());
        for (List<? extends @Nullable Object> row : rows) {
            List<Expression> cells = new ArrayList<>(types.size());
            for (int column = 0; column < types.size(); column++) {
                cells.add(new Literal(row.get(column), types.get(column)));
            }
            constants.add(cells);
        }
        return frame(new InlineRows(
                constants, schema.fields().stream().map(Attribute::fresh).toList()));
    }

    /// Each value must be of the class that [JavaValues] lists for its column's type.
    public Dataset createDataFrame(List<Row> rows, StructType schema) {
        List<DataType> types = schema.fieldTypes();
        List<Batch> batches = new ArrayList<>();
        for (int start = 0; start < rows.size(); start += Batch.ROWS) {
            List<Row> part = rows.subList(start, Math.min(rows.size(), start + Batch.ROWS));
            List<List<@Nullable Object>> boxes =
                    part.stream().map(row -> JavaValues.boxes(row, schema)).toList();
            Vector[] columns = new Vector[types.size()];
            Arrays.setAll(
                    columns,
                    column -> Values.vector(
                            types.get(column),
                            boxes.stream().map(row -> row.get(column)).toList()));
            batches.add(new Batch(columns, part.size()));
        }
        return frame(BatchTable.of(schema, batches, context.defaultParallelism()));
    }

    /// @param ddl such as `port STRING, tonnes DOUBLE`
    public Dataset createDataFrame(List<Row> rows, String ddl) {
        return createDataFrame(rows, Sql.schema(ddl));
    }

    public Analyzer analyzer(Settings settings) {
        return new Analyzer(settings, catalog, this::rangeTable);
    }

    public SessionCatalog catalog() {
        return catalog;
    }

    /// @param frames those that the text names, besides the catalog's tables
    public Dataset sql(String text, Map<String, Column> named, List<Column> positional, Map<String, Dataset> frames) {
        Map<String, Term> values = new HashMap<>();
        named.forEach((name, value) -> values.put(name, value.term()));
        return LargeStack.call(() -> {
            Statement statement =
                    Sql.statement(text, settings(), new Term.Parameters(values, Column.terms(positional)));
            return Jobs.withProperties(
                            Jobs.callersProperties(text),
                            () -> catalog.withFrames(frames, () -> new Commands(this).run(statement)))
                    .fromStatement(text);
        });
    }

    public Dataset sql(String text) {
        return sql(text, Map.of());
    }

    /// @param arguments the constant for each `:name`
    public Dataset sql(String text, Map<String, ?> arguments) {
        Map<String, Column> named = new HashMap<>();
        arguments.forEach((name, value) -> named.put(name, Column.lit(value)));
        return sql(text, named, List.of(), Map.of());
    }

    /// @param arguments the constant for each `?`
    public Dataset sql(String text, Object[] arguments) {
        return sql(text, Map.of(), Stream.of(arguments).map(Column::lit).toList(), Map.of());
    }

    public List<StatementText> splitStatements(String script) {
        return StatementText.split(script);
    }

    public DataFrameReader read() {
        return read(null, null, Map.of());
    }

    /// Lets the [Dataset#pinned] frames that read a path outlive its files.
    public void keepPinned(String path) {
        context.cache().pins().keep(FileSystems.qualify(path), this);
    }

    public List<String> parseName(String name) {
        return Sql.name(name);
    }

    public DataFrameReader read(@Nullable String format, @Nullable StructType schema, Map<String, String> options) {
        return new DataFrameReader(this, format, schema, options);
    }

    /// Receives rows from Python. The transfer's result is their frame.
    public Transfer.Ticket upload(StructType schema) throws IOException {
        return Transfer.upload(
                work -> LargeStack.thread("upload", work),
                schema.fieldTypes(),
                batches -> frame(BatchTable.of(schema, batches, context.defaultParallelism())));
    }

    /// The settings by which Python converts values.
    public Map<String, Object> conversions() {
        Settings settings = settings();
        return Map.of(
                "zone",
                Program.zoneName(settings),
                "arrow",
                settings.get(Keys.ARROW_CONVERSION),
                "dictsAsStructs",
                settings.get(Keys.DICTS_AS_STRUCTS),
                "ntz",
                settings.get(Keys.TIMESTAMP_TYPE).equals("TIMESTAMP_NTZ"),
                "arrowUdfs",
                settings.get(Keys.ARROW_UDFS));
    }

    public UserFunction pythonFunction(
            String name,
            PythonFunction.Kind kind,
            byte[] pickled,
            DataType returnType,
            Map<String, Boolean> traits,
            List<String> interpreter,
            List<Object> needed) {
        return new UserFunction(this, name, kind, pickled, returnType, traits, interpreter, needed);
    }

    /// The rows of a frame that may be another session's, as a frame of this one.
    public Dataset adopt(Dataset other) {
        return frame(other.resolved());
    }

    /// @param name a path, or with `inCatalog` the name of a table
    public DeltaTable delta(String name, boolean inCatalog) {
        return new DeltaTable(this, inCatalog ? catalog().deltaLocation(Sql.name(name)) : name);
    }
}
