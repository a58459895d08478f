package dev.firesteel.function.aggregate;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.type.Atomic;
import java.util.Arrays;

/// Variance, correlation, regression and their relatives, as formulas over [Moments].
record Spread(Invocation call, Expression moments) {
    private static final Literal UNKNOWN = Literal.nullOf(Atomic.DOUBLE);

    private static Spread of(Invocation call, Moments kind, int... arguments) {
        call.arity(arguments.length);
        return new Spread(
                call,
                call.named("moments")
                        .aggregate(
                                kind,
                                kind.type(),
                                false,
                                Arrays.stream(arguments)
                                        .mapToObj(at -> call.argument(at, Atomic.DOUBLE))
                                        .toArray(Expression[]::new)));
    }

    @Binder(
            name = {"variance", "var_samp", "var_pop", "stddev", "std", "stddev_samp", "stddev_pop"},
            kind = FunctionKind.AGGREGATE)
    static Expression variance(Invocation call) {
        Expression variance = of(call, Moments.SECOND, 0).perRow(Moments.SQUARES);
        return call.name().startsWith("std") ? call.call("sqrt", variance) : variance;
    }

    @Binder(
            name = {"covar_samp", "covar_pop"},
            kind = FunctionKind.AGGREGATE)
    static Expression covariance(Invocation call) {
        return of(call, Moments.JOINT, 0, 1).perRow(Moments.PRODUCTS);
    }

    @Binder(name = "corr", kind = FunctionKind.AGGREGATE)
    static Expression correlation(Invocation call) {
        Spread spread = of(call, Moments.JOINT, 0, 1);
        Expression scale =
                call.call("sqrt", call.call("*", spread.get(Moments.SQUARES), spread.get(Moments.SQUARES_Y)));
        return spread.ifAbove(Moments.COUNT, 1, call.call("/", spread.get(Moments.PRODUCTS), scale));
    }

    @Binder(
            name = {"skewness", "kurtosis"},
            kind = FunctionKind.AGGREGATE)
    static Expression shape(Invocation call) {
        Spread spread = of(call, Moments.FOURTH, 0);
        Expression count = spread.get(Moments.COUNT);
        Expression squared = call.call("*", spread.get(Moments.SQUARES), spread.get(Moments.SQUARES));
        return spread.ifAbove(
                Moments.SQUARES,
                0,
                call.name().equals("kurtosis")
                        ? call.call(
                                "-",
                                call.call("/", call.call("*", count, spread.get(Moments.FOURTHS)), squared),
                                Literal.of(3.0))
                        : call.call(
                                "/",
                                call.call("*", call.call("sqrt", count), spread.get(Moments.CUBES)),
                                call.call("sqrt", call.call("*", squared, spread.get(Moments.SQUARES)))));
    }

    /// These take y first.
    @Binder(
            name = {
                "regr_count",
                "regr_avgx",
                "regr_avgy",
                "regr_sxx",
                "regr_syy",
                "regr_sxy",
                "regr_slope",
                "regr_intercept",
                "regr_r2"
            },
            kind = FunctionKind.AGGREGATE)
    static Expression regression(Invocation call) {
        Spread spread = of(call, Moments.JOINT, 1, 0);
        Expression both = And.of(call.call("isnotnull", call.argument(0)), call.call("isnotnull", call.argument(1)));
        Expression slope = spread.ifAbove(
                Moments.SQUARES, 0, call.call("/", spread.get(Moments.PRODUCTS), spread.get(Moments.SQUARES)));
        int averaged = call.name().endsWith("x") ? 1 : 0;
        return switch (call.name()) {
            case "regr_count" -> call.call("count", call.argument(0), call.argument(1));
            case "regr_avgx", "regr_avgy" ->
                call.call("avg", Case.of(both, call.argument(averaged), Literal.nullOf(call.type(averaged))));
            case "regr_sxx" -> spread.ifAbove(Moments.COUNT, 0, spread.get(Moments.SQUARES));
            case "regr_syy" -> spread.ifAbove(Moments.COUNT, 0, spread.get(Moments.SQUARES_Y));
            case "regr_sxy" -> spread.ifAbove(Moments.COUNT, 0, spread.get(Moments.PRODUCTS));
            case "regr_slope" -> slope;
            case "regr_intercept" ->
                call.call("-", spread.get(Moments.MEAN_Y), call.call("*", slope, spread.get(Moments.MEAN)));
            default ->
                spread.ifAbove(
                        Moments.SQUARES,
                        0,
                        Coalesce.of(
                                spread.ifAbove(
                                        Moments.SQUARES_Y,
                                        0,
                                        call.call(
                                                "/",
                                                call.call("*", slope, spread.get(Moments.PRODUCTS)),
                                                spread.get(Moments.SQUARES_Y))),
                                Literal.of(1.0)));
        };
    }

    private Expression get(int moment) {
        return Structs.field(moments, moment);
    }

    private Expression ifAbove(int moment, double bound, Expression value) {
        return Case.of(call.call(">", get(moment), Literal.of(bound)), value, UNKNOWN);
    }

    /// A sum divided by the count, or for a sample, by one less.
    private Expression perRow(int sum) {
        double lost = call.name().endsWith("_pop") ? 0 : 1;
        return ifAbove(
                Moments.COUNT, lost, call.call("/", get(sum), call.call("-", get(Moments.COUNT), Literal.of(lost))));
    }
}
