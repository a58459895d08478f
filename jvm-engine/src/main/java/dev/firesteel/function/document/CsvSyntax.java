package dev.firesteel.function.document;

import dev.firesteel.config.Format;
import dev.firesteel.config.Options;
import java.nio.charset.StandardCharsets;

/// The characters that give CSV its shape.
///
/// @param quote 0 if nothing is quoted
/// @param escape what stands before a quote inside quotes; the quote itself under RFC 4180
/// @param comment 0 if no line is one
/// @param lineEnd 0 for any of CR, LF and CRLF
public record CsvSyntax(byte[] separator, byte quote, byte escape, byte comment, byte lineEnd) {
    private static final Format<Byte> CHARACTER = new Format<>(
            "one ASCII character",
            text -> text.isEmpty()
                    ? 0
                    : text.length() == 1 && text.charAt(0) < 128 ? (byte) text.charAt(0) : Byte.parseByte("none"));

    private static final Format<String> SEPARATOR =
            new Format<>("plain text, in which a backslash begins an escape such as \\t", String::translateEscapes);

    /// The syntax that the options state. Without an `escape`, quotes are doubled.
    public static CsvSyntax of(Options options) {
        String name = options.has("sep") ? "sep" : "delimiter";
        String separator = options.find(name, SEPARATOR).orElse(",");
        if (separator.isEmpty()) throw options.invalid(name, "at least one character");
        byte quote = options.find("quote", CHARACTER).orElse((byte) '"');
        byte escape =
                options.find("escape", CHARACTER).filter(given -> given != 0).orElse(quote);
        options.requireDefault("charToEscapeQuoteEscaping", Character.toString(options.has("escape") ? escape : '\\'));
        options.requireDefault("unescapedQuoteHandling", "STOP_AT_DELIMITER");
        byte lineEnd = options.text("lineSep", "\n").matches("\r?\n|\r")
                ? 0
                : options.find("lineSep", CHARACTER).orElseThrow();
        return new CsvSyntax(
                separator.getBytes(StandardCharsets.UTF_8),
                quote,
                escape,
                options.find("comment", CHARACTER).orElse((byte) 0),
                lineEnd);
    }

    public CsvSyntax withBackslash() {
        return new CsvSyntax(separator, quote, (byte) '\\', comment, lineEnd);
    }
}
