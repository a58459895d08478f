package dev.firesteel.api;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Makes the rows for [SparkSession#createDataFrame].
public final class RowFactory {
    private RowFactory() {}

    public static Row create(@Nullable Object... values) {
        return new Row(Arrays.asList(values.clone()), null);
    }
}
