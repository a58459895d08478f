package dev.firesteel.source.parquet;

import dev.firesteel.source.MalformedFileException;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Rows;

/// The three delta encodings. Each value depends on those before it, so a page is decoded whole.
final class Deltas {
    private Deltas() {}

    /// `DELTA_BINARY_PACKED` for INT64. Leaves the cursor after the numbers.
    static long[] longs(Cursor input, int count) {
        if (count == 0) return new long[0];
        long blockSize = input.readVarint();
        long miniblocks = input.readVarint();
        if (miniblocks <= 0 || blockSize < miniblocks || blockSize > 1 << 24 || input.readVarint() != count) {
            throw new MalformedFileException("a delta-encoded page has a bad header");
        }
        int miniblockSize = (int) (blockSize / miniblocks);
        byte[] bytes = input.bytes();
        long[] values = new long[count];
        values[0] = input.readZigzag();
        for (int done = 1; done < count; ) {
            long leastDelta = input.readZigzag();
            int widths = input.skip(miniblocks);
            for (int miniblock = 0; miniblock < miniblocks && done < count; miniblock++) {
                int width = bytes[widths + miniblock] & 0xFF;
                if (width > Long.SIZE) throw new MalformedFileException("a page has numbers of " + width + " bits");
                int length = Math.min(miniblockSize, count - done);
                int base = input.skip(((long) length * width + 7) / 8);
                // The last miniblock is padded to its full size, except by some writers at the end of a page.
                input.skip(Math.min(input.remaining(), base + (long) miniblockSize * width / 8 - input.position()));
                addUp(bytes, base, width, leastDelta, values, done, length);
                done += length;
            }
        }
        return values;
    }

    /// `DELTA_BINARY_PACKED` for INT32, whose sums wrap around at 32 bits.
    static long[] ints(Cursor input, int count) {
        long[] values = longs(input, count);
        for (int i = 0; i < count; i++) values[i] = (int) values[i];
        return values;
    }

    /// `DELTA_LENGTH_BYTE_ARRAY`: all the lengths, then all the bytes. The vector points into the page.
    static BytesVector lengthsThenBytes(Cursor input, int count) {
        long[] lengths = ints(input, count);
        int[] starts = new int[count];
        int[] ends = new int[count];
        for (int i = 0; i < count; i++) {
            starts[i] = input.skip(lengths[i]);
            ends[i] = input.position();
        }
        return new BytesVector(input.bytes(), starts, ends, count, null);
    }

    /// `DELTA_BYTE_ARRAY`: how many bytes each value shares with the one before it, then the rest of each.
    static BytesVector prefixesThenSuffixes(Cursor input, int count) {
        long[] shared = ints(input, count);
        BytesVector suffixes = lengthsThenBytes(input, count);
        int[] starts = new int[count];
        int[] ends = new int[count];
        int total = 0;
        for (int i = 0; i < count; i++) {
            if (shared[i] < 0 || shared[i] > (i == 0 ? 0 : total - starts[i - 1])) {
                throw new MalformedFileException("a string shares more bytes than the one before it has");
            }
            starts[i] = total;
            total = Rows.checkedSize(total + shared[i] + suffixes.length(i));
            ends[i] = total;
        }
        byte[] bytes = new byte[total + LittleEndian.PADDING];
        for (int i = 0; i < count; i++) {
            int prefix = (int) shared[i];
            if (prefix > 0) System.arraycopy(bytes, starts[i - 1], bytes, starts[i], prefix);
            System.arraycopy(suffixes.bytes(), suffixes.starts()[i], bytes, starts[i] + prefix, suffixes.length(i));
        }
        return new BytesVector(bytes, starts, ends, count, null);
    }

    private static void addUp(byte[] bytes, int base, int width, long leastDelta, long[] values, int to, int count) {
        long value = values[to - 1];
        for (int i = 0; i < count; i++) {
            value += leastDelta + BitPacking.getLong(bytes, base, width, i);
            values[to + i] = value;
        }
    }
}
