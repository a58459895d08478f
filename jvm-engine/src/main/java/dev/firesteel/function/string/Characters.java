package dev.firesteel.function.string;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.type.ArrayType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Vector;
import java.util.Locale;

/// The length, case and order of a string's characters.
final class Characters {
    private Characters() {}

    @Scalar(name = {"length", "len", "char_length", "character_length"})
    static int length(Text text) {
        return Utf8.length(text);
    }

    @Scalar(
            name = {"length", "len", "char_length", "character_length"},
            signature = "binary -> int")
    static int binaryLength(Text bytes) {
        return bytes.length();
    }

    @Scalar(
            name = "octet_length",
            signature = {"string -> int", "binary -> int"})
    static int octetLength(Text text) {
        return text.length();
    }

    @Scalar(
            name = "bit_length",
            signature = {"string -> int", "binary -> int"})
    static int bitLength(Text text) {
        return text.length() * Byte.SIZE;
    }

    @Scalar(name = {"upper", "ucase"})
    static void upper(Text text, Result result) {
        if (!Utf8.flipCase(text, 'a', result.text())) result.set(text.toString().toUpperCase(Locale.ROOT));
    }

    @Scalar(name = {"lower", "lcase"})
    static void lower(Text text, Result result) {
        if (!Utf8.flipCase(text, 'A', result.text())) result.set(text.toString().toLowerCase(Locale.ROOT));
    }

    @Binder(name = "reverse")
    static Expression reverse(Invocation call) {
        if (!(call.arity(1).type(0) instanceof ArrayType)) return call.overload();
        return call.kernel(Backwards.INSTANCE, call.type(0), call.argument(0).nullable(), call.arguments());
    }

    @Scalar(name = "reverse")
    static void reverse(Text text, Result result) {
        int end = result.text().extend(text.length()) + text.length();
        byte[] reversed = result.text().buffer();
        byte[] bytes = text.bytes();
        for (int at = text.start(); at < text.end(); ) {
            int width = Math.min(Utf8.width(bytes[at]), text.end() - at);
            end -= width;
            for (int offset = 0; offset < width; offset++) reversed[end + offset] = bytes[at++];
        }
    }

    private enum Backwards implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            ArrayVector arrays = arguments[0].asArrays().packed();
            int[] order = new int[arrays.elements().size()];
            for (int row = 0; row < rows; row++) {
                for (int offset = 0; offset < arrays.length(row); offset++)
                    order[arrays.starts()[row] + offset] = arrays.ends()[row] - 1 - offset;
            }
            return arrays.withElements(arrays.elements().take(order, order.length));
        }
    }
}
