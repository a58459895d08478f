package dev.firesteel.function;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Lambda;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// A kernel that is an expression over its arguments.
public record Composite(Lambda formula) implements Kernel {
    /// A formula over stand-ins for some values. Their ids are fixed, so that equal calls have equal kernels.
    public static Lambda over(List<Expression> values, Function<List<Attribute>, Expression> formula) {
        List<Attribute> inputs = new ArrayList<>();
        for (Expression value : values) inputs.add(standIn(inputs.size(), value.type(), value.nullable()));
        return new Lambda(List.copyOf(inputs), formula.apply(inputs));
    }

    /// A formula for one member of an array, a map or a struct.
    public static Lambda over(DataType member, UnaryOperator<Expression> formula) {
        Attribute input = standIn(0, member, true);
        return new Lambda(List.of(input), formula.apply(input));
    }

    private static Attribute standIn(int position, DataType type, boolean nullable) {
        return new Attribute(-1L - position, "value", type, nullable, StructField.NO_METADATA);
    }

    @Override
    public Instance open(Call call, int partition) {
        Evaluator evaluator = formula.open(partition);
        return (arguments, rows) -> evaluator.evaluate(new Batch(arguments, rows));
    }

    @Override
    public boolean strict() {
        return false;
    }

    @Override
    public boolean canFail() {
        return formula.body().canFail();
    }

    @Override
    public boolean deterministic() {
        return formula.body().deterministic();
    }
}
