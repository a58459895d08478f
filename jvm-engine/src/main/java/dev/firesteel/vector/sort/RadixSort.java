package dev.firesteel.vector.sort;

/// A stable sort of rows by one signed word each, most significant digit first. It looks only at the bits in which
/// the words of a range differ.
public final class RadixSort {
    private static final int INSERTION_LIMIT = 24;
    private static final int MAX_DIGIT_BITS = 12;

    private final long[] words;
    private final int[] rows;
    private final long[] spareWords;
    private final int[] spareRows;

    /// `words[at]` belongs to `rows[at]`, and the two move together.
    public RadixSort(long[] words, int[] rows) {
        this.words = words;
        this.rows = rows;
        spareWords = new long[rows.length];
        spareRows = new int[rows.length];
    }

    public void sort(int from, int to) {
        if (to - from <= INSERTION_LIMIT) {
            insertionSort(from, to);
            return;
        }
        long min = words[from];
        long max = min;
        boolean sorted = true;
        for (int at = from + 1; at < to; at++) {
            sorted &= words[at] >= max;
            min = Math.min(min, words[at]);
            max = Math.max(max, words[at]);
        }
        if (sorted) return;
        int rangeBits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
        int digitBits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, rangeBits - digitBits);
        int[] ends = distribute(from, to, min, shift, (int) ((max - min) >>> shift) + 1);
        if (shift == 0) return;
        // Small buckets are left to one pass of insertion over all of them, in which no word leaves its bucket.
        int pending = from;
        int start = from;
        for (int end : ends) {
            if (end - start > INSERTION_LIMIT) {
                insertionSort(pending, start);
                sort(start, end);
                pending = end;
            }
            start = end;
        }
        insertionSort(pending, to);
    }

    /// Orders the range by one digit, and returns where each digit's bucket ends.
    private int[] distribute(int from, int to, long min, int shift, int buckets) {
        int[] next = new int[buckets];
        for (int at = from; at < to; at++) next[(int) ((words[at] - min) >>> shift)]++;
        for (int bucket = 0, start = from; bucket < buckets; bucket++) {
            int count = next[bucket];
            next[bucket] = start;
            start += count;
        }
        for (int at = from; at < to; at++) {
            int target = next[(int) ((words[at] - min) >>> shift)]++;
            spareWords[target] = words[at];
            spareRows[target] = rows[at];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
        return next;
    }

    private void insertionSort(int from, int to) {
        for (int next = from + 1; next < to; next++) {
            long word = words[next];
            int row = rows[next];
            int at = next;
            for (; at > from && words[at - 1] > word; at--) {
                words[at] = words[at - 1];
                rows[at] = rows[at - 1];
            }
            words[at] = word;
            rows[at] = row;
        }
    }
}
