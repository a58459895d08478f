package dev.firesteel.vector;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// Builds a [BytesVector], from whole values or from pieces that [#endRow] closes.
public final class BytesBuilder extends VectorBuilder {
    private byte[] bytes = new byte[0];
    private int[] starts;
    private int[] ends;
    private int used;
    private int rowStart;

    public BytesBuilder(int capacity) {
        starts = new int[capacity];
        ends = new int[capacity];
    }

    public void append(String value) {
        append(value.getBytes(StandardCharsets.UTF_8));
    }

    public void append(byte[] value) {
        append(value, 0, value.length);
    }

    public void append(byte[] source, int from, int to) {
        write(source, from, to);
        endRow();
    }

    /// Adds bytes to the row that is being written.
    public void write(byte[] source, int from, int to) {
        int at = extend(to - from);
        System.arraycopy(source, from, bytes, at, to - from);
    }

    public void write(int oneByte) {
        int at = extend(1);
        bytes[at] = (byte) oneByte;
    }

    /// Lengthens the row that is being written, and returns where in [#buffer] the new bytes go. Call this first,
    /// since it may replace the buffer. A negative count takes bytes back.
    public int extend(int count) {
        reserveBytes(count);
        used += count;
        return used - count;
    }

    public byte[] buffer() {
        return bytes;
    }

    /// Whether a row that was appended has exactly these bytes.
    public boolean holds(int row, byte[] other, int from, int to) {
        return Arrays.equals(bytes, starts[row], ends[row], other, from, to);
    }

    public void endRow() {
        reserveRows(1);
        starts[size] = rowStart;
        ends[size++] = used;
        rowStart = used;
    }

    /// Makes room for this many more bytes.
    public void reserveBytes(long more) {
        if (more > bytes.length - used) bytes = Arrays.copyOf(bytes, Rows.grown(bytes.length, used + more));
    }

    /// Also drops whatever was written for the row.
    @Override
    void appendFiller() {
        used = rowStart;
        endRow();
    }

    @Override
    void appendValue(FlatVector source, int row) {
        BytesVector values = (BytesVector) source;
        append(values.bytes(), values.starts()[row], values.ends()[row]);
    }

    @Override
    void appendValues(FlatVector source, int[] rows, int from, int to) {
        BytesVector values = (BytesVector) source;
        byte[] sourceBytes = values.bytes();
        int[] sourceStarts = values.starts();
        int[] sourceEnds = values.ends();
        long total = 0;
        for (int i = from; i < to; i++) total += sourceEnds[rows[i]] - sourceStarts[rows[i]];
        reserveBytes(total);
        reserveRows(to - from);
        byte[] target = bytes;
        int at = used;
        int shift = size - from;
        for (int i = from; i < to; i++) {
            int start = sourceStarts[rows[i]];
            int length = sourceEnds[rows[i]] - start;
            System.arraycopy(sourceBytes, start, target, at, length);
            starts[i + shift] = at;
            at += length;
            ends[i + shift] = at;
        }
        size += to - from;
        used = at;
        rowStart = at;
    }

    @Override
    public BytesVector build() {
        return new BytesVector(bytes, starts, ends, size, buildValidity());
    }

    @Override
    public long retainedBytes() {
        return bytes.length + 8L * starts.length;
    }

    private void reserveRows(int more) {
        if (more <= starts.length - size) return;
        starts = Arrays.copyOf(starts, Rows.grown(starts.length, (long) size + more));
        ends = Arrays.copyOf(ends, starts.length);
    }
}
