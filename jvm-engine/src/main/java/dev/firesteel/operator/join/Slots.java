package dev.firesteel.operator.join;

import dev.firesteel.operator.KeyFilter;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.WordVector;
import java.util.List;

/// Gives each key a slot, out of many more than there are keys. Where the keys are whole numbers in small enough ranges
/// the slot is their position, and so is exact; otherwise it is a hash.
final class Slots {
    private static final long MAX_SLOTS = 1L << 30;
    private static final long ALWAYS_EXACT = 1 << 16;
    /// A slot costs a bit and a half.
    private static final long EXACT_SLOTS_PER_ROW = 256;

    private static final long HASHED_SLOTS_PER_ROW = 16;

    private final List<DataType> types;
    private final List<Boolean> nullSafe;
    private final long[] least;
    /// How many values each key can take. The next one stands for all that are out of range.
    private final long[] spans;

    private final boolean exact;
    private final int count;

    Slots(List<DataType> types, List<Boolean> nullSafe, Batch keys) {
        this.types = types;
        this.nullSafe = nullSafe;
        least = new long[types.size()];
        spans = new long[types.size()];
        double positions = 1;
        for (int key = 0; key < least.length; key++)
            positions *= measure(key, keys.column(key).flat());
        exact = positions <= Math.clamp(EXACT_SLOTS_PER_ROW * keys.size(), ALWAYS_EXACT, MAX_SLOTS);
        count = (int) (exact ? positions : Math.clamp(HASHED_SLOTS_PER_ROW * keys.size(), 1, MAX_SLOTS));
    }

    boolean exact() {
        return exact;
    }

    /// The slot of a key that can match nothing because it has a null. All others are below it.
    int none() {
        return count;
    }

    int[] of(Batch keys) {
        int[] slots = exact ? positions(keys) : hashes(keys);
        for (int key = 0; key < types.size(); key++) {
            long[] validity = keys.column(key).flat().validity();
            if (validity == null || nullSafe.get(key)) continue;
            for (int row = 0; row < slots.length; row++) slots[row] = Bits.get(validity, row) ? slots[row] : count;
        }
        return slots;
    }

    /// Finds a key's range, and returns how many positions it needs.
    private double measure(int key, FlatVector values) {
        if (!KeyFilter.ordersAsWords(types.get(key)) || nullSafe.get(key)) return Double.POSITIVE_INFINITY;
        WordVector.Range range = values.asWords().range();
        if (range.min() > range.max()) return 1;
        least[key] = range.min();
        spans[key] = range.max() - range.min() + 1;
        return spans[key] > 0 ? spans[key] + 1.0 : Double.POSITIVE_INFINITY;
    }

    private int[] positions(Batch keys) {
        int[] slots = new int[keys.size()];
        for (int key = 0; key < least.length; key++) {
            long[] words = keys.column(key).asWords().words();
            // Shifted by the sign bit, a signed minimum is an unsigned one, which values below the range lose too.
            long base = least[key] + Long.MIN_VALUE;
            long outside = spans[key] + Long.MIN_VALUE;
            int radix = (int) spans[key] + 1;
            for (int row = 0; row < slots.length; row++) {
                slots[row] = slots[row] * radix + (int) Math.min(words[row] - base, outside);
            }
        }
        return slots;
    }

    private int[] hashes(Batch keys) {
        long[] hashes = Hashing.hashRows(types, keys.columns(), keys.size());
        int[] slots = new int[hashes.length];
        for (int row = 0; row < slots.length; row++) slots[row] = (int) (((hashes[row] >>> 32) * count) >>> 32);
        return slots;
    }
}
