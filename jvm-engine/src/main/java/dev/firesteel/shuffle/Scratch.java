package dev.firesteel.shuffle;

/// One query's room outside the heap.
public final class Scratch implements AutoCloseable {
    @Override
    public void close() {}
}
