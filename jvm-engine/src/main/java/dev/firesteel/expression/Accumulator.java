package dev.firesteel.expression;

import dev.firesteel.vector.Vector;

/// The running state of one aggregate for many groups, which are numbered from 0.
///
/// Calls come in this order: any number of [#grow], [#add] and [#merge], then either [#states] or [#results]. Rows and
/// states arrive in the input's order. A group may have had no rows.
public interface Accumulator {
    /// Makes room for at least this many groups.
    void grow(int groupCount);

    /// Adds row `r` of the arguments to group `groups[r]`. Whatever is kept must be copied.
    void add(int[] groups, Vector[] arguments, int rows);

    /// Adds row `r` of what [#states] gave elsewhere to group `groups[r]`.
    void merge(int[] groups, Vector states, int rows);

    /// The state of each of the first `groupCount` groups.
    Vector states(int groupCount);

    /// The result of each of the first `groupCount` groups.
    Vector results(int groupCount);

    /// Called after each batch, so it must be quick.
    long retainedBytes();
}
