package dev.firesteel.vector;

import org.jspecify.annotations.Nullable;

/// Row `r` is entry `ids[r]` of a dictionary, and is null where that entry is.
///
/// This is both dictionary encoding and the selection left by a filter or a join. Work done for each entry can be
/// reused for as long as batches carry the very same dictionary object.
public final class DictionaryVector implements Vector {
    private final FlatVector dictionary;
    private final int[] ids;
    private final int size;
    // Racing threads compute equal values, and a flat vector's fields are final, so no lock is needed.
    private @Nullable FlatVector flat;

    public DictionaryVector(FlatVector dictionary, int[] ids, int size) {
        this.dictionary = dictionary;
        this.ids = ids;
        this.size = size;
    }

    public FlatVector dictionary() {
        return dictionary;
    }

    public int[] ids() {
        return ids;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean isNull(int row) {
        return dictionary.isNull(ids[row]);
    }

    @Override
    public boolean mayHaveNulls() {
        return dictionary.mayHaveNulls();
    }

    @Override
    public FlatVector flat() {
        FlatVector result = flat;
        if (result == null) {
            result = dictionary.gather(ids, size);
            flat = result;
        }
        return result;
    }

    @Override
    public DictionaryVector take(int[] rows, int count) {
        return new DictionaryVector(dictionary, Rows.gather(ids, rows, count), count);
    }

    @Override
    public long retainedBytes() {
        return dictionary.retainedBytes() + 4L * ids.length;
    }
}
