package dev.firesteel.operator.row;

import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.vector.WordVector;
import java.util.List;

/// Keeps each row whose draw lies from `lower` up to `upper`, or with replacement, repeats it a Poisson number of
/// times, `upper - lower` on average.
///
/// @param draw a seeded `rand`
public record SampleStep(Expression draw, double lower, double upper, boolean withReplacement) implements Step {
    /// Poisson counts add up, so a larger mean is drawn in parts, whose probabilities a double can hold.
    private static final double MAX_MEAN = 100;

    @Override
    public Operator open(TaskContext task, Operator next) {
        Evaluator draws = Evaluator.of(draw, List.of(), task.partition());
        int parts = withReplacement ? (int) Math.ceil((upper - lower) / MAX_MEAN) : 1;
        return batch -> {
            long[] counts = new long[batch.size()];
            for (int part = 0; part < parts; part++) {
                WordVector uniform = draws.evaluate(batch).asWords();
                for (int row = 0; row < counts.length; row++) counts[row] += copies(uniform.getDouble(row), parts);
            }
            Repeats repeats = new Repeats(counts);
            while (repeats.advance()) {
                if (!next.push(batch.take(repeats.rows(), repeats.size()))) return false;
            }
            return true;
        };
    }

    @Override
    public boolean observesPartitions() {
        return true;
    }

    private int copies(double uniform, int parts) {
        if (!withReplacement) return uniform >= lower && uniform < upper ? 1 : 0;
        double mean = (upper - lower) / parts;
        int count = 0;
        double chance = Math.exp(-mean);
        for (double left = uniform - chance; left > 0 && chance > 0; left -= chance) chance *= mean / ++count;
        return count;
    }
}
