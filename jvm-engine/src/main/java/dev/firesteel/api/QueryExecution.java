package dev.firesteel.api;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.metrics.Profile;
import dev.firesteel.optimizer.Optimizer;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.planner.PhysicalPlan;
import dev.firesteel.planner.PlanText;
import dev.firesteel.planner.Planner;
import dev.firesteel.planner.Trace;
import dev.firesteel.python.Transfer;
import dev.firesteel.python.wire.Encoding;
import dev.firesteel.type.DataType;
import dev.firesteel.ui.LiveJob;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Footprint;
import dev.firesteel.vector.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One run of a plan, under the settings of the moment at which it was made. Each phase is computed when first needed.
public final class QueryExecution {
    private final SparkSession session;
    private final SparkContext context;
    private final Map<String, String> properties;
    private final Settings settings;
    private final LogicalPlan analyzed;
    private final Trace trace = new Trace(new Profile());
    private @Nullable LogicalPlan optimized;
    private @Nullable PhysicalPlan physical;

    /// @param statement the SQL text that it comes from, or nothing
    QueryExecution(SparkSession session, LogicalPlan analyzed, String statement) {
        properties = Jobs.callersProperties(statement);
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
        if (optimized == null)
            optimized = LargeStack.call(() -> Optimizer.optimize(context.cache().apply(analyzed), settings));
        return optimized;
    }

    public synchronized PhysicalPlan physical() {
        if (physical == null) {
            LogicalPlan logical = optimized();
            physical = LargeStack.call(() -> Planner.plan(logical, settings));
        }
        return physical;
    }

    /// Gives the result's batches to `sink`, in order. Interrupting the calling thread cancels the query.
    public void run(Consumer<Batch> sink) {
        run(physical(), sink);
    }

    /// Runs a plan that was built on top of [#physical], as a file writer's is.
    public void run(PhysicalPlan plan, Consumer<Batch> sink) {
        asJob(plan, () -> context.executor().run(plan, trace, sink));
    }

    private void asJob(PhysicalPlan plan, Runnable query) {
        LargeStack.call(() -> {
            context.jobs().run(session, new LiveJob.Work(properties, analyzed, plan, trace), query);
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

    public int countPartitions() {
        int[] count = {0};
        asJob(physical(), () -> count[0] = context.executor().countPartitions(physical(), trace));
        return count[0];
    }

    /// The operators, with what they did if the query has run.
    public PlanText.Node operators() {
        return PlanText.tree(physical(), trace);
    }

    /// The counts of each task that has run.
    public List<Map<String, Long>> taskMetrics() {
        return trace.profile().stages().stream()
                .flatMap(stage -> stage.snapshot().tasks().stream())
                .map(task -> task.metrics().toMap())
                .toList();
    }

    /// Sends the result to Python.
    Transfer.Ticket download(Encoding encoding, boolean whole) throws IOException {
        long limit = whole ? settings.get(Keys.MAX_RESULT_SIZE) : 0;
        long[] total = {0};
        return Transfer.download(
                work -> LargeStack.thread("download", work),
                sink -> run(batch -> {
                    total[0] += Footprint.of(batch);
                    if (limit > 0 && total[0] > limit) throw ApiErrors.RESULT_TOO_LARGE.with("limit", limit >> 20);
                    sink.accept(batch);
                }),
                Expression.types(analyzed.output()),
                encoding);
    }
}
