package dev.firesteel.python.worker;

import dev.firesteel.operator.Services;
import java.util.ArrayList;
import java.util.List;

/// What finished tasks added to accumulators and profiles, as pickles that wait until the driver's Python asks.
public final class Effects implements AutoCloseable {
    private final List<byte[]> waiting = new ArrayList<>();

    public static Effects of(Services services) {
        return services.get(Effects.class, Effects::new);
    }

    public synchronized void add(byte[] pickle) {
        waiting.add(pickle);
    }

    public synchronized List<byte[]> take() {
        List<byte[]> taken = List.copyOf(waiting);
        waiting.clear();
        return taken;
    }

    @Override
    public synchronized void close() {
        waiting.clear();
    }
}
