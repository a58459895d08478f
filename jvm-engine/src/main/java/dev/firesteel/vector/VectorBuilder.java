package dev.firesteel.vector;

import dev.firesteel.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Makes a flat vector by appending values. It copies them, so the result keeps no other vector alive.
public abstract sealed class VectorBuilder permits WordBuilder, BytesBuilder, ArrayBuilder, StructBuilder {
    int size;
    /// Null until a row is. Rows past its end, and rows not yet appended, count as valid.
    private long @Nullable [] validity;

    /// @param capacity how many rows to make room for; the builder grows past it as needed
    public static VectorBuilder of(DataType type, int capacity) {
        return switch (type.layout()) {
            case WORD -> new WordBuilder(capacity);
            case BYTES -> new BytesBuilder(capacity);
            case ARRAY -> new ArrayBuilder(of(type.elementType(), capacity), capacity);
            case STRUCT -> new StructBuilder(type.fieldTypes(), capacity);
        };
    }

    public final int size() {
        return size;
    }

    public final void appendNull() {
        markNull(size);
        appendFiller();
    }

    public final void append(Vector source, int row) {
        switch (source) {
            case DictionaryVector picked -> append(picked.dictionary(), picked.ids()[row]);
            case ConstantVector constant -> append(constant.value(), 0);
            case FlatVector flat -> {
                if (flat.isNull(row)) appendNull();
                else appendValue(flat, row);
            }
        }
    }

    public final void appendAll(Vector source) {
        appendRange(source, 0, source.size());
    }

    /// Appends the source's rows from `from` up to `to`.
    public final void appendRange(Vector source, int from, int to) {
        if (source instanceof DictionaryVector picked) {
            appendRows(picked.dictionary(), picked.ids(), from, to);
        } else if (source instanceof FlatVector flat && !flat.mayHaveNulls()) {
            appendValueRange(flat, from, to);
        } else if (source instanceof WordVector words
                && words.highWords() == null
                && words.validity() instanceof long[] bits) {
            for (int word = from >>> 6; word < Bits.wordsFor(to); word++) {
                for (long nulls = ~bits[word]; nulls != 0; nulls &= nulls - 1) {
                    int row = 64 * word + Long.numberOfTrailingZeros(nulls);
                    if (row >= from && row < to) markNull(size + row - from);
                }
            }
            appendValueRange(words, from, to);
        } else {
            appendRows(source, Rows.range(from, to - from), 0, to - from);
        }
    }

    /// Appends the source's rows `rows[from .. to)`.
    public final void appendRows(Vector source, int[] rows, int from, int to) {
        int count = to - from;
        switch (source) {
            case ConstantVector constant -> appendRows(constant.value(), Rows.zeros(count), 0, count);
            case DictionaryVector picked -> {
                int[] ids = picked.ids();
                int[] entries = new int[count];
                for (int i = 0; i < count; i++) entries[i] = ids[rows[from + i]];
                appendRows(picked.dictionary(), entries, 0, count);
            }
            case FlatVector flat -> {
                long[] bits = flat.validity();
                for (int i = from; bits != null && i < to; i++) {
                    if (!Bits.get(bits, rows[i])) markNull(size + i - from);
                }
                appendValues(flat, rows, from, to);
            }
        }
    }

    /// The rows so far. Appending more does not change the vector that was returned.
    public abstract FlatVector build();

    public abstract long retainedBytes();

    /// Appends an entry for a row that is already marked null.
    abstract void appendFiller();

    abstract void appendValue(FlatVector source, int row);

    /// Appends entries for rows whose nulls are already marked.
    void appendValues(FlatVector source, int[] rows, int from, int to) {
        for (int i = from; i < to; i++) {
            if (source.isNull(rows[i])) appendFiller();
            else appendValue(source, rows[i]);
        }
    }

    /// Appends consecutive rows, of which only narrow words may be null.
    void appendValueRange(FlatVector source, int from, int to) {
        appendValues(source, Rows.range(from, to - from), 0, to - from);
    }

    final long @Nullable [] buildValidity() {
        return validity == null ? null : coverRows(size);
    }

    private void markNull(int row) {
        Bits.clear(coverRows(row + 1), row);
    }

    private long[] coverRows(int rows) {
        int known = validity == null ? 0 : validity.length;
        if (validity == null || known < Bits.wordsFor(rows)) {
            int length = Math.max(2 * known, Bits.wordsFor(rows));
            validity = validity == null ? new long[length] : Arrays.copyOf(validity, length);
            Arrays.fill(validity, known, length, -1L);
        }
        return validity;
    }
}
