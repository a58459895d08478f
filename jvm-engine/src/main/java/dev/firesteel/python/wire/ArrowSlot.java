package dev.firesteel.python.wire;

import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.YearMonthType;

/// How Arrow holds a value that the engine holds in a word.
enum ArrowSlot {
    ABSENT(0),
    BIT(1),
    INT8(8),
    INT16(16),
    INT32(32),
    FLOAT32(32),
    WORD(64),
    INT128(128);

    private final int bits;

    ArrowSlot(int bits) {
        this.bits = bits;
    }

    static ArrowSlot of(DataType type) {
        return switch (type) {
            case Atomic.NULL -> ABSENT;
            case Atomic.BOOLEAN -> BIT;
            case Atomic.BYTE -> INT8;
            case Atomic.SHORT -> INT16;
            case Atomic.INT, Atomic.DATE -> INT32;
            case YearMonthType _ -> INT32;
            case Atomic.FLOAT -> FLOAT32;
            case DecimalType _ -> INT128;
            default -> WORD;
        };
    }

    /// The bytes that this many values take, in whole words.
    long bytesFor(int count) {
        return ((long) bits * count + 63) / 64 * 8;
    }
}
