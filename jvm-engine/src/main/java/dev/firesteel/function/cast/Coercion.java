package dev.firesteel.function.cast;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Expression;
import dev.firesteel.type.DataType;
import org.jspecify.annotations.Nullable;

/// The casts that are made without being asked for.
public final class Coercion {
    private Coercion() {}

    /// How far an argument is from a parameter's type: 0 for the same, `Integer.MAX_VALUE` if it cannot be cast.
    public static int cost(DataType from, DataType to, Settings settings) {
        return from.equals(to) ? 0 : Integer.MAX_VALUE;
    }

    /// A function's argument as the type of its parameter, or null if Spark would not cast it.
    public static @Nullable Expression implicitCast(Expression argument, DataType to, Settings settings) {
        return argument.type().equals(to) ? argument : null;
    }
}
