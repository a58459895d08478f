package dev.firesteel.function.document;

import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Vector;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.function.Supplier;

/// The records of one batch that are malformed, and what is wrong with the first of them.
public final class Faults {
    private static final int SHOWN_BYTES = 60;

    private final BitSet rows = new BitSet();
    private int firstRow = Integer.MAX_VALUE;
    private String firstReason = "";

    /// @param reason a clause that can follow "line 7:"
    public void add(int row, Supplier<String> reason) {
        rows.set(row);
        if (row >= firstRow) return;
        firstRow = row;
        firstReason = reason.get();
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    public boolean has(int row) {
        return rows.get(row);
    }

    public int firstRow() {
        return firstRow;
    }

    public String firstReason() {
        return firstReason;
    }

    /// Adds the rows whose text gave no value.
    ///
    /// @param owners the record that each value belongs to
    void addUnparsed(BytesVector text, Vector parsed, int[] owners, String column, DataType type) {
        for (int at = 0; parsed.mayHaveNulls() && type != Atomic.NULL && at < text.size(); at++) {
            if (parsed.isNull(at) && !text.isNull(at))
                addMisfit(owners[at], text.bytes(), text.starts()[at], text.ends()[at], column, type);
        }
    }

    void addMisfit(int row, byte[] bytes, int from, int to, String column, DataType type) {
        add(
                row,
                () -> "column `%s` has %s, which is not of the type %s"
                        .formatted(column, shown(bytes, from, to), type.sql()));
    }

    public static String shown(byte[] bytes, int from, int to) {
        return "'" + new String(bytes, from, Math.min(to - from, SHOWN_BYTES), StandardCharsets.UTF_8)
                + (to - from > SHOWN_BYTES ? "...'" : "'");
    }
}
