package dev.firesteel.scheduler;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.Expression;
import dev.firesteel.memory.MemoryManager;
import dev.firesteel.memory.QueryMemory;
import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.metrics.Profile;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.Services;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.planner.PhysicalPlan;
import dev.firesteel.planner.StageRunner;
import dev.firesteel.planner.Staging;
import dev.firesteel.planner.Trace;
import dev.firesteel.shuffle.Scratch;
import dev.firesteel.vector.Batch;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Runs queries on the threads of this JVM or, once a [Backend] is attached, plans them here and has it run their
/// tasks.
public final class LocalExecutor implements AutoCloseable {
    /// Expressions are evaluated by recursion. A stack takes memory only as far as it is used.
    private static final long STACK_BYTES = 256L << 20;

    private final int parallelism;
    private final MemoryManager memory;
    private final Services services = new Services();
    private final ExecutorService threads = Executors.newCachedThreadPool(threadsNamed("task-"));
    private final AtomicInteger nextStage = new AtomicInteger();

    private @Nullable Backend backend;

    public LocalExecutor(Settings settings, int parallelism) {
        this.parallelism = parallelism;
        memory = new MemoryManager(Runtime.getRuntime().maxMemory(), settings);
    }

    /// Threads that can evaluate any expression.
    public static ThreadFactory threadsNamed(String prefix) {
        return Thread.ofPlatform()
                .name(prefix, 0)
                .daemon()
                .stackSize(STACK_BYTES)
                .factory();
    }

    public void attach(Backend executors) {
        backend = executors;
    }

    public int parallelism() {
        return backend == null ? parallelism : backend.parallelism();
    }

    public int nextStageId() {
        return nextStage.getAndIncrement();
    }

    /// This JVM, and then the cluster's.
    public List<Backend.ExecutorStatus> executors() {
        return LogicalPlan.concat(
                List.of(status(Profile.DRIVER, "localhost")), backend == null ? List.of() : backend.executors());
    }

    /// See [Backend#samples].
    public List<ExecutorSample> remoteSamples() {
        return backend == null ? List.of() : backend.samples();
    }

    public Backend.ExecutorStatus status(String id, String host) {
        return new Backend.ExecutorStatus(
                id,
                host,
                ProcessHandle.current().pid(),
                backend == null ? parallelism : 0,
                memory.heap().capacity() + memory.offHeap().capacity(),
                memory.heap().storageUsed() + memory.offHeap().storageUsed());
    }

    public MemoryManager memory() {
        return memory;
    }

    public Services services() {
        return services;
    }

    /// Gives the result's batches to `sink`, in order. Interrupting the calling thread cancels the query.
    public void run(PhysicalPlan plan, Trace trace, Consumer<Batch> sink) {
        withStages(plan, trace, sink, (runner, result) -> {
            Pipeline pipeline = Staging.lastStage(plan, runner, trace);
            if (plan.last() != null) {
                runner.run(pipeline);
            } else {
                runner.stream(pipeline, Expression.types(plan.root().output()), false, batch -> {
                    result.accept(batch);
                    return true;
                });
            }
        });
    }

    /// How many partitions the result has. It runs all stages but the last.
    public int countPartitions(PhysicalPlan plan, Trace trace) {
        int[] count = {0};
        withStages(
                plan,
                trace,
                _ -> {},
                (runner, _) -> count[0] =
                        Staging.lastStage(plan, runner, trace).source().partitions());
        return count[0];
    }

    private void withStages(
            PhysicalPlan plan, Trace trace, Consumer<Batch> sink, BiConsumer<StageRunner, Consumer<Batch>> use) {
        Supplier<StageRunner> open = () -> new LocalStages(
                openQuery(plan.settings(), trace.profile(), (_, handle) -> {
                    throw new IllegalStateException(handle + " was released too early");
                }),
                threads,
                parallelism,
                this::nextStageId);
        if (backend != null) {
            backend.run(open, use, sink);
            return;
        }
        StageRunner runner = open.get();
        try (QueryContext _ = runner.query()) {
            use.accept(runner, sink);
        } finally {
            if (plan.settings().get(Keys.CHECK_TASKS))
                TaskChecks.requireReleased(runner.query().memory());
        }
    }

    /// See [QueryContext]. The caller closes it.
    public QueryContext openQuery(
            Settings settings, Profile profile, BiFunction<QueryContext, Handle<?>, Object> elsewhere) {
        memory.configure(settings);
        QueryMemory held = new QueryMemory(
                memory,
                settings.find(Keys.QUERY_MEMORY).orElse(Long.MAX_VALUE),
                nth(settings.get(Keys.REFUSE_RESERVATION)));
        return new QueryContext(
                settings,
                services,
                held,
                new Scratch(settings, nth(settings.get(Keys.FAIL_SPILL))),
                profile,
                elsewhere);
    }

    /// True at its `n`th call only.
    private static BooleanSupplier nth(int n) {
        AtomicInteger calls = new AtomicInteger();
        return () -> n > 0 && calls.incrementAndGet() == n;
    }

    @Override
    public void close() {
        if (backend != null) backend.close();
        threads.shutdown();
        services.close();
    }
}
