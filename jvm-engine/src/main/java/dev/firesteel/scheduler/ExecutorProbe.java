package dev.firesteel.scheduler;

import dev.firesteel.memory.MemoryManager;
import dev.firesteel.memory.MemoryPool;
import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.metrics.GarbageCollection;
import dev.firesteel.metrics.Gauge;
import dev.firesteel.operator.Services;
import dev.firesteel.python.worker.WorkerPool;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads the gauges of the executor in this JVM, for one thread at a time.
public final class ExecutorProbe {
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

    private final String executor;
    private final int cores;
    private final MemoryManager memory;
    private final Services services;
    private final GarbageCollection collector = new GarbageCollection();

    public ExecutorProbe(String executor, int cores, MemoryManager memory, Services services) {
        this.executor = executor;
        this.cores = cores;
        this.memory = memory;
        this.services = services;
    }

    public ExecutorSample sample() {
        MemoryMXBean jvm = ManagementFactory.getMemoryMXBean();
        Map<Gauge, Long> gauges = new EnumMap<>(Gauge.class);
        gauges.put(Gauge.CORES, (long) cores);
        gauges.put(
                Gauge.HEAP,
                Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        gauges.put(Gauge.HEAP_LIMIT, Runtime.getRuntime().maxMemory());
        gauges.put(Gauge.NON_HEAP, jvm.getNonHeapMemoryUsage().getUsed());
        MemoryPool.Use heap = memory.heap().takeUse();
        gauges.put(Gauge.CAPACITY, heap.capacity());
        gauges.put(Gauge.EXECUTION, heap.peakExecution());
        gauges.put(Gauge.STORAGE, heap.storage());
        gauges.put(Gauge.UNIFIED, heap.peakTotal());
        MemoryPool.Use offHeap = memory.offHeap().takeUse();
        gauges.put(Gauge.OFF_HEAP_CAPACITY, offHeap.capacity());
        gauges.put(Gauge.OFF_HEAP_EXECUTION, offHeap.peakExecution());
        gauges.put(Gauge.OFF_HEAP_STORAGE, offHeap.storage());
        gauges.put(Gauge.OFF_HEAP_UNIFIED, offHeap.peakTotal());
        List<Long> workers =
                services.find(WorkerPool.class).map(WorkerPool::processes).orElse(List.of());
        gauges.put(
                Gauge.PYTHON,
                workers.stream().mapToLong(ExecutorProbe::residentBytes).sum());
        collector.measure(gauges);
        return new ExecutorSample(executor, System.currentTimeMillis(), gauges);
    }

    /// 0 if the process has just ended, or the system has no `/proc`.
    private static long residentBytes(long process) {
        try {
            Matcher size = RESIDENT.matcher(Files.readString(Path.of("/proc/" + process + "/status")));
            return size.find() ? Long.parseLong(size.group(1)) << 10 : 0;
        } catch (IOException unknown) {
            return 0;
        }
    }
}
