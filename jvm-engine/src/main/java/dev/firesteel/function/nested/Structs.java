package dev.firesteel.function.nested;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Builds structs, and reads and replaces their fields.
public final class Structs {
    private Structs() {}

    /// A struct of one value for each of the type's fields.
    public static Call of(StructType type, List<Expression> values) {
        return new Call("named_struct", Build.INSTANCE, values, type, false);
    }

    public static Call field(Expression struct, int ordinal) {
        StructField field = ((StructType) struct.type()).fields().get(ordinal);
        return new Call(
                "field", new GetField(ordinal), List.of(struct), field.type(), struct.nullable() || field.nullable());
    }

    static int ordinalOf(StructType struct, String name, Settings settings) {
        int[] matches = IntStream.range(0, struct.fields().size())
                .filter(at -> settings.sameName(struct.fields().get(at).name(), name))
                .toArray();
        if (matches.length == 0) throw NestedErrors.noField(name, struct);
        if (matches.length > 1) throw NestedErrors.ambiguousField(name, matches.length);
        return matches[0];
    }

    /// A struct with the field names of another type. Any other value stays as it is.
    public static Expression renamedLike(DataType model, Expression value, Settings settings) {
        if (!(model instanceof StructType(var names) && value.type() instanceof StructType(var fields))
                || names.size() != fields.size()) return value;
        List<StructField> renamed = IntStream.range(0, fields.size())
                .mapToObj(at -> new StructField(
                        names.get(at).name(),
                        fields.get(at).type(),
                        fields.get(at).nullable()))
                .toList();
        return Casts.coerce(value, new StructType(renamed), settings);
    }

    @Binder(name = "struct")
    static Expression struct(Invocation call) {
        List<StructField> fields = new ArrayList<>();
        for (Expression value : call.arguments()) fields.add(fieldFor("col" + (fields.size() + 1), value));
        return of(new StructType(fields), call.arguments());
    }

    @Binder(name = "named_struct")
    static Expression namedStruct(Invocation call) {
        call.arity(call.size() + call.size() % 2);
        List<StructField> fields = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (int at = 0; at < call.size(); at += 2) {
            if (call.type(at) != Atomic.STRING || !Evaluator.isConstant(call.argument(at))) {
                throw call.mismatch(
                        "CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING", "each name must be a constant string");
            }
            if (!(Evaluator.fold(call.argument(at)).value() instanceof String name))
                throw call.mismatch("UNEXPECTED_NULL", "a name cannot be NULL");
            fields.add(fieldFor(name, call.argument(at + 1)));
            values.add(call.argument(at + 1));
        }
        return of(new StructType(fields), values);
    }

    private static StructField fieldFor(String name, Expression value) {
        return new StructField(
                name,
                value.type(),
                value.nullable(),
                value instanceof Attribute column ? column.metadata() : StructField.NO_METADATA);
    }

    /// Takes a struct, a field's name and, unless the field is to be dropped, its new value.
    @Binder(name = {"$with_field", "$drop_field"})
    static Expression update(Invocation call) {
        if (!(call.type(0) instanceof StructType(var old))) throw call.wrongType(0, "STRUCT");
        String name = String.valueOf(call.constant(1, Atomic.STRING).value());
        StructField added = call.size() > 2
                ? new StructField(name, call.type(2), call.argument(2).nullable())
                : null;
        List<StructField> fields = new ArrayList<>();
        List<Integer> sources = new ArrayList<>();
        for (int at = 0; at < old.size(); at++) {
            boolean kept = !call.settings().sameName(old.get(at).name(), name);
            StructField field = kept ? old.get(at) : added;
            if (field == null) continue;
            fields.add(field);
            sources.add(kept ? at : Rearrange.NEW_VALUE);
        }
        if (added != null && !sources.contains(Rearrange.NEW_VALUE)) {
            fields.add(added);
            sources.add(Rearrange.NEW_VALUE);
        }
        if (fields.isEmpty()) throw call.mismatch("CANNOT_DROP_ALL_FIELDS", "a struct must keep at least one field");
        List<Expression> operands =
                added == null ? List.of(call.argument(0)) : List.of(call.argument(0), call.argument(2));
        return call.named("update_fields")
                .kernel(
                        new Rearrange(sources),
                        new StructType(fields),
                        call.argument(0).nullable(),
                        operands);
    }

    /// Reads one field.
    public record GetField(int ordinal) implements VectorKernel {
        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            return arguments[0].asStructs().field(ordinal);
        }
    }

    private enum Build implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            return new StructVector(arguments.clone(), rows, null);
        }

        @Override
        public boolean strict() {
            return false;
        }
    }

    /// @param sources for each field of the result, the old field that it is
    private record Rearrange(List<Integer> sources) implements VectorKernel {
        static final int NEW_VALUE = -1;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            StructVector structs = arguments[0].asStructs();
            Vector[] fields = sources.stream()
                    .map(source -> source == NEW_VALUE ? arguments[1] : structs.fields()[source])
                    .toArray(Vector[]::new);
            return new StructVector(fields, rows, structs.validity());
        }

        @Override
        public boolean strict() {
            return false;
        }
    }
}
