package dev.firesteel.source;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.operator.KeyFilter;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.RuntimeFilter;
import dev.firesteel.operator.ScanRequest;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Applies a scan's conditions to lazy columns, and passes on the rows that meet them.
///
/// A column is decoded when a test or the output first needs it, and only for the rows that are left by then. Tests
/// that cannot fail run first, in the order that has proved cheapest.
public final class Sieve {
    private static final int BATCHES_BETWEEN_REORDERINGS = 16;

    private final int outputCount;
    private final List<RowTest> tests = new ArrayList<>();
    private final int movable;
    /// For each column that the files store, its place among the request's.
    private final int[] storedAt;

    private ColumnReader[] readers = {};
    private Operator next = _ -> false;
    private @Nullable LongPredicate deleted;
    private int batches;
    private boolean reading = true;

    Sieve(ScanRequest request, FileRequest stored) {
        List<Attribute> all = request.attributes();
        outputCount = request.outputCount();
        storedAt = Evaluator.positionsOf(stored.attributes(), all);
        Map<Set<Attribute>, List<Expression>> safe = new LinkedHashMap<>();
        List<Expression> risky = new ArrayList<>();
        for (Expression filter : request.filters()) {
            if (filter.canFail()) risky.add(filter);
            else
                safe.computeIfAbsent(filter.references(), _ -> new ArrayList<>())
                        .add(filter);
        }
        for (RuntimeFilter filter : request.runtimeFilters()) safe.putIfAbsent(Set.of(filter.column()), List.of());
        safe.forEach((used, conditions) -> {
            List<KeyFilter> keys = new ArrayList<>();
            for (RuntimeFilter filter : request.runtimeFilters()) {
                if (used.equals(Set.of(filter.column()))) keys.add(filter.keys());
            }
            tests.add(new RowTest(And.of(conditions), keys, List.copyOf(used), all));
        });
        movable = tests.size();
        for (Expression filter : risky)
            tests.add(new RowTest(filter, List.of(), List.copyOf(filter.references()), all));
    }

    /// Begins a split.
    ///
    /// @param columns a reader for each column that the file does not store, and room for the others
    void start(ColumnReader[] columns, @Nullable LongPredicate deletedRows, Operator destination) {
        deleted = deletedRows;
        readers = columns;
        next = destination;
        assume(_ -> ValueRange.UNKNOWN);
    }

    /// Whether the file was being read when an exception was thrown, so that the query is not to blame.
    boolean wasReading() {
        return reading;
    }

    /// Says what metadata promises of the rows to come.
    public void assume(Skipping.Ranges ranges) {
        for (RowTest test : tests) {
            test.holds = And.split(test.condition).isEmpty() || Skipping.alwaysHolds(test.condition, ranges);
        }
    }

    /// Offers rows that are decoded already.
    public boolean offer(Batch stored, long first) throws IOException {
        ColumnReader[] columns = new ColumnReader[stored.width()];
        Arrays.setAll(columns, column -> new ColumnReader.Decoded(stored.column(column)));
        return stored.size() == 0 || offer(columns, first, stored.size());
    }

    /// Offers one batch of rows, and returns false if no more are wanted.
    ///
    /// @param stored a reader for each column of the [FileRequest]
    /// @param first the first row's number in its file, or another number that orders rows as that does
    public boolean offer(ColumnReader[] stored, long first, int size) throws IOException {
        for (int column = 0; column < stored.length; column++) readers[storedAt[column]] = stored[column];
        Selection selection = new Selection(first, size);
        for (RowTest test : tests) {
            if (selection.count > 0 && test.isNeeded()) selection.apply(test);
        }
        if (++batches % BATCHES_BETWEEN_REORDERINGS == 2) {
            tests.subList(0, movable).sort(Comparator.comparingDouble(RowTest::price));
        }
        // An empty batch goes on too, so that a cancelled task stops even while no row passes.
        Batch output = selection.count == 0 ? Batch.ofRows(0) : selection.load(Rows.range(0, outputCount), outputCount);
        reading = false;
        boolean more = next.push(output);
        reading = true;
        return more;
    }

    /// The rows of one batch that have passed so far, and the columns that have been decoded for them.
    private final class Selection {
        private final long first;
        private final @Nullable Vector[] decoded = new Vector[readers.length];
        /// For each decoded column, the rows that were left when it was decoded.
        private final int[] @Nullable [] decodedRows = new int[readers.length][];
        /// Null while all rows are left.
        private int @Nullable [] rows;
        private int count;

        Selection(long first, int size) {
            this.first = first;
            this.count = size;
            if (deleted instanceof LongPredicate gone) {
                rows = IntStream.range(0, size)
                        .filter(row -> !gone.test(first + row))
                        .toArray();
                count = rows.length;
            }
        }

        void apply(RowTest test) throws IOException {
            long started = System.nanoTime();
            Batch input = load(test.columns, test.columns.length);
            int[] passed = new int[count];
            reading = false;
            int passing = test.select(input, passed);
            reading = true;
            test.record(count, passing, System.nanoTime() - started);
            if (passing == count) return;
            rows = rows == null ? passed : Rows.gather(rows, passed, passing);
            count = passing;
        }

        Batch load(int[] columns, int width) throws IOException {
            Vector[] vectors = new Vector[width];
            for (int i = 0; i < width; i++) vectors[i] = load(columns[i]);
            return new Batch(vectors, count);
        }

        private Vector load(int column) throws IOException {
            Vector vector = decoded[column];
            if (vector == null) {
                vector = rows == null ? readers[column].read(first, count) : readers[column].pick(first, rows, count);
            } else if (rows != null && rows != decodedRows[column]) {
                vector = vector.take(positionsAmong(decodedRows[column], vector.size(), rows), count);
            }
            decoded[column] = vector;
            decodedRows[column] = rows;
            return vector;
        }

        /// Where the rows that are left stand among those that were left earlier.
        private int[] positionsAmong(int @Nullable [] earlier, int earlierCount, int[] left) {
            if (earlier == null) return left;
            int[] positions = new int[count];
            for (int at = 0, found = 0; at < earlierCount && found < count; at++) {
                positions[found] = at;
                found += earlier[at] == left[found] ? 1 : 0;
            }
            return positions;
        }
    }
}
