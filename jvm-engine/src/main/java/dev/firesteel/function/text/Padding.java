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
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.Rows;
import java.util.List;

/// Makes text longer by repeating something.
final class Padding {
    private Padding() {}

    /// Only a binary value with a binary filler, or with none, is padded in bytes.
    @Binder(name = {"lpad", "rpad"})
    static Expression bindPad(Invocation call) {
        call.arity(2, 3);
        if (call.type(0) != Atomic.BINARY || (call.size() == 3 && call.type(2) != Atomic.BINARY)) {
            return call.withDefaults(2, Literal.of(" ")).overload();
        }
        return call.withDefaults(2, new Literal(new byte[1], Atomic.BINARY))
                .method("$" + call.name(), Atomic.BINARY, List.of(Atomic.BINARY, Atomic.INT, Atomic.BINARY));
    }

    @Scalar(name = "lpad")
    static void padLeft(Text text, int length, Text filler, Result result) {
        fillCharacters(filler, (long) length - Utf8.length(text), result.text());
        writeCharacters(text, length, result.text());
    }

    @Scalar(name = "rpad")
    static void padRight(Text text, int length, Text filler, Result result) {
        writeCharacters(text, length, result.text());
        fillCharacters(filler, (long) length - Utf8.length(text), result.text());
    }

    @Scalar(name = "$lpad")
    static void padBytesLeft(Text value, int length, Text filler, Result result) {
        fill(filler, (long) length - value.length(), result.text());
        fill(value, Math.min(length, value.length()), result.text());
    }

    @Scalar(name = "$rpad")
    static void padBytesRight(Text value, int length, Text filler, Result result) {
        fill(value, Math.min(length, value.length()), result.text());
        fill(filler, (long) length - value.length(), result.text());
    }

    @Scalar(name = "repeat", canFail = true)
    static void repeat(Text text, int times, Result result) {
        fill(text, (long) times * text.length(), result.text());
    }

    @Binder(name = "space")
    static Expression space(Invocation call) {
        return call.call("repeat", Literal.of(" "), call.arity(1).argument(0, Atomic.INT));
    }

    private static void writeCharacters(Text text, long most, BytesBuilder out) {
        out.write(text.bytes(), text.start(), Utf8.advance(text.bytes(), text.start(), text.end(), most));
    }

    private static void fillCharacters(Text filler, long count, BytesBuilder out) {
        if (count <= 0 || filler.length() == 0) return;
        int characters = Utf8.length(filler);
        fill(filler, count / characters * filler.length(), out);
        writeCharacters(filler, count % characters, out);
    }

    /// Writes `count` bytes of the filler, over and over, by doubling what is already there.
    private static void fill(Text filler, long count, BytesBuilder out) {
        if (count <= 0 || filler.length() == 0) return;
        int total = Rows.checkedSize(count);
        int at = out.extend(total);
        byte[] buffer = out.buffer();
        int written = Math.min(total, filler.length());
        System.arraycopy(filler.bytes(), filler.start(), buffer, at, written);
        for (int more; (more = Math.min(written, total - written)) > 0; written += more) {
            System.arraycopy(buffer, at, buffer, at + written, more);
        }
    }
}
