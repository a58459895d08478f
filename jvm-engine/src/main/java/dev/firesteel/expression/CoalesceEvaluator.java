package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.util.List;

/// `coalesce`.
final class CoalesceEvaluator implements Evaluator {
    private final DataType type;
    private final Branch[] operands;

    CoalesceEvaluator(Coalesce coalesce, List<Attribute> inputs, int partition) {
        type = coalesce.type();
        operands = Branch.all(coalesce.children(), inputs, partition);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        Vector values = operands[0].evaluate(batch, Rows.range(0, size), size);
        if (!values.mayHaveNulls() || operands.length == 1) return values;
        Mosaic result = new Mosaic(type, size);
        int[] open = Rows.fill(0, size);
        result.place(values, open);
        for (int index = 1; index < operands.length; index++) {
            FlatVector tried = values.flat();
            int stillNull = 0;
            for (int at = 0; at < tried.size(); at++) {
                if (tried.isNull(at)) open[stillNull++] = open[at];
            }
            if (stillNull == 0) break;
            values = operands[index].evaluate(batch, open, stillNull);
            result.place(values, open);
        }
        return result.build();
    }
}
