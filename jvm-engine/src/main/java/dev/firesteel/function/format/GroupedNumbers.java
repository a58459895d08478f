package dev.firesteel.function.format;

import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.number.Decimals;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// `format_number`, with a count of decimals or with a pattern of `DecimalFormat`. It rounds half to even.
final class GroupedNumbers {
    private static final String GROUPED = "#,##0";

    private GroupedNumbers() {}

    @Binder(name = "format_number")
    static Expression bind(Invocation call) {
        DataType type = call.arity(2).type(0);
        DataType format = call.type(1) == Atomic.NULL ? Atomic.INT : call.type(1);
        if (!type.isNumeric() && type != Atomic.NULL) throw call.wrongType(0, "NUMERIC");
        if (format != Atomic.INT && format != Atomic.STRING) throw call.wrongType(1, "INT or STRING");
        String method =
                (type.isFloating() ? "$format_double" : "$format_decimal") + (format == Atomic.INT ? "" : "_as");
        return call.method(
                method, Atomic.STRING, List.of(type.isFloating() ? Atomic.DOUBLE : Decimals.toHold(type), format));
    }

    @Scalar(name = "$format_double", nullable = true)
    static void ofDouble(double value, int decimals, General general, Result result) {
        long units = decimals < 0 ? FixedPoint.UNSURE : FixedPoint.round(value, decimals);
        if (units == FixedPoint.UNSURE) general.write(value, decimals, result);
        else FixedPoint.write(Double.compare(value, 0) < 0, units, decimals, true, result.text());
    }

    @Scalar(name = "$format_decimal", nullable = true)
    static void ofDecimal(BigDecimal value, int decimals, General general, Result result) {
        if (decimals < 0 || (long) value.precision() - value.scale() + decimals >= DecimalType.WORD_PRECISION) {
            general.write(value, decimals, result);
        } else {
            long units = value.abs()
                    .setScale(decimals, RoundingMode.HALF_EVEN)
                    .scaleByPowerOfTen(decimals)
                    .longValue();
            FixedPoint.write(value.signum() < 0, units, decimals, true, result.text());
        }
    }

    @Scalar(name = "$format_double_as", canFail = true, nullable = true)
    static String ofDouble(double value, UsersPattern pattern) {
        return pattern.format.format(value);
    }

    @Scalar(name = "$format_decimal_as", canFail = true, nullable = true)
    static String ofDecimal(BigDecimal value, UsersPattern pattern) {
        return pattern.format.format(value);
    }

    private static DecimalFormat formatOf(String pattern) {
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US));
    }

    /// The JDK's formatter, for the numbers that [FixedPoint] leaves.
    static final class General {
        private @Nullable DecimalFormat format;

        General(CallSite site) {}

        private void write(Number value, int decimals, Result result) {
            if (decimals < 0) {
                result.setNull();
                return;
            }
            if (format == null) format = formatOf(GROUPED);
            format.setMaximumFractionDigits(decimals);
            format.setMinimumFractionDigits(decimals);
            Utf8.write(result.text(), format.format(value));
        }
    }

    static final class UsersPattern extends Prepared {
        private DecimalFormat format = formatOf(GROUPED);

        UsersPattern(CallSite site) {}

        @Override
        protected void prepare(String pattern) {
            try {
                format = formatOf(pattern.isEmpty() ? GROUPED : pattern);
            } catch (IllegalArgumentException e) {
                throw FormatErrors.UNUSABLE.with("format", pattern, "reason", e.getMessage());
            }
        }
    }
}
