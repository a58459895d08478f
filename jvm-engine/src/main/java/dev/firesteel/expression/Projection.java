package dev.firesteel.expression;

import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import java.util.List;

/// Computes several expressions as the columns of a batch. Like an [Evaluator], it belongs to one thread.
public final class Projection {
    private final Evaluator[] columns;

    public Projection(List<? extends Expression> expressions, List<Attribute> inputs, int partition) {
        columns = new Evaluator[expressions.size()];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = Evaluator.of(expressions.get(index), inputs, partition);
        }
    }

    public Batch apply(Batch batch) {
        Vector[] values = new Vector[columns.length];
        for (int index = 0; index < values.length; index++) values[index] = columns[index].evaluate(batch);
        return new Batch(values, batch.size());
    }
}
