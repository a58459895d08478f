package dev.firesteel.api.delta;

import dev.firesteel.api.Column;
import dev.firesteel.api.Dataset;
import dev.firesteel.config.Options;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.source.delta.DeltaErrors;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// Fits rows to a table's columns by name.
final class Schemas {
    private Schemas() {}

    /// The table's type, with the fields that only the rows have added at its end.
    static StructType merged(StructType table, StructType rows, Options options) {
        List<StructField> fields = new ArrayList<>(table.fields());
        for (StructField field : rows.fields()) {
            int at = options.indexOf(field.name(), table.names());
            if (at < 0) fields.add(field.asNullable());
            else
                fields.set(
                        at,
                        new StructField(
                                fields.get(at).name(),
                                merged(fields.get(at).type(), field.type(), options),
                                fields.get(at).nullable(),
                                fields.get(at).metadata()));
        }
        return new StructType(fields);
    }

    private static DataType merged(DataType table, DataType rows, Options options) {
        if (table instanceof StructType left && rows instanceof StructType right) return merged(left, right, options);
        return table instanceof ArrayType array && rows instanceof ArrayType
                ? new ArrayType(merged(array.elementType(), rows.elementType(), options), array.containsNull())
                : table;
    }

    /// Refuses a type that the table's would not hold without loss.
    static void requireFit(String name, DataType table, DataType rows, Options options) {
        if (table instanceof StructType left && rows instanceof StructType right) {
            for (StructField field : right.fields()) {
                int at = options.indexOf(field.name(), left.names());
                if (at < 0) throw DeltaErrors.MISMATCH.with("reason", "it has no column `" + field.name() + "`");
                requireFit(field.name(), left.fields().get(at).type(), field.type(), options);
            }
        } else if (table.isNested() && table.getClass() == rows.getClass()) {
            requireFit(name, table.elementType(), rows.elementType(), options);
        } else if (rows != Atomic.NULL
                && !rows.equals(table)
                && !(rows.isNumeric() && table.isNumeric() && Coercion.isLossless(rows, table))) {
            throw DeltaErrors.MISMATCH.with("reason", "`" + name + "` is " + table.sql() + " there, not " + rows.sql());
        }
    }

    /// The table's columns from rows that fit it, with nulls for those that they lack.
    static Dataset aligned(Dataset rows, StructType table, Options options) {
        return rows.select(table.fields().stream()
                .map(field -> new Column(member(Term.Column::of, rows.schema(), field, options)).as(field.name()))
                .toList());
    }

    /// A value whose structs have the fields of `table`, in that order.
    static Term aligned(Term value, DataType from, DataType table, Options options) {
        Term result = value;
        if (table instanceof StructType struct
                && from instanceof StructType given
                && !given.asNullable().equals(struct.asNullable())) {
            List<Term> fields = struct.fields().stream()
                    .map(field -> member(
                            name -> new Term.Extract(value, new Term.Literal(name, Atomic.STRING)),
                            given,
                            field,
                            options))
                    .toList();
            result = new Term.Case(
                    List.of(new Term.When(Term.Call.of("isnotnull", value), new Term.Call("struct", fields))), null);
        } else if (table instanceof ArrayType
                && from instanceof ArrayType
                && table.contains(StructType.class::isInstance)) {
            String item = "item" + table.simpleName().length();
            result = Term.Call.of(
                    "transform",
                    value,
                    new Term.Lambda(
                            List.of(item),
                            aligned(Term.Column.of(item), from.elementType(), table.elementType(), options)));
        }
        return new Term.Cast(result, table.asNullable(), false);
    }

    private static Term member(Function<String, Term> named, StructType given, StructField wanted, Options options) {
        int at = options.indexOf(wanted.name(), given.names());
        return at < 0
                ? new Term.Literal(null, wanted.type().asNullable())
                : aligned(
                        named.apply(given.names().get(at)),
                        given.fields().get(at).type(),
                        wanted.type(),
                        options);
    }
}
