package dev.firesteel.function;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Kernel;
import dev.firesteel.vector.Vector;

/// A hand-written kernel that needs no state. Unless it says otherwise, it is strict and cannot fail.
public interface VectorKernel extends Kernel {
    Vector apply(Call call, Vector[] arguments, int rows);

    @Override
    default Instance open(Call call, int partition) {
        return (arguments, rows) -> apply(call, arguments, rows);
    }

    @Override
    default boolean strict() {
        return true;
    }

    @Override
    default boolean canFail() {
        return false;
    }
}
