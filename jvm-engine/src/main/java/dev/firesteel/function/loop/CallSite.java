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

    /// The scale of a decimal argument.
    public int scale(int index) {
        return ((DecimalType) argumentType(index)).scale();
    }
}
