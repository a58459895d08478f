package dev.firesteel.function.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Aggregator;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;

/// The count, means and central moments of one or two doubles. Each row is merged in as a group of one, by the pairwise
/// formulas of Chan and Pébay, which lose no digits to a large mean.
enum Moments implements Aggregator {
    /// n, mean, and the sum of squared deviations.
    SECOND(3),
    /// Those, and the sums of cubed and fourth-power deviations.
    FOURTH(5),
    /// Those of `SECOND` for x, the last two for y, and the sum of the deviations' products.
    JOINT(6);

    static final int COUNT = 0;
    static final int MEAN = 1;
    static final int SQUARES = 2;
    static final int CUBES = 3;
    static final int FOURTHS = 4;
    static final int MEAN_Y = 3;
    static final int SQUARES_Y = 4;
    static final int PRODUCTS = 5;

    private final int width;

    Moments(int width) {
        this.width = width;
    }

    StructType type() {
        return StructType.of(Collections.nCopies(width, Atomic.DOUBLE));
    }

    @Override
    public DataType stateType(AggregateCall call) {
        return type();
    }

    @Override
    public Accumulator open(AggregateCall call) {
        return new Accumulator() {
            private double[] states = {};
            private final double[] other = new double[width];

            @Override
            public void grow(int groups) {
                if ((long) groups * width > states.length)
                    states = Arrays.copyOf(states, Rows.grown(states.length, (long) groups * width));
            }

            @Override
            public void add(int[] groups, Vector[] arguments, int rows) {
                WordVector x = arguments[0].asWords();
                WordVector y = arguments[arguments.length - 1].asWords();
                Arrays.fill(other, 0);
                other[COUNT] = 1;
                for (int row = 0; row < rows; row++) {
                    if (x.isNull(row) || y.isNull(row)) continue;
                    other[MEAN] = x.getDouble(row);
                    if (Moments.this == JOINT) other[MEAN_Y] = y.getDouble(row);
                    combine(states, groups[row] * width, other, true);
                }
            }

            @Override
            public void merge(int[] groups, Vector given, int rows) {
                WordVector[] fields = Arrays.stream(given.asStructs().fields())
                        .map(Vector::asWords)
                        .toArray(WordVector[]::new);
                for (int row = 0; row < rows; row++) {
                    for (int field = 0; field < width; field++) other[field] = fields[field].getDouble(row);
                    int at = groups[row] * width;
                    if (states[at + COUNT] == 0) System.arraycopy(other, 0, states, at, width);
                    else if (other[COUNT] > 0) combine(states, at, other, false);
                }
            }

            @Override
            public Vector states(int groups) {
                Vector[] fields = new Vector[width];
                Arrays.setAll(
                        fields,
                        field -> WordVector.of(IntStream.range(0, groups)
                                .mapToLong(group -> Double.doubleToRawLongBits(states[group * width + field]))
                                .toArray()));
                return new StructVector(fields, groups, null);
            }

            @Override
            public Vector results(int groups) {
                return states(groups);
            }

            @Override
            public long retainedBytes() {
                return 8L * states.length;
            }
        };
    }

    private void combine(double[] state, int at, double[] other, boolean oneRow) {
        double own = state[at + COUNT];
        double added = other[COUNT];
        double gap = other[MEAN] - state[at + MEAN];
        double step = gap / (own + added);
        double spread = oneRow ? gap * (gap - step) : gap * step * own * added;
        if (this == FOURTH) {
            double squares = state[at + SQUARES];
            state[at + FOURTHS] += other[FOURTHS]
                    + spread * step * step * (own * own - own * added + added * added)
                    + 6 * step * step * (own * own * other[SQUARES] + added * added * squares)
                    + 4 * step * (own * other[CUBES] - added * state[at + CUBES]);
            state[at + CUBES] +=
                    other[CUBES] + spread * step * (own - added) + 3 * step * (own * other[SQUARES] - added * squares);
        } else if (this == JOINT) {
            double gapY = other[MEAN_Y] - state[at + MEAN_Y];
            double stepY = gapY / (own + added);
            state[at + PRODUCTS] += other[PRODUCTS] + (oneRow ? gap * (gapY - stepY) : gap * stepY * own * added);
            state[at + SQUARES_Y] += other[SQUARES_Y] + (oneRow ? gapY * (gapY - stepY) : gapY * stepY * own * added);
            state[at + MEAN_Y] += stepY * added;
        }
        state[at + SQUARES] += other[SQUARES] + spread;
        state[at + MEAN] += step * added;
        state[at + COUNT] = own + added;
    }
}
