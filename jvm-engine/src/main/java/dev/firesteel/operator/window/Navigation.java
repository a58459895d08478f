package dev.firesteel.operator.window;

import static java.util.Objects.requireNonNull;

import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.WindowFunction;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/// `lag`, `lead` and `nth_value`. They count rows, or with `IGNORE NULLS`, the rows that have a value.
final class Navigation {
    private final WindowFunction function;
    private final Run run;
    private final Evaluator values;
    private final long distance;

    /// With `IGNORE NULLS`: how many values precede each block, and the rows that have one in the blocks last used.
    private final long[] valuesBefore;

    private final Map<Integer, int[]> valueRows = new HashMap<>();

    Navigation(WindowFunction function, Run run) {
        this.function = function;
        this.run = run;
        values = run.evaluator(function.children().getFirst());
        distance = (Long) requireNonNull(((Literal) function.children().get(1)).value());
        valuesBefore = new long[function.ignoreNulls() ? run.blocks() + 1 : 0];
        for (int block = 1; block < valuesBefore.length; block++)
            valuesBefore[block] = valuesBefore[block - 1] + valueRows(block - 1).length;
    }

    Vector offset(Places places) {
        long[] positions = new long[places.size()];
        for (int row = 0; row < positions.length; row++) {
            long own = places.first + row;
            long found = distance == 0
                    ? own
                    : positionOf(distance < 0 ? countBefore(own) + distance : countBefore(own + 1) + distance - 1);
            positions[row] = found >= places.partitionStart[row] && found < places.partitionEnd[row] ? found : -1;
        }
        return gather(positions, run.evaluator(function.children().get(2)).evaluate(places.rows));
    }

    Vector nth(long[] lower, long[] upper) {
        long[] positions = new long[lower.length];
        for (int row = 0; row < positions.length; row++) {
            long found = positionOf(countBefore(lower[row]) + distance - 1);
            positions[row] = found < upper[row] ? found : -1;
        }
        return gather(positions, ConstantVector.of(function.type(), null, positions.length));
    }

    private Vector gather(long[] positions, Vector otherwise) {
        VectorBuilder result = VectorBuilder.of(function.type(), positions.length);
        Vector source = otherwise;
        long start = 0;
        long end = 0;
        for (int row = 0; row < positions.length; row++) {
            long position = positions[row];
            if (position >= 0 && (position < start || position >= end)) {
                int block = run.blockAt(position);
                start = run.start(block);
                end = run.start(block + 1);
                source = values.evaluate(run.read(block));
            }
            int count = 1;
            while (position >= 0
                    && position + count < end
                    && row + count < positions.length
                    && positions[row + count] == position + count) count++;
            int first = position < 0 ? row : (int) (position - start);
            if (count == 1) result.append(position < 0 ? otherwise : source, first);
            else result.appendRange(source, first, first + count);
            row += count - 1;
        }
        return result.build();
    }

    private long countBefore(long position) {
        if (!function.ignoreNulls()) return position;
        int block = run.blockAt(position);
        if (block == run.blocks()) return valuesBefore[block];
        int found = Arrays.binarySearch(valueRows(block), (int) (position - run.start(block)));
        return valuesBefore[block] + (found >= 0 ? found : -found - 1);
    }

    /// The position of the row that has this many before it; negative or past the end if there is none.
    private long positionOf(long count) {
        if (!function.ignoreNulls()) return count;
        if (count < 0 || count >= valuesBefore[run.blocks()]) return -1;
        int block = Rows.firstWhere(0, run.blocks(), each -> valuesBefore[each + 1] > count);
        return run.start(block) + valueRows(block)[(int) (count - valuesBefore[block])];
    }

    private int[] valueRows(int block) {
        if (valueRows.size() > 8) valueRows.clear();
        return valueRows.computeIfAbsent(block, _ -> {
            Vector column = values.evaluate(run.read(block));
            return IntStream.range(0, column.size())
                    .filter(row -> !column.isNull(row))
                    .toArray();
        });
    }
}
