package dev.firesteel.function.string;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Text;
import dev.firesteel.type.Atomic;

/// Functions whose result is a part of their argument.
final class Slices {
    private Slices() {}

    @Binder(name = {"substring", "substr"})
    static Expression substring(Invocation call) {
        return call.named("substring")
                .withDefaults(2, Literal.of(Integer.MAX_VALUE))
                .overload();
    }

    /// Positions count from 1, or back from the end if negative; 0 is the first too.
    @Scalar(name = "substring")
    static Text substring(Text text, int position, int length) {
        byte[] bytes = text.bytes();
        long skipped = position < 0 ? (long) Utf8.length(text) + position : Math.max(position - 1, 0);
        int start = Utf8.advance(bytes, text.start(), text.end(), skipped);
        return text.narrow(start, Utf8.advance(bytes, start, text.end(), length + Math.min(skipped, 0)));
    }

    @Scalar(name = "substring", signature = "binary, int, int -> binary")
    static Text subrange(Text bytes, int position, int length) {
        long skipped = position < 0 ? (long) bytes.length() + position : Math.max(position - 1, 0);
        int from = Math.clamp(skipped, 0, bytes.length());
        return bytes.narrow(bytes.start() + from, bytes.start() + Math.clamp(skipped + length, from, bytes.length()));
    }

    @Binder(name = "left")
    static Expression left(Invocation call) {
        return call.arity(2).call("substring", call.argument(0), Literal.of(1), call.argument(1, Atomic.INT));
    }

    @Scalar(name = "right", nullable = true)
    static Text right(Text text, int length) {
        return text.narrow(Utf8.retreat(text.bytes(), text.start(), text.end(), length), text.end());
    }

    /// With two arguments, the characters to remove come first, except for `btrim`.
    @Binder(name = {"trim", "ltrim", "rtrim", "btrim"})
    static Expression trim(Invocation call) {
        boolean textFirst = call.arity(1, 2).size() == 1 || call.name().equals("btrim");
        Expression text = call.argument(textFirst ? 0 : 1, Atomic.STRING);
        Expression removed = call.size() == 1 ? Literal.of(" ") : call.argument(textFirst ? 1 : 0, Atomic.STRING);
        return call.method("$" + call.name(), Atomic.STRING, text, removed);
    }

    @Scalar(name = {"$trim", "$btrim"})
    static Text trim(Text text, Text removed) {
        return trimEnd(trimStart(text, removed), removed);
    }

    @Scalar(name = "$ltrim")
    static Text trimStart(Text text, Text removed) {
        int start = text.start();
        while (start < text.end()) {
            int next = Math.min(start + Utf8.width(text.bytes()[start]), text.end());
            if (!isAmong(text.bytes(), start, next, removed)) break;
            start = next;
        }
        return text.narrow(start, text.end());
    }

    @Scalar(name = "$rtrim")
    static Text trimEnd(Text text, Text removed) {
        int end = text.end();
        while (end > text.start()) {
            int previous = Utf8.retreat(text.bytes(), text.start(), end, 1);
            if (!isAmong(text.bytes(), previous, end, removed)) break;
            end = previous;
        }
        return text.narrow(text.start(), end);
    }

    private static boolean isAmong(byte[] bytes, int from, int to, Text characters) {
        if (characters.length() == 1)
            return to - from == 1 && bytes[from] == characters.bytes()[characters.start()];
        return Utf8.indexOf(characters.bytes(), characters.start(), characters.end(), bytes, from, to) >= 0;
    }
}
