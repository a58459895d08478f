package dev.firesteel.planner;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.Task;
import dev.firesteel.plan.Statistics;
import dev.firesteel.plan.Table;
import dev.firesteel.shuffle.Scratch;
import dev.firesteel.storage.BlockCache;
import dev.firesteel.storage.CachedRows;
import dev.firesteel.storage.StorageLevel;
import dev.firesteel.type.StructType;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A plan whose rows are kept as they are first read. Pieces that have since left the cache are computed again.
public final class CachedTable implements Table {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final AtomicLong NEXT_ROWS = new AtomicLong();

    private final BlockCache cache;
    private final StorageLevel level;
    private final StructType schema;
    private final Settings settings;
    private final Holder holder = new Holder();
    private final Cleaner.Cleanable cleanup = CLEANER.register(this, holder::drop);
    private @Nullable Supplier<PhysicalPlan> source;
    private @Nullable PhysicalPlan plan;
    private boolean dropped;
    private final AtomicInteger reads = new AtomicInteger();

    /// Apart from the table, so that the rows are freed once nothing can read them any more.
    private static final class Holder {
        volatile @Nullable CachedRows rows;

        synchronized void drop() {
            CachedRows held = rows;
            rows = null;
            if (held != null) held.release();
        }
    }

    public CachedTable(
            BlockCache cache, StorageLevel level, StructType schema, Settings settings, Supplier<PhysicalPlan> source) {
        this.cache = cache;
        this.level = level;
        this.schema = schema;
        this.settings = settings;
        this.source = source;
    }

    public StorageLevel level() {
        return level;
    }

    /// Null until it is first read.
    public @Nullable CachedRows rows() {
        return holder.rows;
    }

    /// How many times queries have read it.
    public int reads() {
        return reads.get();
    }

    /// Frees the rows. Queries that were planned before go on, without keeping what they compute.
    public synchronized void drop() {
        dropped = true;
        cleanup.clean();
    }

    /// Lets go of the plan, if the rows can never need it again.
    public synchronized void forgetPlan() {
        CachedRows rows = holder.rows;
        if (rows == null || !level.useDisk() || !rows.isHere()) return;
        source = null;
        plan = null;
    }

    @Override
    public String describe() {
        return level.description();
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public Statistics statistics() {
        CachedRows rows = holder.rows;
        if (rows == null || !rows.isComplete())
            return Statistics.of(
                    plan().estimator().rows(plan().root()), plan().estimator().bytes(plan().root()));
        double count = rows.pieces().stream().mapToLong(CachedRows.Piece::rows).sum();
        return Statistics.of(count, (double) rows.bytes(true) + rows.bytes(false));
    }

    private synchronized PhysicalPlan plan() {
        if (plan == null) plan = requireNonNull(source).get();
        return plan;
    }

    /// @param condition may be used to skip batches; it is not applied
    Pipeline read(
            StageRunner runner,
            Trace trace,
            int node,
            List<Integer> columns,
            List<Attribute> attributes,
            Expression condition) {
        reads.incrementAndGet();
        CachedRows rows = held(runner.query());
        if (rows != null) runner.locate(rows);
        if (rows != null && rows.isComplete())
            return Pipeline.of(CacheSource.of(runner.query(), rows, List.of(), columns, attributes, condition), node);
        Pipeline pipeline = Staging.lastStage(plan(), runner, trace);
        List<Task> tasks = pipeline.smallestTasks();
        // After an exchange, the same rows may be cut into other pieces than last time.
        boolean repeatable = plan().isOneStage();
        if (rows == null || !repeatable || rows.pieces().size() != tasks.size())
            rows = replace(runner.query(), tasks, pipeline.source().partitions());
        if (!repeatable && level.useDisk()) {
            runner.run(Pipeline.of(
                    CacheSource.of(runner.query(), rows, tasks, List.of(), List.of(), Literal.TRUE), Pipeline.NO_NODE));
            if (runner.isDistributed()) runner.locate(rows);
            else pipeline.inputs().forEach(runner.query()::release);
        }
        return Pipeline.of(CacheSource.of(runner.query(), rows, tasks, columns, attributes, condition), node);
    }

    private @Nullable CachedRows held(QueryContext query) {
        synchronized (holder) {
            CachedRows rows = holder.rows;
            if (rows != null) {
                rows.hold();
                query.onClose(rows::release);
            }
            return rows;
        }
    }

    private synchronized CachedRows replace(QueryContext query, List<Task> tasks, int partitions) {
        CachedRows rows = new CachedRows(
                cache,
                new CachedRows.Shape(
                        NEXT_ROWS.getAndIncrement(),
                        level,
                        schema.fieldTypes(),
                        tasks.stream().map(Task::partition).toList(),
                        partitions),
                new Scratch(settings, () -> false),
                (piece, _) -> {
                    throw new IllegalStateException("piece " + piece + " has gone while it was held");
                });
        query.onClose(rows::release);
        if (dropped) return rows;
        rows.hold();
        holder.drop();
        holder.rows = rows;
        return rows;
    }
}
