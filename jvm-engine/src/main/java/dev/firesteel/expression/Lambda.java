package dev.firesteel.expression;

import dev.firesteel.error.CommonErrors;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// A function argument of a higher-order function, closed over what it uses from the row around it.
///
/// It is held by the kernel, and the [Call] passes what it captures as ordinary arguments. So no rule ever looks
/// inside one.
///
/// @param inputs the lambda's own parameters, then one column for each captured value
public record Lambda(List<Attribute> inputs, Expression body) {
    /// Closes `body`, adding what it needs from outside to `captured`.
    public static Lambda close(List<Attribute> parameters, Expression body, List<Expression> captured) {
        Map<Expression, Attribute> outside = new LinkedHashMap<>();
        Expression closed = lift(body, parameters, outside);
        captured.addAll(outside.keySet());
        return new Lambda(
                Stream.concat(parameters.stream(), outside.values().stream()).toList(), closed);
    }

    private static Expression lift(Expression node, List<Attribute> parameters, Map<Expression, Attribute> outside) {
        boolean staysInside = node instanceof Attribute column ? parameters.contains(column) : Evaluator.computes(node);
        if (staysInside) return node.mapChildren(child -> lift(child, parameters, outside));
        if (!Collections.disjoint(node.references(), parameters)) {
            throw CommonErrors.notImplemented("a lambda's parameter inside an aggregate, a subquery or a Python UDF");
        }
        return outside.computeIfAbsent(node, value -> Attribute.fresh("captured", value));
    }

    public Evaluator open(int partition) {
        return Evaluator.of(body, inputs, partition);
    }
}
