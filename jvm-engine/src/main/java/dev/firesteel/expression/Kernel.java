package dev.firesteel.expression;

import dev.firesteel.vector.Vector;

/// What a [Call] computes. Implement it with a record or an enum, never a lambda: plans are compared and sent.
///
/// Most kernels are generated from a method for one value. One is written by hand only where whole vectors can be
/// rearranged, as for arrays, maps and structs.
public interface Kernel {
    /// Prepares to run `call` on one thread.
    ///
    /// @param partition the partition whose rows will be seen, in order; it matters only if not [#deterministic]
    Instance open(Call call, int partition);

    /// Whether any null argument makes the result null.
    boolean strict();

    boolean canFail();

    default boolean deterministic() {
        return true;
    }

    /// This kernel, giving null for the rows on which it would fail.
    default Kernel orNull() {
        return new NullOnError(this);
    }

    /// A kernel with its scratch state.
    @FunctionalInterface
    interface Instance {
        /// Arguments may be in any encoding. The result must not change afterwards.
        Vector apply(Vector[] arguments, int rows);
    }
}
