package dev.firesteel.function.loop;

import dev.firesteel.vector.FlatVector;

/// A view of one argument, which the loop moves from row to row so that nothing is allocated. A subclass has a
/// constructor that takes a [CallSite]. A method must not keep the view after it returns.
public abstract class Argument {
    /// Called before each batch.
    public abstract void bind(FlatVector values);

    /// Called before each row that is not null.
    public abstract void seek(int row);
}
