package dev.firesteel.expression;

import dev.firesteel.type.StructType;
import java.util.List;

/// A generator: one row for each element of an array or entry of a map. Every generator is written as this one.
///
/// @param withPosition whether the element's position, from 0, is the first column
/// @param inline whether the element is a struct whose fields become the columns; always so for a map
/// @param outer whether a null or empty collection gives one row of nulls, and not no row
/// @param type the columns that come out, with their default names
public record Explode(Expression collection, boolean withPosition, boolean inline, boolean outer, StructType type)
        implements Expression {
    @Override
    public boolean nullable() {
        return false;
    }

    @Override
    public List<Expression> children() {
        return List.of(collection);
    }

    @Override
    public Explode withChildren(List<Expression> children) {
        return new Explode(children.getFirst(), withPosition, inline, outer, type);
    }
}
