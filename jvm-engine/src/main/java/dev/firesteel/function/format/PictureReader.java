package dev.firesteel.function.format;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.loop.Text;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DecimalType;
import dev.firesteel.vector.Int128;
import org.jspecify.annotations.Nullable;

/// `to_number`: reads text that follows a [Picture]. White space may stand anywhere among the digits.
final class PictureReader extends Prepared {
    private static final Int128 TEN = Int128.of(10);

    private Picture picture = Picture.parse("9");
    /// How many digits each group of the input has.
    private int[] groupSizes = {};

    private byte[] bytes = {};
    private int at;
    private int end;
    private Int128 value = Int128.ZERO;

    PictureReader(CallSite site) {}

    @Binder(name = {"to_number", "try_to_number"})
    static Expression bind(Invocation call) {
        Expression text = call.arity(2).argument(0, Atomic.STRING);
        Literal format = call.constant(1, Atomic.STRING);
        if (!(format.value() instanceof String written)) return Literal.nullOf(new DecimalType(10, 0));
        Picture picture = Picture.parse(written);
        int precision = picture.wholeDigits() + picture.scale();
        if (precision > DecimalType.MAX_PRECISION) {
            throw FormatErrors.TOO_MANY_DIGITS.with("precision", precision, "maxPrecision", DecimalType.MAX_PRECISION);
        }
        return call.method("$" + call.name(), new DecimalType(precision, picture.scale()), text, format);
    }

    @Scalar(name = "$to_number", canFail = true)
    static Int128 toNumber(Text text, PictureReader reader) {
        Int128 number = reader.read(text);
        if (number == null) throw FormatErrors.MISMATCH.with("input", text, "format", reader.picture.text());
        return number;
    }

    @Scalar(name = "$try_to_number", nullable = true)
    static @Nullable Int128 toNumberOrNull(Text text, PictureReader reader) {
        return reader.read(text);
    }

    @Override
    protected void prepare(String format) {
        picture = Picture.parse(format);
        groupSizes = new int[picture.groups().size()];
    }

    private @Nullable Int128 read(Text text) {
        bytes = text.bytes();
        at = text.start();
        end = text.end();
        value = Int128.ZERO;
        boolean negative = takeSign(picture.before());
        boolean bracketed = picture.after() == Picture.Sign.PR && take('<');
        if (picture.currency() && !take('$')) return null;
        int whole = takeWholeDigits();
        int fraction = whole >= 0 && picture.point() && take('.') ? takeDigits(picture.scale()) : 0;
        if (whole < 0 || whole + fraction == 0 || (bracketed && !take('>'))) return null;
        negative ^= bracketed ^ takeSign(picture.after());
        skipSpaces();
        if (at < end) return null;
        Int128 unscaled = value.multiplyExact(Int128.powerOfTen(picture.scale() - fraction));
        return negative ? unscaled.negate() : unscaled;
    }

    /// How many there were, or -1 if they do not fit the picture's groups, which are matched from the right.
    private int takeWholeDigits() {
        int total = 0;
        int found = 0;
        do {
            groupSizes[found] = takeDigits(picture.wholeDigits() - total);
            total += groupSizes[found++];
        } while (found < groupSizes.length && take(','));
        for (int index = groupSizes.length - 1; index >= 0; index--) {
            Picture.Group group = picture.groups().get(index);
            int size = --found < 0 ? 0 : groupSizes[found];
            if (size > group.digits() || (group.zeros() && size < group.digits())) return -1;
        }
        return total;
    }

    private int takeDigits(int most) {
        Int128 number = value;
        int count = 0;
        for (skipSpaces(); count < most && at < end && bytes[at] >= '0' && bytes[at] <= '9'; skipSpaces()) {
            number = number.multiplyExact(TEN).addExact(Int128.of(bytes[at++] - '0'));
            count++;
        }
        value = number;
        return count;
    }

    /// Whether there was a minus sign.
    private boolean takeSign(Picture.Sign sign) {
        return switch (sign) {
            case S -> !take('+') && take('-');
            case MI -> take('-');
            case NONE, PR -> false;
        };
    }

    private boolean take(char wanted) {
        boolean there = at < end && bytes[at] == wanted;
        if (there) at++;
        return there;
    }

    private void skipSpaces() {
        while (at < end && bytes[at] <= ' ' && Character.isWhitespace(bytes[at])) at++;
    }
}
