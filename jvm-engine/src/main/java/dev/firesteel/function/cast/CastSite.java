package dev.firesteel.function.cast;

import dev.firesteel.error.QueryException;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.number.Decimals;
import dev.firesteel.function.number.Width;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import java.math.BigDecimal;

/// The two types of a cast, as its method needs them.
final class CastSite {
    final DataType from;
    final DataType to;
    final boolean ansi;
    final int fromScale;
    final int toScale;
    final int toPrecision;
    final Width width;

    CastSite(CallSite site) {
        from = site.argumentType(0);
        to = site.resultType();
        ansi = site.ansi();
        fromScale = site.scale(0);
        toScale = to instanceof DecimalType decimal ? decimal.scale() : 0;
        toPrecision = to instanceof DecimalType decimal ? decimal.precision() : 0;
        width = new Width(site);
    }

    QueryException overflow(Object value) {
        return CastErrors.overflow(value, from, to);
    }

    /// An integer as the target type, or an error in either mode.
    long exact(long value) {
        if (!width.holds(value)) throw overflow(value);
        return value;
    }

    BigDecimal fit(BigDecimal value) {
        return Decimals.fit(value, (DecimalType) to);
    }
}
