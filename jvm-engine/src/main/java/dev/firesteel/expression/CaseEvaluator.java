package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.util.List;

/// `CASE`.
final class CaseEvaluator implements Evaluator {
    private final DataType type;
    private final Selector[] conditions;
    /// One for each condition, then the `ELSE`.
    private final Branch[] values;

    CaseEvaluator(Case choice, List<Attribute> inputs, int partition) {
        type = choice.type();
        int count = choice.branches().size();
        conditions = new Selector[count];
        values = new Branch[count + 1];
        for (int index = 0; index < count; index++) {
            conditions[index] = new Selector(choice.branches().get(index).condition(), inputs, partition);
            values[index] = new Branch(choice.branches().get(index).value(), inputs, partition);
        }
        values[count] = new Branch(choice.otherwise(), inputs, partition);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        Mosaic result = new Mosaic(type, size);
        int[] open = Rows.fill(0, size);
        int openCount = size;
        int[] chosen = new int[size];
        for (int index = 0; index < values.length && openCount > 0; index++) {
            System.arraycopy(open, 0, chosen, 0, openCount);
            int count = index < conditions.length ? conditions[index].narrow(batch, chosen, openCount) : openCount;
            if (count == 0) continue;
            Vector value = values[index].evaluate(batch, chosen, count);
            if (count == size) return value;
            result.place(value, chosen);
            openCount = Rows.remove(open, openCount, chosen, count);
        }
        return result.build();
    }
}
