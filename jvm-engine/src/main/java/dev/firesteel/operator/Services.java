package dev.firesteel.operator;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/// What lives as long as an executor, such as its Python workers: one of each class, made on first use.
public final class Services implements AutoCloseable {
    private final Map<Class<?>, AutoCloseable> started = new LinkedHashMap<>();

    public synchronized <T extends AutoCloseable> T get(Class<T> kind, Supplier<T> start) {
        AutoCloseable service = started.get(kind);
        if (service == null) {
            service = start.get();
            started.put(kind, service);
        }
        return kind.cast(service);
    }

    /// Empty if it has not been started.
    public synchronized <T extends AutoCloseable> Optional<T> find(Class<T> kind) {
        return Optional.ofNullable(kind.cast(started.get(kind)));
    }

    @Override
    public synchronized void close() {
        for (AutoCloseable service : List.copyOf(started.values()).reversed()) {
            try {
                service.close();
            } catch (Exception e) {
                System.getLogger("firesteel").log(System.Logger.Level.WARNING, "Could not stop " + service, e);
            }
        }
        started.clear();
    }
}
