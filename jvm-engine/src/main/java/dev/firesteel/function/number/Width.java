package dev.firesteel.function.number;

import dev.firesteel.function.loop.CallSite;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.YearMonthType;

/// The range of a call's integer result, so that one method on words serves all four integer types.
public final class Width {
    private final int spareBits;

    public Width(CallSite site) {
        spareBits = Long.SIZE - bitsOf(site.resultType());
    }

    public static int bitsOf(DataType type) {
        if (type == Atomic.BYTE) return Byte.SIZE;
        if (type == Atomic.SHORT) return Short.SIZE;
        return type == Atomic.INT || type instanceof YearMonthType ? Integer.SIZE : Long.SIZE;
    }

    public int bits() {
        return Long.SIZE - spareBits;
    }

    /// What is left of a value in this many bits.
    public long wrap(long value) {
        return value << spareBits >> spareBits;
    }

    public boolean holds(long value) {
        return wrap(value) == value;
    }
}
