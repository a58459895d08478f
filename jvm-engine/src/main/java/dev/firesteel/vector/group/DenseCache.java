package dev.firesteel.vector.group;

import java.util.Arrays;
import java.util.List;

/// Remembers the group of each key by its position in a box of small ranges, one range for each lane. A hit needs no
/// hashing and no comparison. The box grows with the keys, forgetting what it held, until it would be too large.
final class DenseCache {
    private static final int MAX_BITS = 20;
    /// The box may have this many entries for each row seen, so that making it never outweighs using it.
    private static final int ENTRIES_PER_ROW = 8;

    private long[] least = {};
    private long[] greatest = {};
    private int[] bits = {};
    /// A group's number plus one, or 0.
    private int[] entries = {};

    private int[] positions = {};
    private long rowsSeen;
    private boolean abandoned;

    /// Writes each row's group, or -1 where it is not known. Returns false, and writes nothing, if the keys do not fit.
    boolean find(List<Lane> lanes, int rows, int[] groups) {
        rowsSeen += rows;
        if (abandoned) return false;
        if (positions.length < rows) positions = new int[rows];
        if (!locate(lanes, rows) && !(resize(lanes, rows) && locate(lanes, rows))) return false;
        int[] known = entries;
        int[] at = positions;
        for (int row = 0; row < rows; row++) groups[row] = known[at[row]] - 1;
        return true;
    }

    /// Records the group of a row of the batch that [#find] last accepted.
    void remember(int row, int group) {
        entries[positions[row]] = group + 1;
    }

    long retainedBytes() {
        return 4L * entries.length;
    }

    private boolean locate(List<Lane> lanes, int rows) {
        if (entries.length == 0 || bits.length != lanes.size()) return false;
        int[] at = positions;
        Arrays.fill(at, 0, rows, 0);
        for (int lane = 0; lane < bits.length; lane++) {
            long[] words = lanes.get(lane).rows;
            long base = least[lane];
            int width = bits[lane];
            long all = 0;
            for (int row = 0; row < rows; row++) {
                long offset = words[row] - base;
                all |= offset;
                at[row] = at[row] << width | (int) offset;
            }
            if (all >>> width != 0) return false;
        }
        return true;
    }

    private boolean resize(List<Lane> lanes, int rows) {
        int known = bits.length;
        least = Arrays.copyOf(least, lanes.size());
        greatest = Arrays.copyOf(greatest, lanes.size());
        bits = new int[lanes.size()];
        entries = new int[0];
        int total = 0;
        for (int lane = 0; lane < bits.length; lane++) {
            long[] words = lanes.get(lane).rows;
            long min = lane < known ? least[lane] : words[0];
            long max = lane < known ? greatest[lane] : words[0];
            for (int row = 0; row < rows; row++) {
                min = Math.min(min, words[row]);
                max = Math.max(max, words[row]);
            }
            // Keys that come in descending order would otherwise move the box at every batch.
            boolean falling = lane < known && min < least[lane] && min > 0;
            least[lane] = falling ? Math.max(0, min - (max - min) / 2) : min;
            greatest[lane] = max;
            bits[lane] = Long.SIZE - Long.numberOfLeadingZeros(max - least[lane]);
            total += bits[lane];
        }
        abandoned = total > MAX_BITS;
        if (abandoned || 1L << total > rowsSeen * ENTRIES_PER_ROW) return false;
        entries = new int[1 << total];
        return true;
    }
}
