package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.List;

/// A call of a Python function that gives one value. Only an operator can compute it, so the planner lifts it out of
/// the expression around it.
///
/// The function may be slow and may have effects. A rule must never copy a call, nor move it to where more rows would
/// reach it.
///
/// @param arguments for an aggregate, one: the array of a group's rows, each a struct of the values passed
/// @param keywords the names of the last values passed, where they have names
/// @param mask the rows for which the function is called; the others get null
public record PythonCall(PythonFunction function, List<Expression> arguments, List<String> keywords, Expression mask)
        implements Expression {
    public PythonCall {
        arguments = List.copyOf(arguments);
        keywords = List.copyOf(keywords);
    }

    /// A call for every row.
    public PythonCall(PythonFunction function, List<Expression> arguments, List<String> keywords) {
        this(function, arguments, keywords, Literal.TRUE);
    }

    /// This call, left to Python for some reason; for none if it only takes the rows that compiled code leaves.
    public PythonCall remarking(String obstacle) {
        return new PythonCall(function.with(List.of(), obstacle), arguments, keywords, mask);
    }

    public static boolean occursIn(Expression expression) {
        return expression.contains(PythonCall.class::isInstance);
    }

    @Override
    public DataType type() {
        return function.returnType();
    }

    @Override
    public boolean nullable() {
        return true;
    }

    @Override
    public List<Expression> children() {
        List<Expression> children = new ArrayList<>(arguments);
        children.add(mask);
        return children;
    }

    @Override
    public PythonCall withChildren(List<Expression> children) {
        return new PythonCall(function, children.subList(0, arguments.size()), keywords, children.getLast());
    }

    @Override
    public boolean deterministic() {
        return function.deterministic() && Expression.super.deterministic();
    }

    @Override
    public boolean canFail() {
        return true;
    }
}
