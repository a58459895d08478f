package dev.firesteel.vector.group;

import dev.firesteel.type.DataType;
import dev.firesteel.type.Layout;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns one column of a key into [Lane]s, and the lanes' groups back into a column.
///
/// Most columns need one lane. A second one for nulls, and a third for the upper halves of wide decimals, join only
/// when a batch first has such values.
final class KeyColumn {
    private final DataType type;
    private final List<Lane> allLanes;
    private final @Nullable Interner interner;
    private final Lane values;
    private @Nullable Lane nulls;
    /// The upper half XOR the lower half's sign, which is 0 for a narrow value.
    private @Nullable Lane excess;

    /// @param allLanes the table's lanes, to which this column adds its own
    KeyColumn(DataType type, List<Lane> allLanes) {
        this.type = type;
        this.allLanes = allLanes;
        interner = type.layout() == Layout.WORD ? null : new Interner(type);
        values = newLane();
    }

    @Nullable
    Interner interner() {
        return interner;
    }

    void load(Vector column) {
        int size = column.size();
        if (interner != null) {
            interner.number(column, values.writableRows(size));
            return;
        }
        WordVector flat = column.asWords();
        long[] words = flat.words();
        long[] validity = flat.validity();
        if (type.isFloating()) {
            long[] normal = values.writableRows(size);
            for (int row = 0; row < size; row++) {
                normal[row] = Double.doubleToLongBits(Double.longBitsToDouble(words[row]) + 0.0);
            }
            words = normal;
        }
        values.rows = words;
        if (validity != null && nulls == null) nulls = newLane();
        if (nulls != null) loadNulls(nulls.writableRows(size), words, validity, size);
        if (flat.highWords() != null && excess == null) excess = newLane();
        if (excess != null) {
            long[] upper = excess.writableRows(size);
            for (int row = 0; row < size; row++) {
                upper[row] = flat.isNull(row) ? 0 : flat.getHigh(row) ^ (words[row] >> 63);
            }
        }
    }

    Vector keys(int groupCount) {
        long[] words = values.groups;
        if (interner != null) {
            int[] ids = new int[groupCount];
            for (int group = 0; group < groupCount; group++) ids[group] = (int) words[group];
            return new DictionaryVector(interner.values(), ids, groupCount);
        }
        long[] validity = nulls == null ? null : Bits.allSet(groupCount);
        for (int group = 0; nulls != null && validity != null && group < groupCount; group++) {
            if (nulls.groups[group] != 0) Bits.clear(validity, group);
        }
        long[] high = excess == null ? null : Arrays.copyOf(excess.groups, groupCount);
        for (int group = 0; high != null && group < groupCount; group++) high[group] ^= words[group] >> 63;
        return new WordVector(words, high, groupCount, validity);
    }

    private void loadNulls(long[] flags, long[] words, long @Nullable [] validity, int size) {
        if (validity == null) {
            Arrays.fill(flags, 0, size, 0);
            return;
        }
        long[] masked = values.writableRows(size);
        for (int row = 0; row < size; row++) {
            long present = (validity[row >>> 6] >>> row) & 1;
            flags[row] = 1 - present;
            masked[row] = words[row] & -present;
        }
    }

    private Lane newLane() {
        Lane lane = new Lane();
        allLanes.add(lane);
        return lane;
    }
}
