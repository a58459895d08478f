package dev.firesteel.function.text;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.WordVector;
import java.util.List;
import java.util.stream.IntStream;

/// `elt(n, first, second, ...)`. It is no `CASE`, which would compute `n` once for each choice.
record Choices(boolean ansi) implements Kernel {
    @Binder(name = "elt")
    static Expression bind(Invocation call) {
        List<Expression> choices = call.arity(2, Integer.MAX_VALUE).arguments().subList(1, call.size());
        DataType type =
                choices.stream().allMatch(choice -> choice.type() == Atomic.BINARY) ? Atomic.BINARY : Atomic.STRING;
        List<Expression> operands = IntStream.range(0, call.size())
                .mapToObj(index -> call.argument(index, index == 0 ? Atomic.INT : type))
                .toList();
        return call.kernel(new Choices(call.settings().ansi()), type, true, operands);
    }

    @Override
    public Instance open(Call call, int partition) {
        return (arguments, rows) -> {
            WordVector numbers = arguments[0].asWords();
            BytesBuilder chosen = new BytesBuilder(rows);
            for (int row = 0; row < rows; row++) {
                long number = numbers.get(row);
                if (numbers.isNull(row)) chosen.appendNull();
                else if (number >= 1 && number < arguments.length) chosen.append(arguments[(int) number], row);
                else if (!ansi) chosen.appendNull();
                else throw TextErrors.NO_SUCH_CHOICE.with("indexValue", number, "arraySize", arguments.length - 1);
            }
            return chosen.build();
        };
    }

    @Override
    public boolean strict() {
        return false;
    }

    @Override
    public boolean canFail() {
        return ansi;
    }
}
