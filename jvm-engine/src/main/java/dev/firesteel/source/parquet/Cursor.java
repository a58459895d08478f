package dev.firesteel.source.parquet;

import dev.firesteel.source.MalformedFileException;

/// A position that moves through part of a padded buffer, and refuses to leave that part.
final class Cursor {
    private final byte[] bytes;
    private final int end;
    private int at;

    Cursor(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.at = from;
        this.end = to;
    }

    Cursor copy() {
        return new Cursor(bytes, at, end);
    }

    byte[] bytes() {
        return bytes;
    }

    int position() {
        return at;
    }

    int remaining() {
        return end - at;
    }

    /// Steps over `length` bytes and returns where they start.
    int skip(long length) {
        if (length < 0 || length > end - at) throw new MalformedFileException("a page ends too early");
        at += (int) length;
        return at - (int) length;
    }

    /// Steps over `length` bytes and returns a cursor for them.
    Cursor split(long length) {
        return new Cursor(bytes, skip(length), at);
    }

    int readByte() {
        return bytes[skip(1)] & 0xFF;
    }

    int readInt() {
        return LittleEndian.getInt(bytes, skip(Integer.BYTES));
    }

    long readVarint() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) return value;
        }
    }

    long readZigzag() {
        long value = readVarint();
        return (value >>> 1) ^ -(value & 1);
    }
}
