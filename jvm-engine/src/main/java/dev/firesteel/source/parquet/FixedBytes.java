package dev.firesteel.source.parquet;

import dev.firesteel.vector.BytesVector;

/// Byte strings of one length that lie one after the other. Vectors point into the page.
final class FixedBytes implements PageValues {
    private final byte[] bytes;
    private final int base;
    private final int width;

    FixedBytes(Cursor input, int count, int width) {
        this.bytes = input.bytes();
        this.base = input.skip((long) count * width);
        this.width = width;
    }

    @Override
    public BytesVector read(int from, int count) {
        int[] starts = new int[count];
        for (int i = 0; i < count; i++) starts[i] = base + (from + i) * width;
        return startingAt(starts);
    }

    @Override
    public BytesVector pick(int[] indexes, int count) {
        int[] starts = new int[count];
        for (int i = 0; i < count; i++) starts[i] = base + indexes[i] * width;
        return startingAt(starts);
    }

    private BytesVector startingAt(int[] starts) {
        int[] ends = new int[starts.length];
        for (int i = 0; i < starts.length; i++) ends[i] = starts[i] + width;
        return new BytesVector(bytes, starts, ends, starts.length, null);
    }
}
