package dev.firesteel.vector.group;

import dev.firesteel.type.DataType;
import dev.firesteel.type.Layout;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/// Numbers the distinct values of one string, binary or nested column from 0. Null is a value like any other.
final class Interner {
    /// A value of under eight bytes is its own key, with its length in the top byte. A longer one's key is a hash.
    private static final long HASHED = Long.MIN_VALUE;

    private static final long NULL_KEY = 1L << 62;
    /// A dictionary is mapped once it has served this fraction of its size in rows.
    private static final int MAPPING_RATIO = 16;

    private final DataType type;
    private final WordSet keys = new WordSet();
    private final BytesBuilder distinct = new BytesBuilder(16);
    /// For a nested type, the first value that had each of the distinct encodings.
    private final @Nullable VectorBuilder nested;

    private @Nullable FlatVector dictionary;
    private long dictionaryRows;
    /// For each entry of the dictionary, its number plus one, or 0 until a row has used it.
    private int @Nullable [] entryNumbers;

    Interner(DataType type) {
        this.type = type;
        nested = type.layout() == Layout.BYTES ? null : VectorBuilder.of(type, 16);
    }

    int size() {
        return keys.size();
    }

    void number(Vector values, long[] numbers) {
        int rows = values.size();
        if (nested != null) {
            BytesVector encoded = KeyBytes.encode(type, values.flat());
            for (int row = 0; row < rows; row++) {
                numbers[row] = add(encoded, row);
                if (nested.size() < size()) nested.append(values, row);
            }
        } else if (values instanceof DictionaryVector picked) {
            numberEntries(picked, numbers);
        } else {
            BytesVector flat = values.asBytes();
            for (int row = 0; row < rows; row++) numbers[row] = add(flat, row);
        }
    }

    /// The values, by number.
    FlatVector values() {
        return nested == null ? distinct.build() : nested.build();
    }

    long retainedBytes() {
        return keys.retainedBytes() + distinct.retainedBytes() + (nested == null ? 0 : nested.retainedBytes());
    }

    private void numberEntries(DictionaryVector picked, long[] numbers) {
        BytesVector entries = picked.dictionary().asBytes();
        int[] ids = picked.ids();
        int rows = picked.size();
        if (entries != dictionary) {
            dictionary = entries;
            dictionaryRows = 0;
            entryNumbers = null;
        }
        dictionaryRows += rows;
        if (entryNumbers == null && dictionaryRows * MAPPING_RATIO >= entries.size()) {
            entryNumbers = new int[entries.size()];
        }
        int[] known = entryNumbers;
        if (known == null) {
            for (int row = 0; row < rows; row++) numbers[row] = add(entries, ids[row]);
            return;
        }
        int least = 0;
        for (int row = 0; row < rows; row++) {
            int number = known[ids[row]] - 1;
            numbers[row] = number;
            least |= number;
        }
        for (int row = 0; least < 0 && row < rows; row++) {
            if (known[ids[row]] == 0) known[ids[row]] = add(entries, ids[row]) + 1;
            numbers[row] = known[ids[row]] - 1L;
        }
    }

    private int add(BytesVector values, int row) {
        int next = keys.size();
        if (values.isNull(row)) {
            int number = keys.add(NULL_KEY);
            if (number == next) distinct.appendNull();
            return number;
        }
        byte[] bytes = values.bytes();
        int from = values.starts()[row];
        int to = values.ends()[row];
        int length = to - from;
        long key = length < 8
                ? Hashing.prefix(bytes, from, length) | (long) length << 56
                : Hashing.hash(bytes, from, to) | HASHED;
        while (true) {
            int number = keys.add(key);
            if (number == next) distinct.append(bytes, from, to);
            if (number == next || length < 8 || distinct.holds(number, bytes, from, to)) return number;
            key = (key + 1) | HASHED;
        }
    }
}
