package dev.firesteel.function.python;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// What a Python expression gives.
///
/// @param expression null for `None`, and for a row that only Python can answer
/// @param none whether it is `None`; never null
/// @param mayBail whether there can be rows that only Python can answer
record Value(Kind kind, Expression expression, Expression none, boolean mayBail) {
    static final Value NONE = new Value(Kind.NONE, Literal.nullOf(Atomic.NULL), Literal.TRUE, false);
    static final Value BAIL = new Value(Kind.NONE, Literal.nullOf(Atomic.NULL), Literal.FALSE, true);

    enum Kind {
        /// No value at all.
        NONE(Atomic.NULL),
        BOOL(Atomic.BOOLEAN),
        INT(Atomic.LONG),
        FLOAT(Atomic.DOUBLE),
        /// A float in some rows, and in others an int that a double holds exactly.
        NUMBER(Atomic.DOUBLE),
        STR(Atomic.STRING),
        DATE(Atomic.DATE),
        /// A naive datetime.
        DATETIME(Atomic.TIMESTAMP_NTZ);

        @SuppressWarnings("ImmutableEnumChecker") // types are records and enums
        final DataType type;

        Kind(DataType type) {
            this.type = type;
        }

        boolean isNumber() {
            return this == BOOL || this == INT || this == FLOAT || this == NUMBER;
        }

        boolean isWhole() {
            return this == BOOL || this == INT;
        }
    }

    static Value constant(@Nullable Object constant) {
        Kind kind = switch (constant) {
            case null -> Kind.NONE;
            case Boolean _ -> Kind.BOOL;
            case Long _ -> Kind.INT;
            case Double _ -> Kind.FLOAT;
            case String _ -> Kind.STR;
            default -> throw new Declined("a collection as a value");
        };
        return kind == Kind.NONE ? NONE : sure(kind, new Literal(constant, kind.type));
    }

    static Value sure(Kind kind, Expression expression) {
        return new Value(kind, expression, Literal.FALSE, false);
    }

    /// The result of an operation that raises for `None`.
    ///
    /// @param partial whether it also gives up on some other operands
    static Value from(Kind kind, Expression expression, boolean partial, Value... operands) {
        return new Value(
                kind,
                expression,
                Literal.FALSE,
                partial || Arrays.stream(operands).anyMatch(each -> each.mayBail || each.mayBeNone()));
    }

    boolean mayBeNone() {
        return !none.equals(Literal.FALSE);
    }

    Value with(Kind other, Expression converted, boolean partial) {
        return new Value(other, converted, none, mayBail || partial);
    }
}
