package dev.firesteel.operator.exchange;

import dev.firesteel.memory.Reservation;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.shuffle.Block;
import dev.firesteel.shuffle.BlockStore;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/// The rows that one stage leaves for later ones. Tasks deliver their blocks, the driver seals it, and from then on it
/// is one list of blocks: part by part, and within a part in the order of the stage's rows.
public final class Exchange implements QueryContext.Held {
    /// Few rows are not worth sorting into parts.
    static final int FEW_ROWS = 2 * Batch.ROWS;

    private final Division division;
    private final BlockStore store;
    private final SortedMap<Integer, List<List<Block>>> delivered = new TreeMap<>();
    private final List<Block> blocks = new ArrayList<>();
    private int[] partStarts = {};

    /// @param mayStayWhole whether a few rows may be left in a single part
    public Exchange(QueryContext query, List<DataType> types, Partitioner partitioner, boolean mayStayWhole) {
        division = new Division(types, partitioner, mayStayWhole && partitioner.parts() > 1);
        store = query.newStore(query.memory().reserveKept());
    }

    /// One that was filled elsewhere.
    public static Exchange sealed(QueryContext query, List<DataType> types, List<Block> blocks, int[] partStarts) {
        Exchange exchange = new Exchange(query, types, new Partitioner.Single(), false);
        exchange.blocks.addAll(blocks);
        exchange.partStarts = partStarts;
        return exchange;
    }

    public Division division() {
        return division;
    }

    /// The last step of a stage that fills the exchange.
    public record Write(Handle<Exchange> handle) implements Step {
        @Override
        public Operator open(TaskContext task, Operator next) {
            Reservation buffers = task.reserve();
            return task.query()
                    .get(handle)
                    .writer(task.taskIndex(), task.workingBytes(), task.metrics(), buffers::forceResize);
        }
    }

    /// Takes the rows of one task, and delivers them when it is finished.
    public Operator writer(int task, long workingBytes, Metrics metrics, LongConsumer reserve) {
        return division.writer(
                task,
                workingBytes,
                metrics,
                reserve,
                batch -> store.add(batch, metrics),
                parts -> deliver(task, parts));
    }

    /// Called once all tasks have delivered.
    public void seal(long workingBytes, Metrics metrics) {
        boolean whole = division.mayStayWhole();
        long wholeRows = 0;
        for (List<List<Block>> parts : delivered.values()) {
            whole &= parts.size() == 1;
            wholeRows += Block.rows(parts.getFirst());
        }
        int count =
                whole && wholeRows <= 4L * FEW_ROWS ? 1 : division.partitioner().parts();
        delivered.replaceAll((task, parts) -> {
            if (parts.size() == count) return parts;
            PartWriter writer = partWriter(task, workingBytes, metrics);
            for (Block block : parts.getFirst()) writer.add(block.read());
            return writer.finish();
        });
        partStarts = new int[count + 1];
        for (int part = 0; part < count; part++) {
            for (List<List<Block>> parts : delivered.values()) blocks.addAll(parts.get(part));
            partStarts[part + 1] = blocks.size();
        }
        delivered.clear();
        metrics.add(Metric.SHUFFLE_BYTES, bytes());
    }

    public List<DataType> types() {
        return division.types();
    }

    public List<Block> blocks() {
        return blocks;
    }

    public int parts() {
        return partStarts.length - 1;
    }

    /// Where a part begins among the blocks; for [#parts], their end.
    public int start(int part) {
        return partStarts[part];
    }

    public List<Block> part(int part) {
        return blocks.subList(partStarts[part], partStarts[part + 1]);
    }

    public long rows() {
        return Block.rows(blocks);
    }

    public long bytes() {
        return Block.bytes(blocks);
    }

    @Override
    public void close() {
        store.close();
        blocks.clear();
    }

    private PartWriter partWriter(int task, long workingBytes, Metrics metrics) {
        return new PartWriter(types(), division.partitioner(), task, workingBytes, batch -> store.add(batch, metrics));
    }

    public synchronized void deliver(int task, List<List<Block>> parts) {
        delivered.put(task, parts);
    }
}
