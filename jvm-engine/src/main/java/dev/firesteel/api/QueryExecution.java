package dev.firesteel.api;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.optimizer.Optimizer;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One run of a plan, under the settings of the moment at which it was made. Each phase is computed when first needed.
public final class QueryExecution {
    private final SparkSession session;
    private final SparkContext context;
    private final Map<String, String> properties = Jobs.callersProperties();
    private final Settings settings;
    private final LogicalPlan analyzed;
    private @Nullable LogicalPlan optimized;
    private @Nullable PhysicalPlan physical;

    QueryExecution(SparkSession session, LogicalPlan analyzed) {
        this.session = session;
        context = session.sparkContext();
        settings = session.settings();
        this.analyzed = analyzed;
    }

    public Settings settings() {
        return settings;
    }

    public LogicalPlan analyzed() {
        return analyzed;
    }

    public synchronized LogicalPlan optimized() {
        if (optimized == null) optimized = LargeStack.call(() -> Optimizer.optimize(analyzed, settings));
        return optimized;
    }

    public synchronized PhysicalPlan physical() {
        if (physical == null) {
            LogicalPlan logical = optimized();
            physical = LargeStack.call(() -> Planner.plan(logical, settings, context.defaultParallelism()));
        }
        return physical;
    }

    /// Gives the result's batches to `sink`, in order. Interrupting the calling thread cancels the query.
    public void run(Consumer<Batch> sink) {
        run(physical(), sink);
    }

    /// Runs a plan that was built on top of [#physical], as a file writer's is.
    public void run(PhysicalPlan plan, Consumer<Batch> sink) {
        LargeStack.call(() -> {
            context.jobs().run(session, properties, () -> context.executor().run(plan, settings, sink));
            return plan;
        });
    }

    /// The whole result, boxed as [Values] describes, so it had better be small.
    public List<List<@Nullable Object>> rows() {
        List<DataType> types = Attribute.schema(analyzed.output()).fieldTypes();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        run(batch -> {
            for (int row = 0; row < batch.size(); row++) rows.add(Values.row(batch, types, row));
        });
        return rows;
    }
}
