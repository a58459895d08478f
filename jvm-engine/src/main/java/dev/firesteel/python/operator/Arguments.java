package dev.firesteel.python.operator;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.python.wire.Encoding;
import dev.firesteel.python.worker.Program;
import dev.firesteel.type.StructType;
import java.util.List;
import java.util.stream.IntStream;

/// The columns that a function which gives rows is sent.
///
/// @param names see [PythonMap.Input]
public record Arguments(List<Attribute> columns, List<String> names) {
    Program.Input input(PythonFunction function) {
        StructType schema = StructType.of(Expression.types(columns));
        if (!function.kind().isTable()) {
            schema = new StructType(IntStream.range(0, columns.size())
                    .mapToObj(at -> columns.get(at).withName(names.get(at)).toField())
                    .toList());
        }
        return new Program.Input(schema, Encoding.of(function));
    }
}
