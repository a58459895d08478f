package dev.firesteel.metrics;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/// The JVM's time in garbage collection.
public final class GarbageCollection {
    private static final List<GarbageCollectorMXBean> COLLECTORS = ManagementFactory.getGarbageCollectorMXBeans();

    private GarbageCollection() {}

    public static long millis() {
        long total = 0;
        for (GarbageCollectorMXBean collector : COLLECTORS) total += collector.getCollectionTime();
        return total;
    }
}
