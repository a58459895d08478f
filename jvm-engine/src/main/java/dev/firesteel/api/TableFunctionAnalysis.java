package dev.firesteel.api;

import static java.util.Objects.requireNonNull;

import dev.firesteel.catalog.TableFunctionPlan;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.python.wire.Encoding;
import dev.firesteel.python.worker.Conversation;
import dev.firesteel.python.worker.Program;
import dev.firesteel.python.worker.SharedFolder;
import dev.firesteel.sql.Sql;
import dev.firesteel.type.Json;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeJson;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Binary;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.Vector;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// Calls a Python table function's `analyze` in a worker; `analysis.py` is the other side.
public record TableFunctionAnalysis(SparkSession session) {
    /// @param table the position of the argument that is a table, or -1
    public TableFunctionPlan of(PythonFunction function, List<Expression> arguments, List<String> keywords, int table) {
        Vector[] values = arguments.stream()
                .map(each -> ConstantVector.of(
                        each.type(),
                        Evaluator.isConstant(each) ? Evaluator.fold(each).value() : null,
                        1))
                .toArray(Vector[]::new);
        Map<String, Object> details = Map.of(
                "keywords",
                keywords,
                "table",
                table,
                "constant",
                arguments.stream().map(Evaluator::isConstant).toList());
        Program program = new Program(
                "analysis",
                List.of(function),
                List.of(new Program.Input(StructType.of(Expression.types(arguments)), Encoding.PICKLE)),
                List.of(),
                details);
        try (Conversation worker = Conversation.outsideTasks(
                program, session.sparkContext().executor().services(), session.settings())) {
            worker.send(0, new Batch(values, 1));
            Conversation.Farewell answer = worker.finish();
            Map<?, ?> decided = (Map<?, ?>) requireNonNull(Json.parse(answer.text()));
            PythonFunction settled = new PythonFunction(
                    UserFunction.newId(),
                    function.name(),
                    function.kind(),
                    new Binary(requireNonNull(answer.function())),
                    TypeJson.parse(String.valueOf(decided.get("schema"))),
                    function.deterministic(),
                    function.observesPartitions(),
                    function.interpreter(),
                    List.of(),
                    "");
            SharedFolder.keep(settled.pickled(), function.pickled());
            return new TableFunctionPlan(
                    settled,
                    Boolean.TRUE.equals(decided.get("singlePartition")),
                    each(decided, "partitionBy", this::term),
                    each(
                            decided,
                            "orderBy",
                            key -> new Term.Order(term(key), (Boolean) key.get(1), (Boolean) key.get(2))),
                    each(
                            decided,
                            "select",
                            item -> item.getLast().equals("")
                                    ? term(item)
                                    : new Term.Alias(term(item), (String) item.getLast())));
        }
    }

    private Term term(List<?> item) {
        return Sql.expression((String) item.getFirst(), session.settings());
    }

    private static <T> List<T> each(Map<?, ?> decided, String key, Function<List<?>, T> read) {
        return ((List<?>) requireNonNull(decided.get(key)))
                .stream().map(item -> read.apply((List<?>) item)).toList();
    }
}
