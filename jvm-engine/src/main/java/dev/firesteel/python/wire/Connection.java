package dev.firesteel.python.wire;

import dev.firesteel.error.CommonErrors;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/// Frames to and from one Python process, for one thread at a time.
///
/// The socket does not block. While a frame is being sent, those that arrive are taken in, so the two sides can never
/// wait for each other, and no helper thread is needed. Every wait ends when the thread is interrupted.
public final class Connection implements AutoCloseable {
    /// The JDK copies all that a write offers, however little of it the socket takes.
    private static final int SLICE_BYTES = 256 << 10;

    private static final long PATIENCE_MILLIS = 50;

    private final SocketChannel channel;
    private final Selector selector;
    private final SelectionKey key;
    private final Outbox outbox = new Outbox();
    private final ByteBuffer header = ByteBuffer.allocate(Frame.HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final Deque<Frame> arrived = new ArrayDeque<>();
    private @Nullable ByteBuffer payload;
    private Check whileWaiting = () -> {};
    private long waitedNanos;

    /// Runs often during a wait, and may end it by throwing.
    @FunctionalInterface
    public interface Check {
        void run() throws IOException;
    }

    /// Takes a frame that has arrived.
    @FunctionalInterface
    public interface Taker {
        void take(Frame frame) throws IOException;
    }

    public Connection(SocketChannel channel) throws IOException {
        this.channel = channel;
        channel.configureBlocking(false);
        selector = Selector.open();
        key = channel.register(selector, 0);
    }

    public void whileWaiting(Check check) {
        whileWaiting = check;
    }

    /// The time spent waiting for Python since the last [#reset].
    public long waitedNanos() {
        return waitedNanos;
    }

    /// Lets go of what the last user left, before the connection lies idle.
    public void reset() {
        whileWaiting = () -> {};
        waitedNanos = 0;
        outbox.trim();
    }

    /// Starts the frame that the next [#send] will send.
    public Outbox begin(Frame.Kind kind) {
        return outbox.begin(kind);
    }

    public void send(Frame.Kind kind, byte[] content) throws IOException {
        begin(kind).room(content.length).put(content);
        send();
    }

    /// Sends the frame that was begun. Frames that arrive meanwhile wait for [#poll] or [#receive].
    public void send() throws IOException {
        send(null);
    }

    /// @param overflow takes the oldest frames when arrivals pile up
    public void send(@Nullable Taker overflow) throws IOException {
        ByteBuffer frame = outbox.finish();
        int end = frame.limit();
        while (frame.position() < end) {
            frame.limit((int) Math.min(end, (long) frame.position() + SLICE_BYTES));
            if (channel.write(frame) > 0) continue;
            if (!readFrame()) await(SelectionKey.OP_READ | SelectionKey.OP_WRITE);
            else if (overflow != null && arrived.size() > 1) overflow.take(arrived.remove());
        }
    }

    /// The next frame, if all of it is here.
    public @Nullable Frame poll() throws IOException {
        if (arrived.isEmpty()) readFrame();
        return arrived.poll();
    }

    /// @throws EOFException if Python has closed its end
    public Frame receive() throws IOException {
        while (arrived.isEmpty() && !readFrame()) await(SelectionKey.OP_READ);
        return arrived.remove();
    }

    /// Reads what the socket holds of one frame, and returns whether that completed it.
    private boolean readFrame() throws IOException {
        if (payload == null) {
            if (!fill(header)) return false;
            payload = ByteBuffer.allocate(header.getInt(0)).order(ByteOrder.LITTLE_ENDIAN);
        }
        if (!fill(payload)) return false;
        arrived.add(new Frame(Frame.Kind.values()[header.clear().getInt(4)], payload.flip()));
        payload = null;
        return true;
    }

    private boolean fill(ByteBuffer buffer) throws IOException {
        while (buffer.position() < buffer.capacity()) {
            buffer.limit((int) Math.min(buffer.capacity(), (long) buffer.position() + SLICE_BYTES));
            int count = channel.read(buffer);
            if (count < 0) throw new EOFException();
            if (count == 0) return false;
        }
        return true;
    }

    private void await(int events) throws IOException {
        key.interestOps(events);
        long start = System.nanoTime();
        selector.select(_ -> {}, PATIENCE_MILLIS);
        waitedNanos += System.nanoTime() - start;
        if (Thread.currentThread().isInterrupted()) throw CommonErrors.cancelled();
        whileWaiting.run();
    }

    @Override
    public void close() {
        try (channel) {
            selector.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
