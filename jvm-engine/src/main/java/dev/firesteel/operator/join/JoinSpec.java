package dev.firesteel.operator.join;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.plan.JoinType;
import dev.firesteel.vector.Batch;
import java.util.List;

/// A join as it is run.
///
/// @param residual what a pair with equal keys must meet besides
/// @param merges whether equal keys are found by sorting, and not by hash
public record JoinSpec(
        JoinType type,
        List<Attribute> left,
        List<Attribute> right,
        Expression condition,
        List<Expression> leftKeys,
        List<Expression> rightKeys,
        List<Boolean> nullSafe,
        boolean nullAware,
        Expression residual,
        boolean merges,
        boolean buildsLeft) {
    private static final ErrorClass SECOND_ROW = new ErrorClass(
            "SCALAR_SUBQUERY_TOO_MANY_ROWS",
            "21000",
            ErrorClass.Kind.RUNTIME,
            "A subquery that is used as a value gave more than one row. Aggregate it, or add LIMIT 1.");

    public static QueryException secondRow() {
        return SECOND_ROW.with();
    }

    public List<Attribute> build() {
        return buildsLeft ? left : right;
    }

    public List<Attribute> probe() {
        return buildsLeft ? right : left;
    }

    public List<Expression> buildKeys() {
        return buildsLeft ? leftKeys : rightKeys;
    }

    public List<Expression> probeKeys() {
        return buildsLeft ? rightKeys : leftKeys;
    }

    /// Whether either side could be built.
    public boolean canFlip() {
        return type != JoinType.SINGLE && !nullAware;
    }

    public JoinSpec flipped() {
        return new JoinSpec(
                type, left, right, condition, leftKeys, rightKeys, nullSafe, nullAware, residual, merges, !buildsLeft);
    }

    public JoinSpec merging(boolean bySorting) {
        return new JoinSpec(
                type,
                left,
                right,
                condition,
                leftKeys,
                rightKeys,
                nullSafe,
                nullAware,
                residual,
                bySorting,
                buildsLeft);
    }

    /// Whether rows with equal keys can be joined apart from all others.
    public boolean canPartition() {
        return !leftKeys.isEmpty() && !nullAware;
    }

    /// Whether some built rows come out only once all probing rows have been seen.
    public boolean tracksBuild() {
        return buildsLeft ? type != JoinType.INNER && type != JoinType.RIGHT : type.padsLeft();
    }

    /// Whether a probing row without a match comes out beside nulls.
    public boolean padsProbe() {
        return buildsLeft ? type.padsLeft() : type.padsRight();
    }

    /// Whether a probing row without a match has no effect on the result.
    public boolean ignoresUnmatchedProbe() {
        return !padsProbe() && (buildsLeft || (type != JoinType.ANTI && type != JoinType.MARK));
    }

    /// Whether the condition bounds a built value by a probing one, so that not all pairs are tried.
    public boolean hasRange() {
        return leftKeys.isEmpty() && RangeBounds.of(this) != null;
    }

    /// The two sides' columns in the join's order.
    Batch combine(Batch probed, Batch built) {
        return buildsLeft ? built.append(probed.columns()) : probed.append(built.columns());
    }
}
