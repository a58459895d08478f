package dev.firesteel.source.parquet;

import dev.firesteel.source.MalformedFileException;
import dev.firesteel.vector.BytesVector;

/// Byte strings that each follow their length. Vectors point into the page, so no value is copied.
final class PlainBytes implements PageValues {
    private final byte[] bytes;
    private final int end;
    /// The last value that was reached, and where it lies.
    private int index = -1;

    private int valueStart;
    private int valueEnd;

    PlainBytes(Cursor input) {
        bytes = input.bytes();
        valueEnd = input.position();
        end = valueEnd + input.remaining();
    }

    @Override
    public BytesVector read(int from, int count) {
        int[] starts = new int[count];
        int[] ends = new int[count];
        if (count > 0) {
            moveTo(from);
            starts[0] = valueStart;
            ends[0] = valueEnd;
            int at = valueEnd;
            for (int i = 1; i < count; i++) {
                starts[i] = at + Integer.BYTES;
                at = endOfValueAt(at);
                ends[i] = at;
            }
            index += count - 1;
            valueStart = starts[count - 1];
            valueEnd = at;
        }
        return new BytesVector(bytes, starts, ends, count, null);
    }

    @Override
    public BytesVector pick(int[] indexes, int count) {
        int[] starts = new int[count];
        int[] ends = new int[count];
        for (int i = 0; i < count; i++) {
            moveTo(indexes[i]);
            starts[i] = valueStart;
            ends[i] = valueEnd;
        }
        return new BytesVector(bytes, starts, ends, count, null);
    }

    private void moveTo(int target) {
        int start = valueStart;
        int at = valueEnd;
        for (int i = index; i < target; i++) {
            start = at + Integer.BYTES;
            at = endOfValueAt(at);
        }
        index = target;
        valueStart = start;
        valueEnd = at;
    }

    private int endOfValueAt(int at) {
        int length = LittleEndian.getInt(bytes, at);
        if (length < 0 || length > end - Integer.BYTES - at) {
            throw new MalformedFileException("a string runs past the end of its page");
        }
        return at + Integer.BYTES + length;
    }
}
