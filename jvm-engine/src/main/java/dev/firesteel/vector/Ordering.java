package dev.firesteel.vector;

import dev.firesteel.type.DataType;
import java.util.Arrays;
import java.util.List;

/// Spark's order of values: NaN equals itself and follows infinity, the two zeros are equal, strings compare by their
/// bytes, arrays and structs member by member, and null comes first.
public final class Ordering {
    private Ordering() {}

    /// Compares a row of one vector with a row of another.
    @FunctionalInterface
    public interface RowComparator {
        int compare(int leftRow, int rightRow);
    }

    /// The word of a FLOAT or DOUBLE, changed so that signed comparison orders it and equal values have equal words.
    public static long orderedBits(long word) {
        long bits = Double.doubleToLongBits(Double.longBitsToDouble(word) + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    public static RowComparator comparator(DataType type, Vector left, Vector right) {
        FlatVector first = left.flat();
        FlatVector second = right.flat();
        RowComparator values = valueComparator(type, first, second);
        if (!first.mayHaveNulls() && !second.mayHaveNulls()) return values;
        return (i, j) -> first.isNull(i) || second.isNull(j)
                ? Boolean.compare(second.isNull(j), first.isNull(i))
                : values.compare(i, j);
    }

    /// Compares rows column by column.
    public static RowComparator comparator(List<DataType> types, Vector[] left, Vector[] right) {
        RowComparator[] columns = new RowComparator[types.size()];
        Arrays.setAll(columns, column -> comparator(types.get(column), left[column], right[column]));
        return lexicographic(columns);
    }

    /// Orders by the first comparator, its ties by the second, and so on.
    public static RowComparator lexicographic(RowComparator[] columns) {
        if (columns.length == 1) return columns[0];
        return (i, j) -> {
            for (RowComparator column : columns) {
                int order = column.compare(i, j);
                if (order != 0) return order;
            }
            return 0;
        };
    }

    private static RowComparator valueComparator(DataType type, FlatVector left, FlatVector right) {
        return switch (left) {
            case WordVector first -> wordComparator(type, first, right.asWords());
            case BytesVector first -> {
                BytesVector second = right.asBytes();
                yield (i, j) -> Arrays.compareUnsigned(
                        first.bytes(),
                        first.starts()[i],
                        first.ends()[i],
                        second.bytes(),
                        second.starts()[j],
                        second.ends()[j]);
            }
            case ArrayVector first -> arrayComparator(type.elementType(), first, right.asArrays());
            case StructVector first ->
                comparator(type.fieldTypes(), first.fields(), right.asStructs().fields());
        };
    }

    private static RowComparator wordComparator(DataType type, WordVector left, WordVector right) {
        if (left.highWords() != null || right.highWords() != null) {
            return (i, j) -> left.getInt128(i).compareTo(right.getInt128(j));
        }
        long[] first = left.words();
        long[] second = right.words();
        if (type.isFloating()) return (i, j) -> Long.compare(orderedBits(first[i]), orderedBits(second[j]));
        return (i, j) -> Long.compare(first[i], second[j]);
    }

    private static RowComparator arrayComparator(DataType elementType, ArrayVector left, ArrayVector right) {
        RowComparator elements = comparator(elementType, left.elements(), right.elements());
        return (i, j) -> {
            int shared = Math.min(left.length(i), right.length(j));
            for (int offset = 0; offset < shared; offset++) {
                int order = elements.compare(left.starts()[i] + offset, right.starts()[j] + offset);
                if (order != 0) return order;
            }
            return Integer.compare(left.length(i), right.length(j));
        };
    }
}
