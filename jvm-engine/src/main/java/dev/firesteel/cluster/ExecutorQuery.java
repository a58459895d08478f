package dev.firesteel.cluster;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.QueryException;
import dev.firesteel.fs.S3Settings;
import dev.firesteel.memory.Reservation;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.metrics.Profile;
import dev.firesteel.operator.Attempt;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.RunningTask;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.Task;
import dev.firesteel.operator.exchange.Division;
import dev.firesteel.operator.exchange.Exchange;
import dev.firesteel.operator.join.JoinSpec;
import dev.firesteel.operator.join.JoinTable;
import dev.firesteel.operator.join.SharedTable;
import dev.firesteel.scheduler.Serialization;
import dev.firesteel.shuffle.Block;
import dev.firesteel.storage.CachedRows;
import dev.firesteel.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// An executor's part of one query. What a task needs is fetched from the driver by the first that needs it.
final class ExecutorQuery {
    private static final int FRAMES_SHOWN = 8;
    private static final int MOST_INLINE_BYTES = 64 << 10;

    private final int id;
    private final ExecutorNode node;
    private final Map<Integer, Once<Message.Stage>> stages = new ConcurrentHashMap<>();
    private final Map<Integer, Once<Object>> copies = new ConcurrentHashMap<>();
    private final Set<Long> killed = ConcurrentHashMap.newKeySet();

    /// Guarded by `this`, like the fields below it.
    private final List<Runnable> cleanups = new ArrayList<>();

    private @Nullable QueryContext context;
    private int running;
    private int epoch;
    private boolean hasEnded;

    /// A value that one thread makes while the others wait. A failure leaves it to the next.
    private static final class Once<T> {
        private volatile @Nullable T value;

        synchronized T get(Supplier<T> make) {
            T known = value;
            if (known == null) value = known = make.get();
            return known;
        }
    }

    ExecutorQuery(int id, ExecutorNode node) {
        this.id = id;
        this.node = node;
    }

    synchronized CompletableFuture<Message.Outcome> launch(Message.Launch launch, Executor threads) {
        running++;
        if (launch.epoch() > epoch)
            copies.values().removeIf(copy -> copy.value == null || copy.value instanceof Exchange);
        epoch = launch.epoch();
        return CompletableFuture.supplyAsync(() -> outcomeOf(launch), threads).whenComplete((_, _) -> {
            synchronized (this) {
                running--;
                closeIfOver();
            }
        });
    }

    void kill(long attempt) {
        killed.add(attempt);
    }

    void release(List<Integer> handles) {
        for (int handle : handles) {
            if (copies.remove(handle) instanceof Once<Object> copy && copy.value instanceof SharedTable table)
                table.close();
        }
    }

    synchronized void onEnd(Runnable cleanup) {
        cleanups.add(cleanup);
    }

    synchronized void end() {
        hasEnded = true;
        if (context != null) context.cancel();
        closeIfOver();
    }

    private void closeIfOver() {
        if (!hasEnded || running > 0) return;
        cleanups.forEach(Runnable::run);
        if (context != null) context.close();
    }

    private Message.Outcome outcomeOf(Message.Launch launch) {
        try {
            return run(launch);
        } catch (InputLost lost) {
            return lost.missing;
        } catch (QueryException error) {
            return new Message.Failed(error.errorClass(), new HashMap<>(error.parameters()));
        } catch (OutOfMemoryError _) {
            return new Message.Failed(
                    ClusterErrors.UNAVAILABLE,
                    Map.of("reason", "An executor ran out of memory. Raise \"spark.executor.memory\"."));
        } catch (RuntimeException | Error bug) {
            String frames = Arrays.stream(bug.getStackTrace())
                    .limit(FRAMES_SHOWN)
                    .map(frame -> "\n  at " + frame)
                    .collect(Collectors.joining());
            return new Message.Failed(ClusterErrors.REMOTE_BUG, Map.of("trace", bug + frames));
        }
    }

    private Message.Done run(Message.Launch launch) {
        Message.Stage stage =
                stages.computeIfAbsent(launch.stage(), _ -> new Once<>()).get(() -> fetchStage(launch.stage()));
        QueryContext query = context(stage.settings());
        Message.Done done = new Message.Done(new ArrayList<>(), new Metrics(), new HashMap<>(), new ArrayList<>());
        Task task = stage.tasks().get(launch.index());
        if (stage.output() instanceof Division division) {
            List<Pipeline.Link> links = task.pipeline().links();
            boolean replacesLast = !links.isEmpty() && links.getLast().step() instanceof Exchange.Write;
            Pipeline rows = new Pipeline(
                    task.pipeline().source(),
                    task.pipeline().sourceNode(),
                    links.subList(0, links.size() - (replacesLast ? 1 : 0)),
                    List.of());
            int inlineBytes = Math.min(
                    MOST_INLINE_BYTES, RemoteQuery.INLINE_BYTES / stage.tasks().size());
            task = new Task(
                    rows.then(stage.outputNode(), keeping(division, launch.stage(), inlineBytes, done.parts())),
                    task.morsels(),
                    task.partition());
        }
        Attempt attempt = new Attempt(
                launch.attempt(),
                Long.toString(launch.id()),
                each -> done.operators().computeIfAbsent(each, _ -> new Metrics()),
                done.effects()::add);
        int threads = Math.min(node.cores, stage.tasks().size());
        task.measure(
                share -> new RunningTask(
                        query,
                        launch.stage(),
                        launch.index(),
                        threads,
                        node.cores,
                        share,
                        () -> killed.contains(launch.id()),
                        done.totals(),
                        attempt),
                query,
                done.totals(),
                _ -> true);
        return done;
    }

    /// The step that puts a task's rows into this executor's file, and lists them in `parts`.
    private Step keeping(Division division, int file, int inlineBytes, List<List<Message.Stored>> parts) {
        return (task, _) -> {
            IdentityHashMap<Block, Message.Stored> written = new IdentityHashMap<>();
            Function<Batch, Block> store = batch -> {
                Message.Stored stored = node.files.write(file, batch, task.query());
                Block block = new Block(
                        stored.rows(),
                        stored.bytes(),
                        () -> node.files
                                .open(List.of(stored), task.settings())
                                .getFirst()
                                .read());
                written.put(block, stored);
                return block;
            };
            return division.writer(
                    task.taskIndex(),
                    task.workingBytes(),
                    task.metrics(),
                    task.reserve()::forceResize,
                    store,
                    blocks -> {
                        boolean isSmall = written.values().stream()
                                        .mapToLong(block -> block.extent().length())
                                        .sum()
                                <= inlineBytes;
                        for (List<Block> part : blocks)
                            parts.add(part.stream()
                                    .map(block -> requireNonNull(written.get(block)))
                                    .map(block -> isSmall ? node.files.inlined(block) : block)
                                    .toList());
                    });
        };
    }

    private Message.Stage fetchStage(int stage) {
        Message.Stage fetched = (Message.Stage) ask(new Message.GetStage(id, stage));
        S3Settings.replaceAll(fetched.s3());
        node.sharedFiles.update(fetched.files(), stage, node.executor.services(), node.driver);
        return fetched;
    }

    private Object ask(Message request) {
        return Serialization.read(node.driver.ask(request, byte[].class).join());
    }

    private synchronized QueryContext context(Settings settings) {
        if (hasEnded) throw CommonErrors.cancelled();
        if (context == null) context = node.executor.openQuery(settings, new Profile(), this::copyOf);
        return context;
    }

    private Object copyOf(QueryContext query, Handle<?> handle) {
        return copies.computeIfAbsent(handle.id(), _ -> new Once<>()).get(() -> switch (ask(
                new Message.GetShared(id, handle.id()))) {
            case Message.Index index ->
                Exchange.sealed(
                        query, index.types(), node.files.open(index.blocks(), query.settings()), index.partStarts());
            case Message.Broadcast(JoinSpec spec, Handle<Exchange> rows) -> {
                List<Block> blocks = query.get(rows).blocks();
                Reservation memory = query.memory().reserveKept();
                query.onClose(memory::close);
                memory.forceResize(JoinTable.neededBytes(Block.rows(blocks), Block.bytes(blocks)));
                yield new SharedTable(
                        JoinTable.build(spec, blocks, jobs -> jobs.forEach(Runnable::run), _ -> List.of()),
                        memory,
                        spec,
                        rows);
            }
            case CachedRows.Shape shape -> node.caches.hold(shape, query::onClose);
            case Object other -> throw new IllegalArgumentException("not shared: " + other);
        });
    }
}
