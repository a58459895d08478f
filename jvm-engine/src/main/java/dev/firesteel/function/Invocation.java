package dev.firesteel.function;

import dev.firesteel.config.Settings;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Aggregator;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.SortKey;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.loop.FunctionIndex;
import dev.firesteel.function.loop.MethodKernel;
import dev.firesteel.function.loop.ScalarMethod;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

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
