package dev.firesteel.source.parquet;

import dev.firesteel.vector.Rows;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/// A growing, padded buffer that encoders write into directly.
final class ByteSink extends OutputStream {
    private byte[] bytes = new byte[LittleEndian.PADDING];
    private int size;

    /// The buffer. Any call that adds or reserves bytes may replace it.
    byte[] bytes() {
        return bytes;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    void reserve(long more) {
        long needed = size + more + LittleEndian.PADDING;
        if (needed > bytes.length) bytes = Arrays.copyOf(bytes, Rows.grown(bytes.length, needed));
    }

    /// Adds `count` bytes, for the caller to fill, and returns where they start.
    int extend(long count) {
        reserve(count);
        size += (int) count;
        return size - (int) count;
    }

    @Override
    public void write(int oneByte) {
        int at = extend(1);
        bytes[at] = (byte) oneByte;
    }

    @Override
    public void write(byte[] source, int from, int length) {
        int at = extend(length);
        System.arraycopy(source, from, bytes, at, length);
    }

    void writeVarint(int value) {
        for (; (value & ~0x7F) != 0; value >>>= 7) write(value | 0x80);
        write(value);
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }
}
