package dev.firesteel.vector.group;

import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Finds the rows whose key is plainly that of the row before, which need no look-up. Data that is clustered by its
/// key, or was joined on such a column, is mostly these. Dictionary ids are compared, so no value is even read.
final class KeyRuns {
    /// Runs pay if at most this share of the rows begins one.
    private static final double WORTHWHILE = 0.6;

    private static final int MIN_ROWS = 256;
    private static final int BATCHES_BETWEEN_TRIALS = 16;

    /// After [#find], the number of each row's run.
    int[] runOf = {};

    private int batchesToSkip;

    /// The first row of each run; null if there are too many.
    int @Nullable [] find(Vector[] keys, int rows) {
        if (rows < MIN_ROWS || batchesToSkip-- > 0) return null;
        batchesToSkip = BATCHES_BETWEEN_TRIALS;
        if (runOf.length < rows) runOf = new int[rows];
        int[] differs = runOf;
        Arrays.fill(differs, 0, rows, 0);
        int[] compared = null;
        for (Vector key : keys) {
            if (key instanceof DictionaryVector picked) {
                if (picked.ids() != compared) markChanges(picked.ids(), differs, rows);
                compared = picked.ids();
            } else if (key instanceof WordVector words && words.validity() == null && words.highWords() == null) {
                markChanges(words.words(), differs, rows);
            } else if (!(key instanceof ConstantVector)) {
                return null;
            }
        }
        int[] firsts = new int[rows + 1];
        int count = 1;
        for (int row = 1; row < rows; row++) {
            firsts[count] = row;
            count += (differs[row] | -differs[row]) >>> 31;
            differs[row] = count - 1;
        }
        if (count > WORTHWHILE * rows) return null;
        batchesToSkip = 0;
        return Arrays.copyOf(firsts, count);
    }

    private static void markChanges(int[] ids, int[] differs, int rows) {
        for (int row = 1; row < rows; row++) differs[row] |= ids[row] ^ ids[row - 1];
    }

    private static void markChanges(long[] words, int[] differs, int rows) {
        for (int row = 1; row < rows; row++) {
            long change = words[row] ^ words[row - 1];
            differs[row] |= (int) (change | change >>> 32);
        }
    }
}
