package dev.firesteel.function.url;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.function.Invocation;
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

    @Binder(name = "try_parse_url")
    static Expression orNull(Invocation call) {
        Settings lenient = call.settings().with(Keys.ANSI.key(), "false");
        return FunctionRegistry.call(
                lenient, "parse_url", call.arity(2, 3).arguments().toArray(Expression[]::new));
    }

    @Scalar(name = "parse_url", canFail = true, lenient = true, nullable = true)
    static @Nullable String part(String text, String part) {
        URI url = parse(text);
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

    @Scalar(name = "parse_url", canFail = true, lenient = true, nullable = true)
    static @Nullable String parameter(String text, String part, Key key) {
        String query = part.equals("QUERY") ? parse(text).getRawQuery() : null;
        return query != null && key.parameter.reset(query).find() ? key.parameter.group("value") : null;
    }

    private static URI parse(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw INVALID.with("url", text, "reason", e.getReason());
        }
    }

    /// The name of a parameter, which Spark reads as a regular expression.
    static final class Key extends Prepared {
        private Matcher parameter = Pattern.compile("").matcher("");

        Key(CallSite site) {}

        @Override
        protected void prepare(String name) {
            parameter = Regex.compile("(?:^|&)" + name + "=(?<value>[^&]*)", "`parse_url`")
                    .matcher("");
        }
    }
}
