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
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Settings, temporary views and functions of its own, and the source of all [Dataset]s.
public final class SparkSession implements InSession {
    private final SparkContext context;
    private final RuntimeConfig conf;
    private final SessionCatalog catalog;

    SparkSession(SparkContext context) {
        this.context = context;
        conf = new RuntimeConfig(context.settings());
        catalog = new SessionCatalog(this, context.warehouse(), context.globalViews());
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
            return catalog.withFrames(frames, () -> new Commands(this).run(statement));
        });
    }

    public List<String> statements(String text) {
        return Sql.statements(text);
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
