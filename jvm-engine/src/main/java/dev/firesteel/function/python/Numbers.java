package dev.firesteel.function.python;

import dev.firesteel.expression.Literal;
import dev.firesteel.function.python.Value.Kind;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.List;

/// Python's arithmetic and its module `math`.
record Numbers(Logic logic) {
    Value apply(String operation, List<Value> operands) {
        if (!operands.stream().allMatch(each -> each.kind().isNumber()))
            throw new Declined("`" + operation + "` on a value that is no number");
        Value first = operands.getFirst();
        Value last = operands.getLast();
        boolean whole = operands.stream().allMatch(each -> each.kind().isWhole());
        return switch (operation) {
            case "+", "-", "*", "//", "%" ->
                whole
                        ? logic.apply("$py_int" + operation, Kind.INT, logic.asInt(first), logic.asInt(last))
                        : floating(operation, first, last);
            case "/" ->
                logic.apply(
                        "$py_float/",
                        Kind.FLOAT,
                        whole ? logic.asExactDouble(first) : asFloat(first),
                        whole ? logic.asExactDouble(last) : asFloat(last));
            case "**" ->
                whole
                        ? logic.apply("$py_int**", Kind.INT, logic.asInt(first), logic.asInt(last))
                        : library("pow", requireFloat(operation, operands), asFloat(last));
            case "&", "|", "^" -> {
                if (!whole) throw new Declined("`" + operation + "` on a float");
                Value bits = Value.from(
                        Kind.INT,
                        logic.call(
                                operation,
                                logic.asInt(first).expression(),
                                logic.asInt(last).expression()),
                        false,
                        first,
                        last);
                yield first.kind() == Kind.BOOL && last.kind() == Kind.BOOL ? logic.truth(bits) : bits;
            }
            case "negative" ->
                whole
                        ? apply("-", List.of(Value.constant(0L), first))
                        : floating("*", first, first.kind() == Kind.FLOAT ? Value.constant(-1.0) : Value.constant(-1L));
            case "positive" ->
                Value.from(
                        whole ? Kind.INT : first.kind(),
                        (whole ? logic.asInt(first) : first).expression(),
                        false,
                        first);
            case "abs" ->
                whole
                        ? logic.apply("$py_int_abs", Kind.INT, logic.asInt(first))
                        : logic.apply("$py_float_abs", first.kind(), first);
            case "round" -> operands.size() == 1 ? toWhole("rint", first) : round(first, last);
            case "math.floor", "math.ceil", "math.trunc" -> toWhole(operation.substring("math.".length()), first);
            case "math.fabs" -> logic.apply("$py_float_abs", Kind.FLOAT, asFloat(first));
            case "math.sqrt" -> logic.apply("$py_sqrt", Kind.FLOAT, asFloat(first));
            case "math.isnan" -> logic.not(logic.apply("$py=", Kind.BOOL, asFloat(first), asFloat(first)));
            case "math.isinf", "math.isfinite" ->
                logic.apply(
                        operation.endsWith("inf") ? "$py=" : "$py<",
                        Kind.BOOL,
                        apply("math.fabs", operands),
                        Value.constant(Double.POSITIVE_INFINITY));
            default -> {
                if (!operation.startsWith("math.")) throw new Declined("`" + operation + "` on a number");
                yield library(operation.substring("math.".length()), asFloat(first), asFloat(last));
            }
        };
    }

    Value asFloat(Value number) {
        return number.with(Kind.FLOAT, logic.cast(number.expression(), Atomic.DOUBLE), false);
    }

    Value toWhole(String rounding, Value number) {
        return number.kind().isWhole()
                ? apply("positive", List.of(number))
                : logic.apply("$py_" + rounding, Kind.INT, number);
    }

    private Value floating(String operator, Value left, Value right) {
        if (left.kind() == Kind.FLOAT || right.kind() == Kind.FLOAT)
            return logic.apply("$py_float" + operator, Kind.FLOAT, asFloat(left), asFloat(right));
        return logic.apply(
                "$py_either",
                Kind.NUMBER,
                logic.apply(
                        "$py_float" + operator, Kind.NUMBER, logic.asExactDouble(left), logic.asExactDouble(right)));
    }

    private Value requireFloat(String operation, List<Value> operands) {
        if (operands.stream().noneMatch(each -> each.kind() == Kind.FLOAT))
            throw new Declined("`" + operation + "` on what may be an int or a float");
        return asFloat(operands.getFirst());
    }

    private Value round(Value number, Value digits) {
        if (!(digits.expression() instanceof Literal(Long count, DataType _)) || count < 0 || count > 15)
            throw new Declined("rounding to other than 0 to 15 digits");
        return number.kind().isWhole()
                ? apply("positive", List.of(number))
                : logic.apply("$py_round", number.kind(), number, digits);
    }

    private Value library(String name, Value first, Value second) {
        return logic.apply("$py_libm", Kind.FLOAT, first, second, Value.constant(name));
    }
}
