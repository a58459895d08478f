package dev.firesteel.api;

import dev.firesteel.plan.syntax.Term;
import dev.firesteel.plan.syntax.Window;
import dev.firesteel.type.Atomic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The partitions, order and frame for [Column#over]. Each method returns a new one.
public final class WindowSpec {
    static final WindowSpec ALL_ROWS = new WindowSpec(List.of(), List.of(), null);

    private final Window.Specification syntax;

    private WindowSpec(List<Term> partitionBy, List<Term.Order> orderBy, Window.@Nullable Frame frame) {
        syntax = new Window.Specification(partitionBy, orderBy, frame);
    }

    public WindowSpec partitionBy(Column... keys) {
        return new WindowSpec(Column.terms(List.of(keys)), syntax.orderBy(), syntax.frame());
    }

    public WindowSpec partitionBy(String key, String... more) {
        return partitionBy(Column.cols(key, more));
    }

    public WindowSpec orderBy(Column... keys) {
        return new WindowSpec(syntax.partitionBy(), Column.sortKeys(List.of(keys)), syntax.frame());
    }

    public WindowSpec orderBy(String key, String... more) {
        return orderBy(Column.cols(key, more));
    }

    public WindowSpec rowsBetween(long start, long end) {
        return new WindowSpec(syntax.partitionBy(), syntax.orderBy(), frame(true, start, end));
    }

    public WindowSpec rangeBetween(long start, long end) {
        return new WindowSpec(syntax.partitionBy(), syntax.orderBy(), frame(false, start, end));
    }

    /// A frame between two offsets from the current row, of which the least and the greatest are unbounded.
    public static Window.Frame frame(boolean rows, long start, long end) {
        return new Window.Frame(rows, bound(start), bound(end));
    }

    private static Window.Bound bound(long offset) {
        if (offset == Long.MIN_VALUE) return Window.Edge.UNBOUNDED_PRECEDING;
        if (offset == Long.MAX_VALUE) return Window.Edge.UNBOUNDED_FOLLOWING;
        if (offset == 0) return Window.Edge.CURRENT_ROW;
        return new Window.Offset(new Term.Literal(offset, offset == (int) offset ? Atomic.INT : Atomic.LONG), false);
    }

    Window syntax() {
        return syntax;
    }
}
