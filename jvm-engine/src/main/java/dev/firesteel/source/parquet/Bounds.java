package dev.firesteel.source.parquet;

import dev.firesteel.source.MalformedFileException;
import dev.firesteel.source.ValueRange;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.WordVector;
import java.nio.ByteBuffer;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Reads the minimums, maximums and null counts of chunks and pages, as far as they can be trusted.
final class Bounds {
    private Bounds() {}

    static boolean rulesOutNulls(Field.Leaf leaf, ColumnMetaData chunk) {
        Statistics statistics = chunk.statistics;
        // Writers disagree on whether a null or empty list counts as a null of the leaves inside it.
        return leaf.definition() == 0
                || (leaf.definition() == 1
                        && leaf.repetition() == 0
                        && statistics != null
                        && statistics.isSetNull_count()
                        && statistics.null_count == 0);
    }

    static ValueRange of(Footer footer, Shape shape, RowGroup group) {
        if (shape instanceof StoredColumn column)
            return ofChunk(footer, column, group.columns.get(column.leaf().column()).meta_data);
        return shape instanceof Shape.Missing ? ValueRange.ALL_NULL : ValueRange.UNKNOWN;
    }

    private static ValueRange ofChunk(Footer footer, StoredColumn column, ColumnMetaData chunk) {
        Field.Leaf leaf = column.leaf();
        Statistics statistics = chunk.statistics;
        FlatVector bounds = null;
        if (statistics != null) {
            if (statistics.isSetNull_count() && statistics.null_count == chunk.num_values) return ValueRange.ALL_NULL;
            if (statistics.min_value != null && footer.ordersByType(leaf)) {
                bounds = decode(column, statistics.min_value, statistics.max_value);
            } else if (!leaf.storesBytes() && !StoredTypes.isUnsigned(leaf)) {
                // The older fields were taken in signed order, whatever the type.
                bounds = decode(column, statistics.min, statistics.max);
            }
        }
        return new ValueRange(bounds, !rulesOutNulls(leaf, chunk), true);
    }

    static ValueRange ofPage(StoredColumn column, ColumnIndex index, int page) {
        long nulls = index.null_counts == null ? -1 : index.null_counts.get(page);
        // Writers that were told to keep no statistics have marked every page as null, with a count of -1.
        if (index.null_pages.get(page)) return nulls > 0 ? ValueRange.ALL_NULL : ValueRange.UNKNOWN;
        return new ValueRange(decode(column, index.min_values.get(page), index.max_values.get(page)), nulls != 0, true);
    }

    private static @Nullable FlatVector decode(
            StoredColumn column, @Nullable ByteBuffer min, @Nullable ByteBuffer max) {
        Field.Leaf leaf = column.leaf();
        if (min == null || max == null || leaf.type() == Type.INT96) return null;
        int split = min.remaining();
        int end = split + max.remaining();
        int width = leaf.type() == Type.BOOLEAN ? 1 : leaf.width();
        if (leaf.type() != Type.BYTE_ARRAY && (split != width || end != 2 * width)) return null;
        byte[] bytes = new byte[end + LittleEndian.PADDING];
        min.get(min.position(), bytes, 0, split);
        max.get(max.position(), bytes, split, end - split);
        FlatVector stored = leaf.storesBytes()
                ? new BytesVector(bytes, new int[] {0, split}, new int[] {split, end}, 2, null)
                : leaf.type() == Type.BOOLEAN
                        ? WordVector.of(bytes[0] & 1, bytes[1] & 1)
                        : new PlainNumbers(new Cursor(bytes, 0, end), 2, leaf).read(0, 2);
        try {
            FlatVector bounds = column.convert(stored);
            boolean ordered =
                    Ordering.comparator(column.type(), bounds, bounds).compare(ValueRange.MIN, ValueRange.MAX) <= 0;
            boolean hasNaN =
                    column.type().isFloating() && Double.isNaN(bounds.asWords().getDouble(ValueRange.MAX));
            return ordered && !hasNaN ? bounds : null;
        } catch (MalformedFileException outOfRange) {
            return null;
        }
    }
}
