package dev.firesteel.function.encoding;

import dev.firesteel.config.Keys;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Text;
import dev.firesteel.type.Atomic;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Base64, and `to_binary`, which reads it or one of the other spellings of bytes.
final class Base64s {
    private Base64s() {}

    @Binder(name = "base64")
    static Expression bindEncode(Invocation call) {
        Literal inLines = Literal.of(call.settings().get(Keys.BASE64_IN_LINES));
        return call.method("$base64", Atomic.STRING, call.arity(1).argument(0, Atomic.BINARY), inLines);
    }

    @Scalar(name = "$base64")
    static byte[] encode(byte[] value, boolean inLines) {
        return (inLines ? Base64.getMimeEncoder() : Base64.getEncoder()).encode(value);
    }

    /// Characters that are not in the alphabet are passed over.
    @Scalar(name = "unbase64", signature = "string -> binary", canFail = true)
    static byte[] decode(byte[] text) {
        try {
            return Base64.getMimeDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            throw invalid(new String(text, StandardCharsets.UTF_8), "BASE64");
        }
    }

    @Binder(name = {"to_binary", "try_to_binary"})
    static Expression toBinary(Invocation written) {
        Invocation call = written.withDefaults(1, Literal.of("hex"));
        boolean trying = call.name().startsWith("try_");
        Expression text = call.argument(0, Atomic.STRING);
        if (!(call.constant(1, Atomic.STRING).value() instanceof String format)) return Literal.nullOf(Atomic.BINARY);
        Literal orNull = Literal.of(trying);
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "utf-8", "utf8" -> call.call("encode", text, Literal.of("utf-8"));
            case "base64" -> call.method("$from_base64", Atomic.BINARY, text, orNull);
            case "hex" -> call.method("$from_hex", Atomic.BINARY, text, orNull);
            default -> {
                if (trying) yield Literal.nullOf(Atomic.BINARY);
                throw EncodingErrors.UNKNOWN_FORMAT.with("inputValue", "'" + format + "'");
            }
        };
    }

    /// Only white space is passed over, and none may come after the first `=`.
    @Scalar(name = "$from_base64", canFail = true, nullable = true)
    static byte @Nullable [] fromBase64(Text text, boolean orNull) {
        byte[] symbols = new byte[text.length()];
        int count = 0;
        for (int at = text.start(); at < text.end(); at++) {
            byte next = text.bytes()[at];
            if (!Character.isWhitespace(next) || (count > 0 && symbols[count - 1] == '=')) symbols[count++] = next;
        }
        try {
            return Base64.getDecoder().decode(Arrays.copyOf(symbols, count));
        } catch (IllegalArgumentException e) {
            if (orNull) return null;
            throw invalid(text.toString(), "BASE64");
        }
    }

    @Scalar(name = "$from_hex", canFail = true, nullable = true)
    static byte @Nullable [] fromHex(String digits, boolean orNull) {
        try {
            return HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits);
        } catch (IllegalArgumentException e) {
            if (orNull) return null;
            throw invalid(digits, "HEX");
        }
    }

    private static QueryException invalid(String text, String format) {
        return EncodingErrors.NOT_IN_FORMAT.with("str", "'" + text + "'", "fmt", format);
    }
}
