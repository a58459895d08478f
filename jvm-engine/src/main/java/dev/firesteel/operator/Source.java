package dev.firesteel.operator;

import java.util.List;

/// Where a pipeline's rows come from.
public interface Source {
    /// The pieces of work, in the order of their rows. Only the driver calls this.
    List<? extends Morsel> morsels();

    /// How many partitions users see. Some may have no morsel.
    int partitions();

    /// Prepares one task to read some of the morsels.
    Reader open(TaskContext task);

    /// A piece of work for one thread, ideally of 100,000 rows or so.
    interface Morsel {
        /// Never less than that of the morsel before.
        int partition();

        /// How much work it is, compared with the source's other morsels.
        long weight();

        /// The executors that have its rows, if it reads a cluster's cache.
        default List<String> holders() {
            return List.of();
        }
    }

    /// One task's reading of morsels, which may share buffers.
    @FunctionalInterface
    interface Reader extends AutoCloseable {
        /// Pushes the morsel's rows in order, and returns false as soon as `next` does. `next` ignores empty batches.
        boolean read(Morsel morsel, Operator next);

        @Override
        default void close() {}
    }
}
