package dev.firesteel.cluster;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.fs.S3Settings;
import dev.firesteel.metrics.StageRun;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.Task;
import dev.firesteel.operator.exchange.Division;
import dev.firesteel.operator.exchange.Exchange;
import dev.firesteel.operator.exchange.Partitioner;
import dev.firesteel.operator.join.SharedTable;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.planner.StageRunner;
import dev.firesteel.python.worker.Effects;
import dev.firesteel.scheduler.Serialization;
import dev.firesteel.shuffle.Block;
import dev.firesteel.storage.CachedRows;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One run of a query on the cluster. Its exchanges stay until it ends, since lost blocks are computed from them.
final class RemoteQuery implements StageRunner, AutoCloseable {
    /// So many bytes of a stage's output may travel inside messages.
    static final int INLINE_BYTES = 1 << 20;

    private final int id;
    private final Cluster cluster;
    private final StageRunner own;
    private final Map<Integer, RemoteStage> stages = new ConcurrentHashMap<>();

    /// What executors are sent for each handle. Guarded by `this`, like `indexes`.
    private final Map<Integer, byte[]> sent = new HashMap<>();

    private final Map<Integer, byte[]> indexes = new HashMap<>();
    private final Set<CachedRows> caches = ConcurrentHashMap.newKeySet();
    private final List<byte[]> effects = new ArrayList<>();
    private int epoch;

    RemoteQuery(int id, Cluster cluster, StageRunner own) {
        this.id = id;
        this.cluster = cluster;
        this.own = own;
    }

    int id() {
        return id;
    }

    Cluster cluster() {
        return cluster;
    }

    @Override
    public QueryContext query() {
        return own.query();
    }

    @Override
    public int parallelism() {
        return cluster.parallelism();
    }

    @Override
    public boolean isDistributed() {
        return true;
    }

    @Override
    public void runAll(List<Runnable> jobs) {
        own.runAll(jobs);
    }

    @Override
    public void run(Pipeline pipeline) {
        List<Task> tasks = pipeline.balancedTasks(parallelism());
        Pipeline.Link last =
                pipeline.links().isEmpty() ? null : pipeline.links().getLast();
        Exchange filled = last != null && last.step() instanceof Exchange.Write(Handle<Exchange> handle)
                ? query().get(handle)
                : null;
        RemoteStage stage = start(
                pipeline,
                tasks,
                filled == null ? null : filled.division(),
                last == null ? Pipeline.NO_NODE : last.node());
        stage.awaitAll();
        for (int task = 0; filled != null && task < tasks.size(); task++) {
            List<List<Block>> parts = stage.blocks(task);
            if (!parts.isEmpty()) filled.deliver(task, parts);
        }
        if (last != null) last.step().commit(stage.winners());
        end(stage, pipeline);
    }

    @Override
    public void stream(Pipeline pipeline, List<DataType> types, boolean expectsFew, Operator sink) {
        List<Task> tasks = pipeline.smallestTasks();
        RemoteStage stage =
                start(pipeline, tasks, new Division(types, new Partitioner.Single(), false), Pipeline.NO_NODE);
        boolean wanted = true;
        for (int task = 0; wanted && task < tasks.size(); task++) {
            stage.await(task, expectsFew && task == 0 ? 1 : task + 4 * parallelism());
            for (Block block : stage.blocks(task).stream().flatMap(List::stream).toList())
                wanted = wanted && sink.push(block.read());
        }
        end(stage, pipeline);
    }

    private RemoteStage start(Pipeline pipeline, List<Task> tasks, @Nullable Division output, int outputNode) {
        Settings settings = query().settings();
        int number = cluster.driver().nextStageId();
        Message.Stage plan = new Message.Stage(
                tasks,
                output,
                outputNode,
                settings.with(Keys.TIME_ZONE.key(), settings.zone().getId()),
                S3Settings.given(),
                SharedFiles.list(query().services()));
        StageRun record = query().profile().startStage(number, tasks.size(), parallelism(), pipeline.nodes());
        RemoteStage stage = new RemoteStage(this, plan, record);
        stages.put(record.id(), stage);
        return stage;
    }

    private void end(RemoteStage stage, Pipeline pipeline) {
        stage.finish();
        for (Handle<?> input : pipeline.inputs()) {
            if (!(query().find(input) instanceof SharedTable)) continue;
            byte[] _ = shared(input.id()); // from which it can be built again
            query().release(input);
        }
        if (!pipeline.inputs().isEmpty())
            cluster.tellAll(new Message.Release(
                    id, pipeline.inputs().stream().map(Handle::id).toList()));
    }

    RemoteStage stage(int stage) {
        return requireNonNull(stages.get(stage));
    }

    /// What an executor needs in order to have its own copy of something shared.
    synchronized byte[] shared(int handle) {
        if (sent.get(handle) instanceof byte[] known) return known;
        return switch (query().get(new Handle<Object>(handle))) {
            case Exchange exchange -> indexes.computeIfAbsent(handle, _ -> Serialization.write(index(exchange)));
            case SharedTable table ->
                sent.computeIfAbsent(
                        handle, _ -> Serialization.write(new Message.Broadcast(table.spec(), table.rows())));
            case CachedRows rows ->
                sent.computeIfAbsent(
                        handle, _ -> Serialization.write(follow(rows).shape()));
            case Object other -> throw new IllegalArgumentException("cannot be sent: " + other);
        };
    }

    private Message.Index index(Exchange exchange) {
        boolean isSmall = exchange.bytes() <= INLINE_BYTES;
        List<Message.Stored> blocks = new ArrayList<>();
        for (Block block : exchange.blocks()) {
            if (block.contents() instanceof RemoteStage.Output output) {
                blocks.add(output.stored());
            } else {
                Message.Stored stored = cluster.files().write(-1 - id, block.read(), query());
                blocks.add(isSmall ? cluster.files().inlined(stored) : stored);
            }
        }
        return new Message.Index(
                exchange.division().types(),
                IntStream.rangeClosed(0, exchange.parts()).map(exchange::start).toArray(),
                blocks);
    }

    int epoch() {
        return epoch;
    }

    /// Has the blocks that went missing computed again.
    ///
    /// @param seenIn the epoch of whoever missed them
    void mend(Message.Missing missing, int seenIn) {
        if (missing.file() < 0)
            throw ClusterErrors.ROWS_LOST.with(
                    "reason", "executor " + missing.holder().id() + " held them");
        boolean isAlive =
                cluster.members().stream().anyMatch(member -> member.address().equals(missing.holder()));
        if ((isAlive && seenIn != epoch) || !stage(missing.file()).recompute(missing.holder())) return;
        synchronized (this) {
            indexes.clear();
        }
        epoch++;
    }

    void addEffects(List<byte[]> added) {
        effects.addAll(added);
    }

    @Override
    public void locate(CachedRows rows) {
        Map<Cluster.Member, Message.Held[]> answers =
                cluster.askAll(new Message.ListPieces(id, follow(rows).shape().id()), Message.Held[].class);
        CachedRows.Elsewhere[] places = new CachedRows.Elsewhere[rows.pieces().size()];
        Arrays.fill(places, CachedRows.Elsewhere.NOWHERE);
        answers.forEach((member, pieces) -> {
            for (Message.Held held : pieces) {
                List<String> holders = LogicalPlan.concat(
                        places[held.piece()].holders(), List.of(member.address().text()));
                places[held.piece()] = new CachedRows.Elsewhere(holders, held.rows(), held.bytes());
            }
        });
        rows.found(places);
    }

    private CachedRows follow(CachedRows rows) {
        Cluster executors = cluster;
        long cache = rows.shape().id();
        if (caches.add(rows)) rows.whenFreed(() -> executors.tellAll(new Message.DropCache(cache)));
        return rows;
    }

    /// Called once the query has succeeded.
    void finish() {
        effects.forEach(Effects.of(query().services())::add);
        for (CachedRows rows : caches) {
            locate(rows);
            replicate(rows);
        }
    }

    /// A copy that fails is made by the next query that reads the rows.
    private void replicate(CachedRows rows) {
        List<CompletableFuture<?>> copies = new ArrayList<>();
        List<CachedRows.Piece> pieces = rows.pieces();
        for (int at = 0; at < pieces.size(); at++) {
            List<String> holders = pieces.get(at).elsewhere().holders();
            if (holders.isEmpty()) continue;
            Message.Address source = Message.Address.parse(holders.getFirst());
            List<Cluster.Member> others = new ArrayList<>(cluster.members());
            others.removeIf(member -> holders.contains(member.address().text()));
            Collections.rotate(others, at);
            others.sort(Comparator.comparing(member -> member.address().host().equals(source.host())));
            for (Cluster.Member member : others.subList(
                    0, Math.clamp(rows.shape().level().replication() - holders.size(), 0, others.size())))
                copies.add(member.peer()
                        .ask(new Message.CopyPiece(rows.shape(), at, source), Boolean.class)
                        .exceptionally(_ -> false));
        }
        copies.forEach(CompletableFuture::join);
    }

    /// Waits briefly for the tasks that still run, so that a write's files can be cleared away.
    @Override
    public void close() {
        cluster.tellAll(new Message.EndQuery(id));
        stages.values().forEach(RemoteStage::awaitStopped);
    }
}
