package dev.firesteel.expression;

import dev.firesteel.vector.Batch;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Vector;
import java.util.List;

/// Runs a kernel: once for constant arguments, once for each entry of a dictionary where that pays, else for each row.
final class CallEvaluator implements Evaluator {
    private final Evaluator[] arguments;
    private final Kernel.Instance kernel;
    private final boolean deterministic;
    /// The only argument that is not a literal, or -1. Only then can a dictionary's results serve later batches.
    private final int soleVariable;

    private final PerEntry<FlatVector> known = new PerEntry<>();

    CallEvaluator(Call call, List<Attribute> inputs, int partition) {
        arguments = new Evaluator[call.children().size()];
        int variables = 0;
        int lastVariable = -1;
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = Evaluator.of(call.argument(index), inputs, partition);
            if (!(call.argument(index) instanceof Literal)) {
                variables++;
                lastVariable = index;
            }
        }
        kernel = call.kernel().open(call, partition);
        deterministic = call.kernel().deterministic();
        soleVariable = deterministic && variables == 1 ? lastVariable : -1;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int rows = batch.size();
        Vector[] values = new Vector[arguments.length];
        boolean constant = deterministic && rows > 1;
        for (int index = 0; index < values.length; index++) {
            values[index] = arguments[index].evaluate(batch);
            constant &= values[index] instanceof ConstantVector;
        }
        if (constant)
            return new ConstantVector(kernel.apply(resized(values, 1), 1).flat(), rows);
        if (soleVariable >= 0 && values[soleVariable] instanceof DictionaryVector picked) {
            FlatVector results = known.of(picked, entries -> {
                Vector[] entryValues = resized(values, entries.size());
                entryValues[soleVariable] = entries;
                return kernel.apply(entryValues, entries.size()).flat();
            });
            if (results != null) return new DictionaryVector(results, picked.ids(), rows);
        }
        return kernel.apply(values, rows);
    }

    private static Vector[] resized(Vector[] values, int rows) {
        Vector[] resized = values.clone();
        for (int index = 0; index < values.length; index++) {
            if (values[index] instanceof ConstantVector constant) {
                resized[index] = new ConstantVector(constant.value(), rows);
            }
        }
        return resized;
    }
}
