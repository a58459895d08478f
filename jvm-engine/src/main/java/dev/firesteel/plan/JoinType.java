package dev.firesteel.plan;

/// Which rows a [Join] keeps.
public enum JoinType {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /// The left rows that have a match.
    SEMI,
    /// The left rows that have none.
    ANTI,
    /// Every left row, and a boolean that says whether it has a match.
    MARK,
    /// As `LEFT`, but a second match is the error of a scalar subquery with several rows.
    SINGLE;

    public boolean emitsRight() {
        return this != SEMI && this != ANTI && this != MARK;
    }

    public boolean padsLeft() {
        return this == RIGHT || this == FULL;
    }

    public boolean padsRight() {
        return this == LEFT || this == FULL || this == SINGLE;
    }
}
