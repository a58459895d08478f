package dev.firesteel.expression;

import java.util.List;
import java.util.function.UnaryOperator;

/// One item of an `ORDER BY`.
public record SortKey(Expression value, boolean ascending, boolean nullsFirst) {
    public static SortKey ascending(Expression value) {
        return new SortKey(value, true, true);
    }

    public static List<Expression> values(List<SortKey> keys) {
        return keys.stream().map(SortKey::value).toList();
    }

    public static List<SortKey> map(List<SortKey> keys, UnaryOperator<Expression> change) {
        return keys.stream().map(key -> key.withValue(change.apply(key.value))).toList();
    }

    public SortKey withValue(Expression replacement) {
        return new SortKey(replacement, ascending, nullsFirst);
    }
}
