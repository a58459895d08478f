package dev.firesteel.function.number;

import static dev.firesteel.type.Atomic.CALENDAR_INTERVAL;
import static dev.firesteel.type.Atomic.DOUBLE;
import static dev.firesteel.type.Atomic.FLOAT;
import static dev.firesteel.type.Atomic.LONG;
import static dev.firesteel.type.Atomic.NULL;
import static dev.firesteel.type.Atomic.STRING;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.time.TimeArithmetic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import java.util.Map;
import java.util.Objects;

/// Resolves the arithmetic operators and their `try_` forms.
public final class Arithmetic {
    private static final Map<String, String> WORDS = Map.of(
            "+",
            "add",
            "-",
            "subtract",
            "*",
            "multiply",
            "/",
            "divide",
            "%",
            "remainder",
            "pmod",
            "pmod",
            "div",
            "div");
    private static final Map<String, String> OPERATORS = Map.of(
            "try_add", "+", "try_subtract", "-", "try_multiply", "*", "try_divide", "/", "try_mod", "%", "mod", "%");

    private Arithmetic() {}

    @Binder(name = {"+", "-", "*", "/", "%", "mod", "pmod", "div"})
    static Expression operator(Invocation written) {
        Invocation call = written.arity(2).named(OPERATORS.getOrDefault(written.name(), written.name()));
        Expression onTimes = TimeArithmetic.resolve(call);
        return onTimes != null ? onTimes : onNumbers(call);
    }

    @Binder(name = {"try_add", "try_subtract", "try_multiply", "try_divide", "try_mod"})
    static Expression orNull(Invocation call) {
        call.arity(2);
        String operator = Objects.requireNonNull(OPERATORS.get(call.name()));
        if (call.type(0).isNumeric() && call.type(1).isNumeric()) {
            Call strict = onNumbers(call.named(operator), call.withAnsi(true));
            return strict.orNull();
        }
        return call.compose(
                        call.arguments(),
                        operands -> call.withAnsi(true).call(operator, operands.get(0), operands.get(1)))
                .orNull();
    }

    private static Call onNumbers(Invocation call) {
        return onNumbers(call, call);
    }

    /// @param call decides the operator and how the operands are cast
    /// @param maker decides the result's name and whether it checks for overflow
    private static Call onNumbers(Invocation call, Invocation maker) {
        String word = Objects.requireNonNull(WORDS.get(call.name()));
        Expression left = operand(call, 0);
        Expression right = operand(call, 1);
        boolean exact = !left.type().isFloating() && !right.type().isFloating();
        if (exact && (left.type() instanceof DecimalType || right.type() instanceof DecimalType)) {
            return DecimalArithmetic.resolve(maker, word, left, right);
        }
        DataType type = Objects.requireNonNull(Coercion.widerType(left.type(), right.type(), call.settings()));
        if (word.equals("divide")) type = DOUBLE;
        if (word.equals("div")) {
            if (!exact) throw call.mismatch("BINARY_OP_WRONG_TYPE", "it takes integers, decimals or intervals");
            type = LONG;
        }
        String method = "$" + word + (type.isIntegral() ? "_integers" : type == FLOAT ? "_floats" : "_doubles");
        return maker.method(
                method, type, Casts.coerce(left, type, call.settings()), Casts.coerce(right, type, call.settings()));
    }

    /// An operand as a number. A string or an untyped null takes its type from the other side.
    private static Expression operand(Invocation call, int index) {
        DataType own = call.type(index);
        DataType other = call.type(1 - index);
        if (own.isNumeric()) return call.argument(index);
        Settings settings = call.settings();
        boolean vague = own == NULL || own == STRING;
        if (vague && other.isNumeric()) {
            DataType type = own == NULL ? other : settings.ansi() && other.isIntegral() ? LONG : DOUBLE;
            return Casts.coerce(call.argument(index), type, settings);
        }
        boolean bothVague = vague && (other == NULL || other == STRING);
        if (bothVague && (!settings.ansi() || (own == NULL && other == NULL))) {
            return Casts.coerce(
                    call.argument(index), call.name().equals("div") && own == NULL ? LONG : DOUBLE, settings);
        }
        boolean meet = (settings.ansi() || (own != STRING && other != STRING))
                && Coercion.comparisonType(own, other, settings) != null;
        String advice = own == STRING && call.name().equals("+") ? ", and strings are joined with concat" : "";
        throw meet
                ? call.mismatch("BINARY_OP_WRONG_TYPE", "it takes numbers or intervals" + advice)
                : call.mismatch("BINARY_OP_DIFF_TYPES", "the operands have no common type");
    }

    /// An argument that may be any number. A string or an untyped null is read as a double.
    public static Expression number(Invocation call, int index) {
        DataType type = call.type(index);
        if (type == STRING || type == NULL) return call.argument(index, DOUBLE);
        if (!type.isNumeric()) throw call.wrongType(index, "NUMERIC");
        return call.argument(index);
    }

    @Binder(name = "positive")
    static Expression positive(Invocation call) {
        return call.arity(1).type(0).isAnsiInterval() || call.type(0) == CALENDAR_INTERVAL
                ? call.argument(0)
                : number(call, 0);
    }

    @Binder(name = {"negative", "abs"})
    static Expression unary(Invocation call) {
        if (call.arity(1).type(0) == CALENDAR_INTERVAL && call.name().equals("negative")) {
            return call.method("$negative_calendar_interval", CALENDAR_INTERVAL, call.argument(0));
        }
        Expression value = call.type(0).isAnsiInterval() ? call.argument(0) : number(call, 0);
        DataType type = value.type();
        String family = type.isFloating()
                ? "_double"
                : type instanceof DecimalType ? "_decimal" : type.isIntegral() ? "_integer" : "_interval";
        return call.method("$" + call.name() + family, type, value);
    }
}
