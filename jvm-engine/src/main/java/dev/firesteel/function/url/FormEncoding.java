package dev.firesteel.function.url;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.vector.BytesBuilder;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// `application/x-www-form-urlencoded`, in UTF-8.
final class FormEncoding {
    private static final ErrorClass MALFORMED = new ErrorClass(
            "CANNOT_DECODE_URL",
            "22546",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "In {url}, a % is not followed by two hexadecimal digits. Call try_url_decode to get NULL for such rows.");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private FormEncoding() {}

    @Scalar(name = "url_encode", nullable = true)
    static void encode(Text text, Result result) {
        BytesBuilder out = result.text();
        for (int at = text.start(); at < text.end(); at++) {
            byte next = text.bytes()[at];
            if (next == ' ') {
                out.write('+');
            } else if (next >= 0 && (Character.isLetterOrDigit(next) || "-_.*".indexOf(next) >= 0)) {
                out.write(next);
            } else {
                out.write('%');
                out.write(HEX.toHighHexDigit(next));
                out.write(HEX.toLowHexDigit(next));
            }
        }
    }

    @Scalar(name = "url_decode", canFail = true, nullable = true)
    static String decode(String text) {
        String decoded = decodeOrNull(text);
        if (decoded == null) throw MALFORMED.with("url", text);
        return decoded;
    }

    @Scalar(name = "try_url_decode", nullable = true)
    static @Nullable String decodeOrNull(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
