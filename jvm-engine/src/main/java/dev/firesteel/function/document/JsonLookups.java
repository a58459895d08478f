package dev.firesteel.function.document;

import dev.firesteel.config.Options;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Explode;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.StructBuilder;
import dev.firesteel.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Parts of JSON text, as text. Malformed text gives null.
final class JsonLookups {
    private JsonLookups() {}

    @Scalar(name = "get_json_object", signature = "string, string -> string", nullable = true)
    static void get(Text json, JsonPath path, JsonTape tape, Result result) {
        int root = tape.parseAlone(json);
        List<Integer> found = new ArrayList<>();
        boolean several =
                root >= 0 && path.steps() instanceof List<JsonPath.Step> steps && select(tape, root, steps, found);
        BytesBuilder out = result.text();
        if (found.isEmpty()) result.setNull();
        else if (!several) JsonText.writePlain(tape, found.getFirst(), out);
        else if (found.size() == 1) JsonText.write(tape, found.getFirst(), out);
        for (int at = 0; found.size() > 1 && at < found.size(); at++) {
            out.write(at == 0 ? '[' : ',');
            JsonText.write(tape, found.get(at), out);
            if (at == found.size() - 1) out.write(']');
        }
    }

    /// Adds the nodes that the steps lead to, and returns whether they went through a `[*]`.
    private static boolean select(JsonTape tape, int node, List<JsonPath.Step> steps, List<Integer> found) {
        if (steps.isEmpty()) return !found.add(node);
        JsonPath.Step step = steps.getFirst();
        List<JsonPath.Step> rest = steps.subList(1, steps.size());
        if (step.name() instanceof byte[] name) {
            int member = tape.isObject(node) ? tape.member(node, name) : JsonTape.NONE;
            return member >= 0 && tape.kinds[member] != JsonTape.NULL && select(tape, member, rest, found);
        }
        for (int child = node + 1, index = 0;
                tape.isArray(node) && child < tape.after[node];
                child = tape.after[child], index++) {
            if (step.index() == index) return select(tape, child, rest, found);
            if (step.index() == JsonPath.EVERY) select(tape, child, rest, found);
        }
        return true;
    }

    @Scalar(name = "$json_array_length", nullable = true)
    static int length(Text json, JsonTape tape, Result result) {
        int root = tape.parseAlone(json);
        if (root < 0 || !tape.isArray(root)) return result.setNull();
        int count = 0;
        for (int child = root + 1; child < tape.after[root]; child = tape.after[child]) count++;
        return count;
    }

    @Binder(name = {"json_object_keys", "json_array_length"})
    static Expression outermost(Invocation call) {
        if (call.arity(1).type(0) != Atomic.STRING && call.type(0) != Atomic.NULL) throw call.wrongType(0, "STRING");
        return call.method(
                "$" + call.name(),
                call.name().endsWith("keys") ? new ArrayType(Atomic.STRING, true) : Atomic.INT,
                List.of(Atomic.STRING));
    }

    @Scalar(name = "$json_object_keys", nullable = true)
    static void keys(Text json, JsonTape tape, Result result) {
        int root = tape.parseAlone(json);
        if (root < 0 || !tape.isObject(root)) {
            result.setNull();
            return;
        }
        for (int key = root + 1; key < tape.after[root]; key = tape.after[key + 1])
            ((BytesBuilder) result.elements()).append(tape.string(key));
    }

    @Binder(name = "json_tuple", kind = FunctionKind.GENERATOR)
    static Expression tuple(Invocation call) {
        if (!call.arity(2, Integer.MAX_VALUE).arguments().stream().allMatch(each -> each.type() == Atomic.STRING))
            throw call.mismatch("NON_STRING_TYPE", "every argument must be a string");
        StructType type = new StructType(IntStream.range(0, call.size() - 1)
                .mapToObj(at -> new StructField("c" + at, Atomic.STRING, true))
                .toList());
        return new Explode(
                call.call("array", call.kernel(Members.INSTANCE, type, false, call.arguments())),
                false,
                true,
                false,
                type);
    }

    private enum Members implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            BytesVector json = arguments[0].asBytes();
            JsonTape tape = new JsonTape(new Options(Map.of(), Settings.DEFAULTS));
            StructBuilder tuples = new StructBuilder(call.type().fieldTypes(), rows);
            for (int row = 0; row < rows; row++) {
                tape.reset(json.bytes());
                int root = json.isNull(row) ? JsonTape.NONE : tape.parse(json.starts()[row], json.ends()[row]);
                for (int field = 1; field < arguments.length; field++) {
                    int node = root < 0 || !tape.isObject(root) || arguments[field].isNull(row)
                            ? JsonTape.NONE
                            : tape.member(root, arguments[field].asBytes().getBytes(row));
                    BytesBuilder out = (BytesBuilder) tuples.field(field - 1);
                    if (node < 0 || tape.kinds[node] == JsonTape.NULL) {
                        out.appendNull();
                    } else {
                        JsonText.writePlain(tape, node, out);
                        out.endRow();
                    }
                }
                tuples.endRow();
            }
            return tuples.build();
        }

        @Override
        public boolean strict() {
            return false;
        }
    }
}
