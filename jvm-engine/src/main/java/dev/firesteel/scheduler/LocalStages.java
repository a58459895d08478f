package dev.firesteel.scheduler;

import dev.firesteel.config.Keys;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.metrics.Profile;
import dev.firesteel.metrics.StageRun;
import dev.firesteel.metrics.TaskRecord;
import dev.firesteel.operator.Attempt;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.RunningTask;
import dev.firesteel.operator.Task;
import dev.firesteel.planner.StageRunner;
import dev.firesteel.python.worker.Effects;
import dev.firesteel.type.DataType;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/// Runs one query's stages on threads. They are never interrupted, since that would close the files that they share.
record LocalStages(QueryContext query, Executor threads, int parallelism, IntSupplier nextStageId)
        implements StageRunner {
    @Override
    public void run(Pipeline pipeline) {
        List<Task> tasks = pipeline.balancedTasks(parallelism);
        StageRun stage = startStage(pipeline, tasks);
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        await(start(tasks.size(), index -> {
            try {
                if (failure.get() == null) runTask(tasks, index, stage, () -> failure.get() != null, _ -> true);
            } catch (RuntimeException | Error error) {
                failure.compareAndSet(null, error);
            }
        }));
        rethrow(failure.get());
        stage.finish();
        pipeline.inputs().forEach(query::release);
    }

    @Override
    public void stream(Pipeline pipeline, List<DataType> types, boolean expectsFew, Operator sink) {
        List<Task> tasks = pipeline.smallestTasks();
        StageRun stage = startStage(pipeline, tasks);
        OrderedResults results = new OrderedResults(
                tasks.size(),
                expectsFew ? 1 : parallelism + 1,
                parallelism + 1,
                query.memory().workingBytes(parallelism + 1));
        CountDownLatch ended = start(
                tasks.size(),
                index -> results.produce(index, output -> runTask(tasks, index, stage, results::isClosed, output)));
        try {
            rethrow(results.consume(sink));
        } catch (InterruptedException _) {
            query.cancel();
        } finally {
            results.close();
            await(ended);
        }
        stage.finish();
        pipeline.inputs().forEach(query::release);
    }

    @Override
    public void runAll(List<Runnable> jobs) {
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        await(start(jobs.size(), index -> {
            try {
                jobs.get(index).run();
            } catch (RuntimeException | Error error) {
                failure.compareAndSet(null, error);
            }
        }));
        rethrow(failure.get());
    }

    private StageRun startStage(Pipeline pipeline, List<Task> tasks) {
        return query.profile().startStage(nextStageId.getAsInt(), tasks.size(), parallelism, pipeline.nodes());
    }

    private void runTask(List<Task> tasks, int index, StageRun stage, BooleanSupplier stopped, Operator sink) {
        Task task = query.settings().get(Keys.CHECK_TASKS) ? TaskChecks.sent(tasks.get(index)) : tasks.get(index);
        TaskRecord started = stage.startTask(index, 0, Profile.DRIVER);
        Throwable failure = null;
        Metrics totals = new Metrics();
        Attempt only = new Attempt(
                0,
                "",
                query.profile()::operator,
                pickle -> Effects.of(query.services()).add(pickle));
        int threads = Math.min(parallelism, tasks.size());
        try {
            task.measure(
                    share -> new RunningTask(
                            query, stage.id(), index, threads, parallelism, share, stopped, totals, only),
                    query,
                    totals,
                    sink);
        } catch (RuntimeException | Error error) {
            failure = error;
            throw error;
        } finally {
            stage.endTask(started, totals, failure);
        }
    }

    /// Has threads take the numbers below `count` in turn.
    private CountDownLatch start(int count, IntConsumer work) {
        int width = Math.min(parallelism, count);
        CountDownLatch ended = new CountDownLatch(width);
        AtomicInteger next = new AtomicInteger();
        for (int thread = 0; thread < width; thread++) {
            threads.execute(() -> {
                try {
                    for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement())
                        work.accept(index);
                } finally {
                    ended.countDown();
                }
            });
        }
        return ended;
    }

    /// An interrupt cancels the query. The wait goes on even then, so that nothing is freed while it is in use.
    private void await(CountDownLatch ended) {
        while (true) {
            try {
                ended.await();
                query.checkCancelled();
                return;
            } catch (InterruptedException _) {
                query.cancel();
            }
        }
    }

    private static void rethrow(@Nullable Throwable failure) {
        if (failure instanceof Error error) throw error;
        if (failure != null) throw (RuntimeException) failure;
    }
}
