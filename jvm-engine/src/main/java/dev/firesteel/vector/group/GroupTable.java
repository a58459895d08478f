package dev.firesteel.vector.group;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Numbers distinct keys from 0, in the order in which they first appear. Keys are equal where [Ordering] says so, so
/// null equals null. With no key columns there is one group, from the start.
public final class GroupTable {
    private final List<Lane> lanes = new ArrayList<>();
    private final KeyColumn[] columns;
    /// Where the key is one interned column, its numbers are the groups.
    private final @Nullable Interner sole;

    private final WordSet fingerprints = new WordSet();
    private final KeyRuns runs = new KeyRuns();
    private final DenseCache cache = new DenseCache();
    private int[] groups = {};
    private int[] unknown = {};
    private int[] firstRows = {};
    private long[] prints = {};

    public GroupTable(List<DataType> types) {
        columns = new KeyColumn[types.size()];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = new KeyColumn(types.get(column), lanes);
        }
        sole = columns.length == 1 ? columns[0].interner() : null;
    }

    public int size() {
        return columns.length == 0 ? 1 : sole != null ? sole.size() : fingerprints.size();
    }

    /// The group of each row. The array must not be written, and is valid until the next call.
    public int[] assign(Vector[] keys, int rows) {
        if (columns.length == 0 || rows == 0) return Rows.zeros(rows);
        int[] firsts = runs.find(keys, rows);
        if (firsts == null) return assignEach(keys, rows);
        int[] ofRuns =
                assignEach(new Batch(keys, rows).take(firsts, firsts.length).columns(), firsts.length);
        int[] ofRows = runs.runOf;
        for (int row = 0; row < rows; row++) ofRows[row] = ofRuns[ofRows[row]];
        return ofRows;
    }

    private int[] assignEach(Vector[] keys, int rows) {
        if (groups.length < rows) {
            groups = new int[rows];
            unknown = new int[rows];
            firstRows = new int[rows];
            prints = new long[rows];
        }
        for (int column = 0; column < columns.length; column++) columns[column].load(keys[column]);
        if (sole != null) {
            long[] numbers = lanes.getFirst().rows;
            for (int row = 0; row < rows; row++) groups[row] = (int) numbers[row];
        } else if (cache.find(lanes, rows, groups)) {
            int count = findUnknown(rows);
            lookUp(unknown, count);
            for (int at = 0; at < count; at++) cache.remember(unknown[at], groups[unknown[at]]);
        } else {
            lookUp(Rows.range(0, rows), rows);
        }
        return groups;
    }

    /// The key of each group.
    public Vector[] keys() {
        if (sole != null) return new Vector[] {sole.values()};
        Vector[] keys = new Vector[columns.length];
        for (int column = 0; column < keys.length; column++) keys[column] = columns[column].keys(size());
        return keys;
    }

    public long retainedBytes() {
        long bytes = fingerprints.retainedBytes() + cache.retainedBytes();
        for (Lane lane : lanes) bytes += 8L * lane.groups.length;
        for (KeyColumn column : columns) {
            Interner interner = column.interner();
            if (interner != null) bytes += interner.retainedBytes();
        }
        return bytes;
    }

    private int findUnknown(int rows) {
        int any = 0;
        for (int row = 0; row < rows; row++) any |= groups[row];
        int count = 0;
        for (int row = 0; any < 0 && row < rows; row++) {
            unknown[count] = row;
            count += groups[row] >>> 31;
        }
        return count;
    }

    /// Finds groups by a fingerprint of the lanes, and then checks them a lane at a time. The fingerprint is the first
    /// lane where the others are 0, so a lane that joins late changes none, and a key of one lane needs no check.
    private void lookUp(int[] rows, int count) {
        long[] first = lanes.getFirst().rows;
        for (int at = 0; at < count; at++) prints[at] = first[rows[at]];
        for (int lane = 1; lane < lanes.size(); lane++) {
            long[] words = lanes.get(lane).rows;
            long factor = Hashing.mix(lane) | 1;
            for (int at = 0; at < count; at++) prints[at] += Hashing.mix(words[rows[at]] * factor);
        }
        int before = fingerprints.size();
        int added = 0;
        for (int at = 0; at < count; at++) {
            int group = fingerprints.add(prints[at]);
            groups[rows[at]] = group;
            firstRows[added] = rows[at];
            added = fingerprints.size() - before;
        }
        store(before, added);
        if (lanes.size() > 1 && !allMatch(rows, count)) {
            for (int at = 0; at < count; at++) resolveCollision(rows[at], prints[at]);
        }
    }

    private void store(int firstGroup, int count) {
        for (Lane lane : lanes) {
            lane.makeRoom(firstGroup + count);
            for (int at = 0; at < count; at++) lane.groups[firstGroup + at] = lane.rows[firstRows[at]];
        }
    }

    private boolean allMatch(int[] rows, int count) {
        long difference = 0;
        for (Lane lane : lanes) {
            long[] words = lane.rows;
            long[] stored = lane.groups;
            for (int at = 0; at < count; at++) difference |= words[rows[at]] ^ stored[groups[rows[at]]];
        }
        return difference == 0;
    }

    /// A key whose fingerprint is taken has the next one that is not.
    private void resolveCollision(int row, long print) {
        int[] alone = {row};
        for (long next = print + 1; !allMatch(alone, 1); next++) {
            int before = fingerprints.size();
            groups[row] = fingerprints.add(next);
            firstRows[0] = row;
            store(before, fingerprints.size() - before);
        }
    }
}
