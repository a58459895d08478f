package dev.firesteel.function.collection;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import java.util.List;

/// Checks and casts the arguments of functions of arrays and maps.
final class Operands {
    private Operands() {}

    static Expression array(Invocation call, int index) {
        if (call.type(index) == Atomic.NULL) return Literal.nullOf(new ArrayType(Atomic.NULL, true));
        if (!(call.type(index) instanceof ArrayType)) throw call.wrongType(index, "ARRAY");
        return call.argument(index);
    }

    static ArrayType arrayType(Expression array) {
        return (ArrayType) array.type();
    }

    static MapType mapType(Invocation call, int index) {
        if (!(call.type(index) instanceof MapType map)) throw call.wrongType(index, "MAP");
        return map;
    }

    /// An array and a value, with elements and value of one type.
    static List<Expression> withElement(Invocation call, int valueIndex) {
        Expression array = array(call, 0);
        DataType type =
                Coercion.widerTypeWithoutStrings(array.type().elementType(), call.type(valueIndex), call.settings());
        if (type == null) throw call.mismatch("ARRAY_FUNCTION_DIFF_TYPES", "the value is not of the elements' type");
        return List.of(
                Casts.coerce(array, new ArrayType(type, arrayType(array).containsNull()), call.settings()),
                Casts.coerce(call.argument(valueIndex), type, call.settings()));
    }

    /// Two arrays whose elements can be compared.
    static List<Expression> alike(Invocation call) {
        List<Expression> arrays = List.of(array(call.arity(2), 0), array(call, 1));
        DataType type = Coercion.widerTypeWithoutStrings(
                arrays.getFirst().type().elementType(), arrays.getLast().type().elementType(), call.settings());
        if (type == null) throw call.mismatch("BINARY_ARRAY_DIFF_TYPES", "the elements have no common type");
        call.requireOrdered(type);
        return arrays.stream()
                .map(array ->
                        Casts.coerce(array, new ArrayType(type, arrayType(array).containsNull()), call.settings()))
                .toList();
    }

    static boolean anyNullable(List<Expression> operands) {
        return operands.stream().anyMatch(Expression::nullable);
    }
}
