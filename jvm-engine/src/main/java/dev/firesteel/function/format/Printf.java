package dev.firesteel.function.format;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.Layout;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// `format_string` and `printf`. A null argument is written as `null`; a date or a timestamp is the number that holds
/// it.
record Printf() implements Kernel {
    @Binder(name = {"format_string", "printf"})
    static Expression bind(Invocation call) {
        Expression format = call.arity(1, Integer.MAX_VALUE).argument(0, Atomic.STRING);
        if (format instanceof Literal(String text, DataType _) && text.contains("%0$")) {
            throw FormatErrors.ARGUMENT_ZERO.with("functionName", "`" + call.name() + "`");
        }
        List<Expression> operands = new ArrayList<>(List.of(format));
        for (Expression argument : call.arguments().subList(1, call.size())) {
            boolean word = argument.type().layout() == Layout.WORD;
            operands.add(word ? argument : Casts.cast(argument, Atomic.STRING, call.settings()));
        }
        return call.kernel(new Printf(), Atomic.STRING, format.nullable(), operands);
    }

    @Override
    public Instance open(Call call, int partition) {
        PrintfTemplate template = new PrintfTemplate(
                call.children().stream().map(Expression::type).toList());
        return (arguments, rows) -> {
            FlatVector[] values = Stream.of(arguments).map(Vector::flat).toArray(FlatVector[]::new);
            BytesBuilder out = new BytesBuilder(rows);
            template.bind(values[0]);
            for (int row = 0; row < rows; row++) {
                if (values[0].isNull(row)) {
                    out.appendNull();
                } else {
                    template.seek(row);
                    template.write(values, row, out);
                    out.endRow();
                }
            }
            return out.build();
        };
    }

    @Override
    public boolean strict() {
        return false;
    }

    @Override
    public boolean canFail() {
        return true;
    }
}
