package dev.firesteel.source.parquet;

import dev.firesteel.vector.Bits;
import org.jspecify.annotations.Nullable;

/// Which slots of a page have a value, and where among the page's values each one's is.
final class Presence {
    private final long[] bits;
    /// For each word of bits, how many values come before it.
    private final int[] valuesBefore;
    private final int values;

    /// @param bits one for each slot, and none set past the last
    Presence(long[] bits) {
        this.bits = bits;
        valuesBefore = new int[bits.length];
        int count = 0;
        for (int word = 0; word < bits.length; word++) {
            valuesBefore[word] = count;
            count += Long.bitCount(bits[word]);
        }
        values = count;
    }

    int values() {
        return values;
    }

    /// Replaces the first `count` of `slots` by the indexes of their values, and returns their validity bitmap.
    ///
    /// A null gets the index of a neighbour. Decoders then put every value in its row at once, and need no branch.
    long @Nullable [] locate(int[] slots, int count) {
        long[] validity = Bits.gather(bits, slots, count);
        int last = values - 1;
        for (int i = 0; i < count; i++) {
            int slot = slots[i];
            slots[i] = Math.min(last, valuesBefore[slot >>> 6] + Long.bitCount(bits[slot >>> 6] & ~(-1L << slot)));
        }
        return validity;
    }

    /// How many values precede a slot.
    int before(int slot) {
        return slot >>> 6 == bits.length
                ? values
                : valuesBefore[slot >>> 6] + Long.bitCount(bits[slot >>> 6] & ~(-1L << slot));
    }

    /// The bits of `count` slots.
    long[] slice(int from, int count) {
        long[] slice = new long[Bits.wordsFor(count)];
        for (int word = 0, at = from >>> 6; word < slice.length; word++, at++)
            slice[word] = bits[at] >>> from | (at + 1 < bits.length ? bits[at + 1] << 1 << ~from : 0);
        return slice;
    }

    /// Copies an array of values to the places whose bit is set, a stretch between two nulls at a time.
    static <T> T spread(T dense, T spread, long[] validity, int count) {
        int taken = 0;
        int start = 0;
        for (int word = 0; word < validity.length; word++) {
            for (long nulls = ~validity[word]; nulls != 0; nulls &= nulls - 1) {
                int end = 64 * word + Long.numberOfTrailingZeros(nulls);
                if (end >= count) break;
                System.arraycopy(dense, taken, spread, start, end - start);
                taken += end - start;
                start = end + 1;
            }
        }
        System.arraycopy(dense, taken, spread, start, count - start);
        return spread;
    }
}
