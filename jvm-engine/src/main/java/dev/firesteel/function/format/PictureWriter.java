package dev.firesteel.function.format;

import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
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
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.Int128;
import java.util.Arrays;
import java.util.Locale;

/// `to_char`. A number that has more digits than its [Picture], on either side of the point, is written as `#`s.
final class PictureWriter extends Prepared {
    private final int scale;
    private Picture picture = Picture.parse("9");

    PictureWriter(CallSite site) {
        scale = site.scale(0);
    }

    @Binder(name = {"to_char", "to_varchar"})
    static Expression bind(Invocation call) {
        DataType type = call.arity(2).type(0);
        if (type == Atomic.BINARY) return ofBinary(call);
        if (type == Atomic.DATE || type == Atomic.TIMESTAMP || type == Atomic.TIMESTAMP_NTZ) {
            return call.call("date_format", call.argument(0), call.argument(1));
        }
        Expression number = call.argument(0, Decimals.toHold(type));
        Literal format = call.constant(1, Atomic.STRING);
        if (format.value() instanceof String written) Picture.parse(written);
        return call.method("$to_char", Atomic.STRING, number, format);
    }

    private static Expression ofBinary(Invocation call) {
        if (!Evaluator.isConstant(call.argument(1))
                || !(call.constant(1, Atomic.STRING).value() instanceof String format)) {
            throw FormatErrors.VARYING_BINARY_FORMAT.with();
        }
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "base64" -> call.call("base64", call.argument(0));
            case "hex" -> call.call("hex", call.argument(0));
            case "utf-8" -> call.call("decode", call.argument(0), Literal.of("utf-8"));
            default -> throw FormatErrors.BINARY_FORMAT.with("invalidFormat", format);
        };
    }

    @Scalar(name = "$to_char")
    static void toChar(Int128 unscaled, PictureWriter writer, Result result) {
        String digits = unscaled.fitsWord()
                ? Long.toString(unscaled.low())
                : unscaled.toBigInteger().toString();
        boolean negative = unscaled.high() < 0;
        writer.write(negative ? digits.substring(1) : digits.equals("0") ? "" : digits, negative, result.text());
    }

    @Override
    protected void prepare(String format) {
        picture = Picture.parse(format);
    }

    /// @param digits those of the unscaled value, with no leading zero
    private void write(String digits, boolean negative, BytesBuilder out) {
        boolean brackets = picture.after() == Picture.Sign.PR;
        boolean fits = fits(digits);
        int start = out.extend(0);
        writeSign(picture.before(), negative, out);
        if (brackets && negative) out.write('<');
        if (picture.currency()) out.write('$');
        int wholeStart = out.extend(0);
        writeWhole(digits, fits, out);
        moveSignsToTheDigits(out.buffer(), start, wholeStart, out.extend(0));
        if (picture.point()) writeFraction(digits, fits, start, out);
        int signStart = out.extend(0);
        writeSign(picture.after(), negative, out);
        if (brackets) Utf8.write(out, negative ? ">" : "  ");
        for (int at = signStart; at > start && at < out.extend(0) && out.buffer()[at - 1] == ' '; at--) {
            out.buffer()[at - 1] = out.buffer()[at];
            out.buffer()[at] = ' ';
        }
        if (picture.point() && picture.scale() == 0) out.write(' ');
    }

    private boolean fits(String digits) {
        for (int place = picture.scale() + 1; place <= scale; place++) {
            if (digitAt(digits, -place) != '0') return false;
        }
        return digits.length() - scale <= picture.wholeDigits();
    }

    /// The digit that counts ten to this power.
    private char digitAt(String digits, int power) {
        int index = digits.length() - scale - 1 - power;
        return index < 0 || index >= digits.length() ? '0' : digits.charAt(index);
    }

    private void writeWhole(String digits, boolean fits, BytesBuilder out) {
        int power = picture.wholeDigits() - 1;
        char last = 0;
        for (Picture.Group group : picture.groups()) {
            if (last != 0) out.write(last == ' ' || last == '#' ? ' ' : ',');
            for (int place = 0; place < group.digits(); place++, power--) {
                last = !fits ? '#' : power < digits.length() - scale || group.zeros() ? digitAt(digits, power) : ' ';
                out.write(last);
            }
        }
    }

    /// A currency sign stays where it is, and keeps the other signs in front of it.
    private void moveSignsToTheDigits(byte[] text, int start, int wholeStart, int end) {
        if (picture.currency()) return;
        int spaces = 0;
        while (wholeStart + spaces < end && text[wholeStart + spaces] == ' ') spaces++;
        System.arraycopy(text, start, text, start + spaces, wholeStart - start);
        Arrays.fill(text, start, start + spaces, (byte) ' ');
    }

    private void writeFraction(String digits, boolean fits, int start, BytesBuilder out) {
        int end = out.extend(0);
        if (end > start && out.buffer()[end - 1] == ' ') out.buffer()[end - 1] = '0';
        if (picture.scale() > 0) out.write('.');
        for (int place = 1; place <= picture.scale(); place++) out.write(fits ? digitAt(digits, -place) : '#');
    }

    private static void writeSign(Picture.Sign sign, boolean negative, BytesBuilder out) {
        if (sign == Picture.Sign.S) out.write(negative ? '-' : '+');
        if (sign == Picture.Sign.MI) out.write(negative ? '-' : ' ');
    }
}
