package dev.firesteel.source.parquet;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.VectorBuilder;
import dev.firesteel.vector.WordBuilder;
import java.util.Arrays;

/// Numbers the distinct values of a chunk in the order in which they come. Words are told apart by their bits.
final class DictionaryBuilder {
    private final VectorBuilder entries;
    /// For each slot, an entry's id plus one, and its word or the hash of its bytes.
    private int[] slots = new int[256];

    private long[] keys = new long[256];
    private int[] ends = new int[0];
    private long bytes;

    DictionaryBuilder(DataType type) {
        entries = VectorBuilder.of(type, 16);
    }

    int size() {
        return entries.size();
    }

    /// About how much the dictionary's page would take.
    long bytes() {
        return bytes + 8L * size();
    }

    long retainedBytes() {
        return entries.retainedBytes() + 12L * slots.length;
    }

    FlatVector entries() {
        return entries.build();
    }

    /// Writes the ids of values, none of which is null, to `ids` from `at` on.
    void encode(FlatVector values, int[] ids, int at) {
        if (values instanceof BytesVector strings) {
            for (int i = 0; i < values.size(); i++)
                ids[at + i] = idOf(strings.bytes(), strings.starts()[i], strings.ends()[i]);
        } else {
            long[] words = values.asWords().words();
            for (int i = 0; i < values.size(); i++) ids[at + i] = idOf(words[i]);
        }
    }

    private int idOf(long word) {
        int slot = home(word);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            if (keys[slot] == word) return slots[slot] - 1;
        }
        ((WordBuilder) entries).append(word);
        return occupy(slot, word);
    }

    private int idOf(byte[] source, int from, int to) {
        BytesBuilder strings = (BytesBuilder) entries;
        long hash = Hashing.hash(source, from, to);
        int slot = home(hash);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int id = slots[slot] - 1;
            if (keys[slot] == hash
                    && Arrays.equals(strings.buffer(), id == 0 ? 0 : ends[id - 1], ends[id], source, from, to))
                return id;
        }
        if (size() == ends.length) ends = Arrays.copyOf(ends, Rows.grown(size(), size() + 1L));
        bytes += to - from;
        ends[size()] = Rows.checkedSize(bytes);
        strings.append(source, from, to);
        return occupy(slot, hash);
    }

    private int home(long key) {
        return (int) (Hashing.mix(key) >>> 32) & (slots.length - 1);
    }

    /// Gives a slot to the newest entry, and returns that entry's id.
    private int occupy(int slot, long key) {
        slots[slot] = size();
        keys[slot] = key;
        if (3 * size() > slots.length) grow();
        return size() - 1;
    }

    private void grow() {
        int[] oldSlots = slots;
        long[] oldKeys = keys;
        slots = new int[2 * oldSlots.length];
        keys = new long[slots.length];
        for (int old = 0; old < oldSlots.length; old++) {
            if (oldSlots[old] == 0) continue;
            int slot = home(oldKeys[old]);
            while (slots[slot] != 0) slot = (slot + 1) & (slots.length - 1);
            slots[slot] = oldSlots[old];
            keys[slot] = oldKeys[old];
        }
    }
}
