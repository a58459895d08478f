package dev.firesteel.source;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// How a column's value is spelt in the name of a folder, as `column=value`.
public final class PartitionNames {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final String RESERVED = "\"#%'*/:=?\\{[]^\u007F";
    private static final Pattern ESCAPE = Pattern.compile("(?:%\\p{XDigit}{2})+");

    private PartitionNames() {}

    /// No value can name another folder, since slashes are escaped and the name never is just dots.
    public static String folder(String column, @Nullable String value) {
        return escape(column) + "=" + (value == null || value.isEmpty() ? NULL : escape(value));
    }

    /// Null for the folder of nulls.
    public static @Nullable String value(String escaped) {
        return escaped.equals(NULL) ? null : unescape(escaped);
    }

    /// Spark escapes only ASCII. Other writers escape the bytes of UTF-8 too.
    public static String unescape(String escaped) {
        if (escaped.indexOf('%') < 0) return escaped;
        return ESCAPE.matcher(escaped)
                .replaceAll(
                        match -> Matcher.quoteReplacement(URLDecoder.decode(match.group(), StandardCharsets.UTF_8)));
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            if (character >= ' ' && RESERVED.indexOf(character) < 0) escaped.append(character);
            else escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) character));
        }
        return escaped.toString();
    }
}
