package dev.firesteel.function;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.loop.FunctionIndex;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Resolves calls by name. Names are case-insensitive.
public final class FunctionRegistry {
    private FunctionRegistry() {}

    /// The names that users may call, sorted.
    public static List<String> names() {
        return FunctionIndex.names().stream()
                .filter(name -> !name.startsWith("$"))
                .sorted()
                .toList();
    }

    /// Null if users have no function of this name. Of those with a `$`, the pandas API may call its own.
    public static @Nullable FunctionKind kindOf(String name) {
        FunctionIndex.Entry entry = name.startsWith("$") && !name.startsWith("$pandas_")
                ? null
                : FunctionIndex.find(name.toLowerCase(Locale.ROOT));
        return entry == null ? null : entry.kind();
    }

    /// Checks and casts the arguments of a function that exists, and returns the expression that computes it.
    public static Expression resolve(Invocation call) {
        Method binder = Objects.requireNonNull(FunctionIndex.find(call.name()), call.name())
                .binder();
        if (binder == null) return call.overload();
        try {
            return (Expression) binder.invoke(null, call);
        } catch (ReflectiveOperationException e) {
            throw FunctionIndex.unwrap(e);
        }
    }

    /// A plain call, for rules that build expressions.
    public static Expression call(Settings settings, String name, Expression... arguments) {
        return resolve(new Invocation(name, List.of(arguments), settings, Invocation.Clauses.NONE));
    }
}
