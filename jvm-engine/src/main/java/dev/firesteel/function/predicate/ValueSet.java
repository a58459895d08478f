package dev.firesteel.function.predicate;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.WordVector;

/// A fixed set of values that are not nested, in a table so sparse that most misses end at their first slot.
final class ValueSet {
    private final DataType type;
    private final FlatVector members;
    private final long[] keys;
    /// For each slot, a member's row plus one, or 0.
    private final int[] slots;

    private final int shift;

    ValueSet(DataType type, FlatVector members) {
        this.type = type;
        this.members = members;
        keys = keysOf(members, members.size());
        slots = new int[Integer.highestOneBit(Math.max(members.size(), 64)) * 8];
        shift = Long.numberOfLeadingZeros(slots.length - 1);
        for (int member = 0; member < members.size(); member++) {
            int slot = slotOf(keys[member]);
            while (slots[slot] != 0) slot = (slot + 1) & (slots.length - 1);
            slots[slot] = member + 1;
        }
    }

    /// 1 for each row whose value is in the set, else 0.
    long[] find(FlatVector values, int rows) {
        long[] sought = keysOf(values, rows);
        // Equal keys are equal values, unless the keys are hashes or halves.
        Ordering.RowComparator order =
                values instanceof BytesVector || type.isWide() ? Ordering.comparator(type, values, members) : null;
        long[] found = new long[rows];
        for (int row = 0; row < rows; row++) {
            for (int slot = slotOf(sought[row]); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
                int member = slots[slot] - 1;
                if (keys[member] == sought[row] && (order == null || order.compare(row, member) == 0)) {
                    found[row] = 1;
                    break;
                }
            }
        }
        return found;
    }

    private int slotOf(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> shift);
    }

    private long[] keysOf(FlatVector values, int rows) {
        if (values instanceof WordVector words && !type.isFloating()) return words.words();
        long[] result = new long[rows];
        if (values instanceof BytesVector text) {
            for (int row = 0; row < rows; row++)
                result[row] = Hashing.hash(text.bytes(), text.starts()[row], text.ends()[row]);
        } else {
            for (int row = 0; row < rows; row++)
                result[row] = Ordering.orderedBits(values.asWords().get(row));
        }
        return result;
    }
}
