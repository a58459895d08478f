package dev.firesteel.analyzer;

import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.UnboundLambda;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Matches columns, and the fields inside them, by name: for `unionByName` and `DataFrame.to`.
record Reconciling(Analyzer analyzer) {
    Analyzed unionByName(Analyzed left, Analyzed right, boolean allowMissing) {
        for (Analyzed side : List.of(left, right)) {
            Set<String> seen = new HashSet<>();
            for (String name : side.schema().names()) {
                if (!seen.add(analyzer.fold(name)))
                    throw NameErrors.DUPLICATE_COLUMN.with("columnName", NameErrors.quote(name));
            }
        }
        StructType shape = merged(left.schema(), right.schema(), allowMissing);
        List<Relation> inputs = new ArrayList<>();
        for (Analyzed side : List.of(left, right)) {
            SelectList list = new SelectList(analyzer.terms(side));
            for (StructField field : shape.fields()) {
                int at = indexOf(side.schema(), field.name());
                Expression value = at < 0
                        ? Literal.nullOf(field.type())
                        : shaped(side.columns.get(at).column(), field.type());
                if (value instanceof Attribute) list.keep(side.columns.get(at));
                else list.add(field.name(), value);
            }
            inputs.add(list.build());
        }
        return SetOperations.combine(analyzer, new Relation.SetOperation(Relation.SetOperator.UNION, true, inputs));
    }

    Analyzed toSchema(Analyzed input, StructType schema) {
        SelectList list = new SelectList(analyzer.terms(input));
        for (StructField field : schema.fields()) {
            int at = indexOf(input.schema(), field.name());
            if (at < 0 && !field.nullable())
                throw NameErrors.unknownColumn(
                        List.of(field.name()), input.schema().names());
            Expression value = at < 0
                    ? Literal.nullOf(field.type())
                    : shaped(input.columns.get(at).column(), field.type());
            if (value.nullable() && !field.nullable())
                throw QueryErrors.NULLABLE_COLUMN.with("name", NameErrors.quote(field.name()));
            boolean keepsMetadata = at >= 0 && field.metadata().equals(StructField.NO_METADATA);
            Expression converted = converted(value, field);
            list.add(
                    new StructField(
                            field.name(),
                            converted.type(),
                            converted.nullable(),
                            keepsMetadata ? input.columns.get(at).column().metadata() : field.metadata()),
                    converted);
        }
        return list.build();
    }

    private Expression converted(Expression value, StructField field) {
        try {
            return Casts.assign(value, field.type(), field.name(), analyzer.settings);
        } catch (QueryException unsafe) {
            throw QueryErrors.UNCONVERTIBLE_COLUMN.with(
                    "name",
                    NameErrors.quote(field.name()),
                    "type",
                    value.type().sql(),
                    "expectedType",
                    field.type().sql());
        }
    }

    /// The left fields, then those that only the right has.
    private StructType merged(StructType left, StructType right, boolean allowMissing) {
        List<StructField> fields = new ArrayList<>();
        for (StructField field : left.fields()) {
            int at = indexOf(right, field.name());
            if (at < 0 && !allowMissing)
                throw QueryErrors.NOT_AMONG.with(
                        "colName", field.name(), "fieldNames", String.join(", ", right.names()));
            fields.add(new StructField(
                    field.name(),
                    at < 0
                            ? field.type()
                            : merged(field.type(), right.fields().get(at).type(), allowMissing),
                    true));
        }
        for (StructField field : right.fields()) {
            if (indexOf(left, field.name()) >= 0) continue;
            if (!allowMissing)
                throw QueryErrors.COLUMN_COUNT.with(
                        "operator",
                        "UNION",
                        "firstNumColumns",
                        left.fields().size(),
                        "invalidOrdinalNum",
                        2,
                        "invalidNumColumns",
                        right.fields().size());
            fields.add(field);
        }
        return new StructType(fields);
    }

    private DataType merged(DataType left, DataType right, boolean allowMissing) {
        if (left instanceof StructType first && right instanceof StructType second)
            return merged(first, second, allowMissing);
        if (left instanceof ArrayType first && right instanceof ArrayType second)
            return new ArrayType(merged(first.elementType(), second.elementType(), allowMissing), true);
        return left;
    }

    /// A value whose structs have the fields of `shape` in its order. Their types stay as they are.
    private Expression shaped(Expression value, DataType shape) {
        if (value.type() instanceof ArrayType own && shape instanceof ArrayType wanted) {
            Attribute element = Attribute.fresh("element", own.elementType(), own.containsNull());
            if (shaped(element, wanted.elementType()) == element) return value;
            return analyzer.call(
                    "transform",
                    value,
                    new UnboundLambda(List.of("element"), given -> shaped(given.getFirst(), wanted.elementType())));
        }
        if (!(value.type() instanceof StructType own && shape instanceof StructType wanted)) return value;
        List<StructField> fields = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (StructField field : wanted.fields()) {
            int at = indexOf(own, field.name());
            values.add(at < 0 ? Literal.nullOf(field.type()) : shaped(Structs.field(value, at), field.type()));
            fields.add(new StructField(
                    field.name(),
                    values.getLast().type(),
                    at < 0 || own.fields().get(at).nullable(),
                    at < 0 ? StructField.NO_METADATA : own.fields().get(at).metadata()));
        }
        StructType type = new StructType(fields);
        if (type.equals(own)) return value;
        return value.nullable()
                ? Case.of(analyzer.call("isnull", value), Literal.nullOf(type), Structs.of(type, values))
                : Structs.of(type, values);
    }

    private int indexOf(StructType struct, String name) {
        for (int at = 0; at < struct.fields().size(); at++) {
            if (analyzer.settings.sameName(struct.fields().get(at).name(), name)) return at;
        }
        return -1;
    }
}
