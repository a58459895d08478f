package dev.firesteel.expression;

import dev.firesteel.type.Layout;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A short `CASE` of numbers whose parts are cheap and cannot fail. Computing them for all rows and choosing without a
/// jump is faster than finding the rows of each branch.
final class Blend implements Evaluator {
    private static final int MOST_BRANCHES = 4;
    private static final int MOST_NODES = 8;

    private final Evaluator[] conditions;
    /// One for each condition, then the `ELSE`.
    private final Evaluator[] values;

    Blend(Case choice, List<Attribute> inputs, int partition) {
        conditions = choice.branches().stream()
                .map(branch -> Evaluator.of(branch.condition(), inputs, partition))
                .toArray(Evaluator[]::new);
        values = Stream.concat(choice.branches().stream().map(Case.When::value), Stream.of(choice.otherwise()))
                .map(value -> Evaluator.of(value, inputs, partition))
                .toArray(Evaluator[]::new);
    }

    /// The first condition sees every row in any case.
    static boolean suits(Case choice) {
        List<Expression> parts = choice.children();
        return choice.branches().size() <= MOST_BRANCHES
                && !choice.type().isWide()
                && parts.subList(1, parts.size()).stream().allMatch(Blend::isCheap);
    }

    private static boolean isCheap(Expression part) {
        int[] nodes = {0};
        return !part.contains(node -> ++nodes[0] > MOST_NODES || node.type().layout() != Layout.WORD)
                && !part.canFail()
                && part.deterministic();
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        WordVector last = values[conditions.length].evaluate(batch).asWords();
        long[] words = Arrays.copyOf(last.words(), size);
        long[] validity = last.validity() == null ? null : Arrays.copyOf(last.validity(), Bits.wordsFor(size));
        for (int branch = conditions.length - 1; branch >= 0; branch--) {
            long[] chosen = truths(conditions[branch].evaluate(batch).asWords(), size);
            WordVector value = values[branch].evaluate(batch).asWords();
            choose(chosen, value.words(), words, size);
            if (validity != null || value.validity() != null)
                validity = chooseBits(chosen, value.validity(), validity == null ? Bits.allSet(size) : validity, size);
        }
        return new WordVector(words, size, validity == null || Bits.count(validity, size) == size ? null : validity);
    }

    /// 1 where a condition is true, and 0 where it is false or null.
    private static long[] truths(WordVector condition, int size) {
        long[] validity = condition.validity();
        if (validity == null) return condition.words();
        long[] truths = Arrays.copyOf(condition.words(), size);
        for (int word = 0; word < Bits.wordsFor(size); word++) {
            for (long nulls = ~validity[word]; nulls != 0; nulls &= nulls - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(nulls);
                if (row < size) truths[row] = 0;
            }
        }
        return truths;
    }

    private static void choose(long[] chosen, long[] value, long[] words, int size) {
        for (int row = 0; row < size; row++) words[row] ^= (words[row] ^ value[row]) & -chosen[row];
    }

    private static long[] chooseBits(long[] chosen, long @Nullable [] value, long[] bits, int size) {
        for (int word = 0; word < bits.length; word++) {
            long differing = bits[word] ^ (value == null ? -1 : value[word]);
            if (differing == 0) continue;
            long mask = 0;
            for (int row = word * Long.SIZE; row < Math.min(size, (word + 1) * Long.SIZE); row++)
                mask |= chosen[row] << row;
            bits[word] ^= differing & mask;
        }
        return bits;
    }
}
