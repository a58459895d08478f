package dev.firesteel.source.parquet;

/// Numbers of a fixed bit width, packed lowest bit first. Eight of them make a group of `width` whole bytes.
///
/// Each loop takes as many numbers from one loaded word as are sure to be in it. There is a loop for each such count,
/// not for each width, so a new JVM has three loops to compile and not thirty-two.
final class BitPacking {
    private BitPacking() {}

    /// The bits that numbers up to `max` need.
    static int widthOf(int max) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(max);
    }

    /// Number `index` of those that start at byte `base`.
    static int get(byte[] bytes, int base, int width, int index) {
        long bit = (long) index * width;
        return (int) ((LittleEndian.getLong(bytes, base + (int) (bit >>> 3)) >>> (bit & 7)) & ((1L << width) - 1));
    }

    /// Like [#get], for widths up to 64.
    static long getLong(byte[] bytes, int base, int width, int index) {
        long bit = (long) index * width;
        int at = base + (int) (bit >>> 3);
        int shift = (int) (bit & 7);
        long value = LittleEndian.getLong(bytes, at) >>> shift;
        if (shift + width > Long.SIZE) value |= (long) bytes[at + Long.BYTES] << -shift;
        return width == Long.SIZE ? value : value & ((1L << width) - 1);
    }

    /// Writes `count` numbers, from number `first` on, to `out` at `to`.
    static void unpack(byte[] bytes, int base, int width, int first, int count, int[] out, int to) {
        int head = Math.min(count, -first & 7);
        int groups = width > 28 ? 0 : (count - head) >>> 3;
        int at = base + ((first + head) >>> 3) * width;
        unpackOneAtATime(bytes, base, width, first, head, out, to);
        if (width <= 8) unpackEightAtATime(bytes, at, width, groups, out, to + head);
        else if (width <= 16) unpackFourAtATime(bytes, at, width, 2 * groups, out, to + head);
        else unpackTwoAtATime(bytes, at, width, 4 * groups, out, to + head);
        int done = head + 8 * groups;
        unpackOneAtATime(bytes, base, width, first + done, count - done, out, to + done);
    }

    /// Packs `values[from .. to)` at byte `at`. Up to eight bytes past the last number are overwritten with zeros.
    static void pack(int[] values, int from, int to, int width, byte[] out, int at) {
        long pending = 0;
        int bits = 0;
        for (int i = from; i < to; i++) {
            pending |= (long) values[i] << bits;
            bits += width;
            if (bits >= Integer.SIZE) {
                LittleEndian.putInt(out, at, (int) pending);
                at += Integer.BYTES;
                pending >>>= Integer.SIZE;
                bits -= Integer.SIZE;
            }
        }
        LittleEndian.putLong(out, at, pending);
    }

    private static void unpackOneAtATime(byte[] bytes, int base, int width, int first, int count, int[] out, int to) {
        for (int i = 0; i < count; i++) out[to + i] = get(bytes, base, width, first + i);
    }

    private static void unpackEightAtATime(byte[] bytes, int at, int width, int loads, int[] out, int to) {
        int mask = (1 << width) - 1;
        for (int i = to; i < to + 8 * loads; i += 8, at += width) {
            long word = LittleEndian.getLong(bytes, at);
            out[i] = (int) word & mask;
            out[i + 1] = (int) (word >>>= width) & mask;
            out[i + 2] = (int) (word >>>= width) & mask;
            out[i + 3] = (int) (word >>>= width) & mask;
            out[i + 4] = (int) (word >>>= width) & mask;
            out[i + 5] = (int) (word >>>= width) & mask;
            out[i + 6] = (int) (word >>>= width) & mask;
            out[i + 7] = (int) (word >>> width) & mask;
        }
    }

    private static void unpackFourAtATime(byte[] bytes, int at, int width, int loads, int[] out, int to) {
        int mask = (1 << width) - 1;
        long bit = 8L * at;
        for (int i = to; i < to + 4 * loads; i += 4, bit += 4L * width) {
            long word = LittleEndian.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
            out[i] = (int) word & mask;
            out[i + 1] = (int) (word >>>= width) & mask;
            out[i + 2] = (int) (word >>>= width) & mask;
            out[i + 3] = (int) (word >>> width) & mask;
        }
    }

    private static void unpackTwoAtATime(byte[] bytes, int at, int width, int loads, int[] out, int to) {
        int mask = (1 << width) - 1;
        long bit = 8L * at;
        for (int i = to; i < to + 2 * loads; i += 2, bit += 2L * width) {
            long word = LittleEndian.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
            out[i] = (int) word & mask;
            out[i + 1] = (int) (word >>> width) & mask;
        }
    }
}
