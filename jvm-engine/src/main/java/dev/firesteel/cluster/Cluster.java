package dev.firesteel.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.QueryException;
import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.metrics.Profile;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.planner.StageRunner;
import dev.firesteel.scheduler.Backend;
import dev.firesteel.scheduler.LocalExecutor;
import dev.firesteel.shuffle.Block;
import dev.firesteel.shuffle.BlockStore;
import dev.firesteel.vector.Batch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// The driver's side: it knows the executors, and answers what they ask.
final class Cluster implements Backend {
    private static final int MOST_RUNS = 4;
    private static final Duration POLL = Duration.ofMillis(20);

    /// So much of a result is held back until the query has ended, since until then it can start over.
    private static final long HELD_BYTES = 1L << 30;

    private final Settings settings;
    private final LocalExecutor driver;
    private final Sidecar sidecar;
    private final Network network;
    private final BlockFiles files = new BlockFiles(this::network);
    private final List<Member> members = new CopyOnWriteArrayList<>();
    private final Map<Integer, RemoteQuery> queries = new ConcurrentHashMap<>();
    private final ExecutorService helpers = Executors.newCachedThreadPool(LocalExecutor.threadsNamed("cluster-"));
    private final AtomicInteger nextQuery = new AtomicInteger();
    private final BlockingQueue<ExecutorSample> samples = new LinkedBlockingQueue<>();
    private final int parallelism;

    /// An executor that is ready for tasks.
    record Member(Message.Address address, int cores, Peer peer) {}

    /// @param isPrivate whether to start a Ray cluster of its own
    Cluster(Settings settings, boolean isPrivate, LocalExecutor driver) {
        this.settings = settings;
        this.driver = driver;
        sidecar = new Sidecar(wishes(settings, isPrivate));
        Network opened = null;
        try {
            Sidecar.Placement placement = sidecar.placement(settings.get(Keys.CLUSTER_PATIENCE));
            parallelism = settings.find(Keys.EXECUTORS).orElse(placement.executors()) * placement.cores();
            String secret = Handshake.newSecret();
            network = opened = new Network(
                    Profile.DRIVER, placement.host(), secret, settings.get(Keys.NETWORK_TIMEOUT), this::respond);
            sidecar.startExecutors(network.address(), secret);
            awaitMembers(placement.executors());
        } catch (RuntimeException failure) {
            sidecar.close();
            if (opened != null) opened.close();
            throw failure;
        }
    }

    private static Map<String, Object> wishes(Settings settings, boolean isPrivate) {
        Map<String, Object> wishes = new HashMap<>();
        wishes.put("private", isPrivate);
        wishes.put("instances", settings.find(Keys.EXECUTORS).orElse(0));
        wishes.put("cores", settings.find(Keys.EXECUTOR_CORES).orElse(0));
        wishes.put("heap", settings.find(Keys.EXECUTOR_MEMORY).orElse(0L));
        wishes.put("overhead", settings.find(Keys.EXECUTOR_OVERHEAD).orElse(0L));
        wishes.put(
                "beside",
                settings.find(Keys.PYTHON_MEMORY).orElse(0L)
                        + (settings.get(Keys.OFF_HEAP) ? settings.get(Keys.OFF_HEAP_SIZE) : 0L));
        wishes.put("java_options", settings.find(Keys.EXECUTOR_JAVA_OPTIONS).orElse(""));
        wishes.put("timeout_millis", settings.get(Keys.NETWORK_TIMEOUT).toMillis());
        return wishes;
    }

    Network network() {
        return network;
    }

    BlockFiles files() {
        return files;
    }

    LocalExecutor driver() {
        return driver;
    }

    List<Member> members() {
        return List.copyOf(members);
    }

    /// Waits until there are so many executors or, when its patience ends, one.
    void awaitMembers(int count) {
        long deadline = System.nanoTime() + settings.get(Keys.CLUSTER_PATIENCE).toNanos();
        try {
            while (members.size() < count && sidecar.failure() == null && deadline - System.nanoTime() > 0)
                Thread.sleep(POLL);
        } catch (InterruptedException _) {
            throw CommonErrors.cancelled();
        }
        if (members.isEmpty())
            throw ClusterErrors.UNAVAILABLE.with(
                    "reason",
                    Objects.requireNonNullElse(
                            sidecar.failure(),
                            "Ray has started no executor within \"" + Keys.CLUSTER_PATIENCE.key()
                                    + "\". See with `ray status` whether other work holds its resources."));
    }

    void tellAll(Message message) {
        for (Member member : members) member.peer.tell(message);
    }

    /// The answers of those executors that give one.
    <T> Map<Member, T> askAll(Message request, Class<T> answer) {
        Map<Member, CompletableFuture<T>> asked = new LinkedHashMap<>();
        for (Member member : members) asked.put(member, member.peer.ask(request, answer));
        Map<Member, T> answers = new LinkedHashMap<>();
        asked.forEach((member, future) -> {
            if (future.exceptionally(_ -> null).join() != null) answers.put(member, future.join());
        });
        return answers;
    }

    private CompletableFuture<?> respond(Peer from, Message request) {
        return switch (request) {
            case Message.Hello _ -> completedFuture(settings);
            case Message.Ready(Message.Address address, int cores) ->
                completedFuture(admit(new Member(address, cores, from)));
            case Message.GetStage(int query, int stage) ->
                completedFuture(query(query).stage(stage).packed());
            case Message.GetShared(int query, int handle) ->
                CompletableFuture.supplyAsync(() -> query(query).shared(handle), helpers);
            case Message.GetFile file ->
                CompletableFuture.supplyAsync(() -> SharedFiles.read(driver.services(), file), helpers);
            case Message.GetBlock block -> completedFuture(files.serve(block));
            default -> throw new IllegalArgumentException("not for a driver: " + request);
        };
    }

    private boolean admit(Member member) {
        members.add(member);
        var _ = member.peer.closed().thenRun(() -> {
            members.remove(member);
            network.forget(member.address);
            tellAll(new Message.Gone(member.address));
            sidecar.replace(member.address.id());
        });
        return true;
    }

    private RemoteQuery query(int id) {
        return requireNonNull(queries.get(id), "the query has ended");
    }

    @Override
    public int parallelism() {
        return parallelism;
    }

    @Override
    public void run(Supplier<StageRunner> open, BiConsumer<StageRunner, Consumer<Batch>> query, Consumer<Batch> sink) {
        for (int runs = 1; ; runs++) {
            int id = nextQuery.getAndIncrement();
            StageRunner own = open.get();
            HeldResult result = new HeldResult(own.query(), sink);
            try (QueryContext _ = own.query();
                    RemoteQuery remote = new RemoteQuery(id, this, own)) {
                queries.put(id, remote);
                query.accept(remote, result::add);
                remote.finish();
                result.flush();
                return;
            } catch (QueryException failure) {
                if (!failure.errorClass().equals(ClusterErrors.ROWS_LOST) || result.isFlowing || runs == MOST_RUNS)
                    throw failure;
            } finally {
                queries.remove(id);
            }
        }
    }

    private static final class HeldResult {
        private final List<Block> blocks = new ArrayList<>();
        private final BlockStore store;
        private final Consumer<Batch> sink;
        private long bytes;
        private boolean isFlowing;

        HeldResult(QueryContext query, Consumer<Batch> sink) {
            this.sink = sink;
            store = query.newStore(query.memory().reserveKept());
            query.onClose(store::close);
        }

        void add(Batch batch) {
            blocks.add(isFlowing ? Block.of(batch) : store.add(batch, new Metrics()));
            bytes += blocks.getLast().bytes();
            if (bytes > HELD_BYTES) flush();
        }

        void flush() {
            isFlowing = true;
            for (Block block : blocks) sink.accept(block.read());
            blocks.clear();
        }
    }

    @Override
    public List<ExecutorStatus> executors() {
        return List.copyOf(askAll(new Message.GetStatus(), ExecutorStatus.class).values());
    }

    @Override
    public List<ExecutorSample> samples() {
        for (Member member : members) {
            var _ = member.peer
                    .ask(new Message.GetSample(), ExecutorSample.class)
                    .thenAccept(samples::add);
        }
        List<ExecutorSample> arrived = new ArrayList<>();
        samples.drainTo(arrived);
        return arrived;
    }

    @Override
    public void close() {
        sidecar.close();
        network.close();
        helpers.shutdown();
    }
}
