package dev.firesteel.operator;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.memory.QueryMemory;
import dev.firesteel.memory.Reservation;
import dev.firesteel.metrics.GarbageCollection;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.vector.Batch;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/// A run of a pipeline's morsels, for one thread.
public record Task(Pipeline pipeline, List<Source.Morsel> morsels, int partition) {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static double weight(List<? extends Source.Morsel> morsels) {
        double total = 0;
        for (Source.Morsel morsel : morsels) total += morsel.weight();
        return total;
    }

    /// The executors that have cached rows which it reads.
    public List<String> holders() {
        return morsels.stream()
                .flatMap(morsel -> morsel.holders().stream())
                .distinct()
                .toList();
    }

    /// Runs it with a share of the query's memory, and adds its time to `totals`.
    public void measure(
            Function<Reservation.Account, RunningTask> running, QueryContext query, Metrics totals, Operator sink) {
        long start = System.nanoTime();
        long working = THREADS.getCurrentThreadCpuTime();
        long collecting = GarbageCollection.millis();
        try (QueryMemory.TaskShare share = query.memory().startTask()) {
            run(running.apply(share), sink);
        } finally {
            totals.add(Metric.NANOS, System.nanoTime() - start);
            totals.add(Metric.CPU_NANOS, THREADS.getCurrentThreadCpuTime() - working);
            totals.add(Metric.GC_MILLIS, GarbageCollection.millis() - collecting);
        }
    }

    /// Pushes the rows to `sink`, which is neither finished nor closed, and returns whether it wants more.
    public boolean run(RunningTask running, Operator sink) {
        List<Pipeline.Link> links = pipeline.links();
        int partitions = pipeline.source().partitions();
        Meter end = new Meter(sink, running);
        Deque<Opened> chain = new ArrayDeque<>();
        try {
            Meter next = end;
            for (Pipeline.Link link : links.reversed()) {
                TaskContext context = new TaskContext(running, partition, partitions);
                Meter input = new Meter(link.step().open(context, next), running);
                chain.addFirst(new Opened(link.node(), context, input, next));
                next = input;
            }
            read(new TaskContext(running, partition, partitions), running.totals(), next);
            for (Opened opened : chain) opened.input.finish();
            return end.wantsRows;
        } finally {
            closeAll(chain.iterator());
        }
    }

    private void read(TaskContext context, Metrics totals, Meter first) {
        long counted = rowsRead(totals);
        long start = System.nanoTime();
        try (Source.Reader reader = pipeline.source().open(context)) {
            for (Source.Morsel morsel : morsels) {
                first.checkWanted();
                if (!reader.read(morsel, first)) break;
            }
        } finally {
            // Rows of an exchange, or of a task nested in the source, have been counted.
            if (rowsRead(totals) == counted && rowsRead(context.metrics()) == 0)
                context.metrics().add(Metric.INPUT_ROWS, first.rows);
            context.close(pipeline.sourceNode(), first.rows, System.nanoTime() - start - first.pushNanos);
        }
    }

    private static long rowsRead(Metrics metrics) {
        return metrics.get(Metric.INPUT_ROWS) + metrics.get(Metric.SHUFFLE_READ_ROWS);
    }

    private static void closeAll(Iterator<Opened> chain) {
        if (!chain.hasNext()) return;
        Opened opened = chain.next();
        try {
            opened.input.operator.close();
        } finally {
            long nanos = opened.input.pushNanos + opened.input.finishNanos - opened.output.pushNanos;
            opened.context.close(opened.node, opened.output.rows, nanos);
            closeAll(chain);
        }
    }

    private record Opened(int node, TaskContext context, Meter input, Meter output) {}

    /// Stands before each operator. It counts, drops empty batches, and stops the task once that is asked for.
    private static final class Meter implements Operator {
        private final Operator operator;
        private final RunningTask running;
        private boolean wantsRows = true;
        private long rows;
        private long pushNanos;
        private long finishNanos;

        Meter(Operator operator, RunningTask running) {
            this.operator = operator;
            this.running = running;
        }

        @Override
        public boolean push(Batch batch) {
            checkWanted();
            if (wantsRows && batch.size() > 0) {
                rows += batch.size();
                long start = System.nanoTime();
                wantsRows = operator.push(batch);
                pushNanos += System.nanoTime() - start;
            }
            return wantsRows;
        }

        @Override
        public void finish() {
            long start = System.nanoTime();
            operator.finish();
            finishNanos = System.nanoTime() - start;
        }

        void checkWanted() {
            if (running.query().isCancelled() || running.stopped().getAsBoolean()) throw CommonErrors.cancelled();
        }
    }
}
