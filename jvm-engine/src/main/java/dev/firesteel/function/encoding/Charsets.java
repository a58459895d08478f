package dev.firesteel.function.encoding;

import dev.firesteel.config.Keys;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// `encode` and `decode`.
final class Charsets {
    private static final List<String> STANDARD =
            List.of("iso-8859-1", "us-ascii", "utf-16", "utf-16be", "utf-16le", "utf-32", "utf-8");
    private static final Set<Charset> ASCII_AS_IT_IS =
            Set.of(StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII);

    private Charsets() {}

    @Binder(name = "encode")
    static Expression bindEncode(Invocation call) {
        return convert(call.arity(2), Atomic.STRING, Atomic.BINARY);
    }

    /// With more than two arguments it is another function: `decode(value, case, result, ..., [otherwise])`.
    @Binder(name = "decode")
    static Expression bindDecode(Invocation call) {
        if (call.arity(2, Integer.MAX_VALUE).size() == 2) return convert(call, Atomic.BINARY, Atomic.STRING);
        Expression[] branches = call.arguments().subList(1, call.size()).toArray(Expression[]::new);
        for (int test = 0; test + 1 < branches.length; test += 2) {
            branches[test] = call.call("<=>", call.argument(0), branches[test]);
        }
        return call.call("$case", branches);
    }

    private static Expression convert(Invocation call, DataType from, DataType to) {
        return call.method(
                "$" + call.name(),
                to,
                call.argument(0, from),
                call.argument(1, Atomic.STRING),
                Literal.of(call.settings().get(Keys.JAVA_CHARSETS)),
                Literal.of(call.settings().get(Keys.REPLACE_BAD_CHARACTERS)));
    }

    @Scalar(name = "$encode", canFail = true, nullable = true)
    @SuppressWarnings("ByteBufferBackingArray") // an encoder allocates its own buffer
    static void encode(Text text, Coder coder, boolean anyCharset, boolean replace, Result result) {
        if (coder.check(anyCharset).keeps(text)) {
            Utf8.write(result.text(), text);
            return;
        }
        try {
            ByteBuffer encoded =
                    coder.encoder.onUnmappableCharacter(action(replace)).encode(CharBuffer.wrap(text.toString()));
            result.text().write(encoded.array(), 0, encoded.limit());
        } catch (CharacterCodingException e) {
            throw coder.malformed();
        }
    }

    @Scalar(name = "$decode", canFail = true, nullable = true)
    static void decode(Text bytes, Coder coder, boolean anyCharset, boolean replace, Result result) {
        if (coder.check(anyCharset).keeps(bytes)) {
            Utf8.write(result.text(), bytes);
            return;
        }
        try {
            coder.decoder.onMalformedInput(action(replace)).onUnmappableCharacter(action(replace));
            CharBuffer decoded = coder.decoder.decode(ByteBuffer.wrap(bytes.bytes(), bytes.start(), bytes.length()));
            Utf8.write(result.text(), decoded.toString());
        } catch (CharacterCodingException e) {
            throw coder.malformed();
        }
    }

    private static CodingErrorAction action(boolean replace) {
        return replace ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
    }

    /// The character set that an argument names.
    static final class Coder extends Prepared {
        private final String function;
        private String name = "";
        private boolean standard;
        private boolean keepsAscii;
        private CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
        private CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();

        Coder(CallSite site) {
            function = "`" + site.call().name() + "`";
        }

        @Override
        protected void prepare(String text) {
            name = text;
            Charset charset = Charset.forName(text, null);
            if (charset == null || !charset.canEncode()) throw unknown();
            standard = STANDARD.contains(text.toLowerCase(Locale.ROOT));
            keepsAscii = ASCII_AS_IT_IS.contains(charset);
            encoder = charset.newEncoder();
            decoder = charset.newDecoder();
        }

        private Coder check(boolean anyCharset) {
            if (!standard && !anyCharset) throw unknown();
            return this;
        }

        private boolean keeps(Text text) {
            return keepsAscii && Utf8.isAscii(text);
        }

        private QueryException unknown() {
            return EncodingErrors.UNKNOWN_CHARSET.with(
                    "functionName", function, "charset", name, "charsets", String.join(", ", STANDARD));
        }

        private QueryException malformed() {
            return EncodingErrors.MALFORMED.with("function", function, "charset", name);
        }
    }
}
