package dev.firesteel.operator.row;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Explode;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.ArrayList;
import java.util.List;

/// Repeats each row beside every element of its collection.
public record ExplodeStep(Explode generator, List<Attribute> input) implements Step {
    @Override
    public Operator open(TaskContext task, Operator next) {
        Evaluator collections = Evaluator.of(generator.collection(), input, task.partition());
        return batch -> {
            ArrayVector arrays = collections.evaluate(batch).asArrays();
            long[] counts = new long[batch.size()];
            for (int row = 0; row < counts.length; row++) {
                counts[row] = Math.max(length(arrays, row), generator.outer() ? 1 : 0);
            }
            Repeats repeats = new Repeats(counts);
            while (repeats.advance()) {
                if (!next.push(batch.take(repeats.rows(), repeats.size()).append(generated(arrays, repeats)))) {
                    return false;
                }
            }
            return true;
        };
    }

    @Override
    public boolean observesPartitions() {
        return !generator.deterministic();
    }

    private Vector[] generated(ArrayVector arrays, Repeats repeats) {
        int size = repeats.size();
        int[] picked = new int[size];
        long[] positions = new long[size];
        long[] present = null;
        for (int at = 0; at < size; at++) {
            int row = repeats.rows()[at];
            positions[at] = repeats.copies()[at];
            if (length(arrays, row) > 0) {
                picked[at] = arrays.starts()[row] + repeats.copies()[at];
            } else {
                if (present == null) present = Bits.allSet(size);
                Bits.clear(present, at);
            }
        }
        Vector elements = arrays.elements().size() == 0
                ? ConstantVector.of(generator.collection().type().elementType(), null, size)
                : arrays.elements().take(picked, size);
        if (present != null)
            elements = elements.flat()
                    .withValidity(Bits.and(present, elements.flat().validity(), size));
        List<Vector> columns = new ArrayList<>();
        if (generator.withPosition()) columns.add(new WordVector(positions, size, present));
        if (generator.inline()) {
            StructVector structs = elements.asStructs();
            for (int field = 0; field < structs.fields().length; field++) columns.add(structs.field(field));
        } else {
            columns.add(elements);
        }
        return columns.toArray(Vector[]::new);
    }

    private static int length(ArrayVector arrays, int row) {
        return arrays.isNull(row) ? 0 : arrays.length(row);
    }
}
