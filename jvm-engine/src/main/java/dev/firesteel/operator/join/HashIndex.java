package dev.firesteel.operator.join;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Projection;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.Rows;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A concise hash table: one bit for each of many [Slots], and the rows of the slots whose bits are set, packed in
/// slot order. Counting the bits before a slot finds its rows. A miss touches only the bitmap, which is small enough to
/// stay in cache, and no probe loops or branches.
final class HashIndex implements JoinIndex {
    private final JoinSpec spec;
    private final Slots slots;
    private final long[] used;
    /// How many bits are set before each word of the bitmap.
    private final int[] ranks;
    /// Where each used slot's rows start in the order. Null if each has one row.
    private final int @Nullable [] starts;

    private final int[] order;

    HashIndex(JoinSpec spec, Batch keys) {
        this.spec = spec;
        slots = new Slots(Expression.types(spec.buildKeys()), spec.nullSafe(), keys);
        int[] rowSlots = slots.of(keys);
        int none = slots.none();
        used = new long[Bits.wordsFor(none + 1)];
        int rows = 0;
        for (int slot : rowSlots) {
            Bits.set(used, slot);
            rows += slot == none ? 0 : 1;
        }
        Bits.clear(used, none);
        ranks = new int[used.length];
        int distinct = 0;
        for (int word = 0; word < used.length; word++) {
            ranks[word] = distinct;
            distinct += Long.bitCount(used[word]);
        }
        // Rows with a null key get the rank after the last, which no probe reaches.
        for (int row = 0; row < rowSlots.length; row++) rowSlots[row] = rank(rowSlots[row]);
        if (distinct == rows) {
            starts = null;
            order = new int[distinct + 1];
            for (int row = 0; row < rowSlots.length; row++) order[rowSlots[row]] = row;
        } else {
            int[] ends = new int[distinct + 1];
            order = Rows.groupBy(rowSlots, rowSlots.length, ends);
            starts = new int[distinct + 1];
            System.arraycopy(ends, 0, starts, 1, distinct);
        }
    }

    @Override
    public int[] order() {
        return order;
    }

    @Override
    public boolean exact() {
        return slots.exact();
    }

    @Override
    public boolean unique() {
        return starts == null;
    }

    @Override
    public Function<Batch, Hits> open() {
        Projection keys = new Projection(spec.probeKeys(), spec.probe(), 0);
        return batch -> find(slots.of(keys.apply(batch)));
    }

    private Hits find(int[] rowSlots) {
        int[] rows = new int[rowSlots.length];
        int count = 0;
        for (int row = 0; row < rowSlots.length; row++) {
            rows[count] = row;
            count += (int) (used[rowSlots[row] >>> 6] >>> rowSlots[row]) & 1;
        }
        Hits hits = new Hits(rows, count);
        int[] from = hits.from;
        int[] to = hits.to;
        for (int hit = 0; hit < count; hit++) from[hit] = rank(rowSlots[rows[hit]]);
        if (starts == null) {
            for (int hit = 0; hit < count; hit++) to[hit] = from[hit] + 1;
        } else {
            for (int hit = 0; hit < count; hit++) {
                to[hit] = starts[from[hit] + 1];
                from[hit] = starts[from[hit]];
            }
        }
        return hits;
    }

    private int rank(int slot) {
        return ranks[slot >>> 6] + Long.bitCount(used[slot >>> 6] & ((1L << slot) - 1));
    }
}
