package dev.firesteel.function;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Aggregator;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Lambda;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.SortKey;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.loop.FunctionIndex;
import dev.firesteel.function.loop.MethodKernel;
import dev.firesteel.function.loop.ScalarMethod;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/// A call as the user wrote it, with its arguments resolved, and the means by which a [Binder] makes an expression.
public record Invocation(String name, List<Expression> arguments, Settings settings, Clauses clauses) {
    /// What may be written around the arguments of an aggregate or a window function.
    public record Clauses(boolean distinct, Expression filter, boolean ignoreNulls, List<SortKey> withinGroup) {
        public static final Clauses NONE = new Clauses(false, Literal.TRUE, false, List.of());
    }

    public Invocation {
        name = name.toLowerCase(Locale.ROOT);
        arguments = List.copyOf(arguments);
    }

    public int size() {
        return arguments.size();
    }

    public Expression argument(int index) {
        return arguments.get(index);
    }

    public DataType type(int index) {
        return arguments.get(index).type();
    }

    /// Refuses a call with fewer than `least` or more than `most` arguments.
    public Invocation arity(int least, int most) {
        if (size() < least || size() > most) throw FunctionErrors.wrongCount(this, least, most);
        return this;
    }

    public Invocation arity(int count) {
        return arity(count, count);
    }

    /// This call with all of its arguments, of which the last ones may be left out.
    public Invocation withDefaults(int required, Expression... defaults) {
        arity(required, required + defaults.length);
        List<Expression> all = new ArrayList<>(arguments);
        all.addAll(List.of(defaults).subList(size() - required, defaults.length));
        return new Invocation(name, all, settings, clauses);
    }

    /// An argument as the given type, cast implicitly or refused.
    public Expression argument(int index, DataType type) {
        Expression cast = Coercion.implicitCast(argument(index), type, settings);
        if (cast == null) throw wrongType(index, type.sql());
        return cast;
    }

    /// The value of an argument that must be constant.
    public Literal constant(int index, DataType type) {
        Expression argument = argument(index, type);
        if (!Evaluator.isConstant(argument)) throw FunctionErrors.notConstant(this, index);
        return Evaluator.fold(argument);
    }

    /// All the arguments, cast to their wider type or refused.
    public List<Expression> unified() {
        return unified(arguments);
    }

    /// Some values cast to their wider type, or this call refused.
    public List<Expression> unified(List<Expression> values) {
        List<DataType> types = Expression.types(values);
        DataType wider = Coercion.widerType(types, settings);
        if (wider == null) throw mismatch("DATA_DIFF_TYPES", "its values have no common type");
        return values.stream()
                .map(value -> Casts.coerce(value, wider, settings))
                .toList();
    }

    /// Refuses a type whose values have no order.
    public void requireOrdered(DataType type) {
        if (type.contains(
                part -> part instanceof MapType || part == Atomic.VARIANT || part == Atomic.CALENDAR_INTERVAL)) {
            throw mismatch("INVALID_ORDERING_TYPE", "values of type " + type.sql() + " cannot be compared");
        }
    }

    /// An error of the class `DATATYPE_MISMATCH.subclass`.
    public QueryException mismatch(String subclass, String reason) {
        return FunctionErrors.mismatch(this, subclass, reason);
    }

    /// This call under another name, which the expressions that it makes will carry.
    public Invocation named(String other) {
        return new Invocation(other, arguments, settings, clauses);
    }

    public Invocation withArguments(Expression... others) {
        return new Invocation(name, List.of(others), settings, clauses);
    }

    /// This call as if ANSI mode were on or off. A `try_` function is the ANSI one, with [Call#orNull].
    public Invocation withAnsi(boolean ansi) {
        if (settings.ansi() == ansi) return this;
        return new Invocation(name, arguments, settings.with(Keys.ANSI.key(), String.valueOf(ansi)), clauses);
    }

    /// One call that computes a formula, in which each operand is computed once and for every row.
    public Call compose(List<Expression> operands, Function<List<Attribute>, Expression> formula) {
        Lambda lambda = Composite.over(operands, formula);
        return kernel(new Composite(lambda), lambda.body().type(), lambda.body().nullable(), operands);
    }

    /// A formula that uses a value more than once. It stays open to the optimizer unless the value may differ each
    /// time.
    public Expression reusing(
            Expression value, List<Expression> others, BiFunction<Expression, List<Expression>, Expression> formula) {
        if (value.deterministic()) return formula.apply(value, others);
        List<Expression> operands =
                Stream.concat(Stream.of(value), others.stream()).toList();
        return named("$" + name)
                .compose(
                        operands,
                        inputs -> formula.apply(inputs.getFirst(), List.copyOf(inputs.subList(1, inputs.size()))));
    }

    public QueryException wrongType(int index, String required) {
        return FunctionErrors.wrongType(this, index, required);
    }

    /// Another function's expression, under the same clauses if it is an aggregate.
    public Expression call(String function, Expression... operands) {
        return FunctionRegistry.resolve(new Invocation(function, List.of(operands), settings, clauses));
    }

    /// The call of the [Scalar] method of this name that suits the arguments best.
    public Expression overload() {
        return Overloads.resolve(this);
    }

    /// The call of a hidden [Scalar] method, whose operands already have the right types.
    public Call method(String hiddenName, DataType type, Expression... operands) {
        return method(FunctionIndex.method(hiddenName, settings.ansi()), type, List.of(operands));
    }

    /// The call of a hidden [Scalar] method with this call's arguments, cast implicitly to `parameters`.
    public Call method(String hiddenName, DataType type, List<DataType> parameters) {
        arity(parameters.size());
        Expression[] operands = new Expression[size()];
        Arrays.setAll(operands, index -> argument(index, parameters.get(index)));
        return method(hiddenName, type, operands);
    }

    Call method(ScalarMethod method, DataType type, List<Expression> operands) {
        MethodKernel kernel = MethodKernel.of(method, settings);
        boolean nullable = kernel.nullable() || operands.stream().anyMatch(Expression::nullable);
        return new Call(name, kernel, operands, type, nullable);
    }

    /// The call of a hand-written kernel.
    public Call kernel(Kernel kernel, DataType type, boolean nullable, List<Expression> operands) {
        return new Call(name, kernel, operands, type, nullable);
    }

    /// The call of an aggregator, under this call's `DISTINCT` and `FILTER`.
    public AggregateCall aggregate(Aggregator aggregator, DataType type, boolean nullable, Expression... operands) {
        return new AggregateCall(name, aggregator, List.of(operands), clauses.distinct, clauses.filter, type, nullable);
    }
}
