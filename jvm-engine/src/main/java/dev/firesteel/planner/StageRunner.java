package dev.firesteel.planner;

import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.storage.CachedRows;
import dev.firesteel.type.DataType;
import java.util.List;

/// Runs one query's stages. Each method returns when the work is done, and releases the pipeline's inputs.
public interface StageRunner {
    QueryContext query();

    int parallelism();

    /// Runs a pipeline whose last step keeps what it is given.
    void run(Pipeline pipeline);

    /// Gives a pipeline's rows to `sink`, in order and on the calling thread, until it wants no more.
    ///
    /// @param expectsFew whether the first morsel will probably be enough
    void stream(Pipeline pipeline, List<DataType> types, boolean expectsFew, Operator sink);

    void runAll(List<Runnable> jobs);

    /// Whether tasks run in other processes, which share nothing but exchanges.
    default boolean isDistributed() {
        return false;
    }

    /// Finds the pieces that other processes hold, and keeps them there until the query ends.
    default void locate(CachedRows rows) {}
}
