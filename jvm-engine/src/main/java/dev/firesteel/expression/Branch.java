package dev.firesteel.expression;

import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import java.util.List;

/// An expression that is computed for only some of a batch's rows. It picks those rows from just the columns it reads.
final class Branch {
    private final int[] positions;
    private final Evaluator evaluator;

    Branch(Expression expression, List<Attribute> inputs, int partition) {
        List<Attribute> used = List.copyOf(expression.references());
        positions = Evaluator.positionsOf(used, inputs);
        evaluator = Evaluator.of(expression, used, partition);
    }

    static Branch[] all(List<Expression> expressions, List<Attribute> inputs, int partition) {
        Branch[] branches = new Branch[expressions.size()];
        for (int index = 0; index < branches.length; index++) {
            branches[index] = new Branch(expressions.get(index), inputs, partition);
        }
        return branches;
    }

    /// One value for each of the first `count` of the ascending `rows`, which must not change while it is in use.
    Vector evaluate(Batch batch, int[] rows, int count) {
        Batch used = batch.select(positions);
        return evaluator.evaluate(count == batch.size() ? used : used.take(rows, count));
    }
}
