package dev.firesteel.python.operator;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.metrics.Metric;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.python.wire.ChunkSize;
import dev.firesteel.python.wire.Chunker;
import dev.firesteel.python.worker.Conversation;
import dev.firesteel.python.worker.Program;
import dev.firesteel.vector.Batch;
import java.util.List;
import java.util.Map;

/// Hands a function each partition, an empty one too, as an iterator of batches.
public record MapPartitions(PythonFunction function, List<Attribute> inputs, Arguments arguments) implements Step {
    @Override
    public Operator open(TaskContext task, Operator next) {
        Program.Input input = arguments.input(function);
        Program program = new Program(
                "partitions",
                List.of(function),
                List.of(input),
                List.of(function.returnType().fieldTypes()),
                Map.of());
        int[] positions = Evaluator.positionsOf(arguments.columns(), inputs);
        ChunkSize limit = ChunkSize.of(input.encoding(), task.settings());
        Conversation worker = Conversation.inTask(program, task, (_, rows) -> next.push(rows));
        Chunker chunker = new Chunker(input.schema().fieldTypes(), limit, chunk -> worker.send(0, chunk));
        return new Operator() {
            @Override
            public boolean push(Batch batch) {
                chunker.add(batch.select(positions));
                return worker.isWanted();
            }

            @Override
            public void finish() {
                chunker.flush();
                worker.finish();
                task.metrics().add(Metric.PYTHON_NANOS, worker.waitedNanos());
            }

            @Override
            public void close() {
                worker.close();
            }
        };
    }

    @Override
    public boolean observesPartitions() {
        return true;
    }
}
