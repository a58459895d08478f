package dev.firesteel.python.operator;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Projection;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.expression.Selector;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.python.wire.ChunkSize;
import dev.firesteel.python.wire.Chunker;
import dev.firesteel.python.wire.Encoding;
import dev.firesteel.python.worker.Program;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The calls of a [CallFunctions] step that are made for the same rows. Their arguments are one stream to the worker,
/// and their results one stream back.
final class Lane {
    /// Chunks for a function of objects start this small, in case it is slow and only a few rows are wanted.
    private static final int FIRST_ROWS = 32;

    private static final int GREATEST_GROWTH = 8;
    private static final long TARGET_NANOS = Duration.ofMillis(50).toNanos();
    private static final int PREVIOUS_ENTRY = 1;

    /// What one batch needs of the lane.
    ///
    /// @param arguments those of the rows that Python is to be called for
    /// @param entries null if that is every row; else for each row 0 for null, `PREVIOUS_ENTRY` for the last
    ///     answer of an earlier batch, or the entries after these for its own answers
    record Claim(Batch arguments, int @Nullable [] entries, int size) {}

    private final List<Assignment> calls;
    private final PythonCall first;
    private final List<Expression> arguments;
    private final List<DataType> resultTypes;
    private final Selector mask;
    private final Projection projection;
    private final ChunkSize limit;
    private final Chunker chunker;
    private final Deque<Batch> answers = new ArrayDeque<>();
    private int chunkRows;
    private int usedOfFirstAnswer;
    private long answeredRows;
    private @Nullable Batch lastAnswer;
    private @Nullable Span lastSpan;

    /// The rows of a group or a window frame.
    private record Span(Vector elements, int start, int end) {}

    Lane(List<Assignment> calls, List<Attribute> inputs, TaskContext task, Consumer<Batch> chunks) {
        this.calls = calls;
        first = (PythonCall) calls.getFirst().value();
        Set<Expression> sent = new LinkedHashSet<>();
        for (Assignment call : calls) sent.addAll(((PythonCall) call.value()).arguments());
        sent.removeAll(Assignment.columns(calls));
        arguments = List.copyOf(sent);
        resultTypes = Expression.types(Assignment.columns(calls));
        mask = new Selector(first.mask(), inputs, task.partition());
        projection = new Projection(arguments, inputs, task.partition());
        limit = ChunkSize.of(Encoding.of(first.function()), task.settings());
        chunkRows = first.function().kind().takesObjects() ? Math.min(FIRST_ROWS, limit.rows()) : limit.rows();
        chunker = new Chunker(Expression.types(arguments), new ChunkSize(chunkRows, limit.bytes()), chunks);
    }

    List<Attribute> columns() {
        return Assignment.columns(calls);
    }

    Program.Input input() {
        return new Program.Input(StructType.of(Expression.types(arguments)), Encoding.of(first.function()));
    }

    List<DataType> resultTypes() {
        return resultTypes;
    }

    /// For the worker. An argument is a position among the columns sent, which the results so far follow.
    List<Map<String, Object>> describe(List<PythonFunction> functions) {
        List<Expression> slots = LogicalPlan.concat(arguments, columns());
        return calls.stream()
                .map(each -> (PythonCall) each.value())
                .map(call -> Map.<String, Object>of(
                        "function", functions.indexOf(call.function()),
                        "arguments",
                                call.arguments().stream().map(slots::indexOf).toList(),
                        "keywords", call.keywords()))
                .toList();
    }

    /// The most rows that a claim should have. While chunks are small, rows then go on as soon as theirs is answered.
    int claimRows() {
        return chunkRows < limit.rows() && first.mask().equals(Literal.TRUE) ? chunkRows : Integer.MAX_VALUE;
    }

    Claim claim(Batch batch) {
        int size = batch.size();
        boolean aggregates = first.function().kind() == PythonFunction.Kind.AGGREGATE;
        if (!aggregates && first.mask().equals(Literal.TRUE)) return new Claim(projection.apply(batch), null, size);
        int[] rows = Rows.fill(0, size);
        int count = mask.narrow(batch, rows, size);
        int[] entries = new int[size];
        if (count == 0) return new Claim(Batch.ofRows(0), entries, size);
        Batch values = projection.apply(count == size ? batch : batch.take(rows, count));
        if (aggregates) return new Claim(withoutRepeats(values, rows, entries), entries, size);
        for (int at = 0; at < count; at++) entries[rows[at]] = PREVIOUS_ENTRY + 1 + at;
        return new Claim(values, count == size ? null : entries, size);
    }

    /// Neighbouring rows that have the very same window frame share one call.
    private Batch withoutRepeats(Batch values, int[] rows, int[] entries) {
        ArrayVector frames = values.column(0).asArrays();
        int[] distinct = new int[values.size()];
        int count = 0;
        for (int at = 0; at < values.size(); at++) {
            Span span = new Span(frames.elements(), frames.starts()[at], frames.ends()[at]);
            if (!span.equals(lastSpan)) distinct[count++] = at;
            lastSpan = span;
            entries[rows[at]] = PREVIOUS_ENTRY + count;
        }
        return values.take(distinct, count);
    }

    /// Claims must be submitted, and later settled, in the order in which they were made.
    void submit(Claim claim) {
        if (first.function().kind().takesObjects()) chunker.pass(claim.arguments);
        else chunker.add(claim.arguments);
    }

    void flush() {
        chunker.flush();
    }

    /// @param nanos how long the answer took, which sets the size of later chunks
    void answer(Batch results, long nanos) {
        answers.add(results);
        answeredRows += results.size();
        long affordable = results.size() * Math.min(GREATEST_GROWTH, TARGET_NANOS / Math.max(nanos, 1));
        chunkRows = Math.clamp(affordable, chunkRows, limit.rows());
        chunker.allow(chunkRows);
    }

    boolean canSettle(Claim claim) {
        return answeredRows >= claim.arguments.size();
    }

    /// The result of each call for the claim's batch.
    Batch settle(Claim claim) {
        int count = claim.arguments.size();
        if (claim.entries == null
                && usedOfFirstAnswer == 0
                && count > 0
                && answers.getFirst().size() == count) {
            answeredRows -= count;
            return answers.removeFirst();
        }
        BatchBuilder results = new BatchBuilder(resultTypes, count + 2);
        if (claim.entries != null) {
            results.appendNulls();
            if (lastAnswer == null) results.appendNulls();
            else results.appendAll(lastAnswer);
        }
        answeredRows -= count;
        while (count > 0) {
            Batch answer = answers.getFirst();
            int taken = Math.min(count, answer.size() - usedOfFirstAnswer);
            results.appendRange(answer, usedOfFirstAnswer, usedOfFirstAnswer + taken);
            count -= taken;
            usedOfFirstAnswer = (usedOfFirstAnswer + taken) % answer.size();
            if (usedOfFirstAnswer == 0) answers.removeFirst();
        }
        Batch built = results.build();
        if (claim.entries == null) return built;
        if (lastSpan != null) lastAnswer = built.slice(built.size() - 1, 1);
        return built.take(claim.entries, claim.size);
    }
}
