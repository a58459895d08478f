package dev.firesteel.operator;

import dev.firesteel.vector.Batch;

/// One link of a running pipeline. Its thread calls [#push] any number of times, then [#finish] unless something has
/// failed, and always [#close].
///
/// The task finishes and closes every operator itself, first to last, so none passes those calls on.
public interface Operator extends AutoCloseable {
    /// Takes a batch, which is never empty.
    ///
    /// @return false if no more rows are wanted, which an operator also says when the next one has
    boolean push(Batch batch);

    /// Pushes on whatever it has held back.
    default void finish() {}

    @Override
    default void close() {}

    /// Pushes any number of rows, in batches of the usual size.
    default boolean pushInSlices(Batch rows) {
        for (int from = 0; from < rows.size(); from += Batch.ROWS) {
            if (!push(rows.slice(from, Math.min(Batch.ROWS, rows.size() - from)))) return false;
        }
        return true;
    }
}
