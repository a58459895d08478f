package dev.firesteel.vector.group;

import dev.firesteel.vector.Rows;
import java.util.Arrays;

/// Numbers distinct words from 0, in the order in which they are first added.
final class WordSet {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    /// At most a quarter of the slots are used while that costs little, which spares mispredicted probes.
    private static final int SPARSE_SLOTS = 1 << 17;

    /// A word's number plus one, or 0 for a free slot.
    private int[] slots = new int[64];

    private long[] words = new long[16];
    private int size;

    int size() {
        return size;
    }

    /// The word's number, which is the size before the call if the word is new.
    int add(long word) {
        int[] table = slots;
        int mask = table.length - 1;
        for (int slot = slotOf(word, mask); ; slot = (slot + 1) & mask) {
            int number = table[slot] - 1;
            if (number < 0) return insert(slot, word);
            if (words[number] == word) return number;
        }
    }

    long retainedBytes() {
        return 4L * slots.length + 8L * words.length;
    }

    private int insert(int slot, long word) {
        words[size++] = word;
        slots[slot] = size;
        if (size == words.length) grow();
        return size - 1;
    }

    private void grow() {
        int[] table = new int[Rows.checkedSize((4L * slots.length) >> (slots.length < SPARSE_SLOTS ? 0 : 1))];
        int mask = table.length - 1;
        for (int number = 0; number < size; number++) {
            int slot = slotOf(words[number], mask);
            while (table[slot] != 0) slot = (slot + 1) & mask;
            table[slot] = number + 1;
        }
        slots = table;
        words = Arrays.copyOf(words, table.length / (table.length <= SPARSE_SLOTS ? 4 : 2));
    }

    private static int slotOf(long word, int mask) {
        return (int) (((word ^ (word >>> 32)) * GOLDEN) >>> Long.numberOfLeadingZeros(mask));
    }
}
