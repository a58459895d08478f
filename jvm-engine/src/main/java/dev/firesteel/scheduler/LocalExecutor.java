package dev.firesteel.scheduler;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.memory.MemoryManager;
import dev.firesteel.memory.QueryMemory;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.Services;
import dev.firesteel.planner.PhysicalPlan;
import dev.firesteel.planner.StageRunner;
import dev.firesteel.planner.Staging;
import dev.firesteel.planner.Trace;
import dev.firesteel.shuffle.Scratch;
import dev.firesteel.vector.Batch;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Runs queries in this JVM. Each may use as many threads as `spark.master` says.
public final class LocalExecutor implements AutoCloseable {
    private static final Pattern LOCAL = Pattern.compile("local(?:\\[\\s*(\\*|\\d{1,6})\\s*(?:,\\s*\\d+\\s*)?])?");

    /// Expressions are evaluated by recursion. A stack takes memory only as far as it is used.
    private static final long STACK_BYTES = 256L << 20;

    private final int parallelism;
    private final MemoryManager memory;
    private final Services services = new Services();
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("task-", 0).daemon().stackSize(STACK_BYTES).factory());
    private final AtomicInteger nextStage = new AtomicInteger();

    public LocalExecutor(Settings settings) {
        String master = settings.get(Keys.MASTER);
        Matcher local = LOCAL.matcher(master);
        if (!local.matches()) throw CommonErrors.notImplemented("the master \"" + master + "\" (use \"local[*]\")");
        String count = Objects.requireNonNullElse(local.group(1), "1");
        parallelism =
                count.equals("*") ? Runtime.getRuntime().availableProcessors() : Math.max(1, Integer.parseInt(count));
        memory = new MemoryManager(Runtime.getRuntime().maxMemory(), settings);
    }

    public int parallelism() {
        return parallelism;
    }

    public MemoryManager memory() {
        return memory;
    }

    public Services services() {
        return services;
    }

    /// Gives the result's batches to `sink`, in order. Interrupting the calling thread cancels the query.
    public void run(PhysicalPlan plan, Trace trace, Consumer<Batch> sink) {
        withLastStage(plan, trace, (runner, pipeline) -> {
            if (plan.last() != null) {
                runner.run(pipeline);
            } else {
                runner.stream(pipeline, false, batch -> {
                    sink.accept(batch);
                    return true;
                });
            }
        });
    }

    /// How many partitions the result has. It runs all stages but the last.
    public int countPartitions(PhysicalPlan plan, Trace trace) {
        int[] count = {0};
        withLastStage(plan, trace, (_, pipeline) -> count[0] = pipeline.source().partitions());
        return count[0];
    }

    private void withLastStage(PhysicalPlan plan, Trace trace, BiConsumer<StageRunner, Pipeline> use) {
        Settings settings = plan.settings();
        memory.configure(settings);
        QueryMemory held = new QueryMemory(
                memory,
                settings.find(Keys.QUERY_MEMORY).orElse(Long.MAX_VALUE),
                nth(settings.get(Keys.REFUSE_RESERVATION)));
        try (QueryContext query = new QueryContext(
                settings, services, held, new Scratch(settings, nth(settings.get(Keys.FAIL_SPILL))), trace.profile())) {
            StageRunner runner = new LocalStages(query, threads, parallelism, nextStage::getAndIncrement);
            use.accept(runner, Staging.lastStage(plan, runner, trace));
        } finally {
            if (settings.get(Keys.CHECK_TASKS)) TaskChecks.requireReleased(held);
        }
    }

    /// True at its `n`th call only.
    private static BooleanSupplier nth(int n) {
        AtomicInteger calls = new AtomicInteger();
        return () -> n > 0 && calls.incrementAndGet() == n;
    }

    @Override
    public void close() {
        threads.shutdown();
        services.close();
    }
}
