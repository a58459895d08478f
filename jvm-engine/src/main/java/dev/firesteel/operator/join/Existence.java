package dev.firesteel.operator.join;

import dev.firesteel.plan.JoinType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.WordVector;

/// The joins that ask only whether a left row has a match.
final class Existence {
    private Existence() {}

    /// What a `SEMI`, `ANTI` or `MARK` join makes of some left rows.
    static Batch apply(JoinType type, Batch left, boolean[] matched) {
        int size = left.size();
        if (type == JoinType.MARK) {
            long[] marks = new long[size];
            for (int row = 0; row < size; row++) marks[row] = matched[row] ? 1 : 0;
            return left.append(WordVector.of(marks));
        }
        int unwanted = type == JoinType.SEMI ? 0 : 1;
        int[] rows = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += (matched[row] ? 1 : 0) ^ unwanted;
        }
        return count == size ? left : left.take(rows, count);
    }
}
