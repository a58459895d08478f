package dev.firesteel.analyzer;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Explode;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Generate;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.syntax.Grouping;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.plan.syntax.Window;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.CalendarInterval;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.YearMonthType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// `window(...)` and `session_window(...)`. A row may fall in several windows or in none, so the call is computed as a
/// hidden column of the input, which then stands for it.
final class TimeWindows {
    private static final ErrorClass SEVERAL = ErrorClass.analysis(
            "UNSUPPORTED_FEATURE.MULTIPLE_TIME_WINDOWS",
            "0A000",
            "A step of a query may have one time window, in a key, a condition or a selected column. Make it a column first.");
    private static final ErrorClass BAD_LENGTH = ErrorClass.analysis(
            "CANNOT_PARSE_INTERVAL",
            "22006",
            "{intervalString} is no length of a window. It must be a constant without months or years.");
    private static final ErrorClass BAD_ORDER = ErrorClass.analysis(
            "DATATYPE_MISMATCH.PARAMETER_CONSTRAINT_VIOLATION",
            "42K09",
            "A window's slide must be above 0 and at most its length, and its start must be within one slide.");

    private final Analyzer analyzer;
    private Analyzed rows;

    private TimeWindows(Analyzer analyzer, Analyzed rows) {
        this.analyzer = analyzer;
        this.rows = rows;
    }

    static boolean isCall(Term term) {
        return term instanceof Term.Call call
                && (call.name().equalsIgnoreCase("window") || call.name().equalsIgnoreCase("session_window"));
    }

    /// The input, with a column for the window among a projection's items and keys if there is one.
    static Analyzed add(Analyzer analyzer, Analyzed input, List<? extends Term> items, List<Grouping> groupBy) {
        List<Term> keys = groupBy.stream().flatMap(TimeWindows::keysOf).toList();
        List<Term.Call> calls = Stream.concat(items.stream(), keys.stream())
                .flatMap(TimeWindows::callIn)
                .distinct()
                .toList();
        if (calls.isEmpty()) return input;
        if (calls.size() > 1) throw SEVERAL.with();
        Term.Call call = calls.getFirst();
        TimeWindows making = new TimeWindows(analyzer, input);
        String name = call.name().toLowerCase(Locale.ROOT);
        if (call.arguments().size() < 2 || call.arguments().size() > (name.equals("window") ? 4 : 2))
            throw ErrorClass.analysis(
                            "WRONG_NUM_ARGS.WITHOUT_SUGGESTION", "42605", "`{functionName}` takes a time and a length.")
                    .with("functionName", name);
        Expression time = making.time(call.arguments().getFirst());
        Attribute window = (name.equals("window")
                        ? making.fixed(time, call.arguments())
                        : making.session(
                                time,
                                call.arguments().getLast(),
                                keys.stream()
                                        .filter(key -> callIn(key).findAny().isEmpty())
                                        .toList()))
                .withName(name);
        Analyzed result = new Analyzed(
                making.rows.wide,
                input.columns,
                LogicalPlan.concat(Binding.of(List.of(), List.of(window)), input.hidden),
                Lineage.of(input));
        analyzer.subqueries.put(List.of(call, result), window);
        return result;
    }

    /// The same for plain keys.
    static Analyzed addForKeys(Analyzer analyzer, Analyzed input, List<Term> keys) {
        return add(
                analyzer,
                input,
                List.of(),
                keys.stream().<Grouping>map(Grouping.Key::new).toList());
    }

    private static Stream<Term> keysOf(Grouping item) {
        return switch (item) {
            case Grouping.Key(Term key) -> Stream.of(key);
            case Grouping.Tuple(List<Term> keys) -> keys.stream();
            case Grouping.Rollup(List<List<Term>> units) -> units.stream().flatMap(List::stream);
            case Grouping.Cube(List<List<Term>> units) -> units.stream().flatMap(List::stream);
            case Grouping.Sets sets ->
                Stream.concat(sets.sets().stream().flatMap(TimeWindows::keysOf), sets.declared().stream());
        };
    }

    /// The column that [#add] made for a call.
    static Expression find(Terms terms, Term.Call call) {
        Expression known =
                terms.analyzer().subqueries.get(List.of(call, terms.scope().input()));
        if (known == null) throw SEVERAL.with();
        return known;
    }

    private static Stream<Term.Call> callIn(Term term) {
        return switch (term) {
            case Term.Call call ->
                isCall(call) ? Stream.of(call) : call.arguments().stream().flatMap(TimeWindows::callIn);
            case Term.Alias alias -> callIn(alias.child());
            case Term.Extract extract -> callIn(extract.child());
            case Term.Cast cast -> callIn(cast.child());
            case Term.Order order -> callIn(order.child());
            case Term.Over(Term _, Window.Specification window) ->
                window.partitionBy().stream().flatMap(TimeWindows::callIn);
            default -> Stream.empty();
        };
    }

    private Expression time(Term written) {
        Expression value = analyzer.terms(rows).resolve(written);
        if (value.type() instanceof StructType) value = analyzer.call("window_time", value);
        Attribute time = column(
                value.type() == Atomic.TIMESTAMP_NTZ ? value : Casts.cast(value, Atomic.TIMESTAMP, analyzer.settings));
        keep(analyzer.call("isnotnull", time));
        return time;
    }

    private Attribute fixed(Expression time, List<Term> arguments) {
        long length = micros(arguments.get(1));
        long slide = arguments.size() > 2 ? micros(arguments.get(2)) : length;
        long offset = arguments.size() > 3 ? micros(arguments.get(3)) : 0;
        if (slide <= 0 || slide > length || offset <= -slide || offset >= slide) throw BAD_ORDER.with();
        Settings utc = analyzer.settings.with(Keys.TIME_ZONE.key(), "UTC");
        Expression now = analyzer.call("unix_micros", Casts.coerce(time, Atomic.TIMESTAMP, utc));
        Expression start = column(analyzer.call(
                "-", now, analyzer.call("pmod", analyzer.call("-", now, Literal.of(offset)), Literal.of(slide))));
        if (slide < length) {
            Expression earliest = analyzer.call("+", now, Literal.of(1 - length));
            Explode starts =
                    (Explode) analyzer.call("explode", analyzer.call("sequence", start, earliest, Literal.of(-slide)));
            List<Attribute> each = TableFunctions.columnsOf(starts, List.of());
            rows = rows.passing(new Generate(starts, each, rows.wide));
            start = each.getFirst();
        }
        UnaryOperator<Expression> asTime =
                micros -> Casts.coerce(analyzer.call("timestamp_micros", micros), time.type(), utc);
        return span(asTime.apply(start), asTime.apply(analyzer.call("+", start, Literal.of(length))));
    }

    /// A session goes on for as long as each row comes no later than the gap of some earlier one ends.
    private Attribute session(Expression time, Term gap, List<Term> keys) {
        Expression length = analyzer.terms(rows).resolve(gap);
        Attribute end = column(analyzer.call(
                "+",
                time,
                length.type() == Atomic.STRING
                        ? Casts.cast(length, Atomic.CALENDAR_INTERVAL, analyzer.settings)
                        : length));
        keep(analyzer.call(">", end, time));
        Term at = named(time);
        List<Term.Order> byTime = List.of(Term.Order.of(at));
        Window.Frame earlier = new Window.Frame(
                true, Window.Edge.UNBOUNDED_PRECEDING, new Window.Offset(new Term.Literal(1L, Atomic.INT), true));
        Term reach = named(over("max", named(end), new Window.Specification(keys, byTime, earlier)));
        Term number =
                named(over("count_if", Term.Call.of(">", at, reach), new Window.Specification(keys, byTime, null)));
        Window.Specification whole =
                new Window.Specification(LogicalPlan.concat(keys, List.of(number)), List.of(), null);
        return span(over("min", at, whole), over("max", named(end), whole));
    }

    private Attribute over(String function, Term value, Window.Specification window) {
        List<Expression> values = new ArrayList<>(
                List.of(analyzer.terms(rows).resolve(new Term.Over(Term.Call.of(function, value), window))));
        rows = rows.passing(Over.extract(values, rows.wide));
        return column(values.getFirst());
    }

    private Attribute span(Expression start, Expression end) {
        StructType type = new StructType(
                List.of(new StructField("start", start.type(), true), new StructField("end", end.type(), true)));
        return column(Structs.of(type, List.of(start, end)));
    }

    private Attribute column(Expression value) {
        Assignment added = Assignment.fresh("$window" + rows.hidden.size(), value);
        rows = new Analyzed(
                Project.adding(List.of(added), rows.wide),
                rows.columns,
                LogicalPlan.concat(rows.hidden, Binding.of(List.of(), List.of(added.column()))),
                Lineage.of(rows));
        return added.column();
    }

    private static Term named(Expression column) {
        return Term.Column.of(((Attribute) column).name());
    }

    private void keep(Expression condition) {
        rows = rows.passing(new Filter(condition, rows.wide));
    }

    private long micros(Term written) {
        Expression value = analyzer.terms(rows).resolve(written);
        Object constant = Evaluator.isConstant(value) ? Evaluator.fold(value).value() : null;
        if (constant instanceof Long micros && !(value.type() instanceof YearMonthType)) return micros;
        if (constant instanceof String text
                && CalendarInterval.parse(text) instanceof CalendarInterval length
                && length.months() == 0) return Math.addExact(TimeUnit.DAYS.toMicros(length.days()), length.micros());
        throw BAD_LENGTH.with("intervalString", analyzer.terms(rows).text(written));
    }
}
