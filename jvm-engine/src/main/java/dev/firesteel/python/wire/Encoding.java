package dev.firesteel.python.wire;

/// How one column crosses.
public enum Encoding {
    /// For Python objects, one for each value.
    PICKLE,
    /// For pandas and PyArrow.
    ARROW
}
