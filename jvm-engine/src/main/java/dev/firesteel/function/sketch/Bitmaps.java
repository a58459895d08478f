package dev.firesteel.function.sketch;

import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.aggregate.Summary;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.FlatVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;

/// Bitmaps of a fixed size. A number's bucket and its position in it name one bit, so distinct counts are exact.
enum Bitmaps implements Summary<byte[]> {
    CONSTRUCT,
    OR,
    AND;

    private static final int BYTES = 4096;
    private static final int BITS = BYTES * Byte.SIZE;

    @Binder(
            name = {"bitmap_construct_agg", "bitmap_or_agg", "bitmap_and_agg"},
            kind = FunctionKind.AGGREGATE)
    static Expression aggregate(Invocation call) {
        Bitmaps kind =
                valueOf(call.arity(1).name().replaceAll("bitmap_|_agg", "").toUpperCase(Locale.ROOT));
        if (kind != CONSTRUCT && call.type(0) != Atomic.BINARY) throw call.wrongType(0, "BINARY");
        return call.aggregate(
                kind, Atomic.BINARY, false, call.argument(0, kind == CONSTRUCT ? Atomic.LONG : Atomic.BINARY));
    }

    @Scalar(name = "bitmap_bucket_number")
    static long bucket(long value) {
        return value > 0 ? 1 + (value - 1) / BITS : value / BITS;
    }

    @Scalar(name = "bitmap_bit_position")
    static long position(long value) {
        return (value > 0 ? value - 1 : -value) % BITS;
    }

    @Scalar(name = "bitmap_count")
    static long count(byte[] bitmap) {
        return BitSet.valueOf(bitmap).cardinality();
    }

    @Override
    public byte[] empty() {
        byte[] bitmap = new byte[BYTES];
        if (this == AND) Arrays.fill(bitmap, (byte) -1);
        return bitmap;
    }

    @Override
    public void add(byte[] state, FlatVector values, DataType type, int row) {
        if (this != CONSTRUCT) {
            merge(state, values.asBytes().getBytes(row));
            return;
        }
        long position = values.asWords().get(row);
        if (position < 0 || position >= BITS)
            throw Sketches.error(
                    "INVALID_BITMAP_POSITION",
                    "A bitmap has no position " + position + ". Call bitmap_bit_position first.");
        state[(int) position / Byte.SIZE] |= (byte) (1 << (position % Byte.SIZE));
    }

    @Override
    public void merge(byte[] state, byte[] stored) {
        int shared = Math.min(stored.length, BYTES);
        if (this == AND) {
            for (int at = 0; at < shared; at++) state[at] &= stored[at];
            Arrays.fill(state, shared, BYTES, (byte) 0);
        } else {
            for (int at = 0; at < shared; at++) state[at] |= stored[at];
        }
    }

    @Override
    public byte[] store(byte[] state) {
        return state;
    }

    @Override
    public long bytesOfOne() {
        return BYTES;
    }
}
