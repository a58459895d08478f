package dev.firesteel.function;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.List;
import java.util.function.Function;

/// A lambda among a call's arguments. Its body cannot be resolved until a binder knows the parameters' types, so this
/// node lives only until then.
///
/// @param resolver gives the body in terms of one column for each parameter
public record UnboundLambda(List<String> parameters, Function<List<Attribute>, Expression> resolver)
        implements Expression {
    @Override
    public DataType type() {
        return Atomic.NULL;
    }

    @Override
    public boolean nullable() {
        return true;
    }
}
