package dev.firesteel.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.firesteel.config.Settings;
import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.scheduler.ExecutorProbe;
import dev.firesteel.scheduler.LocalExecutor;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/// An executor's side: it runs the tasks that it is given, and serves the blocks and cached rows that it holds.
final class ExecutorNode implements AutoCloseable {
    final int cores;
    final Network network;
    final BlockFiles files;
    final Peer driver;
    final LocalExecutor executor;
    final SharedFiles sharedFiles = new SharedFiles();
    final CachedCopies caches;

    private final ExecutorProbe probe;
    private final ExecutorService threads;
    private final ExecutorService helpers = Executors.newCachedThreadPool(LocalExecutor.threadsNamed("helper-"));
    private final Map<Integer, ExecutorQuery> queries = new ConcurrentHashMap<>();

    ExecutorNode(String id, String host, int cores, Message.Address driverAddress, String secret, Duration timeout) {
        this.cores = cores;
        threads = Executors.newFixedThreadPool(cores, LocalExecutor.threadsNamed("task-"));
        network = new Network(id, host, secret, timeout, this::respond);
        files = new BlockFiles(() -> network);
        driver = network.to(driverAddress);
        Settings settings = driver.ask(new Message.Hello(), Settings.class).join();
        executor = new LocalExecutor(settings, cores);
        probe = new ExecutorProbe(id, cores, executor.memory(), executor.services());
        caches = new CachedCopies(executor.memory(), settings, network);
    }

    /// Asks for tasks.
    void join(Runnable whenDriverIsGone) {
        var _ = driver.closed().thenRun(whenDriverIsGone);
        driver.tell(new Message.Ready(network.address(), cores));
    }

    private CompletableFuture<?> respond(Peer from, Message request) {
        switch (request) {
            case Message.Launch launch -> {
                return query(launch.query()).launch(launch, threads);
            }
            case Message.GetBlock block -> {
                return completedFuture(files.serve(block));
            }
            case Message.ListPieces(int query, long cache) -> {
                return completedFuture(caches.list(cache, query(query)::onEnd));
            }
            case Message.GetPiece piece -> {
                return CompletableFuture.supplyAsync(() -> caches.serve(piece), helpers);
            }
            case Message.CopyPiece piece -> {
                return CompletableFuture.supplyAsync(() -> caches.copy(piece), threads);
            }
            case Message.GetStatus _ -> {
                return completedFuture(executor.status(
                        network.address().id(), network.address().host()));
            }
            case Message.GetSample _ -> {
                return CompletableFuture.supplyAsync(this::sample, helpers);
            }
            case Message.Kill(int query, long attempt) -> known(query).ifPresent(running -> running.kill(attempt));
            case Message.Release(int query, List<Integer> handles) ->
                known(query).ifPresent(running -> running.release(handles));
            case Message.EndQuery(int query) ->
                Optional.ofNullable(queries.remove(query)).ifPresent(ExecutorQuery::end);
            case Message.Gone(Message.Address other) -> network.forget(other);
            case Message.DropCache(long cache) -> caches.drop(cache);
            default -> throw new IllegalArgumentException("not for an executor: " + request);
        }
        return completedFuture(true);
    }

    private synchronized ExecutorSample sample() {
        ExecutorSample taken = probe.sample();
        return new ExecutorSample(
                taken.executor(), taken.time(), new HashMap<>(taken.gauges())); // a map that Kryo reads
    }

    private ExecutorQuery query(int id) {
        return queries.computeIfAbsent(id, _ -> new ExecutorQuery(id, this));
    }

    private Optional<ExecutorQuery> known(int id) {
        return Optional.ofNullable(queries.get(id));
    }

    @Override
    public void close() {
        executor.close();
    }
}
