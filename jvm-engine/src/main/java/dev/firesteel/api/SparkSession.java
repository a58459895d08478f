package dev.firesteel.api;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Table;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Settings, temporary views and functions of its own, and the source of all [Dataset]s.
public final class SparkSession implements InSession {
    private final SparkContext context;
    private final RuntimeConfig conf;

    SparkSession(SparkContext context) {
        this.context = context;
        conf = new RuntimeConfig(context.settings());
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
        return new Dataset(this, LargeStack.call(() -> analyzer().analyze(query)));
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
        return frame(new InlineRows(constants, schema.fields().stream().map(Attribute::fresh).toList()));
    }

    private Analyzer analyzer() {
        return new Analyzer(settings(), catalog(), this::rangeTable);
    }
}
