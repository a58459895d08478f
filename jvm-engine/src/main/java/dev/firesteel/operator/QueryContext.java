package dev.firesteel.operator;

import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.memory.QueryMemory;
import dev.firesteel.memory.Reservation;
import dev.firesteel.metrics.Profile;
import dev.firesteel.shuffle.BlockStore;
import dev.firesteel.shuffle.Scratch;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// What the tasks of one query share on an executor. Closing it frees all that the query holds.
public final class QueryContext implements AutoCloseable {
    private final Settings settings;
    private final Services services;
    private final QueryMemory memory;
    private final Scratch scratch;
    private final Profile profile;
    private final BiFunction<QueryContext, Handle<?>, Object> elsewhere;
    private final Map<Integer, Object> shared = new ConcurrentHashMap<>();
    private final AtomicInteger nextHandle = new AtomicInteger();
    private final Queue<Runnable> cleanups = new ConcurrentLinkedQueue<>();
    private volatile boolean cancelled;

    /// @param elsewhere gives an executor its copy of what the driver has shared
    public QueryContext(
            Settings settings,
            Services services,
            QueryMemory memory,
            Scratch scratch,
            Profile profile,
            BiFunction<QueryContext, Handle<?>, Object> elsewhere) {
        this.elsewhere = elsewhere;
        this.profile = profile;
        this.settings = settings;
        this.services = services;
        this.memory = memory;
        this.scratch = scratch;
    }

    public Settings settings() {
        return settings;
    }

    public Services services() {
        return services;
    }

    public QueryMemory memory() {
        return memory;
    }

    public Profile profile() {
        return profile;
    }

    /// A store that the caller must close, whose blocks stay on the heap while `heap` may grow.
    public BlockStore newStore(Reservation heap) {
        return new BlockStore(scratch, heap, memory.manager().offHeap());
    }

    /// Leaves something for tasks to find. If it is [Held], it is closed when it is released or the query ends.
    public <T> Handle<T> share(T value) {
        int id = nextHandle.getAndIncrement();
        shared.put(id, value);
        return new Handle<>(id);
    }

    @SuppressWarnings("unchecked")
    public <T> T get(Handle<T> handle) {
        return (T) Objects.requireNonNullElseGet(find(handle), () -> elsewhere.apply(this, handle));
    }

    /// Null once it has been released.
    public @Nullable Object find(Handle<?> handle) {
        return shared.get(handle.id());
    }

    public Scratch scratch() {
        return scratch;
    }

    /// Lets go of something that no later stage needs.
    public void release(Handle<?> handle) {
        if (shared.remove(handle.id()) instanceof Held held) held.close();
    }

    /// Runs `cleanup` when the query ends, however it ends.
    public void onClose(Runnable cleanup) {
        cleanups.add(cleanup);
    }

    /// Stops the query's tasks at their next batch. Their threads are not interrupted, so an operator that can wait
    /// for long must wake up to call [#checkCancelled].
    public void cancel() {
        cancelled = true;
    }

    public boolean isCancelled() {
        return cancelled;
    }

    public void checkCancelled() {
        if (cancelled) throw CommonErrors.cancelled();
    }

    @Override
    public void close() {
        for (int id : shared.keySet()) release(new Handle<>(id));
        for (Runnable cleanup = cleanups.poll(); cleanup != null; cleanup = cleanups.poll()) cleanup.run();
    }

    /// Something shared that holds memory or files.
    public interface Held {
        void close();
    }
}
