package dev.firesteel.function.cast;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Lambda;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import java.util.Arrays;
import java.util.List;

/// Casts an array, a map or a struct, member by member.
///
/// @param members the casts of the element, of the key and the value, or of the fields
record NestedCast(List<Lambda> members) implements Kernel {
    @Override
    public Instance open(Call call, int partition) {
        Members casts = new Members(members, call.argument(0).type(), partition);
        return (arguments, rows) -> {
            if (arguments[0].flat() instanceof StructVector structs) {
                return new StructVector(casts.of(structs), rows, structs.validity());
            }
            ArrayVector arrays = arguments[0].asArrays().packed();
            Vector[] cast = casts.of(arrays);
            return arrays.withElements(
                    call.type() instanceof MapType
                            ? new StructVector(cast, arrays.elements().size(), null)
                            : cast[0]);
        };
    }

    @Override
    public boolean strict() {
        return true;
    }

    @Override
    public boolean canFail() {
        return members.stream().anyMatch(member -> member.body().canFail());
    }

    /// Applies a formula to each member of nested values.
    static final class Members {
        private final List<Evaluator> formulas;
        private final boolean isMap;

        Members(List<Lambda> formulas, DataType type, int partition) {
            this.formulas =
                    formulas.stream().map(formula -> formula.open(partition)).toList();
            isMap = type instanceof MapType;
        }

        Vector[] of(StructVector structs) {
            Vector[] results = new Vector[formulas.size()];
            Arrays.setAll(results, field -> apply(field, structs.field(field)));
            return results;
        }

        /// The arrays must be packed, so that no formula meets a value that no row holds.
        Vector[] of(ArrayVector arrays) {
            return isMap ? of(arrays.elements().asStructs()) : new Vector[] {apply(0, arrays.elements())};
        }

        private Vector apply(int member, Vector values) {
            return formulas.get(member).evaluate(new Batch(new Vector[] {values}, values.size()));
        }
    }
}
