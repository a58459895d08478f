package dev.firesteel.python.worker;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.python.wire.ChunkSize;
import dev.firesteel.python.wire.Encoding;
import dev.firesteel.type.DataType;
import dev.firesteel.type.Json;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// What a worker is asked to do; `task.py` reads it.
///
/// @param name the module of `firesteel.worker` that does it
/// @param inputs what it will be sent, by stream number
/// @param outputs the types of what it will send, by stream number
/// @param details what else that module needs, as JSON
public record Program(
        String name,
        List<PythonFunction> functions,
        List<Input> inputs,
        List<List<DataType>> outputs,
        Map<String, Object> details) {
    /// One stream of batches to the worker.
    public record Input(StructType schema, Encoding encoding) {}

    /// The whole request.
    ///
    /// @param place which task of which stage this is
    String toJson(Settings settings, SharedFolder folder, Map<String, Object> place) {
        Map<String, Object> json = new LinkedHashMap<>(details);
        json.putAll(place);
        json.put("program", name);
        json.put("functions", functions.stream().map(Program::describe).toList());
        json.put(
                "inputs",
                inputs.stream().map(input -> TypeJson.write(input.schema)).toList());
        json.put("folder", folder.path().toString());
        json.put("zone", zoneName(settings));
        json.put("batchRows", ChunkSize.of(Encoding.ARROW, settings).rows());
        json.put("columnsByName", settings.get(Keys.RESULT_COLUMNS_BY_NAME));
        json.put("profile", settings.find(Keys.UDF_PROFILER).isPresent());
        json.put("memory", settings.find(Keys.PYTHON_MEMORY).orElse(0L));
        return Json.write(json);
    }

    /// The session's time zone as Python can look it up: a region, or an offset.
    public static String zoneName(Settings settings) {
        return settings.zone().normalized().getId();
    }

    private static Map<String, Object> describe(PythonFunction function) {
        return Map.of(
                "id", function.id(),
                "name", function.name(),
                "kind", function.kind().name(),
                "type", TypeJson.write(function.returnType()),
                "perPartition", function.observesPartitions());
    }
}
