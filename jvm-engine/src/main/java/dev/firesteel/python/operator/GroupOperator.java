package dev.firesteel.python.operator;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.metrics.Metric;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.python.wire.ChunkSize;
import dev.firesteel.python.wire.Encoding;
import dev.firesteel.python.worker.Conversation;
import dev.firesteel.python.worker.Program;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Runs a [MapGroups] step.
final class GroupOperator implements Operator {
    private static final int KEYS = 0;
    private static final int BOUNDS = 1;
    private static final int FIRST_SIDE = 2;

    private final MapGroups step;
    private final TaskContext task;
    private final Operator next;
    private final List<Attribute> carried;
    private final int[] keyPositions;
    private final int[] carriedPositions;
    private final GroupChunker chunker;
    /// The kept columns of the chunks that the worker has not left behind. The first is the one it is working on.
    private final Deque<Batch> kept = new ArrayDeque<>();

    private @Nullable Conversation worker;

    GroupOperator(MapGroups step, TaskContext task, Operator next) {
        this.step = step;
        this.task = task;
        this.next = next;
        Set<Attribute> used = new LinkedHashSet<>(step.kept());
        for (Arguments side : step.sides()) used.addAll(side.columns());
        if (step.side() != null) used.add(step.side());
        carried = List.copyOf(used);
        keyPositions = Evaluator.positionsOf(step.keys(), step.inputs());
        carriedPositions = Evaluator.positionsOf(carried, step.inputs());
        ChunkSize limit = ChunkSize.of(Encoding.of(step.function()), task.settings());
        chunker = new GroupChunker(Expression.types(step.keys()), Expression.types(carried), limit, this::send);
    }

    @Override
    public boolean push(Batch batch) {
        chunker.add(batch.select(keyPositions), batch.select(carriedPositions));
        return worker == null || worker.isWanted();
    }

    private void send(GroupChunker.Chunk chunk) {
        if (worker == null) worker = Conversation.inTask(program(), task, (_, rows) -> receive(rows));
        if (!step.kept().isEmpty()) kept.add(columns(chunk.rows(), step.kept()));
        int groups = chunk.ends().length;
        long[] complete = new long[groups];
        Arrays.fill(complete, 0, chunk.cut() ? groups - 1 : groups, 1);
        Batch bounds = new Batch(new Vector[] {WordVector.of(complete)}, groups);
        List<Batch> sides = new ArrayList<>();
        for (int side = 0; side < step.sides().size(); side++) {
            long[] ends = new long[groups];
            sides.add(columns(rowsOf(side, chunk, ends), step.sides().get(side).columns()));
            bounds = bounds.append(WordVector.of(ends));
        }
        worker.send(KEYS, chunk.keys());
        worker.send(BOUNDS, bounds);
        for (int side = 0; side < sides.size(); side++) worker.send(FIRST_SIDE + side, sides.get(side));
    }

    /// The chunk's rows that are of one side. Writes to `ends` where each group ends among them.
    private Batch rowsOf(int side, GroupChunker.Chunk chunk, long[] ends) {
        if (step.side() == null) {
            Arrays.setAll(ends, group -> chunk.ends()[group]);
            return chunk.rows();
        }
        WordVector sides = chunk.rows().column(carried.indexOf(step.side())).asWords();
        int[] picked = new int[sides.size()];
        int count = 0;
        for (int group = 0, row = 0; group < ends.length; group++) {
            for (; row < chunk.ends()[group]; row++) {
                if (sides.get(row) == side) picked[count++] = row;
            }
            ends[group] = count;
        }
        return chunk.rows().take(picked, count);
    }

    private Batch columns(Batch rows, List<Attribute> wanted) {
        return rows.select(Evaluator.positionsOf(wanted, carried));
    }

    /// Where columns are kept, each result ends with the number of its input row, and a batch without rows says that
    /// the worker has gone on to the next chunk.
    private boolean receive(Batch results) {
        if (step.kept().isEmpty()) return next.push(results);
        if (results.size() == 0) {
            kept.removeFirst();
            return true;
        }
        int width = results.width() - 1;
        WordVector origins = results.column(width).asWords();
        int[] rows = new int[results.size()];
        Arrays.setAll(rows, row -> (int) origins.get(row));
        return next.push(kept.getFirst()
                .take(rows, rows.length)
                .append(results.select(0, width).columns()));
    }

    private Program program() {
        PythonFunction function = step.function();
        List<DataType> bounds = new ArrayList<>(List.of(Atomic.BOOLEAN));
        bounds.addAll(Collections.nCopies(step.sides().size(), Atomic.LONG));
        List<Program.Input> inputs = new ArrayList<>();
        inputs.add(new Program.Input(Attribute.schema(step.keys()), Encoding.of(function)));
        inputs.add(new Program.Input(StructType.of(bounds), Encoding.PICKLE));
        for (Arguments side : step.sides()) inputs.add(side.input(function));
        List<DataType> results = new ArrayList<>(function.returnType().fieldTypes());
        if (!step.kept().isEmpty()) results.add(Atomic.LONG);
        Map<String, Object> details = Map.of(
                "keywords",
                step.sides().getFirst().names(),
                "numbered",
                !step.kept().isEmpty(),
                "outer",
                step.outer());
        String name = switch (function.kind()) {
            case TABLE -> "row_tables";
            case BATCH_TABLE -> "batch_tables";
            default -> "groups";
        };
        return new Program(name, List.of(function), inputs, List.of(results), details);
    }

    @Override
    public void finish() {
        chunker.flush();
        if (worker == null) return;
        worker.finish();
        task.metrics().add(Metric.PYTHON_NANOS, worker.waitedNanos());
    }

    @Override
    public void close() {
        if (worker != null) worker.close();
    }
}
