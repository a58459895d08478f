package dev.firesteel.expression;

import dev.firesteel.error.QueryException;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Vector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Computes something for a dictionary's entries once more rows have used it than it has entries, which at worst
/// doubles the work. A filter's selection never gets that far.
public final class PerEntry<T> {
    private @Nullable FlatVector dictionary;
    private long rowsUntilWorthwhile;
    private @Nullable T results;

    /// Null while it does not pay, or if it fails for some entry.
    public @Nullable T of(DictionaryVector picked, Function<FlatVector, T> compute) {
        FlatVector entries = picked.dictionary();
        if (entries != dictionary) {
            dictionary = entries;
            rowsUntilWorthwhile = entries.size();
            results = null;
        }
        rowsUntilWorthwhile -= picked.size();
        if (results == null && rowsUntilWorthwhile < 0) {
            try {
                results = compute.apply(entries);
            } catch (QueryException onAnEntryThatNoRowMayUse) {
                rowsUntilWorthwhile = Long.MAX_VALUE;
            }
        }
        return results;
    }

    /// Computes a whole expression of one column so.
    ///
    /// @param evaluator takes batches of just that column
    static Evaluator around(Evaluator evaluator, int position) {
        PerEntry<FlatVector> known = new PerEntry<>();
        Function<Vector, Vector> compute =
                values -> evaluator.evaluate(new Batch(new Vector[] {values}, values.size()));
        return batch -> batch.column(position) instanceof DictionaryVector picked
                        && known.of(picked, entries -> compute.apply(entries).flat()) instanceof FlatVector results
                ? new DictionaryVector(results, picked.ids(), batch.size())
                : evaluator.evaluate(batch.select(position, position + 1));
    }
}
