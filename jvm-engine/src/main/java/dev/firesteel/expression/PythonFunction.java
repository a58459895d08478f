package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Binary;

/// A user's Python function, pickled.
public record PythonFunction(String name, Kind kind, Binary pickled, DataType returnType, boolean deterministic) {
    /// How the function is called.
    public enum Kind {
        SCALAR
    }
}
