package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import java.util.List;

/// A function that has a meaning only over a window.
///
/// @param children for `NTILE` the literal count; for `OFFSET` the value, the literal distance (negative looks back)
///     and the default; for `NTH_VALUE` the value and the literal position
public record WindowFunction(Kind kind, List<Expression> children, boolean ignoreNulls, DataType type, boolean nullable)
        implements Expression {
    public enum Kind {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE,
        /// `lag` and `lead`.
        OFFSET,
        NTH_VALUE
    }

    public WindowFunction {
        children = List.copyOf(children);
    }

    @Override
    public WindowFunction withChildren(List<Expression> arguments) {
        return new WindowFunction(kind, arguments, ignoreNulls, type, nullable);
    }
}
