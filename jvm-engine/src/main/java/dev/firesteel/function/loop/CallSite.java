package dev.firesteel.function.loop;

import dev.firesteel.expression.Call;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import java.time.ZoneId;

/// What a method's state may want to know about the call that it serves.
public record CallSite(Call call, ZoneId zone, boolean ansi, int partition) {
    public DataType argumentType(int index) {
        return call.argument(index).type();
    }

    public DataType resultType() {
        return call.type();
    }

    /// The scale of a decimal argument, and 0 for an integer.
    public int scale(int index) {
        return argumentType(index) instanceof DecimalType decimal ? decimal.scale() : 0;
    }
}
