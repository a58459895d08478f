package dev.firesteel.ui.diagnosis;

/// How bad something is, the least first.
public enum Level {
    OK,
    WARNING,
    DANGER;

    /// A warning from the first bound on, and a danger over the second.
    static Level of(double value, double warning, double danger) {
        return value > danger ? DANGER : value >= warning ? WARNING : OK;
    }
}
