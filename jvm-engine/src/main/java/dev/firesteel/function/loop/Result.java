package dev.firesteel.function.loop;

import dev.firesteel.error.QueryException;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.CalendarInterval;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.Layout;
import dev.firesteel.vector.ArrayBuilder;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Int128;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import dev.firesteel.vector.WordVector;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The vector that a loop is filling.
public final class Result {
    private static final long[] NO_WORDS = {};

    private final DataType type;
    private final int rows;
    private final boolean nullOnError;
    private final long[] words;
    private final BytesBuilder text;
    private final @Nullable ArrayBuilder arrays;
    private final long @Nullable [][] intervals;
    private long @Nullable [] highWords;
    private long @Nullable [] wideRows;
    private long @Nullable [] validity;
    private int row;
    /// While every result is a part of one buffer, the results point into it and nothing is copied.
    private byte @Nullable [] source;
    private int[] starts = {};
    private int[] ends = {};

    /// @param expectedBytes how much text to make room for
    Result(DataType type, int rows, boolean nullOnError, long expectedBytes) {
        this.type = type;
        this.rows = rows;
        this.nullOnError = nullOnError;
        boolean fixedWidth = type.layout() == Layout.WORD;
        intervals = type == Atomic.CALENDAR_INTERVAL ? new long[3][rows] : null;
        words = fixedWidth ? new long[rows] : NO_WORDS;
        text = new BytesBuilder(type.layout() == Layout.BYTES ? rows : 0);
        if (expectedBytes > 0) text.reserveBytes(expectedBytes);
        arrays = type.layout() == Layout.ARRAY ? (ArrayBuilder) VectorBuilder.of(type, rows) : null;
    }

    /// Makes this row null, whatever the method goes on to return. It gives 0, for `return result.setNull()`.
    public int setNull() {
        if (validity == null) validity = Bits.allSet(rows);
        Bits.clear(validity, row);
        return 0;
    }

    /// Where a `void` method writes this row's bytes. The loop ends the row.
    public BytesBuilder text() {
        return text;
    }

    /// Where a `void` method whose result is an array or a map appends this row's elements. The loop ends the row.
    public VectorBuilder elements() {
        return Objects.requireNonNull(arrays).elements();
    }

    // The rest is called by generated loops only.

    public long[] words() {
        return words;
    }

    public void begin(int next) {
        row = next;
    }

    public void beginText(int next) {
        row = next;
        if (arrays == null) {
            while (text.size() < next) text.endRow();
        } else {
            while (arrays.size() < next) arrays.endRow();
        }
    }

    public void set(@Nullable String value) {
        set(value == null ? null : value.getBytes(StandardCharsets.UTF_8));
    }

    public void set(byte @Nullable [] value) {
        if (value == null) setNull();
        else text.write(value, 0, value.length);
    }

    public void set(@Nullable Text value) {
        if (value == null) {
            setNull();
            return;
        }
        if (starts.length == 0) {
            source = value.bytes();
            starts = new int[rows];
            ends = new int[rows];
        }
        if (source != null && source != value.bytes()) {
            for (int earlier = 0; earlier < row; earlier++) text.append(source, starts[earlier], ends[earlier]);
            source = null;
        }
        if (source != null) {
            starts[row] = value.start();
            ends[row] = value.end();
        } else {
            beginText(row);
            text.write(value.bytes(), value.start(), value.end());
        }
    }

    /// The value must already have no more digits than the result's type.
    public void set(@Nullable BigDecimal value) {
        set(
                value == null
                        ? null
                        : Int128.of(value.setScale(((DecimalType) type).scale()).unscaledValue()));
    }

    public void set(@Nullable Int128 value) {
        if (value == null) {
            setNull();
            return;
        }
        words[row] = value.low();
        if (value.fitsWord()) return;
        if (highWords == null || wideRows == null) {
            highWords = new long[rows];
            wideRows = new long[Bits.wordsFor(rows)];
        }
        highWords[row] = value.high();
        Bits.set(wideRows, row);
    }

    public void set(@Nullable CalendarInterval value) {
        if (value == null || intervals == null) {
            setNull();
            return;
        }
        intervals[0][row] = value.months();
        intervals[1][row] = value.days();
        intervals[2][row] = value.micros();
    }

    public void fail(QueryException error, int failedRow) {
        if (!nullOnError) throw error;
        row = failedRow;
        setNull();
    }

    FlatVector build(long @Nullable [] argumentValidity) {
        long[] valid = Bits.and(argumentValidity, validity, rows);
        if (source != null) return new BytesVector(source, starts, ends, rows, valid);
        if (intervals != null)
            return new StructVector(Arrays.stream(intervals).map(WordVector::of).toArray(Vector[]::new), rows, valid);
        if (type.layout() != Layout.WORD) {
            beginText(rows);
            return (arrays == null ? text : arrays).build().withValidity(valid);
        }
        for (int at = 0; highWords != null && wideRows != null && at < rows; at++) {
            if (!Bits.get(wideRows, at)) highWords[at] = words[at] >> 63;
        }
        return new WordVector(words, highWords, rows, valid);
    }

    /// How many bytes of text were copied.
    long writtenBytes() {
        return text.extend(0);
    }
}
