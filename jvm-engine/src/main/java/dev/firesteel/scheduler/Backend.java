package dev.firesteel.scheduler;

import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.planner.StageRunner;
import dev.firesteel.vector.Batch;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Executors in other processes, which run the stages of a driver's queries.
public interface Backend extends AutoCloseable {
    int parallelism();

    /// Runs a query, and again from its start if a failure cannot be mended otherwise. `sink` gets each row once.
    ///
    /// @param open gives the driver's own part of a run, whose query the backend closes
    /// @param query runs the stages, and gives the result to its second argument
    void run(Supplier<StageRunner> open, BiConsumer<StageRunner, Consumer<Batch>> query, Consumer<Batch> sink);

    List<ExecutorStatus> executors();

    /// Asks each executor for its gauges, and gives the answers that have come since the last call.
    List<ExecutorSample> samples();

    @Override
    void close();

    /// @param storageBytes the most that its cache can have
    record ExecutorStatus(String id, String host, long process, int cores, long storageBytes, long storedBytes) {}
}
