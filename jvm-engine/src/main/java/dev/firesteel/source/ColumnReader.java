package dev.firesteel.source;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/// Reads one column of a file. Each call asks for later rows than the call before it, and at least one.
public interface ColumnReader {
    Vector read(long first, int count) throws IOException;

    /// The rows `first + rows[i]`, for the first `count` of the ascending `rows`, which never change afterwards.
    Vector pick(long first, int[] rows, int count) throws IOException;

    /// A column with the same boxed value in every row.
    static ColumnReader constant(DataType type, @Nullable Object value) {
        return new Constant(ConstantVector.of(type, value, 1).value());
    }

    /// The column of [#constant].
    record Constant(FlatVector value) implements ColumnReader {
        @Override
        public Vector read(long first, int count) {
            return new ConstantVector(value, count);
        }

        @Override
        public Vector pick(long first, int[] rows, int count) {
            return read(first, count);
        }
    }

    /// The rows of one batch, which are decoded already.
    record Decoded(Vector values) implements ColumnReader {
        @Override
        public Vector read(long first, int count) {
            return values;
        }

        @Override
        public Vector pick(long first, int[] rows, int count) {
            return values.take(rows, count);
        }
    }

    /// Each row's number, plus `base`.
    record Numbering(long base) implements ColumnReader {
        @Override
        public Vector read(long first, int count) {
            return pick(first, Rows.range(0, count), count);
        }

        @Override
        public Vector pick(long first, int[] rows, int count) {
            long[] numbers = new long[count];
            for (int i = 0; i < count; i++) numbers[i] = base + first + rows[i];
            return WordVector.of(numbers);
        }
    }
}
