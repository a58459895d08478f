package dev.firesteel.planner;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.operator.BatchTable;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.Source;
import dev.firesteel.operator.Task;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.plan.Scan;
import dev.firesteel.storage.CachedRows;
import dev.firesteel.storage.Chunk;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reads cached rows, and computes and keeps the pieces that are missing.
///
/// @param bounds a batch is skipped if a column has no value within its bound
record CacheSource(
        Handle<CachedRows> rows, List<Part> morsels, int partitions, List<Integer> columns, List<Bound> bounds)
        implements Source {
    /// An ordinal is the piece's number, followed by this many bits for the row's.
    private static final int ROW_BITS = 40;

    private static final int CHUNKS_PER_MORSEL = 32;

    /// The chunks of a piece from `from` up to `to`, or all of them: with a task to compute it, or on other executors.
    record Part(
            int piece,
            int from,
            int to,
            int partition,
            @Nullable Task task,
            List<String> holders) implements Morsel {
        @Override
        public long weight() {
            return task == null && holders.isEmpty() ? to - from : CHUNKS_PER_MORSEL;
        }
    }

    record Bound(int column, long min, long max) {}

    /// @param tasks one for each piece, unless none is missing
    static CacheSource of(
            QueryContext query,
            CachedRows rows,
            List<Task> tasks,
            List<Integer> columns,
            List<Attribute> attributes,
            Expression condition) {
        List<Part> morsels = new ArrayList<>();
        List<CachedRows.Piece> pieces = rows.pieces();
        for (int at = 0; at < pieces.size(); at++) {
            List<Chunk> chunks = pieces.get(at).chunks();
            int partition = pieces.get(at).partition();
            List<String> holders = pieces.get(at).elsewhere().holders();
            if (chunks == null)
                morsels.add(new Part(
                        at, 0, Integer.MAX_VALUE, partition, holders.isEmpty() ? tasks.get(at) : null, holders));
            for (int from = 0; chunks != null && from < chunks.size(); from += CHUNKS_PER_MORSEL)
                morsels.add(new Part(
                        at, from, Math.min(chunks.size(), from + CHUNKS_PER_MORSEL), partition, null, List.of()));
        }
        List<Bound> bounds = new ArrayList<>();
        for (Expression conjunct : And.split(condition)) {
            if (conjunct instanceof Call call
                    && Set.of("=", "<", "<=", ">", ">=").contains(call.name())
                    && call.argument(0) instanceof Attribute column
                    && call.argument(1) instanceof Literal(Long value, DataType _)) {
                bounds.add(new Bound(
                        columns.get(attributes.indexOf(column)),
                        call.name().startsWith("<") ? Long.MIN_VALUE : value,
                        call.name().startsWith(">") ? Long.MAX_VALUE : value));
            }
        }
        return new CacheSource(query.share(rows), morsels, rows.partitions(), columns, bounds);
    }

    @Override
    public Reader open(TaskContext task) {
        CachedRows cached = task.query().get(rows);
        List<CachedRows.Piece> pieces = cached.pieces();
        return (morsel, next) -> {
            Part part = (Part) morsel;
            CachedRows.Piece piece = pieces.get(part.piece);
            return part.task == null
                    ? read(part, cached.read(part.piece, part.holders), task.metrics(), next)
                    : compute(part, part.task, piece, task, next);
        };
    }

    private boolean read(Part part, List<Chunk> chunks, Metrics metrics, Operator next) {
        long ordinal = ((long) part.piece << ROW_BITS)
                + (columns.contains(Scan.POSITION)
                        ? chunks.stream()
                                .limit(part.from)
                                .mapToLong(Chunk::rows)
                                .sum()
                        : 0);
        for (Chunk chunk : chunks.subList(part.from, Math.min(part.to, chunks.size()))) {
            long first = ordinal;
            ordinal += chunk.rows();
            if (isRuledOut(chunk)) {
                metrics.add(Metric.ROW_GROUPS_SKIPPED, 1);
                continue;
            }
            Vector[] vectors = new Vector[columns.size()];
            Arrays.setAll(
                    vectors,
                    at -> columns.get(at) == Scan.POSITION
                            ? WordVector.sequence(first, 1, chunk.rows())
                            : chunk.columns().get(columns.get(at)).get());
            if (!next.push(new Batch(vectors, chunk.rows()))) return false;
        }
        return true;
    }

    private boolean isRuledOut(Chunk chunk) {
        for (Bound bound : bounds) {
            WordVector.Range range = bound.column == Scan.POSITION ? null : chunk.ranges()[bound.column];
            if (range != null && (range.max() < bound.min || range.min() > bound.max)) return true;
        }
        return false;
    }

    private boolean compute(Part part, Task work, CachedRows.Piece piece, TaskContext task, Operator next) {
        long[] ordinal = {(long) part.piece << ROW_BITS};
        boolean[] wanted = {true};
        piece.fill(keep -> task.runNested(work, batch -> {
            keep.accept(batch);
            wanted[0] = wanted[0] && next.push(BatchTable.columnsOf(batch, columns, ordinal[0]));
            ordinal[0] += batch.size();
            return true;
        }));
        return wanted[0];
    }
}
