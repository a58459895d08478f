package dev.firesteel.memory;

/// The bytes that one owner holds. It belongs to one thread at a time.
public final class Reservation implements AutoCloseable {
    /// Where a reservation's bytes come from.
    public interface Account {
        /// Takes the bytes, unless there is no room and `force` is false.
        boolean acquire(long bytes, boolean force);

        void release(long bytes);
    }

    private final Account account;
    private long bytes;
    private long peak;

    public Reservation(Account account) {
        this.account = account;
    }

    public long bytes() {
        return bytes;
    }

    public long peak() {
        return peak;
    }

    /// Changes the size. If that is refused nothing changes, and the owner must spill or do without.
    public boolean tryResize(long total) {
        return resize(total, false);
    }

    /// Changes the size even if there is no room: for the least that an operator needs to make progress.
    public void forceResize(long total) {
        resize(total, true);
    }

    @Override
    public void close() {
        resize(0, true);
    }

    private boolean resize(long total, boolean force) {
        if (total < bytes) account.release(bytes - total);
        else if (total > bytes && !account.acquire(total - bytes, force)) return false;
        bytes = total;
        peak = Math.max(peak, total);
        return true;
    }
}
