package dev.firesteel.python.wire;

import dev.firesteel.vector.Rows;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// The bytes of the frame that is being written. It is reused from one frame to the next.
public final class Outbox {
    private static final int IDLE_BYTES = 4 << 20;

    private ByteBuffer buffer = small();

    private static ByteBuffer small() {
        return ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
    }

    /// Gives up a buffer that is too large to keep for nothing.
    void trim() {
        if (buffer.capacity() > IDLE_BYTES) buffer = small();
    }

    Outbox begin(Frame.Kind kind) {
        buffer.clear().putInt(0).putInt(kind.ordinal());
        return this;
    }

    /// The buffer to write to, with room for this many bytes. It is valid until the next call.
    ByteBuffer room(long bytes) {
        if (bytes > buffer.remaining()) {
            int capacity = Rows.grown(buffer.capacity(), buffer.position() + bytes);
            buffer =
                    ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
        }
        return buffer;
    }

    int position() {
        return buffer.position();
    }

    void putWords(long[] words, int count) {
        room(8L * count).asLongBuffer().put(words, 0, count);
        buffer.position(buffer.position() + 8 * count);
    }

    void putInts(int[] values, int count) {
        room(4L * count).asIntBuffer().put(values, 0, count);
        buffer.position(buffer.position() + 4 * count);
    }

    /// Pads with zeros to a multiple of eight bytes, as Arrow's buffers need.
    void align() {
        while (buffer.position() % 8 != 0) room(1).put((byte) 0);
    }

    ByteBuffer finish() {
        return buffer.putInt(0, buffer.position() - Frame.HEADER_BYTES).flip();
    }
}
