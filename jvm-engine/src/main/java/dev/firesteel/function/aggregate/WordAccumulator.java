package dev.firesteel.function.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An accumulator whose state is one word like those of its argument, and null until a group has had a value.
abstract class WordAccumulator implements Accumulator {
    long[] words = {};
    boolean[] seen = {};
    int groupCount;

    private final long initial;

    /// All groups before this one have had a value.
    private int seenUpTo;

    WordAccumulator(long initial) {
        this.initial = initial;
    }

    /// Adds values that are not null. The groups are already marked as seen.
    abstract void addAll(int[] groups, WordVector values, int rows);

    @Override
    public void grow(int groups) {
        groupCount = groups;
        int known = words.length;
        if (groups <= known) return;
        words = Arrays.copyOf(words, Rows.grown(known, groups));
        seen = Arrays.copyOf(seen, words.length);
        if (initial != 0) Arrays.fill(words, known, words.length, initial);
    }

    @Override
    public final void add(int[] groups, Vector[] arguments, int rows) {
        merge(groups, arguments[0], rows);
    }

    @Override
    public final void merge(int[] groups, Vector states, int rows) {
        WordVector values = states.asWords();
        long[] validity = values.validity();
        if (validity == null) {
            addPresent(groups, values, rows);
            return;
        }
        int[] present = new int[rows];
        int count = Rows.whereSet(validity, rows, present);
        addPresent(
                groupCount == 1 ? groups : Rows.gather(groups, present, count),
                values.withValidity(null).gather(present, count),
                count);
    }

    private void addPresent(int[] groups, WordVector values, int rows) {
        // Once every group has had a value, rows need not say so again.
        while (seenUpTo < groupCount && seen[seenUpTo]) seenUpTo++;
        for (int row = 0; seenUpTo < groupCount && row < rows; row++) seen[groups[row]] = true;
        addAll(groups, values, rows);
    }

    long @Nullable [] validity(int groups) {
        long[] validity = null;
        for (int group = seenUpTo; group < groups; group++) {
            if (seen[group]) continue;
            if (validity == null) validity = Bits.allSet(groups);
            Bits.clear(validity, group);
        }
        return validity;
    }

    @Override
    public Vector states(int groups) {
        return new WordVector(words, groups, validity(groups));
    }

    @Override
    public Vector results(int groups) {
        return states(groups);
    }

    @Override
    public long retainedBytes() {
        return 9L * words.length;
    }
}
