package dev.firesteel.operator.join;

import dev.firesteel.expression.Projection;
import dev.firesteel.operator.Operator;
import dev.firesteel.plan.JoinType;
import dev.firesteel.shuffle.Block;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/// The built side of a join, or a piece of it: its rows as one batch, and their index. Threads share it.
public final class JoinTable {
    /// What an index needs for each row, at most.
    private static final long INDEX_BYTES_PER_ROW = 64;
    /// No column of a batch can hold more.
    private static final long MAX_BYTES = Integer.MAX_VALUE / 2;

    private final JoinSpec spec;
    /// The built rows, and where the join pads with nulls, a row of those after them.
    private final Batch rows;

    private final int size;
    private final JoinIndex index;
    /// Threads only ever set an entry, and it is read for certain only after they have ended.
    private final boolean[] matched;
    /// For a position of the order, how many rows from there on are known to be matched.
    private final int[] matchedRun;

    private JoinTable(JoinSpec spec, Batch rows, int size, JoinIndex index) {
        this.spec = spec;
        this.rows = rows;
        this.size = size;
        this.index = index;
        matched = new boolean[spec.tracksBuild() ? size : 0];
        matchedRun = new int[spec.tracksBuild() && !spec.type().emitsRight() ? index.order().length : 0];
    }

    /// What a table of these blocks needs; `Long.MAX_VALUE` if there can be no such table.
    public static long neededBytes(long rows, long bytes) {
        return bytes > MAX_BYTES || rows > MAX_BYTES / 8 ? Long.MAX_VALUE : bytes + INDEX_BYTES_PER_ROW * rows;
    }

    /// Builds a table.
    ///
    /// @param runner runs some jobs, perhaps at once, and returns when all are done
    /// @param besides given the keys, more jobs to run while the index is made
    public static JoinTable build(
            JoinSpec spec,
            List<Block> blocks,
            Consumer<List<Runnable>> runner,
            Function<Batch, List<Runnable>> besides) {
        int size = (int) Block.rows(blocks);
        List<Batch> batches = Block.readAll(blocks);
        Vector[] columns = new Vector[spec.build().size()];
        List<Runnable> copies = new ArrayList<>();
        for (int at = 0; at < columns.length; at++) {
            int column = at;
            copies.add(() -> {
                VectorBuilder builder =
                        BatchBuilder.concat(spec.build().get(column).type(), batches, column, size + 1);
                if (spec.padsProbe()) builder.appendNull();
                columns[column] = builder.build();
            });
        }
        runner.accept(copies);
        Batch rows = new Batch(columns, spec.padsProbe() ? size + 1 : size);
        Batch real = rows.slice(0, size);
        Batch keys = size == 0
                ? real
                : new Projection(spec.buildKeys(), spec.build(), 0).apply(real).flat();
        JoinIndex[] index = new JoinIndex[1];
        List<Runnable> jobs = new ArrayList<>();
        jobs.add(() -> index[0] = index(spec, real, keys));
        if (size > 0) jobs.addAll(besides.apply(keys));
        runner.accept(jobs);
        return new JoinTable(spec, rows, size, index[0]);
    }

    private static JoinIndex index(JoinSpec spec, Batch rows, Batch keys) {
        if (rows.size() > 0 && !spec.buildKeys().isEmpty()) {
            if (spec.nullAware()) return new NullAwareIndex(spec, keys);
            return spec.merges() ? new MergeIndex(spec, keys) : new HashIndex(spec, keys);
        }
        RangeBounds bounds = rows.size() > 1 ? RangeBounds.of(spec) : null;
        return bounds == null ? new NoIndex(Rows.fill(0, rows.size())) : new RangeIndex(spec, bounds, rows);
    }

    JoinSpec spec() {
        return spec;
    }

    Batch rows() {
        return rows;
    }

    /// How many rows were built, which is also the number of the row of nulls.
    public int size() {
        return size;
    }

    JoinIndex index() {
        return index;
    }

    boolean[] matched() {
        return matched;
    }

    /// The first position from `from` up to `to` whose row may not be matched yet. Skipping the others keeps a semi
    /// join linear where both sides repeat a key.
    int firstUnmatched(int from, int to) {
        int[] order = index.order();
        int at = from + matchedRun[from];
        int known = at;
        while (at < to && matched[order[at]]) at++;
        if (at > known) matchedRun[from] = at - from;
        return Math.min(at, to);
    }

    /// Once all probing is over, pushes what the built rows from `from` up to `to` still add to the result.
    boolean pushTracked(int from, int to, Operator next) {
        for (int start = from; start < to; start += Batch.ROWS) {
            int count = Math.min(Batch.ROWS, to - start);
            Batch some = rows.slice(start, count);
            boolean[] found = Arrays.copyOfRange(matched, start, start + count);
            if (spec.type().emitsRight()) {
                Batch alone = Existence.apply(JoinType.ANTI, some, found);
                Vector[] nulls = new Vector[spec.probe().size()];
                Arrays.setAll(
                        nulls,
                        column -> ConstantVector.of(spec.probe().get(column).type(), null, alone.size()));
                if (!next.push(spec.combine(new Batch(nulls, alone.size()), alone))) return false;
            } else if (!next.push(Existence.apply(spec.type(), some, found))) {
                return false;
            }
        }
        return true;
    }
}
