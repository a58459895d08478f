package dev.firesteel.python.wire;

import dev.firesteel.expression.PythonFunction;

/// How one column crosses.
public enum Encoding {
    /// For Python objects, one for each value.
    PICKLE,
    /// For pandas and PyArrow.
    ARROW;

    /// The encoding in which a function is sent its arguments.
    public static Encoding of(PythonFunction function) {
        return function.kind().takesObjects() ? PICKLE : ARROW;
    }
}
