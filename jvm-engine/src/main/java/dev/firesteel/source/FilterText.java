package dev.firesteel.source;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.plan.ExpressionText;
import java.util.Map;

/// Spells a pushed filter as Spark's plans do, since users search plans for `EqualTo(id,3)`.
final class FilterText {
    private static final Map<String, String> NAMES = Map.of(
            "=",
            "EqualTo",
            "<=>",
            "EqualNullSafe",
            "<",
            "LessThan",
            "<=",
            "LessThanOrEqual",
            ">",
            "GreaterThan",
            ">=",
            "GreaterThanOrEqual",
            "isnull",
            "IsNull",
            "isnotnull",
            "IsNotNull");

    private FilterText() {}

    static String of(Expression filter) {
        if (filter instanceof Call call
                && NAMES.containsKey(call.name())
                && call.argument(0) instanceof Attribute column) {
            if (call.children().size() == 1) return NAMES.get(call.name()) + "(" + column.name() + ")";
            if (call.argument(1) instanceof Literal value)
                return NAMES.get(call.name()) + "(" + column.name() + ","
                        + (value.value() instanceof String text ? text : ExpressionText.of(value)) + ")";
        }
        return ExpressionText.of(filter);
    }
}
