package dev.firesteel.source.parquet;

import dev.firesteel.source.ValueRange;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Collects the bounds and null counts of a chunk's pages, for its statistics and its page index.
final class ChunkBounds {
    private static final int LONGEST_BOUND = 256;
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final Field.Leaf leaf;
    private final DataType type;
    private final Extremes whole;
    private final ColumnIndex index = new ColumnIndex().setBoundary_order(BoundaryOrder.UNORDERED);
    private long nulls;
    /// False once a bound is too long to keep, or NaN, on whose order readers disagree.
    private boolean usable;

    ChunkBounds(Field.Leaf leaf, DataType type) {
        this.leaf = leaf;
        this.type = type;
        this.whole = new Extremes(type);
        this.usable = leaf.type() != Type.INT96;
    }

    /// @param bounds null if the page has only nulls
    void addPage(@Nullable FlatVector bounds, int pageNulls) {
        nulls += pageNulls;
        if (bounds instanceof BytesVector text)
            usable &= Math.max(text.length(ValueRange.MIN), text.length(ValueRange.MAX)) <= LONGEST_BOUND;
        if (bounds != null && type.isFloating())
            usable &= !Double.isNaN(bounds.asWords().getDouble(ValueRange.MAX));
        if (!usable) return;
        if (bounds != null) whole.add(bounds);
        index.addToNull_pages(bounds == null);
        index.addToNull_counts(pageNulls);
        index.addToMin_values(bounds == null ? NOTHING : encode(bounds, ValueRange.MIN));
        index.addToMax_values(bounds == null ? NOTHING : encode(bounds, ValueRange.MAX));
    }

    Statistics statistics() {
        Statistics statistics = new Statistics().setNull_count(nulls);
        FlatVector bounds = whole.take();
        if (usable && bounds != null) {
            statistics.setMin_value(encode(bounds, ValueRange.MIN)).setMax_value(encode(bounds, ValueRange.MAX));
        }
        return statistics;
    }

    @Nullable
    ColumnIndex index() {
        return usable ? index : null;
    }

    private ByteBuffer encode(FlatVector bounds, int row) {
        if (bounds instanceof BytesVector text) return ByteBuffer.wrap(text.getBytes(row));
        ByteSink bytes = new ByteSink();
        PlainWriter.write(bounds.gather(new int[] {row}, 1), leaf, bytes);
        return ByteBuffer.wrap(Arrays.copyOf(bytes.bytes(), bytes.size()));
    }
}
