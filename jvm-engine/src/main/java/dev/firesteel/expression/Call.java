package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import java.util.List;

/// A function or an operator applied to arguments that already have the types its kernel expects.
///
/// @param name what rules match on and plans show: `=`, `+`, `cast`, `not`, `isnull`, `substring`
public record Call(String name, Kernel kernel, List<Expression> children, DataType type, boolean nullable)
        implements Expression {
    public Call {
        children = List.copyOf(children);
    }

    public Expression argument(int index) {
        return children.get(index);
    }

    public boolean is(String functionName) {
        return name.equals(functionName);
    }

    /// This call, declared as Spark declares it: nullable whatever its arguments are.
    public Call asNullable() {
        return new Call(name, kernel, children, type, true);
    }

    /// This call, giving null for a row on which it would fail. Its arguments may still fail.
    public Call orNull() {
        return new Call(name, kernel.canFail() ? kernel.orNull() : kernel, children, type, true);
    }

    @Override
    public Call withChildren(List<Expression> arguments) {
        boolean mayBeNull = nullable || (kernel.strict() && arguments.stream().anyMatch(Expression::nullable));
        return new Call(name, kernel, arguments, type, mayBeNull);
    }

    @Override
    public boolean deterministic() {
        return kernel.deterministic() && Expression.super.deterministic();
    }

    @Override
    public boolean canFail() {
        return kernel.canFail() || Expression.super.canFail();
    }

    /// This call, which its binder knows to be null in just some cases or in none.
    public Call withNullable(boolean mayBeNull) {
        return new Call(name, kernel, children, type, mayBeNull);
    }
}
