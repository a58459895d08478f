package dev.firesteel.vector;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Strings or binary values. Row `r` is `bytes[starts[r] .. ends[r])`.
///
/// Values may lie anywhere in the buffer, so a vector can point into a decoded page or share another's bytes. Even a
/// null row has a range that lies inside the buffer.
public final class BytesVector extends FlatVector {
    private final byte[] bytes;
    private final int[] starts;
    private final int[] ends;

    public BytesVector(byte[] bytes, int[] starts, int[] ends, int size, long @Nullable [] validity) {
        super(size, validity);
        this.bytes = bytes;
        this.starts = starts;
        this.ends = ends;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int[] starts() {
        return starts;
    }

    public int[] ends() {
        return ends;
    }

    public int length(int row) {
        return ends[row] - starts[row];
    }

    public String getString(int row) {
        return new String(bytes, starts[row], length(row), StandardCharsets.UTF_8);
    }

    public byte[] getBytes(int row) {
        return Arrays.copyOfRange(bytes, starts[row], ends[row]);
    }

    @Override
    public BytesVector gather(int[] rows, int count) {
        return new BytesVector(
                bytes,
                Rows.gather(starts, rows, count),
                Rows.gather(ends, rows, count),
                count,
                gatherValidity(rows, count));
    }

    @Override
    public BytesVector withValidity(long @Nullable [] bits) {
        return new BytesVector(bytes, starts, ends, size, bits);
    }

    @Override
    public long retainedBytes() {
        return bytes.length + 8L * starts.length + validityBytes();
    }
}
