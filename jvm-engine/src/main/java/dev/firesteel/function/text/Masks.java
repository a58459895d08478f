package dev.firesteel.function.text;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesBuilder;
import java.util.List;

/// `mask`, which hides letters and digits. Like Spark, it takes UTF-16 units for characters.
final class Masks {
    private static final List<String> PARAMETERS = List.of("str", "upperChar", "lowerChar", "digitChar", "otherChar");
    private static final int KEEP = -1;

    private Masks() {}

    @Binder(name = "mask")
    static Expression bind(Invocation written) {
        Invocation call = written.withDefaults(
                1, Literal.of("X"), Literal.of("x"), Literal.of("n"), Literal.nullOf(Atomic.STRING));
        Expression[] operands = new Expression[call.size()];
        for (int index = 0; index < operands.length; index++) {
            DataType type = call.type(index);
            if (type != Atomic.STRING && type != Atomic.NULL) throw call.wrongType(index, "STRING");
            operands[index] = index == 0 ? call.argument(0, Atomic.STRING) : Literal.of(substitute(call, index));
        }
        return call.method("$mask", Atomic.STRING, operands);
    }

    private static int substitute(Invocation call, int index) {
        if (!(call.constant(index, Atomic.STRING).value() instanceof String text)) return KEEP;
        if (text.codePointCount(0, text.length()) != 1) {
            throw TextErrors.NOT_ONE_CHARACTER.with("exprName", PARAMETERS.get(index));
        }
        return text.codePointAt(0);
    }

    @Scalar(name = "$mask", nullable = true)
    static void mask(Text text, int upper, int lower, int digit, int other, Result result) {
        BytesBuilder out = result.text();
        if (Utf8.isAscii(text)) {
            for (int at = text.start(); at < text.end(); at++) {
                Utf8.write(out, masked((char) text.bytes()[at], upper, lower, digit, other));
            }
            return;
        }
        StringBuilder masked = new StringBuilder();
        text.toString()
                .chars()
                .forEach(unit -> masked.appendCodePoint(masked((char) unit, upper, lower, digit, other)));
        Utf8.write(out, masked.toString());
    }

    private static int masked(char unit, int upper, int lower, int digit, int other) {
        int substitute = switch (Character.getType(unit)) {
            case Character.UPPERCASE_LETTER -> upper;
            case Character.LOWERCASE_LETTER -> lower;
            case Character.DECIMAL_DIGIT_NUMBER -> digit;
            default -> other;
        };
        return substitute == KEEP ? unit : substitute;
    }
}
