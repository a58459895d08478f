package dev.firesteel.source.parquet;

import java.util.Arrays;

/// Writes numbers as the mix of repeated and bit-packed runs that [RunReader] reads.
final class RunWriter {
    /// A shorter repeat saves less than a reader spends on changing runs.
    private static final int LEAST_REPEAT = 24;

    private RunWriter() {}

    static void write(int[] values, int count, int width, ByteSink out) {
        int packedFrom = 0;
        // A packed run is whole groups of eight, so a repeat can start only where a group would.
        for (int at = 0; at < count; ) {
            int end = at + 1;
            while (end < count && values[end] == values[at]) end++;
            if (end - at >= LEAST_REPEAT || (at == 0 && end == count)) {
                writePacked(values, packedFrom, at, width, out);
                writeRepeat(values[at], end - at, width, out);
                packedFrom = end;
                at = end;
            } else {
                at += 8;
            }
        }
        writePacked(values, packedFrom, count, width, out);
    }

    static void writeRepeat(int value, int count, int width, ByteSink out) {
        out.writeVarint(count << 1);
        int at = out.extend((width + 7) / 8);
        LittleEndian.putInt(out.bytes(), at, value);
    }

    private static void writePacked(int[] values, int from, int to, int width, ByteSink out) {
        if (from == to) return;
        int groups = (to - from + 7) / 8;
        out.writeVarint((groups << 1) | 1);
        int at = out.extend((long) groups * width);
        Arrays.fill(out.bytes(), out.size() - width, out.size(), (byte) 0);
        BitPacking.pack(values, from, to, width, out.bytes(), at);
    }
}
