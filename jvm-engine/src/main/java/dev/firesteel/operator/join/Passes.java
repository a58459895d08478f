package dev.firesteel.operator.join;

import dev.firesteel.vector.Bits;
import java.util.ArrayList;
import java.util.List;

/// Remembers which probing rows have found a match, where a build side is too large for one table and the same rows
/// probe each of its pieces in turn.
final class Passes {
    private final List<long[]> batches = new ArrayList<>();
    private boolean last = true;
    private int next;

    /// Starts the probing rows again, which must come in the same batches.
    void restart(boolean isLast) {
        last = isLast;
        next = 0;
    }

    boolean isLast() {
        return last;
    }

    /// Which rows of the next batch matched in earlier passes.
    boolean[] begin(int size) {
        boolean[] matched = new boolean[size];
        for (int row = 0; next < batches.size() && row < size; row++) matched[row] = Bits.get(batches.get(next), row);
        return matched;
    }

    /// Takes the batch's matches so far, and returns whether they are final.
    boolean end(boolean[] matched) {
        if (!last) {
            if (next == batches.size()) batches.add(new long[Bits.wordsFor(matched.length)]);
            for (int row = 0; row < matched.length; row++) {
                if (matched[row]) Bits.set(batches.get(next), row);
            }
        }
        next++;
        return last;
    }
}
