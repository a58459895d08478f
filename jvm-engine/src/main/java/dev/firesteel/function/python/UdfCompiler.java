package dev.firesteel.function.python;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Instruction;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.python.Value.Kind;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;

/// Compiles one call of a Python function.
public final class UdfCompiler {
    private static final int MAX_NODES = 5000;

    private final PythonCall call;
    private final List<Instruction> program;
    private final Logic logic;
    private int line;

    /// Stands around a compiled function until the optimizer removes it, so that `explain` can name it.
    public record Marker(String function) implements VectorKernel {
        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            return arguments[0];
        }
    }

    /// What is known on one path through the function: the values so far, and the steps that cannot be `None` there.
    private record Path(Map<Integer, Value> values, Set<Integer> notNone) {}

    private UdfCompiler(PythonCall call, Settings settings) {
        this.call = call;
        program = call.function().program();
        logic = new Logic(
                new Invocation(call.function().name(), List.of(), settings, Invocation.Clauses.NONE).withAnsi(true));
    }

    /// An expression with the same results as the call. If there is none, the call, saying why.
    public static Expression compile(PythonCall call, Settings settings) {
        if (call.function().program().isEmpty()) return call;
        if (!settings.get(Keys.COMPILE_UDFS)) return call.remarking("\"" + Keys.COMPILE_UDFS.key() + "\" is off");
        UdfCompiler compiler = new UdfCompiler(call, settings);
        try {
            return compiler.compile();
        } catch (Declined obstacle) {
            return call.remarking((compiler.line == 0 ? "" : "line " + compiler.line + ": ") + obstacle.getMessage());
        }
    }

    private Expression compile() {
        if (call.arguments().stream().anyMatch(each -> !each.deterministic() || PythonCall.occursIn(each)))
            throw new Declined("an argument that is random or comes from Python");
        long parameters = program.stream()
                .filter(step -> step.operation().equals("argument"))
                .count();
        List<Object> names =
                program.stream().limit(parameters).map(Instruction::detail).toList();
        int positional = call.arguments().size() - call.keywords().size();
        if (positional > parameters || !names.subList(positional, names.size()).containsAll(call.keywords()))
            throw new Declined("arguments that the function does not take");
        Path path = new Path(new HashMap<>(), Set.of());
        for (int at = 0; at < parameters; at++) value(at, path);
        Value result = result(program.size() - 1, path);
        if (result.kind() == Kind.NONE && result.mayBail() && !result.mayBeNone())
            throw new Declined("no way to a result of the declared type");
        requireSmall(result);
        Expression value = result.kind() == Kind.NONE ? Literal.nullOf(call.type()) : result.expression();
        Expression marked = new Call("compiled", new Marker(call.function().name()), List.of(value), call.type(), true);
        if (!result.mayBail()) return marked;
        PythonCall real = call.remarking("");
        return Coalesce.of(
                marked, result.mayBeNone() ? Case.of(result.none(), Literal.nullOf(call.type()), real) : real);
    }

    /// Each branch is converted on its own, since they may give different kinds.
    private Value result(int at, Path path) {
        Instruction step = program.get(at);
        if (step.operation().equals("if") || step.operation().equals("then")) return control(step, path, this::result);
        Value value = value(at, path);
        boolean isExact = program.stream().anyMatch(each -> each.operation().equals("exact result"));
        if (isExact && value.kind() == Kind.INT && call.type() == Kind.STR.type) return Value.BAIL;
        return new Conversions(logic).result(value, call.type());
    }

    private Value value(int at, Path path) {
        Value value = path.values.get(at);
        if (value == null) {
            value = compute(at, path);
            requireSmall(value);
            path.values.put(at, value);
        }
        return path.notNone.contains(at)
                ? new Value(value.kind(), value.expression(), Literal.FALSE, value.mayBail())
                : value;
    }

    private Value compute(int at, Path path) {
        Instruction step = program.get(at);
        if (step.operation().equals("if") || step.operation().equals("then")) return control(step, path, this::value);
        List<Value> operands =
                step.operands().stream().map(operand -> value(operand, path)).toList();
        if (step.operation().equals("argument")) return argument(at, step);
        line = step.line();
        return switch (step.operation()) {
            case "constant" -> Value.constant(step.detail());
            case "raise" -> Value.BAIL;
            case "truth" -> logic.truth(operands.getFirst());
            case "not" -> logic.not(operands.getFirst());
            case "is None" -> logic.isNone(operands.getFirst());
            case "==", "<", "<=", ">", ">=" -> logic.compare(step.operation(), operands.getFirst(), operands.getLast());
            case "among", "lookup" ->
                new Tables(logic).apply(step.operation(), operands.getFirst(), (List<?>) requireNonNull(step.detail()));
            case "int", "float", "str", "format" ->
                new Conversions(logic).apply(step.operation(), operands.getFirst(), (String) step.detail());
            case "part" -> part(operands.getFirst(), String.valueOf(step.detail()));
            default -> {
                if (operands.stream()
                        .anyMatch(operand -> operand.kind() == Kind.NONE
                                && (!step.operation().equals("slice") || operand.mayBail()))) yield Value.BAIL;
                yield operands.stream().anyMatch(operand -> operand.kind() == Kind.STR)
                        ? new Strings(logic).apply(step.operation(), operands)
                        : new Numbers(logic).apply(step.operation(), operands);
            }
        };
    }

    private Value control(Instruction step, Path path, BiFunction<Integer, Path, Value> rest) {
        List<Integer> operands = step.operands();
        Value first = value(operands.getFirst(), path);
        if (step.operation().equals("then")) return logic.after(first, rest.apply(operands.getLast(), path));
        Value yes = rest.apply(operands.get(1), branch(path, operands.getFirst(), true));
        Value no = rest.apply(operands.get(2), branch(path, operands.getFirst(), false));
        line = step.line();
        Value chosen = logic.choose(first, yes, no);
        requireSmall(chosen);
        return chosen;
    }

    private Path branch(Path path, int condition, boolean outcome) {
        Set<Integer> notNone = new HashSet<>(path.notNone);
        learn(condition, outcome, notNone);
        return new Path(new HashMap<>(path.values), notNone);
    }

    private void learn(int condition, boolean outcome, Set<Integer> notNone) {
        Instruction step = program.get(condition);
        List<Integer> operands = step.operands();
        switch (step.operation()) {
            case "not" -> learn(operands.getFirst(), !outcome, notNone);
            case "is None", "truth" -> {
                if (outcome == step.operation().equals("truth")) notNone.add(operands.getFirst());
            }
            case "if" -> {
                // `and` has a false `else`, and `or` a true `then`.
                if (!Boolean.valueOf(!outcome)
                        .equals(program.get(operands.get(outcome ? 2 : 1)).detail())) return;
                learn(operands.getFirst(), outcome, notNone);
                learn(operands.get(outcome ? 1 : 2), outcome, notNone);
            }
            default -> {}
        }
    }

    private Value argument(int at, Instruction step) {
        int positional = call.arguments().size() - call.keywords().size();
        int keyword = call.keywords().indexOf(step.detail());
        if (at >= positional && keyword < 0) {
            Instruction preset = program.stream()
                    .filter(each -> each.operation().equals("default") && Objects.equals(each.detail(), step.detail()))
                    .findFirst()
                    .orElseThrow(() -> new Declined("an argument that is left out"));
            return Value.constant(program.get(preset.operands().getFirst()).detail());
        }
        Expression given = call.arguments().get(at < positional ? at : positional + keyword);
        DataType type = given.type();
        Kind kind = type.isIntegral()
                ? Kind.INT
                : type.isFloating()
                        ? Kind.FLOAT
                        : Arrays.stream(Kind.values())
                                .filter(each -> each.type == type)
                                .findFirst()
                                .orElseThrow(() -> new Declined("an argument of type " + type.simpleName()));
        Expression none = given.nullable() ? logic.call("isnull", given) : Literal.FALSE;
        if (kind != Kind.DATE && kind != Kind.DATETIME)
            return new Value(kind, logic.cast(given, kind.type), none, false);
        // Python has no such value outside the years 1 to 9999.
        return new Value(
                kind,
                Case.of(
                        logic.call("between", logic.call("year", given), Literal.of(1), Literal.of(9999)),
                        given,
                        Literal.nullOf(type)),
                none,
                true);
    }

    private Value part(Value time, String name) {
        if (time.kind() == Kind.NONE) return Value.BAIL;
        if (time.kind() != Kind.DATETIME
                && (time.kind() != Kind.DATE
                        || Set.of("hour", "minute", "second").contains(name)))
            throw new Declined("`" + name + "` of a value that has none");
        return Value.from(Kind.INT, logic.cast(logic.call(name, time.expression()), Atomic.LONG), false, time);
    }

    /// A local is computed anew wherever it is read, so a long chain of them can grow without bound.
    private static void requireSmall(Value value) {
        int[] nodes = {0};
        if (value.expression().contains(_ -> ++nodes[0] > MAX_NODES)
                || value.none().contains(_ -> ++nodes[0] > MAX_NODES))
            throw new Declined("more steps than are worth compiling");
    }
}
