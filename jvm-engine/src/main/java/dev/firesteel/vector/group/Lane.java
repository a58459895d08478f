package dev.firesteel.vector.group;

import dev.firesteel.vector.Rows;
import java.util.Arrays;

/// One word of a key: its value in each row of the current batch, and in each group.
final class Lane {
    long[] rows = {};
    /// A lane that joins late is 0 for the groups made before.
    long[] groups = {};

    private long[] scratch = {};

    /// Points [#rows] at an array that the caller fills.
    long[] writableRows(int count) {
        if (scratch.length < count) scratch = new long[count];
        rows = scratch;
        return scratch;
    }

    void makeRoom(int groupCount) {
        if (groups.length < groupCount) groups = Arrays.copyOf(groups, Rows.grown(groups.length, groupCount));
    }
}
