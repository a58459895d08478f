package dev.firesteel.function.url;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.regex.Regex;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// `parse_url`. Parts come back as they are written, without decoding.
final class UrlParts {
    private static final ErrorClass INVALID = new ErrorClass(
            "INVALID_URL",
            "22P02",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "{url} is not a URL: {reason}. Call try_parse_url to get NULL for such rows.");

    private UrlParts() {}

    @Scalar(name = "parse_url", canFail = true, lenient = true, nullable = true)
    static @Nullable String part(String text, String part) {
        return partOf(parse(text, true), part);
    }

    @Scalar(name = "try_parse_url", nullable = true)
    static @Nullable String partOrNull(String text, String part) {
        return partOf(parse(text, false), part);
    }

    @Scalar(name = "parse_url", canFail = true, lenient = true, nullable = true)
    static @Nullable String parameter(String text, String part, Key key) {
        return part.equals("QUERY") ? key.valueIn(part(text, part)) : null;
    }

    @Scalar(name = "try_parse_url", canFail = true, nullable = true)
    static @Nullable String parameterOrNull(String text, String part, Key key) {
        return part.equals("QUERY") ? key.valueIn(partOrNull(text, part)) : null;
    }

    private static @Nullable String partOf(@Nullable URI url, String part) {
        if (url == null) return null;
        return switch (part) {
            case "PROTOCOL" -> url.getScheme();
            case "AUTHORITY" -> url.getRawAuthority();
            case "USERINFO" -> url.getRawUserInfo();
            case "HOST" -> url.getHost();
            case "PATH" -> url.getRawPath();
            case "QUERY" -> url.getRawQuery();
            case "FILE" -> url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
            case "REF" -> url.getRawFragment();
            default -> null;
        };
    }

    private static @Nullable URI parse(String text, boolean strictly) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            if (strictly) throw INVALID.with("url", text, "reason", e.getReason());
            return null;
        }
    }

    /// The name of a parameter, which Spark reads as a regular expression.
    static final class Key extends Prepared {
        private Matcher parameter = Pattern.compile("").matcher("");

        Key(CallSite site) {}

        @Nullable
        String valueIn(@Nullable String query) {
            return query != null && parameter.reset(query).find() ? parameter.group("value") : null;
        }

        @Override
        protected void prepare(String name) {
            parameter = Regex.compile("(?:^|&)" + name + "=(?<value>[^&]*)", "`parse_url`")
                    .matcher("");
        }
    }
}
