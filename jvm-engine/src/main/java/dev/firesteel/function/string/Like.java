package dev.firesteel.function.string;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.MethodKernel;
import dev.firesteel.function.loop.Text;
import dev.firesteel.type.Atomic;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// `LIKE`, and the searches that its simple patterns come down to.
final class Like {
    private static final ErrorClass BAD_ESCAPE = new ErrorClass(
            "INVALID_ESCAPE_CHAR",
            "42604",
            ErrorClass.Kind.ANALYSIS,
            "The escape must be one character, not {sqlExpr}.");
    private static final Pattern SIMPLE = Pattern.compile("(%*)([^%_\\\\]+)(%*)");

    private Like() {}

    /// The resulting call takes a pattern whose escape is the backslash.
    @Binder(name = {"like", "ilike"})
    static Expression like(Invocation call) {
        Expression text = call.arity(2, 3).argument(0, Atomic.STRING);
        Expression pattern = call.argument(1, Atomic.STRING);
        if (call.size() == 3) {
            Literal escape = call.constant(2, Atomic.STRING);
            if (!(escape.value() instanceof String one) || one.length() != 1)
                throw BAD_ESCAPE.with("sqlExpr", "'" + escape.value() + "'");
            if (!one.equals("\\"))
                pattern = call.named("with_backslash").method("$with_backslash", Atomic.STRING, pattern, escape);
        }
        if (call.name().equals("ilike")) {
            text = call.call("lower", text);
            pattern = call.call("lower", pattern);
        }
        Invocation like = call.named("like");
        if (!Evaluator.isConstant(pattern) || !(Evaluator.fold(pattern).value() instanceof String constant))
            return like.method("$like", Atomic.BOOLEAN, text, pattern);
        Matcher simple = SIMPLE.matcher(constant);
        if (simple.matches()) {
            boolean anyStart = !simple.group(1).isEmpty();
            boolean anyEnd = !simple.group(3).isEmpty();
            return call.call(
                    anyStart && anyEnd ? "contains" : anyStart ? "endswith" : anyEnd ? "startswith" : "=",
                    text,
                    Literal.of(simple.group(2)));
        }
        Call match = like.method("$like", Atomic.BOOLEAN, text, Literal.of(constant));
        return constant.contains("\\") ? match : MethodKernel.infallible(match);
    }

    @Scalar(name = "$like", canFail = true)
    static boolean like(Text text, LikePattern pattern) {
        return pattern.matches(text.bytes(), text.start(), text.end());
    }

    @Scalar(name = "$with_backslash", canFail = true)
    static String withBackslash(String pattern, String escape) {
        return LikePattern.withBackslash(pattern, escape.charAt(0));
    }

    @Scalar(
            name = "contains",
            signature = {"string, string -> boolean", "binary, binary -> boolean"})
    static boolean contains(Text text, Text part) {
        return Utf8.indexOf(text.bytes(), text.start(), text.end(), part) >= 0;
    }

    @Scalar(
            name = "startswith",
            signature = {"string, string -> boolean", "binary, binary -> boolean"})
    static boolean startsWith(Text text, Text prefix) {
        return text.length() >= prefix.length() && Utf8.occursAt(text.bytes(), text.start(), prefix);
    }

    @Scalar(
            name = "endswith",
            signature = {"string, string -> boolean", "binary, binary -> boolean"})
    static boolean endsWith(Text text, Text suffix) {
        return text.length() >= suffix.length() && Utf8.occursAt(text.bytes(), text.end() - suffix.length(), suffix);
    }
}
