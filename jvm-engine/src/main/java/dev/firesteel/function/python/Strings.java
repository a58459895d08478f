package dev.firesteel.function.python;

import dev.firesteel.expression.Expression;
import dev.firesteel.function.python.Value.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/// Python's operators and methods of strings.
record Strings(Logic logic) {
    Value apply(String operation, List<Value> operands) {
        Value text = operands.getFirst();
        Value[] all = operands.toArray(Value[]::new);
        String kinds = operands.stream()
                .map(each -> each.kind() == Kind.STR
                        ? "s"
                        : each.kind() == Kind.INT ? "i" : each.equals(Value.NONE) ? "n" : "?")
                .collect(Collectors.joining());
        if (operation.equals("slice") && kinds.matches("s[in][in]"))
            return logic.apply(
                    "$py_slice",
                    Kind.STR,
                    text,
                    all[1].equals(Value.NONE) ? Value.constant(0L) : all[1],
                    all[2].equals(Value.NONE) ? Value.constant(Long.MAX_VALUE) : all[2]);
        return switch (operation + " " + kinds) {
            case "+ ss" -> builtIn("concat", Kind.STR, all);
            case "in ss" -> builtIn("contains", Kind.BOOL, all[1], text);
            case "startswith ss", "endswith ss" -> builtIn(operation, Kind.BOOL, all);
            case "len s" -> builtIn("length", Kind.INT, text);
            case "find ss" -> logic.apply("$py_find", Kind.INT, all);
            case "count ss" -> logic.apply("$py_count", Kind.INT, all);
            case "replace sss" ->
                builtIn("replace", Kind.STR, text, logic.apply("$py_not_empty", Kind.STR, all[1]), all[2]);
            case "index si" -> logic.apply("$py_index", Kind.STR, all);
            case "zfill si" -> logic.apply("$py_zfill", Kind.STR, all);
            case "lower s", "upper s" -> logic.apply("$py_" + operation, Kind.STR, text);
            case "title s", "capitalize s" ->
                logic.apply("$py_capitals", Kind.STR, text, Value.constant(operation.equals("title")));
            case "isdigit s", "isnumeric s", "isdecimal s", "isalpha s", "isalnum s" ->
                logic.apply(
                        "$py_consists",
                        Kind.BOOL,
                        text,
                        Value.constant(!operation.equals("isalpha")),
                        Value.constant(operation.startsWith("isal")));
            case "strip s", "lstrip s", "rstrip s", "strip ss", "lstrip ss", "rstrip ss" ->
                logic.apply(
                        "$py_strip",
                        Kind.STR,
                        text,
                        all.length > 1 ? all[1] : Value.constant(StringKernels.SPACES),
                        Value.constant(!operation.startsWith("r")),
                        Value.constant(!operation.startsWith("l")));
            case "split part ssi" -> logic.apply("$py_split_part", Kind.STR, all);
            case "split part si" -> logic.apply("$py_word", Kind.STR, all);
            case "split count ss" ->
                new Numbers(logic).apply("+", List.of(logic.apply("$py_count", Kind.INT, all), Value.constant(1L)));
            case "split count s" -> logic.apply("$py_word_count", Kind.INT, text);
            default -> throw new Declined("`" + operation + "` on these types");
        };
    }

    private Value builtIn(String name, Kind kind, Value... operands) {
        return Value.from(
                kind,
                logic.cast(
                        logic.call(
                                name,
                                Arrays.stream(operands).map(Value::expression).toArray(Expression[]::new)),
                        kind.type),
                false,
                operands);
    }
}
