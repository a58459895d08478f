package dev.firesteel.api;

import dev.firesteel.expression.Instruction;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.plan.syntax.FrameOperation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.python.worker.SharedFolder;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Binary;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/// A Python function that has been sent to the engine, as what Columns call and frames apply.
public final class UserFunction implements ExpressionFactory {
    private static final AtomicLong NEXT_ID = new AtomicLong();

    private final SparkSession session;
    private final PythonFunction function;

    /// @param needed what has to last as long as the function does, such as the files of its broadcast values
    UserFunction(
            SparkSession session,
            String name,
            PythonFunction.Kind kind,
            byte[] pickled,
            DataType returnType,
            Map<String, Boolean> traits,
            List<String> interpreter,
            List<Object> needed) {
        this.session = session;
        function = new PythonFunction(
                newId(),
                name,
                kind,
                new Binary(pickled),
                returnType,
                traits.getOrDefault("deterministic", true),
                traits.getOrDefault("observesPartitions", false),
                interpreter,
                List.of(),
                "");
        SharedFolder.keep(function.pickled(), needed);
        if (kind != PythonFunction.Kind.SCALAR) prepareWorkers();
    }

    private UserFunction(SparkSession session, PythonFunction function) {
        this.session = session;
        this.function = function;
    }

    /// @param steps each `[operation, operands, detail, line]`; none if there is an obstacle
    public UserFunction withProgram(List<List<?>> steps, String obstacle) {
        if (steps.isEmpty()) prepareWorkers();
        List<Instruction> program = steps.stream()
                .map(step -> new Instruction(
                        (String) step.get(0),
                        ((List<?>) step.get(1))
                                .stream().map(at -> ((Long) at).intValue()).toList(),
                        step.get(2),
                        ((Long) step.get(3)).intValue()))
                .toList();
        return new UserFunction(session, function.with(program, obstacle));
    }

    private void prepareWorkers() {
        session.sparkContext().workers().prepare(function, session.settings());
    }

    @Override
    public Term apply(List<Term> arguments) {
        return new Term.PythonCall(function, arguments);
    }

    /// Makes it callable from the session's SQL.
    public void register(SparkSession target, String name) {
        target.catalog().registerFunction(name, this::apply);
    }

    public Dataset mapPartitions(Dataset input) {
        return input.sparkSession().frame(new FrameOperation.MapPartitions(input.resolved(), function));
    }

    public Dataset mapGroups(List<GroupedDataset> inputs) {
        return inputs.getFirst()
                .sparkSession()
                .frame(new FrameOperation.MapGroups(
                        inputs.stream().map(GroupedDataset::grouped).toList(), function));
    }

    /// The rows of a table function.
    public Dataset table(List<Column> arguments) {
        String name = "$python_" + function.id();
        register(session, name);
        return session.tableFunction(name, arguments);
    }

    static String newId() {
        return Long.toString(NEXT_ID.getAndIncrement());
    }
}
