package dev.firesteel.function.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Aggregator;
import dev.firesteel.expression.Fold;
import dev.firesteel.function.number.ArithmeticErrors;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.YearMonthType;
import dev.firesteel.vector.Int128;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordBuilder;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The sum of integers, decimals or intervals. It is kept in 128 bits, so only the final sum has to fit its type.
record ExactSum(Overflow overflow) implements Aggregator {
    /// The carry of a sum that has outgrown even those, which no later value changes.
    private static final long LOST = Long.MIN_VALUE;

    enum Overflow {
        FAIL,
        NULL,
        WRAP
    }

    @Override
    public DataType stateType(AggregateCall call) {
        return Sums.WIDEST;
    }

    @Override
    public @Nullable Fold fold(AggregateCall call) {
        return call.type() == Atomic.LONG && overflow != Overflow.NULL ? Math::addExact : null;
    }

    @Override
    public Accumulator open(AggregateCall call) {
        return new WordAccumulator(0) {
            // A sum is its word, read as signed, plus its carry times 2 to the 64. Empty until some sum needs one.
            private long[] carries = {};

            @Override
            void addAll(int[] groups, WordVector values, int rows) {
                long[] added = values.words();
                long[] sums = words;
                for (int row = 0; row < rows; row++) {
                    int group = groups[row];
                    long before = sums[group];
                    long value = added[row];
                    long after = before + value;
                    sums[group] = after;
                    if (((before ^ after) & (value ^ after)) < 0) carry(group, value < 0 ? -1 : 1);
                }
                long[] high = values.highWords();
                for (int row = 0; high != null && row < rows; row++)
                    carry(groups[row], high[row] == LOST ? LOST : high[row] - (added[row] >> 63));
            }

            private void carry(int group, long amount) {
                if (carries.length < words.length) carries = Arrays.copyOf(carries, words.length);
                long before = carries[group];
                long after = before + amount;
                carries[group] =
                        before == LOST || amount == LOST || ((before ^ after) & (amount ^ after)) < 0 ? LOST : after;
            }

            @Override
            public WordVector states(int groups) {
                if (carries.length == 0) return new WordVector(words, groups, validity(groups));
                long[] high = Arrays.copyOf(carries, groups);
                Arrays.setAll(high, group -> high[group] == LOST ? LOST : high[group] + (words[group] >> 63));
                return new WordVector(words, high, groups, validity(groups));
            }

            @Override
            public Vector results(int groups) {
                WordVector sums = states(groups);
                if (overflow == Overflow.WRAP) return new WordVector(words, groups, sums.validity());
                if (carries.length == 0
                        && (call.type() == Atomic.LONG || call.type().isWide())) return sums;
                WordBuilder checked = new WordBuilder(groups);
                for (int group = 0; group < groups; group++) {
                    boolean fits = fits(sums.getInt128(group), call.type());
                    if (!fits && overflow == Overflow.FAIL)
                        throw ArithmeticErrors.overflow(
                                "The sum, as " + call.type().sql() + ",");
                    if (fits && !sums.isNull(group)) checked.append(sums.getInt128(group));
                    else checked.appendNull();
                }
                return checked.build();
            }

            @Override
            public long retainedBytes() {
                return super.retainedBytes() + 8L * carries.length;
            }
        };
    }

    private static boolean fits(Int128 sum, DataType type) {
        if (type instanceof DecimalType decimal) return sum.high() != LOST && sum.fitsPrecision(decimal.precision());
        return sum.fitsWord() && (!(type instanceof YearMonthType) || sum.low() == (int) sum.low());
    }
}
