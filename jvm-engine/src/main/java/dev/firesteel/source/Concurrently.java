package dev.firesteel.source;

import dev.firesteel.error.CommonErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;

/// Spreads the driver's own work on files over the cores: listing them, reading footers and inferring schemas.
public final class Concurrently {
    private Concurrently() {}

    /// The result for each item, in order. If some fail, the first of those decides the exception.
    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        AtomicInteger next = new AtomicInteger();
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        ConcurrentSkipListMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();
        Runnable loop = () -> {
            for (int item; failures.isEmpty() && (item = next.getAndIncrement()) < items.size(); ) {
                try {
                    if (Thread.currentThread().isInterrupted()) throw CommonErrors.cancelled();
                    results.set(item, work.apply(items.get(item)));
                } catch (RuntimeException | Error e) {
                    failures.put(item, e);
                }
            }
        };
        int helpers = Math.min(items.size(), Runtime.getRuntime().availableProcessors()) - 1;
        try (ExecutorService threads =
                Executors.newThreadPerTaskExecutor(Thread.ofPlatform().daemon().factory())) {
            for (int helper = 0; helper < helpers; helper++) threads.execute(loop);
            loop.run();
        }
        if (!failures.isEmpty()) {
            if (failures.firstEntry().getValue() instanceof Error error) throw error;
            throw (RuntimeException) failures.firstEntry().getValue();
        }
        List<R> ordered = new ArrayList<>(items.size());
        for (int item = 0; item < items.size(); item++) ordered.add(results.get(item));
        return ordered;
    }

    /// At most `count` of the items, evenly spaced.
    public static <T> List<T> spread(List<T> items, int count) {
        if (items.size() <= count) return items;
        List<T> chosen = new ArrayList<>(count);
        for (int i = 0; i < count; i++) chosen.add(items.get((int) ((2L * i + 1) * items.size() / (2L * count))));
        return chosen;
    }
}
