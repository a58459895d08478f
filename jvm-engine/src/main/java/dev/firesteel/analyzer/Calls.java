package dev.firesteel.analyzer;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.Spelling;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Explode;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.expression.SortKey;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.UnboundLambda;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.function.python.UdfCompiler;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Subquery;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Resolves calls: of built-in functions, of the user's own, and of the few that need to know about the query.
record Calls(Terms terms) {
    private static final Set<String> TAKE_NULL_TREATMENT =
            Set.of("first", "first_value", "last", "last_value", "any_value", "lag", "lead", "nth_value");
    private static final Set<String> TAKE_ORDER =
            Set.of("percentile_cont", "percentile_disc", "mode", "listagg", "string_agg");

    /// @param windowed whether `OVER` follows
    Expression resolve(Term.Call call, boolean windowed) {
        Analyzer analyzer = terms.analyzer();
        String name = call.name().toLowerCase(Locale.ROOT);
        Optional<Function<List<Term>, Term>> own = analyzer.catalog.function(name);
        FunctionKind kind = own.isPresent() ? FunctionKind.SCALAR : FunctionRegistry.kindOf(name);
        checkClauses(call, name, kind);
        if (own.isPresent()) return terms.resolve(own.get().apply(call.arguments()));
        if (TimeWindows.isCall(call)) return TimeWindows.find(terms, call);
        Expression special = special(name, call.arguments());
        if (special != null) return special;
        if (kind == null) {
            throw NameErrors.UNKNOWN_FUNCTION.with(
                    "routineName",
                    NameErrors.quote(call.name()),
                    "proposal",
                    NameErrors.quoteEach(Spelling.nearest(name, FunctionRegistry.names(), 3)));
        }
        if (kind == FunctionKind.WINDOW && !windowed) throw AggregateErrors.NO_OVER.with("funcName", terms.text(call));
        if (kind == FunctionKind.AGGREGATE) return aggregate(call, name, windowed);
        List<Expression> arguments = new ArrayList<>();
        for (Term argument : terms.expand(call.arguments())) {
            arguments.add(argument instanceof Term.Lambda lambda ? lambda(lambda) : terms.resolve(argument));
        }
        if (kind == FunctionKind.GENERATOR
                && arguments.stream().anyMatch(each -> each.contains(Explode.class::isInstance)))
            throw AggregateErrors.NESTED_GENERATOR.with("expression", terms.text(call));
        Invocation.Clauses clauses = call.ignoreNulls()
                ? new Invocation.Clauses(false, Literal.TRUE, true, List.of())
                : Invocation.Clauses.NONE;
        Expression result = FunctionRegistry.resolve(new Invocation(name, arguments, analyzer.settings, clauses));
        if (arguments.stream().anyMatch(UnboundLambda.class::isInstance)
                && result.contains(UnboundLambda.class::isInstance)) throw NameErrors.MISPLACED_LAMBDA.with();
        return result;
    }

    Expression python(Term.PythonCall call) {
        PythonFunction function = call.function();
        if (function.kind().isTable())
            throw NameErrors.NOT_A_VALUE.with("functionName", NameErrors.quote(function.name()));
        boolean aggregates = function.kind() == PythonFunction.Kind.AGGREGATE;
        List<String> keywords = new ArrayList<>();
        List<Expression> values = (aggregates ? inAggregate() : terms).resolveAll(unnamed(call.arguments(), keywords));
        if (!aggregates)
            return UdfCompiler.compile(new PythonCall(function, values, keywords), terms.analyzer().settings);
        Expression row = Structs.of(StructType.of(Expression.types(values)), values);
        return new PythonCall(function, List.of(terms.analyzer().call("collect_list", row)), keywords);
    }

    /// The values of some arguments. The names of those that have one, which come last, are added to `keywords`.
    static List<Term> unnamed(List<Term> arguments, List<String> keywords) {
        List<Term> values = new ArrayList<>();
        for (Term argument : arguments) {
            if (argument instanceof Term.NamedArgument(String name, Term value)) {
                if (keywords.contains(name))
                    throw NameErrors.REPEATED_ARGUMENT.with("parameterName", NameErrors.quote(name));
                keywords.add(name);
                values.add(value);
            } else if (keywords.isEmpty()) {
                values.add(argument);
            } else {
                throw NameErrors.POSITIONAL_AFTER_NAMED.with("parameterName", NameErrors.quote(keywords.getLast()));
            }
        }
        return values;
    }

    private static void checkClauses(Term.Call call, String name, @Nullable FunctionKind kind) {
        String refused = null;
        if (kind != FunctionKind.AGGREGATE && call.distinct()) refused = "DISTINCT";
        if (kind != FunctionKind.AGGREGATE && call.filter() != null) refused = "FILTER";
        if (call.ignoreNulls() && !TAKE_NULL_TREATMENT.contains(name)) refused = "IGNORE NULLS";
        if (!call.withinGroup().isEmpty() && !TAKE_ORDER.contains(name)) refused = "WITHIN GROUP";
        if (refused != null && kind != null)
            throw AggregateErrors.UNSUPPORTED_CLAUSE.with("prettyName", NameErrors.quote(name), "syntax", refused);
    }

    private @Nullable Expression special(String name, List<Term> arguments) {
        Analyzer analyzer = terms.analyzer();
        return switch (name) {
            case "grouping", "grouping_id" ->
                new Groups.Membership(name.equals("grouping"), inAggregate().resolveAll(arguments));
            case "current_database", "current_schema" -> Literal.of(analyzer.catalog.currentDatabase());
            case "current_catalog" -> Literal.of(analyzer.catalog.currentCatalog());
            case "struct" -> struct(terms.expand(arguments));
            case "=", "<=>" -> selfEquality(name, arguments);
            default -> null;
        };
    }

    private Expression struct(List<Term> members) {
        List<StructField> fields = new ArrayList<>();
        List<Expression> values = terms.resolveAll(members);
        for (Term member : members) {
            Expression value = values.get(fields.size());
            String name = switch (member) {
                case Term.Alias _, Term.Column _, Term.Ordinal _ -> terms.name(member);
                case Term.Extract(Term _, Term.Literal(String field, DataType _)) -> field;
                default -> "col" + (fields.size() + 1);
            };
            fields.add(new StructField(
                    name,
                    value.type(),
                    value.nullable(),
                    value instanceof Attribute column ? column.metadata() : StructField.NO_METADATA));
        }
        return Structs.of(new StructType(fields), values);
    }

    /// In a self-join, `df.a == df.a` compares the two sides, and so does `df.a == df.filter(...).a`.
    private @Nullable Expression selfEquality(String operator, List<Term> operands) {
        if (operands.size() != 2
                || !(operands.getFirst() instanceof Term.Column left)
                || !(operands.getLast() instanceof Term.Column right)
                || left.frame() == null
                || right.frame() == null) return null;
        List<Expression> first = terms.meanings(left);
        List<Expression> second = terms.meanings(right);
        Set<Expression> both = new LinkedHashSet<>(LogicalPlan.concat(first, second));
        if (first.size() + second.size() <= 2 || both.size() != 2) return null;
        return terms.analyzer().call(operator, both.toArray(Expression[]::new));
    }

    private Expression aggregate(Term.Call call, String name, boolean windowed) {
        Terms inner = windowed ? terms : inAggregate();
        List<Expression> arguments =
                countsRows(call, name) ? List.of(Literal.of(1)) : inner.resolveAll(call.arguments());
        Expression filter = call.filter() == null ? Literal.TRUE : filter(inner, call.filter());
        List<SortKey> order = call.withinGroup().stream().map(inner::sortKey).toList();
        for (Expression argument : arguments) {
            if (argument.contains(Over.class::isInstance) && !windowed)
                throw AggregateErrors.WINDOW_IN_AGGREGATE.with();
            if (Placement.aggregates(argument) && !windowed) throw AggregateErrors.NESTED_AGGREGATE.with();
            if (!argument.deterministic() && !windowed)
                throw AggregateErrors.RANDOM_ARGUMENT.with("sqlExpr", terms.text(call));
        }
        Invocation.Clauses clauses = new Invocation.Clauses(call.distinct(), filter, call.ignoreNulls(), order);
        Expression result =
                FunctionRegistry.resolve(new Invocation(name, arguments, terms.analyzer().settings, clauses));
        return windowed ? result : new Subqueries(terms).assignAggregate(result, call);
    }

    private static boolean countsRows(Term.Call call, String name) {
        if (!name.equals("count")
                || call.distinct()
                || call.arguments().size() != 1
                || !(call.arguments().getFirst() instanceof Term.Star star)) return false;
        if (!star.qualifier().isEmpty())
            throw NameErrors.QUALIFIED_STAR_IN_COUNT.with("tableName", NameErrors.quote(star.qualifier()));
        return true;
    }

    private static Expression filter(Terms inner, Term written) {
        Expression filter =
                inner.condition(written, (text, _) -> AggregateErrors.FILTER_NOT_BOOLEAN.with("filterExpr", text));
        ErrorClass fault = null;
        if (!filter.deterministic()) fault = AggregateErrors.FILTER_IS_RANDOM;
        if (Placement.aggregates(filter)) fault = AggregateErrors.FILTER_AGGREGATES;
        if (filter.contains(Over.class::isInstance)) fault = AggregateErrors.FILTER_HAS_WINDOW;
        if (fault != null) throw fault.with("filterExpr", inner.text(written));
        return filter;
    }

    private Terms inAggregate() {
        Scope other = terms.scope().inAggregates();
        return other == null ? terms : terms.in(other);
    }

    private Expression lambda(Term.Lambda lambda) {
        List<String> names = lambda.parameters();
        if (names.stream().map(terms.analyzer()::fold).distinct().count() < names.size())
            throw NameErrors.LAMBDA_DUPLICATE.with("args", NameErrors.quoteEach(names));
        return new UnboundLambda(names, parameters -> {
            if (parameters.size() != names.size())
                throw NameErrors.LAMBDA_ARITY.with("actualNumArgs", names.size(), "expectedNumArgs", parameters.size());
            List<Attribute> named = IntStream.range(0, names.size())
                    .mapToObj(at -> parameters.get(at).withName(names.get(at)))
                    .toList();
            Expression body = terms.in(terms.scope().preferring(named)).resolve(lambda.body());
            if (body.contains(Subquery.class::isInstance)) throw SubqueryErrors.IN_LAMBDA.with();
            return body;
        });
    }
}
