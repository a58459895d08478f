package dev.firesteel.function.encoding;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// Strings whose bytes may not be UTF-8, as a cast from BINARY can make them.
final class Validity {
    private Validity() {}

    @Scalar(name = "is_valid_utf8", nullable = true)
    static boolean isValid(Text text) {
        return Utf8.firstMalformed(text.bytes(), text.start(), text.end()) < 0;
    }

    @Scalar(name = "validate_utf8", canFail = true, nullable = true)
    static Text validate(Text text) {
        if (isValid(text)) return text;
        String bytes =
                HexFormat.of().withUpperCase().withPrefix("\\x").formatHex(text.bytes(), text.start(), text.end());
        throw EncodingErrors.NOT_UTF8.with("str", bytes);
    }

    @Scalar(name = "try_validate_utf8", nullable = true)
    static @Nullable Text validOrNull(Text text) {
        return isValid(text) ? text : null;
    }

    /// The JDK puts one U+FFFD for the three bytes of a surrogate, where Unicode advises three, so those are cut apart.
    @Scalar(name = "make_valid_utf8", nullable = true)
    static void repair(Text text, Result result) {
        byte[] bytes = text.bytes();
        int from = text.start();
        for (int at = from + 1; at <= text.end(); at++) {
            if (at == text.end() || (bytes[at - 1] == (byte) 0xED && (bytes[at] & 0xE0) == 0xA0)) {
                Utf8.write(result.text(), new String(bytes, from, at - from, StandardCharsets.UTF_8));
                from = at;
            }
        }
    }
}
