package dev.firesteel.analyzer;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.plan.syntax.Window;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.vector.Binary;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Terms as Spark spells them in the names of columns.
record TermText(Terms terms) {
    private static final Set<String> UPPER_CASE = Set.of(
            "acos",
            "acosh",
            "asin",
            "asinh",
            "atan",
            "atan2",
            "atanh",
            "cbrt",
            "ceil",
            "cos",
            "cosh",
            "cot",
            "csc",
            "degrees",
            "e",
            "exp",
            "expm1",
            "floor",
            "hypot",
            "log",
            "log10",
            "log1p",
            "log2",
            "pi",
            "power",
            "radians",
            "sec",
            "signum",
            "sin",
            "sinh",
            "sqrt",
            "tan",
            "tanh",
            "rlike",
            "regexp",
            "regexp_like",
            "rank",
            "dense_rank",
            "percent_rank",
            "spark_partition_id");
    private static final Map<String, String> RENAMED = Map.of(
            "array_agg",
            "collect_list",
            "current_database",
            "current_schema",
            "dateadd",
            "date_add",
            "==",
            "=",
            "!",
            "not");

    /// For some functions: how many arguments they need, and the text of the others where they are left out.
    private static final Map<String, Defaults> DEFAULTS = Map.ofEntries(
            defaults("hll_sketch_agg", 1, "12"),
            defaults("theta_sketch_agg", 1, "12"),
            defaults("theta_union_agg", 1, "12"),
            defaults("theta_union", 2, "12"),
            defaults("hll_union_agg", 1, "false"),
            defaults("hll_union", 2, "false"),
            defaults("substr", 2, "2147483647"),
            defaults("substring", 2, "2147483647"),
            defaults("round", 1, "0"),
            defaults("bround", 1, "0"),
            defaults("split", 2, "-1"),
            defaults("regexp_replace", 3, "1"),
            defaults("regexp_extract", 2, "1"),
            defaults("regexp_extract_all", 2, "1"),
            defaults("regexp_instr", 2, "0"),
            defaults("lpad", 2, " "),
            defaults("rpad", 2, " "),
            defaults("lag", 1, "1", "NULL"),
            defaults("lead", 1, "1", "NULL"),
            defaults("percentile", 2, "1"),
            defaults("percentile_approx", 2, "10000"),
            defaults("approx_percentile", 2, "10000"),
            defaults("sort_array", 1, "true"),
            defaults("listagg", 1, "NULL"),
            defaults("string_agg", 1, "NULL"),
            defaults("locate", 2, "1"),
            defaults("position", 2, "1"),
            defaults("overlay", 3, "-1"),
            defaults("months_between", 2, "true"),
            defaults("from_unixtime", 1, "yyyy-MM-dd HH:mm:ss"),
            defaults("unix_timestamp", 0, "current_timestamp()", "yyyy-MM-dd HH:mm:ss"),
            defaults("to_unix_timestamp", 1, "yyyy-MM-dd HH:mm:ss"),
            defaults("str_to_map", 1, ",", ":"),
            defaults("mask", 1, "X", "x", "n", "NULL"),
            defaults("sentences", 1, "", ""),
            defaults("aes_encrypt", 2, "GCM", "DEFAULT", "", ""),
            defaults("aes_decrypt", 2, "GCM", "DEFAULT", ""),
            defaults("try_aes_decrypt", 2, "GCM", "DEFAULT", ""),
            defaults("make_interval", 0, "0", "0", "0", "0", "0", "0", "0.000000"),
            defaults("try_make_interval", 0, "0", "0", "0", "0", "0", "0", "0.000000"),
            defaults("make_dt_interval", 0, "0", "0", "0", "0.000000"),
            defaults("make_ym_interval", 0, "0", "0"));

    /// Those whose last argument, a flag or a tolerance, is not shown.
    private static final Set<String> SHOW_ONE_ARGUMENT = Set.of(
            "first",
            "last",
            "first_value",
            "last_value",
            "any_value",
            "approx_count_distinct",
            "mode",
            "shuffle",
            "schema_of_json",
            "schema_of_csv",
            "from_json",
            "to_json",
            "from_csv",
            "to_csv");

    private record Defaults(int required, List<String> texts) {}

    private static Map.Entry<String, Defaults> defaults(String name, int required, String... texts) {
        return Map.entry(name, new Defaults(required, List.of(texts)));
    }

    String columnName(Term term) {
        return switch (term) {
            case Term.Alias alias -> alias.names().getFirst();
            case Term.Column column -> column.name().getLast();
            case Term.Outer(Term column) -> columnName(column);
            case Term.Cast cast when keepsName(cast.child()) -> columnName(cast.child());
            default -> of(term);
        };
    }

    private boolean keepsName(Term term) {
        return switch (term) {
            case Term.Alias _, Term.Ordinal _ -> true;
            case Term.Column column -> path(column).size() == 1;
            case Term.Cast cast -> keepsName(cast.child());
            default -> false;
        };
    }

    String of(Term term) {
        return switch (term) {
            case Term.Literal literal -> literal(new Literal(literal.value(), literal.type()));
            case Term.Column column -> String.join(".", path(column));
            case Term.Outer(Term column) -> of(column);
            case Term.Ordinal(int position) -> terms.at(position).column().name();
            case Term.Star _, Term.MatchingColumns _ -> "*";
            case Term.Alias alias -> of(alias.child()) + " AS " + alias.names().getFirst();
            case Term.Call call -> call(call);
            case Term.PythonCall call -> call.function().name() + "(" + list(call.arguments()) + ")";
            case Term.TableArgument _ -> "TABLE";
            case Term.NamedArgument named -> named.name() + " => " + of(named.value());
            case Term.Lambda lambda ->
                "lambdafunction(" + inside(lambda).of(lambda.body())
                        + ", namedlambdavariable()".repeat(lambda.parameters().size()) + ")";
            case Term.Cast cast ->
                (cast.orNull() ? "TRY_CAST(" : "CAST(") + of(cast.child()) + " AS "
                        + cast.type().sql() + ")";
            case Term.Case choice ->
                choice.branches().stream()
                        .map(branch -> " WHEN " + of(branch.condition()) + " THEN " + of(branch.value()))
                        .collect(Collectors.joining(
                                "",
                                "CASE",
                                (choice.otherwise() == null ? "" : " ELSE " + of(choice.otherwise())) + " END"));
            case Term.In in -> "(" + of(in.value()) + " IN (" + list(in.candidates()) + "))";
            case Term.Extract extract ->
                of(extract.child()) + (isField(extract) ? "." + of(extract.key()) : "[" + of(extract.key()) + "]");
            case Term.UpdateField update ->
                "update_fields(" + of(update.struct())
                        + (update.value() == null ? ", dropfield())" : ", WithField(" + of(update.value()) + "))");
            case Term.ScalarSubquery _ -> "scalarsubquery()";
            case Term.Exists _ -> "exists()";
            case Term.InSubquery in -> "(" + of(in.value()) + " IN (listquery()))";
            case Term.Over over -> of(over.function()) + " OVER (" + window(over) + ")";
            case Term.Order key ->
                of(key.child())
                        + (key.ascending() ? " ASC" : " DESC")
                        + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
        };
    }

    /// A column's name without its table's.
    private List<String> path(Term.Column column) {
        List<String> name = column.name();
        Scope scope = column.frame() instanceof Analyzed origin
                ? Scope.of(terms.scope().settings(), origin)
                : terms.scope();
        Scope.Match match = name.size() == 1 && scope.before().isEmpty() ? null : scope.find(name);
        if (match == null) return name;
        List<String> path = name.subList(match.part(), name.size());
        return match.binding().column().id() < 0
                ? LogicalPlan.concat(List.of("namedlambdavariable()"), path.subList(1, path.size()))
                : path;
    }

    /// The parameters of a lambda are marked by a negative id.
    private TermText inside(Term.Lambda lambda) {
        List<Attribute> parameters = lambda.parameters().stream()
                .map(name -> new Attribute(-1, name, Atomic.NULL, true, StructField.NO_METADATA))
                .toList();
        return new TermText(terms.in(terms.scope().preferring(parameters)));
    }

    private boolean isField(Term.Extract extract) {
        if (!(extract.key() instanceof Term.Literal(String _, DataType _))) return false;
        return !terms.scope().before().isEmpty()
                || !(terms.resolve(extract.child()).type() instanceof MapType);
    }

    private String list(List<? extends Term> items) {
        return terms.expand(items).stream().map(this::of).collect(Collectors.joining(", "));
    }

    private String call(Term.Call call) {
        String lower = call.name().toLowerCase(Locale.ROOT);
        if (terms.analyzer().catalog.function(lower).isPresent())
            return call.name() + "(" + list(call.arguments()) + ")";
        String name = RENAMED.getOrDefault(lower, lower);
        boolean countsRows = name.equals("count")
                && !call.distinct()
                && call.arguments().size() == 1
                && call.arguments().getFirst() instanceof Term.Star;
        List<String> arguments = new ArrayList<>(
                countsRows
                        ? List.of("1")
                        : terms.expand(call.arguments()).stream().map(this::of).toList());
        String operator = operator(name, arguments);
        if (operator != null) return operator;
        Defaults defaults = DEFAULTS.get(name);
        if (defaults != null && arguments.size() >= defaults.required)
            arguments.addAll(defaults.texts.subList(
                    Math.min(arguments.size() - defaults.required, defaults.texts.size()), defaults.texts.size()));
        if (SHOW_ONE_ARGUMENT.contains(name) && arguments.size() > 1)
            arguments.subList(1, arguments.size()).clear();
        if (name.equals("log") && arguments.size() == 1) arguments.addFirst("E()");
        if (name.equals("assert_true") && arguments.size() == 1)
            arguments.add("'" + arguments.getFirst() + "' is not true!");
        boolean scaled = (name.equals("ceil") || name.equals("floor")) && arguments.size() > 1;
        return (UPPER_CASE.contains(name) && !scaled ? name.toUpperCase(Locale.ROOT) : name)
                + (call.distinct() ? "(DISTINCT " : "(") + String.join(", ", arguments) + ")"
                + (call.withinGroup().isEmpty()
                        ? ""
                        : " WITHIN GROUP (ORDER BY "
                                + call.withinGroup().stream()
                                        .map(key -> of(key.child()) + (key.ascending() ? "" : " DESC"))
                                        .collect(Collectors.joining(", "))
                                + ")")
                + (call.filter() == null ? "" : " FILTER (WHERE " + of(call.filter()) + ")");
    }

    private static @Nullable String operator(String name, List<String> operands) {
        if (operands.isEmpty()) return null;
        String first = operands.getFirst();
        return switch (name) {
            case "not" -> "(NOT " + first + ")";
            case "negative" -> "(- " + first + ")";
            case "positive" -> "(+ " + first + ")";
            case "~" -> "~" + first;
            case "isnull" -> "(" + first + " IS NULL)";
            case "isnotnull" -> "(" + first + " IS NOT NULL)";
            case "like" -> first + " LIKE " + operands.get(Math.min(1, operands.size() - 1));
            case "trim", "ltrim", "rtrim" ->
                operands.size() == 1
                        ? null
                        : "TRIM(%s %s FROM %s)"
                                .formatted(
                                        name.equals("trim") ? "BOTH" : name.equals("ltrim") ? "LEADING" : "TRAILING",
                                        first,
                                        operands.getLast());
            case "if" -> "(IF(" + String.join(", ", operands) + "))";
            case "extract" -> "extract(" + String.join(" FROM ", operands) + ")";
            case "!=", "<>" -> "(NOT (" + String.join(" = ", operands) + "))";
            case "and", "or" ->
                operands.stream()
                        .reduce((left, right) -> "(" + left + " " + name.toUpperCase(Locale.ROOT) + " " + right + ")")
                        .orElseThrow();
            default ->
                name.equals("div") || !Character.isJavaIdentifierStart(name.charAt(0))
                        ? "(" + String.join(" " + name + " ", operands) + ")"
                        : null;
        };
    }

    private String literal(Literal literal) {
        if (literal.value() == null) return "NULL";
        if (literal.value() instanceof Binary bytes)
            return "X'" + HexFormat.of().withUpperCase().formatHex(bytes.bytes()) + "'";
        if (literal.value() instanceof String text) return text;
        if (literal.type().isIntegral()) return literal.value().toString();
        String text = String.valueOf(
                Evaluator.fold(Casts.cast(literal, Atomic.STRING, terms.scope().settings()))
                        .value());
        return literal.type().isDateTime() || literal.type() == Atomic.CALENDAR_INTERVAL
                ? literal.type().sql() + " '" + text + "'"
                : text;
    }

    private String window(Term.Over over) {
        Window.Specification window = new Frames(terms).specification(over.window());
        Window.Frame frame = Frames.frameOf(over.function(), window);
        return (window.partitionBy().isEmpty() ? "" : "PARTITION BY " + list(window.partitionBy()) + " ")
                + (window.orderBy().isEmpty() ? "" : "ORDER BY " + list(window.orderBy()) + " ")
                + (frame.rows() ? "ROWS" : "RANGE") + " BETWEEN " + bound(frame.lower()) + " AND "
                + bound(frame.upper());
    }

    private String bound(Window.Bound bound) {
        return bound instanceof Window.Offset offset
                ? of(offset.distance()) + (offset.preceding() ? " PRECEDING" : " FOLLOWING")
                : bound.toString().replace('_', ' ');
    }
}
