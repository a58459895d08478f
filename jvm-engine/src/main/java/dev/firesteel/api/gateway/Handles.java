package dev.firesteel.api.gateway;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/// The objects that Python refers to by number. Handle 0 is the root, from which Python reaches all others.
final class Handles {
    private final Map<Long, Object> objects = new ConcurrentHashMap<>();
    private final AtomicLong last = new AtomicLong();

    Handles(Object root) {
        objects.put(0L, root);
    }

    long add(Object object) {
        long handle = last.incrementAndGet();
        objects.put(handle, object);
        return handle;
    }

    Object get(long handle) {
        return Objects.requireNonNull(objects.get(handle), "released handle");
    }

    void release(long handle) {
        objects.remove(handle);
    }
}
