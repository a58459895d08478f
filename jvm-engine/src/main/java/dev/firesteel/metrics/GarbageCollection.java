package dev.firesteel.metrics;

import com.sun.management.GcInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// What the JVM's garbage collector has cost.
public final class GarbageCollection {
    /// Those that stop the program. ZGC and Shenandoah also report their concurrent cycles.
    private static final List<GarbageCollectorMXBean> COLLECTORS = new ArrayList<>();

    static {
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (!collector.getName().endsWith("Cycles")) COLLECTORS.add(collector);
        }
    }

    private final Map<String, Long> counted = new HashMap<>();

    public static long millis() {
        long total = 0;
        for (GarbageCollectorMXBean collector : COLLECTORS) total += collector.getCollectionTime();
        return total;
    }

    /// Fills in the collector's gauges. Only each collector's last pause is seen, but a long pause is the last one
    /// for a thread that samples often: that thread is overdue when the pause ends.
    public void measure(Map<Gauge, Long> gauges) {
        for (GarbageCollectorMXBean collector : COLLECTORS) {
            String name = collector.getName();
            boolean full = name.contains("Old") || name.contains("MarkSweep");
            long count = collector.getCollectionCount();
            gauges.merge(full ? Gauge.FULL_COLLECTIONS : Gauge.YOUNG_COLLECTIONS, count, Long::sum);
            gauges.merge(full ? Gauge.FULL_MILLIS : Gauge.YOUNG_MILLIS, collector.getCollectionTime(), Long::sum);
            if (Objects.equals(counted.put(name, count), count)) continue;
            GcInfo last = ((com.sun.management.GarbageCollectorMXBean) collector).getLastGcInfo();
            if (last != null) gauges.merge(Gauge.LONGEST_PAUSE_MILLIS, last.getDuration(), Math::max);
        }
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            MemoryUsage after = pool.getCollectionUsage();
            if (after == null
                    || !(pool.getName().contains("Old") || pool.getName().contains("Tenured"))) continue;
            gauges.put(Gauge.OLD_GENERATION, after.getUsed());
            gauges.put(Gauge.OLD_GENERATION_LIMIT, Math.max(0, after.getMax()));
        }
    }
}
