package dev.firesteel.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// About how many bytes a copy of some rows would take. Unlike what they retain, this leaves out whatever they share
/// with other rows.
public final class Footprint {
    private static final int SAMPLES = 256;

    private Footprint() {}

    public static long of(Batch batch) {
        long bytes = 0;
        for (Vector column : batch.columns()) bytes += of(column);
        return bytes;
    }

    public static long of(Vector vector) {
        int size = vector.size();
        return switch (vector) {
            case ConstantVector constant -> size * of(constant.value(), Rows.zeros(1), 1);
            case DictionaryVector picked -> of(picked.dictionary(), picked.ids(), size);
            case FlatVector flat -> of(flat, null, size);
        };
    }

    private static long of(FlatVector values, int @Nullable [] rows, int count) {
        return switch (values) {
            case WordVector words -> (words.highWords() == null ? 8L : 16L) * count;
            case BytesVector bytes -> 8L * count + totalLength(bytes.starts(), bytes.ends(), rows, count);
            case ArrayVector arrays ->
                8L * count + totalLength(arrays.starts(), arrays.ends(), rows, count) * perRow(arrays.elements());
            case StructVector structs -> {
                long bytes = 0;
                for (Vector field : structs.fields()) bytes += rows == null ? of(field) : of(field.take(rows, count));
                yield bytes;
            }
        };
    }

    private static long totalLength(int[] starts, int[] ends, int @Nullable [] rows, int count) {
        long total = 0;
        if (rows == null) {
            for (int row = 0; row < count; row++) total += ends[row] - starts[row];
        } else {
            for (int at = 0; at < count; at++) total += ends[rows[at]] - starts[rows[at]];
        }
        return total;
    }

    private static long perRow(Vector values) {
        int[] sample = new int[Math.min(SAMPLES, values.size())];
        Arrays.setAll(sample, at -> (int) ((long) at * values.size() / sample.length));
        return sample.length == 0 ? 0 : of(values.take(sample, sample.length)) / sample.length;
    }
}
