package dev.firesteel.function.python;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.loop.MethodKernel;
import dev.firesteel.function.python.Value.Kind;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/// Truth, comparisons and control flow, as Python has them.
record Logic(Invocation site) {
    Expression call(String name, Expression... operands) {
        return site.call(name, operands);
    }

    Call method(String name, DataType type, Expression... operands) {
        return site.named(name).method(name, type, operands);
    }

    /// An operation whose operands must not be `None`.
    Value apply(String name, Kind kind, Value... operands) {
        Call call = method(
                name, kind.type, Arrays.stream(operands).map(Value::expression).toArray(Expression[]::new));
        return Value.from(kind, call, ((MethodKernel) call.kernel()).nullable(), operands);
    }

    Expression cast(Expression value, DataType type) {
        return Casts.coerce(value, type, site.settings());
    }

    Value asInt(Value whole) {
        return whole.with(Kind.INT, cast(whole.expression(), Atomic.LONG), false);
    }

    /// A number as a double, where that is exact.
    Value asExactDouble(Value number) {
        if (!number.kind().isWhole()) return number;
        Expression exact =
                method("$py_exact_double", Atomic.DOUBLE, asInt(number).expression());
        boolean known = Evaluator.isConstant(exact) && Evaluator.fold(exact).value() != null;
        return number.with(Kind.NUMBER, known ? Evaluator.fold(exact) : exact, !known);
    }

    Value truth(Value value) {
        Expression test = switch (value.kind()) {
            case NONE -> Literal.nullOf(Atomic.BOOLEAN);
            case BOOL -> value.expression();
            case INT, FLOAT, NUMBER -> call("!=", value.expression(), new Literal(0, value.kind().type));
            case STR -> call("!=", value.expression(), Literal.of(""));
            case DATE, DATETIME -> call("=", value.expression(), value.expression());
        };
        return unlessNone(value, false, new Value(Kind.BOOL, test, Literal.FALSE, value.mayBail()));
    }

    /// A test that has a fixed outcome where the value is `None`.
    Value unlessNone(Value value, boolean outcome, Value test) {
        if (!value.mayBeNone()) return test;
        return test.with(
                Kind.BOOL,
                outcome ? Or.of(value.none(), test.expression()) : And.of(call("not", value.none()), test.expression()),
                false);
    }

    Value not(Value truth) {
        return truth.kind() == Kind.NONE ? truth : truth.with(Kind.BOOL, call("not", truth.expression()), false);
    }

    Value isNone(Value value) {
        return after(value, Value.sure(Kind.BOOL, value.none()));
    }

    /// `rest`, unless computing `first` has to be left to Python.
    Value after(Value first, Value rest) {
        if (!first.mayBail() || (!rest.mayBeNone() && spreadsNull(rest.expression(), first.expression()))) return rest;
        return choose(
                Value.sure(Kind.BOOL, Or.of(call("isnotnull", first.expression()), first.none())), rest, Value.BAIL);
    }

    private static boolean spreadsNull(Expression result, Expression operand) {
        return result == operand
                || (result instanceof Call call
                        && call.kernel().strict()
                        && call.children().stream().anyMatch(child -> spreadsNull(child, operand)));
    }

    Value choose(Value condition, Value first, Value second) {
        if (condition.kind() == Kind.NONE) return Value.BAIL;
        if (condition.expression() instanceof Literal(Boolean known, DataType _)) return known ? first : second;
        boolean mixed = first.kind() != second.kind() && first.kind() != Kind.NONE && second.kind() != Kind.NONE;
        if (mixed && !Stream.of(first, second).allMatch(each -> each.kind().isNumber() && each.kind() != Kind.BOOL))
            throw new Declined("branches that give different types");
        Value yes = mixed ? asExactDouble(first) : first;
        Value no = mixed ? asExactDouble(second) : second;
        Kind kind = mixed ? Kind.NUMBER : first.kind() == Kind.NONE ? second.kind() : first.kind();
        DataType type = (yes.kind() == Kind.NONE ? no : yes).expression().type();
        Expression none = yes.mayBeNone() || no.mayBeNone()
                ? branches(condition, yes.none(), Literal.FALSE, no.none())
                : Literal.FALSE;
        Expression unknown = Literal.nullOf(type);
        Expression value = branches(
                condition,
                yes.kind() == Kind.NONE ? unknown : yes.expression(),
                unknown,
                no.kind() == Kind.NONE ? unknown : no.expression());
        return new Value(kind, value, none, condition.mayBail() || yes.mayBail() || no.mayBail());
    }

    private Expression branches(Value condition, Expression yes, Expression unknown, Expression no) {
        List<Case.When> branches = new ArrayList<>(List.of(new Case.When(condition.expression(), yes)));
        if (condition.mayBail()) branches.add(new Case.When(call("isnull", condition.expression()), unknown));
        if (!(no instanceof Case further)) return new Case(branches, no);
        branches.addAll(further.branches());
        return new Case(branches, further.otherwise());
    }

    Value compare(String operator, Value left, Value right) {
        boolean alike = left.kind() != Kind.NONE
                && (left.kind() == right.kind()
                        || (left.kind().isNumber() && right.kind().isNumber()));
        if (!operator.equals("==")) return alike ? ordered(operator, left, right) : Value.BAIL;
        Value both = Value.sure(Kind.BOOL, And.of(left.none(), right.none()));
        if (!alike) return after(left, after(right, both));
        if (!left.mayBeNone() && !right.mayBeNone()) return ordered("=", left, right);
        Value equal = ordered(
                "=",
                new Value(left.kind(), left.expression(), Literal.FALSE, left.mayBail()),
                new Value(right.kind(), right.expression(), Literal.FALSE, right.mayBail()));
        if (!right.mayBeNone() && !right.mayBail()) return unlessNone(left, false, equal);
        return choose(Value.sure(Kind.BOOL, Or.of(left.none(), right.none())), after(left, after(right, both)), equal);
    }

    private Value ordered(String operator, Value left, Value right) {
        boolean whole = left.kind().isWhole() && right.kind().isWhole();
        if (left.kind().isNumber() && !whole)
            return apply("$py" + operator, Kind.BOOL, asExactDouble(left), asExactDouble(right));
        return Value.from(
                Kind.BOOL,
                call(operator, (whole ? asInt(left) : left).expression(), (whole ? asInt(right) : right).expression()),
                false,
                left,
                right);
    }
}
