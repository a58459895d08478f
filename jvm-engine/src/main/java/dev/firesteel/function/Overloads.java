package dev.firesteel.function;

import dev.firesteel.expression.Expression;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.loop.FunctionIndex;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// Picks among the [Scalar] methods of one name: the one whose parameters the arguments reach most cheaply.
final class Overloads {
    private Overloads() {}

    static Expression resolve(Invocation call) {
        boolean ansi = call.settings().ansi();
        FunctionIndex.Overload best = null;
        long bestCost = Long.MAX_VALUE;
        int least = Integer.MAX_VALUE;
        int most = 0;
        for (FunctionIndex.Overload overload :
                Objects.requireNonNull(FunctionIndex.find(call.name())).overloads()) {
            if (!overload.method().appliesTo(ansi)) continue;
            List<DataType> parameters = overload.parameters();
            least = Math.min(least, parameters.size());
            most = Math.max(most, parameters.size());
            if (parameters.size() != call.size()) continue;
            long cost = 0;
            for (int index = 0; index < call.size(); index++) {
                cost += Coercion.cost(call.type(index), parameters.get(index), call.settings());
            }
            if (cost < bestCost) {
                best = overload;
                bestCost = cost;
            }
        }
        if (best == null) throw FunctionErrors.wrongCount(call, least, most);
        List<Expression> operands = new ArrayList<>();
        for (DataType parameter : best.parameters()) operands.add(call.argument(operands.size(), parameter));
        return call.method(best.method(), best.result(), operands);
    }
}
