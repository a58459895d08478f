package dev.firesteel.vector;

import dev.firesteel.error.CommonErrors;
import java.util.function.IntPredicate;

/// Arrays of row numbers.
public final class Rows {
    private static final int MAX_SIZE = Integer.MAX_VALUE - 16;
    private static final int[] ASCENDING = fill(0, 2 * Batch.ROWS);
    private static final int[] ZEROS = new int[2 * Batch.ROWS];

    private Rows() {}

    /// At least `count` consecutive numbers. The array may be shared, so it must not be written.
    public static int[] range(int from, int count) {
        return from == 0 && count <= ASCENDING.length ? ASCENDING : fill(from, count);
    }

    /// A new array of `count` consecutive numbers.
    public static int[] fill(int from, int count) {
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) rows[i] = from + i;
        return rows;
    }

    /// At least `count` zeros. The array may be shared, so it must not be written.
    public static int[] zeros(int count) {
        return count <= ZEROS.length ? ZEROS : new int[count];
    }

    public static int[] gather(int[] values, int[] rows, int count) {
        int[] gathered = new int[count];
        for (int i = 0; i < count; i++) gathered[i] = values[rows[i]];
        return gathered;
    }

    public static long[] gather(long[] values, int[] rows, int count) {
        long[] gathered = new long[count];
        for (int i = 0; i < count; i++) gathered[i] = values[rows[i]];
        return gathered;
    }

    /// Writes the rows at which a boolean vector is true to `rows`, and returns how many there are.
    public static int whereTrue(Vector condition, int[] rows) {
        int size = condition.size();
        int count = 0;
        if (condition instanceof DictionaryVector picked && !picked.mayHaveNulls()) {
            long[] entries = picked.dictionary().asWords().words();
            int[] ids = picked.ids();
            for (int row = 0; row < size; row++) {
                rows[count] = row;
                count += (int) entries[ids[row]];
            }
            return count;
        }
        long[] words = condition.asWords().words();
        long[] validity = condition.flat().validity();
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += (int) (validity == null ? words[row] : words[row] & (validity[row >>> 6] >>> row) & 1);
        }
        return count;
    }

    /// Writes those of the first `size` rows whose bit is set to `rows`, and returns how many there are.
    public static int whereSet(long[] bits, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += (int) (bits[row >>> 6] >>> row) & 1;
        }
        return count;
    }

    /// Takes `removed`, which are among them, out of the first `count` of `rows`, and returns how many are left.
    /// Both arrays are ascending.
    public static int remove(int[] rows, int count, int[] removed, int removedCount) {
        int kept = 0;
        int next = 0;
        for (int at = 0; at < count; at++) {
            int row = rows[at];
            int hit = next < removedCount && removed[next] == row ? 1 : 0;
            rows[kept] = row;
            kept += 1 - hit;
            next += hit;
        }
        return kept;
    }

    /// The first `count` rows, ordered by their buckets and within each by their numbers.
    ///
    /// @param ends zeros, one for each bucket, which become the positions at which the buckets end
    public static int[] groupBy(int[] buckets, int count, int[] ends) {
        for (int row = 0; row < count; row++) ends[buckets[row]]++;
        for (int bucket = 0, start = 0; bucket < ends.length; bucket++) {
            int size = ends[bucket];
            ends[bucket] = start;
            start += size;
        }
        int[] rows = new int[count];
        for (int row = 0; row < count; row++) rows[ends[buckets[row]]++] = row;
        return rows;
    }

    /// The first row from `from` up to `to` that passes a test which, once passed, all later rows pass; else `to`.
    public static int firstWhere(int from, int to, IntPredicate test) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) high = middle;
            else low = middle + 1;
        }
        return low;
    }

    /// A length for an array of values or bytes, or an error if no array can be that long.
    public static int checkedSize(long size) {
        if (size > MAX_SIZE) throw CommonErrors.limitExceeded("One column of a batch of rows", "2 GB");
        return (int) size;
    }

    /// The capacity to which an array should grow to hold `needed` entries.
    public static int grown(int capacity, long needed) {
        return Math.max(checkedSize(needed), (int) Math.min(2L * capacity, MAX_SIZE));
    }
}
