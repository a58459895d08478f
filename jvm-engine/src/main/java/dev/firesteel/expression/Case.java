package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.List;

/// The value of the first branch whose condition is true. Each condition and value sees only its own rows.
///
/// All values have the type of `otherwise`, which is a null literal where the user wrote no `ELSE`.
public record Case(List<When> branches, Expression otherwise) implements Expression {
    /// One branch.
    public record When(Expression condition, Expression value) {}

    public Case {
        branches = List.copyOf(branches);
    }

    public static Case of(Expression condition, Expression value, Expression otherwise) {
        return new Case(List.of(new When(condition, value)), otherwise);
    }

    @Override
    public DataType type() {
        return otherwise.type();
    }

    @Override
    public boolean nullable() {
        return otherwise.nullable() || branches.stream().anyMatch(branch -> branch.value.nullable());
    }

    @Override
    public List<Expression> children() {
        List<Expression> children = new ArrayList<>();
        for (When branch : branches) {
            children.add(branch.condition);
            children.add(branch.value);
        }
        children.add(otherwise);
        return children;
    }

    @Override
    public Case withChildren(List<Expression> children) {
        List<When> changed = new ArrayList<>();
        for (int at = 0; at + 1 < children.size(); at += 2)
            changed.add(new When(children.get(at), children.get(at + 1)));
        return new Case(changed, children.getLast());
    }
}
