package dev.firesteel.python.operator;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.plan.Assignment;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.List;
import java.util.Set;

/// Adds a column for each of some [PythonCall]s, all in one crossing. Only their arguments go to the worker, while
/// the rows wait here.
///
/// @param calls an argument of one may be the column of an earlier one, where [#canChain] allows it
public record CallFunctions(List<Attribute> inputs, List<Assignment> calls) implements Step {
    /// The types whose values a worker can hand from call to call exactly as if they had been to the engine and back.
    private static final Set<DataType> CHAINED_TYPES =
            Set.of(Atomic.BOOLEAN, Atomic.INT, Atomic.LONG, Atomic.DOUBLE, Atomic.STRING, Atomic.BINARY);

    /// Whether two calls can be in one step. An iterator has control of its worker, so it is always alone.
    public static boolean canShare(PythonCall first, PythonCall second) {
        return !iterates(first)
                && !iterates(second)
                && first.function().interpreter().equals(second.function().interpreter());
    }

    /// Whether `outer` can take the result of `inner` within one step.
    public static boolean canChain(PythonCall inner, PythonCall outer) {
        return shareLane(inner, outer) && CHAINED_TYPES.contains(inner.type());
    }

    static boolean iterates(PythonCall call) {
        return call.function().kind() == PythonFunction.Kind.SERIES_ITERATOR;
    }

    /// Whether two calls are sent the same rows in the same form.
    static boolean shareLane(PythonCall first, PythonCall second) {
        PythonFunction.Kind kind = first.function().kind();
        return kind == second.function().kind()
                && kind != PythonFunction.Kind.AGGREGATE
                && first.mask().equals(second.mask());
    }

    @Override
    public Operator open(TaskContext task, Operator next) {
        return new CallOperator(this, task, next);
    }

    @Override
    public boolean observesPartitions() {
        return calls.stream()
                .map(each -> (PythonCall) each.value())
                .anyMatch(call -> call.function().observesPartitions() || !call.deterministic());
    }
}
