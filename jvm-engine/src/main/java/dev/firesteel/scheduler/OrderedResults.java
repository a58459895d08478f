package dev.firesteel.scheduler;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.operator.Operator;
import dev.firesteel.shuffle.Block;
import dev.firesteel.vector.Footprint;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Hands the batches of tasks that run at once to one reader, in the order of the tasks. Tasks wait while they are
/// too far ahead of it. A failure takes its place in that order, so one past the rows that are wanted does not count.
final class OrderedResults {
    private static final long MAX_WAITING_BYTES = 64 << 20;

    private final Slot[] slots;
    private final int maxAhead;
    private final long waitingBytes;
    private int ahead;
    private int current;
    private volatile boolean closed;

    private static final class Slot {
        final Queue<Block> batches = new ArrayDeque<>();
        long bytes;
        boolean ended;

        @Nullable
        Throwable failure;
    }

    /// @param ahead how many tasks may start at first; more do once that was not enough
    OrderedResults(int tasks, int ahead, int maxAhead, long waitingBytes) {
        slots = new Slot[tasks];
        Arrays.setAll(slots, _ -> new Slot());
        this.ahead = ahead;
        this.maxAhead = maxAhead;
        this.waitingBytes = Math.min(MAX_WAITING_BYTES, waitingBytes);
    }

    /// Runs a task, once it is its turn.
    void produce(int index, Consumer<Operator> task) {
        Slot slot = slots[index];
        Throwable failure = null;
        try {
            if (waitUntil(() -> index < current + ahead))
                task.accept(batch -> offer(slot, new Block(batch.size(), Footprint.of(batch), () -> batch)));
        } catch (RuntimeException | Error error) {
            failure = error;
        }
        synchronized (this) {
            slot.ended = true;
            slot.failure = failure;
            notifyAll();
        }
    }

    /// Returns the failure that ended the rows, if any.
    @Nullable
    Throwable consume(Operator sink) throws InterruptedException {
        for (Slot slot : slots) {
            for (Block block = take(slot); block != null; block = take(slot)) {
                if (!sink.push(block.read())) return null;
            }
            if (slot.failure != null) return slot.failure;
        }
        return null;
    }

    boolean isClosed() {
        return closed;
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    private synchronized boolean offer(Slot slot, Block block) {
        if (!waitUntil(() -> slot.bytes <= waitingBytes)) return false;
        slot.batches.add(block);
        slot.bytes += block.bytes() + block.rows();
        if (current < slots.length && slots[current] == slot) notifyAll();
        return true;
    }

    private synchronized @Nullable Block take(Slot slot) throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException();
        while (slot.batches.isEmpty() && !slot.ended) wait();
        Block block = slot.batches.poll();
        if (block == null && slot.failure == null) {
            current++;
            ahead = maxAhead;
        }
        if (block == null || slot.bytes > waitingBytes) notifyAll();
        if (block != null) slot.bytes -= block.bytes() + block.rows();
        return block;
    }

    /// False if the reader has left.
    private synchronized boolean waitUntil(BooleanSupplier ready) {
        try {
            while (!closed && !ready.getAsBoolean()) wait();
        } catch (InterruptedException _) {
            throw CommonErrors.cancelled();
        }
        return !closed;
    }
}
