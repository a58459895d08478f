package dev.firesteel.memory;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/// One query's way to the executor's memory.
public final class QueryMemory {
    private final MemoryManager manager;
    private final long limit;
    private final BooleanSupplier refusesNext;
    private final AtomicLong held = new AtomicLong();
    private final Reservation.Account keptAccount = new Reservation.Account() {
        @Override
        public boolean acquire(long bytes, boolean force) {
            return (force || admits(bytes)) && manager.acquireKept(bytes, force) && count(bytes);
        }

        @Override
        public void release(long bytes) {
            count(-bytes);
            manager.releaseKept(bytes);
        }
    };

    /// @param limit the most that this query may hold
    /// @param refusesNext asked at each request that could be refused
    public QueryMemory(MemoryManager manager, long limit, BooleanSupplier refusesNext) {
        this.manager = manager;
        this.limit = limit;
        this.refusesNext = refusesNext;
    }

    public MemoryManager manager() {
        return manager;
    }

    /// A reservation for something that outlives the task that makes it.
    public Reservation reserveKept() {
        return new Reservation(keptAccount);
    }

    /// What each of `tasks` running tasks can count on, however much is kept meanwhile.
    public long workingBytes(int tasks) {
        return Math.min(limit, manager.heap().executionLimit()) / 2 / tasks;
    }

    public long heldBytes() {
        return held.get();
    }

    public TaskShare startTask() {
        manager.countTasks(1);
        return new TaskShare();
    }

    private boolean admits(long bytes) {
        return bytes <= limit - held.get() && !refusesNext.getAsBoolean();
    }

    private boolean count(long change) {
        held.addAndGet(change);
        return true;
    }

    /// A running task's fair share.
    public final class TaskShare implements Reservation.Account, AutoCloseable {
        private long used;

        private TaskShare() {}

        @Override
        public synchronized boolean acquire(long bytes, boolean force) {
            if (!force && !(admits(bytes) && used + bytes <= manager.taskShare())) return false;
            if (!manager.heap().acquireExecution(bytes, force)) return false;
            used += bytes;
            return count(bytes);
        }

        @Override
        public synchronized void release(long bytes) {
            used -= bytes;
            count(-bytes);
            manager.heap().releaseExecution(bytes);
        }

        @Override
        public void close() {
            manager.countTasks(-1);
        }
    }
}
