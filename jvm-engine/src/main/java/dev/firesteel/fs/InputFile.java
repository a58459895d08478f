package dev.firesteel.fs;

import java.io.Closeable;
import java.io.IOException;

/// An open file, read at any position by one thread.
public interface InputFile extends Closeable {
    long size();

    /// Reads exactly `length` bytes from `position` into `buffer` at `at`.
    void read(long position, byte[] buffer, int at, int length) throws IOException;

    /// Exactly `length` bytes from `position`, in a new array.
    default byte[] read(long position, int length) throws IOException {
        byte[] bytes = new byte[length];
        read(position, bytes, 0, length);
        return bytes;
    }
}
