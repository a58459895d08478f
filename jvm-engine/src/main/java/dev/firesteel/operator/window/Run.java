package dev.firesteel.operator.window;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.shuffle.Block;
import dev.firesteel.shuffle.BlockStore;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Function;

/// Some whole partitions, as blocks whose last column marks where a partition or a group of peers begins.
final class Run implements AutoCloseable {
    static final long NEW_PEERS = 1;
    static final long NEW_PARTITION = 2;

    /// So few rows are made one block.
    private static final int SHORT_ROWS = 2 * Batch.ROWS;

    private static final int CACHED_BLOCKS = 4;

    private final List<Attribute> input;
    private final List<DataType> types;
    private final TaskContext task;
    private final BlockStore store;
    private final List<Batch> pending = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private final SequencedMap<Integer, Batch> cache = new LinkedHashMap<>();
    private int pendingRows;
    private long[] starts = {0};

    /// For each block, the first position from its start on at which peers begin, and at which a partition does.
    private final List<long[]> nextMarks = new ArrayList<>();

    Run(List<Attribute> input, TaskContext task) {
        this.input = input;
        this.task = task;
        types = LogicalPlan.concat(Expression.types(input), List.of(Atomic.LONG));
        store = task.query().newStore(task.reserve());
    }

    void add(Batch batch) {
        if (batch.size() == 0) return;
        if (pendingRows + batch.size() > SHORT_ROWS) store(block -> store.add(block, task.metrics()));
        pending.add(batch);
        pendingRows += batch.size();
    }

    void seal() {
        store(Block::of);
        long[] following = {rows(), rows()};
        for (long[] own : nextMarks.reversed()) {
            Arrays.setAll(following, kind -> own[kind] = Math.min(own[kind], following[kind]));
        }
    }

    void restart() {
        close();
        blocks.clear();
        cache.clear();
        nextMarks.clear();
    }

    private void store(Function<Batch, Block> keep) {
        if (pending.isEmpty()) return;
        Batch block = BatchBuilder.concat(types, pending);
        long[] marks = block.column(input.size()).asWords().words();
        long[] first = {Long.MAX_VALUE, Long.MAX_VALUE};
        for (int row = 0; row < block.size() && first[1] == Long.MAX_VALUE; row++) {
            for (int kind = 0; kind < marks[row]; kind++) first[kind] = Math.min(first[kind], rows() + row);
        }
        if (starts.length == blocks.size() + 1) starts = Arrays.copyOf(starts, 2 * starts.length);
        starts[blocks.size() + 1] = rows() + block.size();
        blocks.add(keep.apply(block));
        nextMarks.add(first);
        pending.clear();
        pendingRows = 0;
    }

    int blocks() {
        return blocks.size();
    }

    long rows() {
        return starts[blocks.size()];
    }

    /// The position of a block's first row.
    long start(int block) {
        return starts[block];
    }

    int blockAt(long position) {
        int found = Arrays.binarySearch(starts, 0, blocks.size() + 1, position);
        return found >= 0 ? found : -found - 2;
    }

    /// The first position past a block that has at least this mark; else the end.
    long markAfter(int block, long mark) {
        return block + 1 < blocks.size() ? nextMarks.get(block + 1)[(int) mark - 1] : rows();
    }

    Batch read(int block) {
        task.query().checkCancelled();
        Batch batch = cache.remove(block);
        if (batch == null) batch = blocks.get(block).read();
        cache.putLast(block, batch);
        if (cache.size() > CACHED_BLOCKS) cache.pollFirstEntry();
        return batch;
    }

    Evaluator evaluator(Expression operand) {
        return Evaluator.of(operand, input, 0);
    }

    @Override
    public void close() {
        store.close();
    }
}
