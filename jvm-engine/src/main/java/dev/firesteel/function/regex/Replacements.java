package dev.firesteel.function.regex;

import dev.firesteel.error.QueryException;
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
import java.nio.charset.StandardCharsets;

/// `regexp_replace`, whose replacement may hold `$1`, `${name}` and backslash escapes.
final class Replacements {
    private Replacements() {}

    @Binder(name = "regexp_replace")
    static Expression bind(Invocation written) {
        Invocation call = written.withDefaults(3, Literal.of(1));
        if (call.constant(3, Atomic.INT).value() instanceof Long position && position < 1) {
            throw RegexErrors.POSITION.with("exprName", "position", "currentValue", position);
        }
        return call.overload();
    }

    @Scalar(name = "regexp_replace", canFail = true)
    static void replace(Text text, Regex regex, Text replacement, int position, Result result) {
        BytesBuilder out = result.text();
        if (position > 1 && position > text.toString().length()) {
            Utf8.write(out, text);
            return;
        }
        int copied = regex.search(text.bytes(), text.start(), text.end(), position - 1)
                .textStart();
        for (; regex.find(); copied = regex.matchEnd()) {
            out.write(regex.bytes(), copied, regex.matchStart());
            expand(replacement, regex, out);
        }
        out.write(regex.bytes(), copied, regex.textEnd());
    }

    private static void expand(Text replacement, Regex regex, BytesBuilder out) {
        byte[] bytes = replacement.bytes();
        for (int at = replacement.start(); at < replacement.end(); ) {
            byte next = bytes[at++];
            if (next != '$' && next != '\\') out.write(next);
            else if (at == replacement.end()) throw invalid(replacement, regex);
            else if (next == '\\') out.write(bytes[at++]);
            else if (bytes[at] == '{') at = writeNamedGroup(replacement, at + 1, regex, out);
            else at = writeNumberedGroup(replacement, at, regex, out);
        }
    }

    /// Takes as many digits as still name a group, and returns the offset after them.
    private static int writeNumberedGroup(Text replacement, int from, Regex regex, BytesBuilder out) {
        int group = 0;
        int at = from;
        for (; at < replacement.end(); at++) {
            int digit = replacement.bytes()[at] - '0';
            if (digit < 0 || digit > 9 || 10 * group + digit > regex.groupCount()) break;
            group = 10 * group + digit;
        }
        if (at == from) throw invalid(replacement, regex);
        regex.writeGroup(group, out);
        return at;
    }

    private static int writeNamedGroup(Text replacement, int from, Regex regex, BytesBuilder out) {
        int close = Utf8.indexOf(replacement.bytes(), from, replacement.end(), (byte) '}');
        if (close < 0) throw invalid(replacement, regex);
        String name = new String(replacement.bytes(), from, close - from, StandardCharsets.UTF_8);
        Integer group = regex.pattern().namedGroups().get(name);
        if (group == null) throw invalid(replacement, regex);
        regex.writeGroup(group, out);
        return close + 1;
    }

    private static QueryException invalid(Text replacement, Regex regex) {
        return RegexErrors.REPLACEMENT.with("pattern", regex.pattern(), "replacement", replacement);
    }
}
