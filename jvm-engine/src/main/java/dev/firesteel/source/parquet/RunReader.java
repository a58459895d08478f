package dev.firesteel.source.parquet;

import dev.firesteel.source.MalformedFileException;
import dev.firesteel.vector.Bits;
import java.util.Arrays;

/// Reads Parquet's mix of repeated and bit-packed runs, in which levels, dictionary ids and booleans are stored.
///
/// Numbers are asked for by index. Indexes may jump ahead, which costs a look at each run's header, but not go back.
final class RunReader {
    private static final int REPEATED = -1;

    private final Cursor input;
    private final int width;
    private int runStart;
    private int runEnd;
    /// Where the current run's numbers start, or [#REPEATED].
    private int packedAt;
    private int repeatedValue;

    RunReader(Cursor input, int width) {
        if (width > Integer.SIZE) throw new MalformedFileException("a page has numbers of " + width + " bits");
        this.input = input;
        this.width = width;
    }

    /// The `count` numbers from index `from` on.
    int[] read(int from, int count) {
        int[] out = new int[count];
        for (int done = 0; done < count; ) {
            int index = from + done;
            while (index >= runEnd) nextRun();
            int length = Math.min(count - done, runEnd - index);
            if (packedAt == REPEATED) Arrays.fill(out, done, done + length, repeatedValue);
            else BitPacking.unpack(input.bytes(), packedAt, width, index - runStart, length, out, done);
            done += length;
        }
        return out;
    }

    /// The numbers at the first `count` of `indexes`.
    int[] pick(int[] indexes, int count) {
        int first = indexes[0];
        int span = indexes[count - 1] - first + 1;
        // Unpacking in bulk is so much faster that it pays even if most of the numbers are then dropped.
        if (span / 3 < count) return gather(read(first, span), indexes, count, first);
        int[] out = new int[count];
        for (int done = 0; done < count; ) {
            while (indexes[done] >= runEnd) nextRun();
            done = packedAt == REPEATED ? pickRepeated(indexes, done, out) : pickPacked(indexes, done, out);
        }
        return out;
    }

    /// Whether the first run repeats `value` at least `count` times. Call this before anything else.
    boolean startsWith(int value, int count) {
        if (runEnd == 0) nextRun();
        return packedAt == REPEATED && repeatedValue == value && runEnd >= count;
    }

    /// The first `count` numbers as a bitmap. They must be one bit wide.
    long[] readBits(int count) {
        long[] bits = new long[Bits.wordsFor(count) + 1];
        for (int index = 0; index < count; ) {
            while (index >= runEnd) nextRun();
            int length = Math.min(Math.min(runEnd, count) - index, Long.SIZE);
            long word = packedAt == REPEATED
                    ? -repeatedValue
                    : LittleEndian.getLong(input.bytes(), packedAt + ((index - runStart) >>> 3));
            word &= -1L >>> -length;
            bits[index >>> 6] |= word << index;
            bits[(index >>> 6) + 1] |= word >>> 1 >>> ~index;
            index += length;
        }
        return bits;
    }

    private static int[] gather(int[] numbers, int[] indexes, int count, int first) {
        int[] out = new int[count];
        for (int i = 0; i < count; i++) out[i] = numbers[indexes[i] - first];
        return out;
    }

    private int pickRepeated(int[] indexes, int from, int[] out) {
        int i = from;
        for (; i < out.length && indexes[i] < runEnd; i++) out[i] = repeatedValue;
        return i;
    }

    private int pickPacked(int[] indexes, int from, int[] out) {
        byte[] bytes = input.bytes();
        int i = from;
        for (; i < out.length && indexes[i] < runEnd; i++) {
            out[i] = BitPacking.get(bytes, packedAt, width, indexes[i] - runStart);
        }
        return i;
    }

    private void nextRun() {
        long header = input.readVarint();
        long length = header >>> 1;
        if ((header & 1) == 0) {
            packedAt = REPEATED;
            repeatedValue = BitPacking.get(input.bytes(), input.skip((width + 7) >>> 3), width, 0);
        } else {
            // Some writers leave out the unused end of the last group.
            long bytes = Math.min(length * width, input.remaining());
            packedAt = input.skip(bytes);
            length = width == 0 ? 8 * length : 8 * bytes / width;
        }
        runStart = runEnd;
        runEnd = Math.clamp(runEnd + length, runEnd, Integer.MAX_VALUE);
    }
}
