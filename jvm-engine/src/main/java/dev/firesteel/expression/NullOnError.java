package dev.firesteel.expression;

import dev.firesteel.error.QueryException;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;

/// Turns another kernel's errors into nulls, by running a batch that fails again row by row.
record NullOnError(Kernel kernel) implements Kernel {
    @Override
    public Instance open(Call call, int partition) {
        Instance instance = kernel.open(call, partition);
        return (arguments, rows) -> {
            try {
                return instance.apply(arguments, rows);
            } catch (QueryException someRowFailed) {
                return rowByRow(instance, new Batch(arguments, rows), call.type());
            }
        };
    }

    private static Vector rowByRow(Instance instance, Batch arguments, DataType type) {
        VectorBuilder results = VectorBuilder.of(type, arguments.size());
        for (int row = 0; row < arguments.size(); row++) {
            try {
                results.append(instance.apply(arguments.take(new int[] {row}, 1).columns(), 1), 0);
            } catch (QueryException thisRowFailed) {
                results.appendNull();
            }
        }
        return results.build();
    }

    @Override
    public boolean strict() {
        return kernel.strict();
    }

    @Override
    public boolean canFail() {
        return false;
    }

    @Override
    public boolean deterministic() {
        return kernel.deterministic();
    }
}
