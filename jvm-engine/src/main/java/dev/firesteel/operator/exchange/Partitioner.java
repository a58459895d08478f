package dev.firesteel.operator.exchange;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Projection;
import dev.firesteel.function.hash.Murmur3;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.WordVector;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Decides the part of each row.
public interface Partitioner {
    int parts();

    /// Prepares one task's writing. The function gives a new array with the part of each row of a batch.
    Function<Batch, int[]> open(int task);

    /// All rows go to one part.
    record Single() implements Partitioner {
        @Override
        public int parts() {
            return 1;
        }

        @Override
        public Function<Batch, int[]> open(int task) {
            return batch -> new int[batch.size()];
        }
    }

    /// Rows take turns.
    record RoundRobin(int parts) implements Partitioner {
        @Override
        public Function<Batch, int[]> open(int task) {
            int[] turn = {task % parts};
            return batch -> {
                int[] assigned = new int[batch.size()];
                for (int row = 0; row < assigned.length; row++) {
                    assigned[row] = turn[0];
                    turn[0] = turn[0] + 1 == parts ? 0 : turn[0] + 1;
                }
                return assigned;
            };
        }
    }

    /// Equal keys meet.
    ///
    /// @param level rows that met at one level are spread again at the next
    record ByHash(List<Expression> keys, List<Attribute> input, int parts, int level) implements Partitioner {
        @Override
        public Function<Batch, int[]> open(int task) {
            Projection projection = new Projection(keys, input, task);
            List<DataType> types = Expression.types(keys);
            return batch -> {
                long[] hashes = Hashing.hashRows(types, projection.apply(batch).columns(), batch.size());
                int[] assigned = new int[hashes.length];
                for (int row = 0; row < hashes.length; row++) {
                    assigned[row] = (int) (((Hashing.mix(hashes[row] + level) >>> 32) * parts) >>> 32);
                }
                return assigned;
            };
        }
    }

    /// Each key goes to the partition that Spark would choose.
    record LikeSpark(List<Expression> keys, List<Attribute> input, int parts) implements Partitioner {
        private static final int SEED = 42;

        @Override
        public Function<Batch, int[]> open(int task) {
            Projection projection = new Projection(keys, input, task);
            List<DataType> types = Expression.types(keys);
            return batch -> {
                int[] hashes = Murmur3.hashRows(types, projection.apply(batch).columns(), batch.size(), SEED);
                for (int row = 0; row < batch.size(); row++) hashes[row] = Math.floorMod(hashes[row], parts);
                return hashes;
            };
        }
    }

    /// Each row names its part, modulo their number. Null names the first.
    record ById(Expression id, List<Attribute> input, int parts) implements Partitioner {
        @Override
        public Function<Batch, int[]> open(int task) {
            Evaluator evaluator = Evaluator.of(id, input, task);
            return batch -> {
                WordVector ids = evaluator.evaluate(batch).asWords();
                return IntStream.range(0, batch.size())
                        .map(row -> ids.isNull(row) ? 0 : Math.floorMod(ids.get(row), parts))
                        .toArray();
            };
        }
    }
}
