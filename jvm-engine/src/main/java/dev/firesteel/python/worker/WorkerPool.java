package dev.firesteel.python.worker;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.operator.Services;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An executor's Python workers.
public final class WorkerPool implements AutoCloseable {
    private static final String ENVIRONMENT_PREFIX = "spark.executorEnv.";

    private final SharedFolder folder;
    private final Map<Daemon.Launch, Daemon> daemons = new HashMap<>();
    /// The one used last comes first, since it is the likeliest to have the function and its data loaded.
    private final Deque<Worker> idle = new ArrayDeque<>();
    private final Set<Worker> lent = ConcurrentHashMap.newKeySet();
    private final AtomicInteger busy = new AtomicInteger();
    private final AtomicInteger generation = new AtomicInteger();

    private WorkerPool(SharedFolder folder) {
        this.folder = folder;
    }

    public static WorkerPool of(Services services) {
        return services.get(WorkerPool.class, () -> new WorkerPool(SharedFolder.of(services)));
    }

    /// Starts in the background what `function` will need, while the driver goes on building its query.
    public void prepare(PythonFunction function, Settings settings) {
        Daemon daemon = daemon(function, settings);
        if (!function.kind().takesObjects()) daemon.loadArrow();
    }

    /// How many workers have a task.
    public int busy() {
        return busy.get();
    }

    /// The process ids of all workers.
    public synchronized List<Long> processes() {
        return Stream.concat(idle.stream(), lent.stream()).map(Worker::pid).toList();
    }

    /// Ends the present workers, the busy ones after their task, which frees whatever they have loaded.
    public void retireWorkers() {
        generation.incrementAndGet();
        for (Worker worker = takeIdle(_ -> true); worker != null; worker = takeIdle(_ -> true)) worker.end();
    }

    /// A worker for these functions. It must be given to [#giveBack] or [#discard].
    Worker borrow(List<PythonFunction> functions, Settings settings) {
        boolean needsArrow =
                !functions.stream().allMatch(function -> function.kind().takesObjects());
        Daemon daemon = daemon(functions.getFirst(), settings);
        busy.incrementAndGet();
        try {
            while (true) {
                Worker worker = takeIdle(candidate -> candidate.daemon() == daemon);
                if (worker == null) return lend(daemon.fork(needsArrow, generation.get()));
                if ((worker.hasArrow() || !needsArrow) && worker.isAlive()) return lend(worker);
                worker.end();
            }
        } catch (RuntimeException failure) {
            busy.decrementAndGet();
            throw failure;
        }
    }

    private Worker lend(Worker worker) {
        lent.add(worker);
        return worker;
    }

    void giveBack(Worker worker, Settings settings) {
        if (!settings.get(Keys.REUSE_WORKERS) || worker.generation() != generation.get()) {
            discard(worker);
            return;
        }
        busy.decrementAndGet();
        lent.remove(worker);
        synchronized (this) {
            idle.addFirst(worker);
        }
    }

    /// See [Worker#end].
    String discard(Worker worker) {
        busy.decrementAndGet();
        lent.remove(worker);
        return worker.end();
    }

    private synchronized @Nullable Worker takeIdle(Predicate<Worker> suits) {
        Worker found = idle.stream().filter(suits).findFirst().orElse(null);
        idle.remove(found);
        return found;
    }

    private synchronized Daemon daemon(PythonFunction function, Settings settings) {
        Map<String, String> environment = new HashMap<>();
        settings.given().forEach((key, value) -> {
            if (key.startsWith(ENVIRONMENT_PREFIX)) environment.put(key.substring(ENVIRONMENT_PREFIX.length()), value);
        });
        List<String> command = new ArrayList<>(function.interpreter());
        command.set(0, System.getProperty("firesteel.python", command.getFirst())); // this node's, not the driver's
        Daemon.Launch launch = new Daemon.Launch(command, environment);
        Daemon running = daemons.get(launch);
        if (running != null && running.isAlive()) return running;
        if (running != null) {
            daemons.remove(launch);
            stop(running);
        }
        try {
            Daemon started = new Daemon(launch, folder);
            daemons.put(launch, started);
            return started;
        } catch (IOException failure) {
            throw WorkerErrors.cannotStart(String.valueOf(failure.getMessage())).causedBy(failure);
        }
    }

    private void stop(Daemon daemon) {
        daemon.close();
        for (Worker worker : List.copyOf(idle)) {
            if (worker.daemon() == daemon && idle.remove(worker))
                worker.connection().close();
        }
    }

    @Override
    public synchronized void close() {
        daemons.values().forEach(this::stop);
        daemons.clear();
    }
}
