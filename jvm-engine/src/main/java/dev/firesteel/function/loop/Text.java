package dev.firesteel.function.loop;

import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import java.nio.charset.StandardCharsets;

/// A string or binary value: `bytes()[start() .. end())`.
public final class Text extends Argument {
    private byte[] bytes = {};
    private int[] starts = {};
    private int[] ends = {};
    private int start;
    private int end;

    public Text(CallSite site) {}

    @Override
    public void bind(FlatVector values) {
        BytesVector vector = (BytesVector) values;
        bytes = vector.bytes();
        starts = vector.starts();
        ends = vector.ends();
    }

    @Override
    public void seek(int row) {
        start = starts[row];
        end = ends[row];
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /// In bytes.
    public int length() {
        return end - start;
    }

    /// Shrinks this view to `bytes()[from .. to)`, so that a method can return part of its argument.
    public Text narrow(int from, int to) {
        start = from;
        end = to;
        return this;
    }

    @Override
    public String toString() {
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }
}
