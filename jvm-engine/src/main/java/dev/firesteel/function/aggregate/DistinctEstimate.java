package dev.firesteel.function.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Aggregator;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import java.util.stream.IntStream;

/// `approx_count_distinct`: HyperLogLog with a register of one byte for each of 2 to the `bits` buckets.
record DistinctEstimate(int bits) implements Aggregator {
    private static final int MIN_BITS = 4;
    private static final int MAX_BITS = 24;

    @Binder(name = "approx_count_distinct", kind = FunctionKind.AGGREGATE)
    static Expression estimate(Invocation written) {
        Invocation call = written.withDefaults(1, Literal.of(0.05));
        double error = call.constant(1, Atomic.DOUBLE).value() instanceof Double given ? given : Double.NaN;
        double bits = Math.ceil(2 * Math.log(1.106 / error) / Math.log(2));
        if (!(bits >= MIN_BITS && bits <= MAX_BITS))
            throw call.mismatch("VALUE_OUT_OF_RANGE", "the relative error must lie between 0.0003 and 0.39");
        Expression hash = Case.of(
                call.call("isnotnull", call.argument(0)),
                call.call("xxhash64", call.argument(0)),
                Literal.nullOf(Atomic.LONG));
        return call.aggregate(new DistinctEstimate((int) bits), Atomic.LONG, false, hash);
    }

    @Override
    public DataType stateType(AggregateCall call) {
        return Atomic.BINARY;
    }

    @Override
    public Accumulator open(AggregateCall call) {
        int width = 1 << bits;
        return new Accumulator() {
            private byte[] registers = {};

            @Override
            public void grow(int groups) {
                if ((long) groups * width > registers.length)
                    registers = Arrays.copyOf(registers, Rows.grown(registers.length, (long) groups * width));
            }

            @Override
            public void add(int[] groups, Vector[] arguments, int rows) {
                WordVector hashes = arguments[0].asWords();
                for (int row = 0; row < rows; row++) {
                    long hash = hashes.get(row);
                    if (!hashes.isNull(row))
                        raise(
                                groups[row] * width + (int) (hash >>> -bits),
                                Long.numberOfLeadingZeros(hash << bits | 1L << (bits - 1)) + 1);
                }
            }

            @Override
            public void merge(int[] groups, Vector states, int rows) {
                BytesVector given = states.asBytes();
                for (int row = 0; row < rows; row++) {
                    for (int bucket = 0; bucket < width; bucket++)
                        raise(groups[row] * width + bucket, given.bytes()[given.starts()[row] + bucket]);
                }
            }

            private void raise(int register, int rank) {
                registers[register] = (byte) Math.max(registers[register], rank);
            }

            @Override
            public Vector states(int groups) {
                return new BytesVector(
                        registers,
                        IntStream.range(0, groups).map(group -> group * width).toArray(),
                        IntStream.rangeClosed(1, groups)
                                .map(group -> group * width)
                                .toArray(),
                        groups,
                        null);
            }

            // While many buckets are empty, their number tells more than the ranks do.
            @Override
            public Vector results(int groups) {
                return WordVector.of(IntStream.range(0, groups)
                        .mapToLong(group -> {
                            double sum = 0;
                            int empty = 0;
                            for (int at = group * width; at < (group + 1) * width; at++) {
                                sum += Math.scalb(1.0, -registers[at]);
                                if (registers[at] == 0) empty++;
                            }
                            double byRanks = 0.7213 / (1 + 1.079 / width) * width * width / sum;
                            return Math.round(
                                    empty > 0 && byRanks <= 2.5 * width
                                            ? width * Math.log((double) width / empty)
                                            : byRanks);
                        })
                        .toArray());
            }

            @Override
            public long retainedBytes() {
                return registers.length;
            }
        };
    }
}
