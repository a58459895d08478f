package dev.firesteel.analyzer;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Explode;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Generate;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.syntax.Grouping;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Resolves `PIVOT` and `UNPIVOT`.
final class Pivots {
    private Pivots() {}

    static Analyzed pivot(Analyzer analyzer, Relation.Pivot pivot) {
        Analyzed input = TimeWindows.addForKeys(
                analyzer, analyzer.relation(pivot.child()), Objects.requireNonNullElse(pivot.groupBy(), List.of()));
        Terms terms = analyzer.terms(input);
        Expression column = terms.resolve(pivot.column());
        if (!Placement.isOrdered(column.type()))
            throw QueryErrors.PIVOT_NOT_COMPARABLE.with("columnName", terms.text(pivot.column()));
        List<Expression> aggregates = terms.resolveAll(pivot.aggregates());
        List<Term> keys = pivot.groupBy() != null
                ? terms.expand(pivot.groupBy())
                : others(input, LogicalPlan.concat(aggregates, List.of(column)));
        SelectList list = new SelectList(terms);
        keys.forEach(list::add);
        Groups groups = Groups.of(
                analyzer, keys.stream().<Grouping>map(Grouping.Key::new).toList(), terms::resolve);
        // Numbers are aggregated once for each pivot value that occurs, and are null for one that does not.
        boolean twoSteps =
                aggregates.stream().allMatch(each -> each.type().isNumeric() || each.type() == Atomic.BOOLEAN);
        Assignment selector = Assignment.fresh("pivot", column);
        Map<Expression, Attribute> perValue = new LinkedHashMap<>();
        List<Expression> lifted = LogicalPlan.map(
                aggregates,
                each -> groups.lift(each, perValue, _ -> {
                    throw QueryErrors.PIVOT_NEEDS_AGGREGATE.with("sql", Placement.text(each));
                }));
        Map<Expression, Attribute> cells = new LinkedHashMap<>();
        List<Assignment> results = new ArrayList<>();
        for (SelectList.Item key : list.items())
            results.add(new Assignment(key.column(), groups.lift(key.value(), cells, same -> same)));
        for (Term value : pivot.values()) {
            Literal constant = constant(terms, value, column.type());
            Expression chosen = analyzer.call("<=>", twoSteps ? selector.column() : column, constant);
            for (int at = 0; at < aggregates.size(); at++) {
                Expression cell = twoSteps ? analyzer.call("first", lifted.get(at)) : aggregates.get(at);
                cell = cell.transformUp(node ->
                        node instanceof AggregateCall call ? call.withFilter(And.of(call.filter(), chosen)) : node);
                String name = label(terms, value, constant)
                        + (aggregates.size() == 1
                                ? ""
                                : "_" + terms.name(pivot.aggregates().get(at)));
                results.add(Assignment.fresh(name, groups.lift(cell, cells, same -> same)));
            }
        }
        LogicalPlan plan = groups.plan(cells, input.wide);
        if (twoSteps) {
            LogicalPlan first = new Aggregate(
                    LogicalPlan.concat(groups.keys(), List.of(selector)), Groups.assignments(perValue), input.wide);
            plan = new Aggregate(
                    LogicalPlan.map(groups.keys(), key -> Assignment.keep(key.column())),
                    Groups.assignments(cells),
                    first);
        }
        return input.deriving(new Project(results, plan), Binding.of(List.of(), Assignment.columns(results)));
    }

    private static Literal constant(Terms terms, Term written, DataType type) {
        Settings settings = terms.scope().settings();
        Expression value = terms.resolve(written);
        if (!Evaluator.isConstant(value))
            throw QueryErrors.PIVOT_VALUE_NOT_CONSTANT.with("expression", terms.text(written));
        if (!Casts.canCast(value.type(), type.asNullable(), settings))
            throw QueryErrors.PIVOT_VALUE_TYPE.with(
                    "value", terms.text(written), "valueType", value.type().sql(), "pivotType", type.sql());
        return Evaluator.fold(Casts.cast(value, type.asNullable(), settings));
    }

    private static String label(Terms terms, Term written, Literal constant) {
        if (written instanceof Term.Alias) return terms.name(written);
        return constant.value() == null
                ? "null"
                : String.valueOf(Evaluator.fold(Casts.cast(
                                terms.resolve(written),
                                Atomic.STRING,
                                terms.scope().settings()))
                        .value());
    }

    /// The columns that none of `used` reads.
    private static List<Term> others(Analyzed input, List<Expression> used) {
        Set<Attribute> read = new HashSet<>();
        for (Expression each : used) read.addAll(each.references());
        return IntStream.range(0, input.columns.size())
                .filter(at -> !read.contains(input.columns.get(at).column()))
                .<Term>mapToObj(at -> new Term.Ordinal(at + 1))
                .toList();
    }

    static Analyzed unpivot(Analyzer analyzer, Relation.Unpivot unpivot) {
        Analyzed input = analyzer.relation(unpivot.child());
        Terms terms = analyzer.terms(input);
        List<Relation.UnpivotGroup> groups = groups(terms, unpivot);
        if (groups.isEmpty()) throw QueryErrors.UNPIVOT_NO_VALUES.with();
        int width = unpivot.valueNames().size();
        if (groups.stream().anyMatch(group -> group.columns().size() != width))
            throw QueryErrors.UNPIVOT_WIDTH.with("names", width);
        List<List<Expression>> values =
                groups.stream().map(group -> terms.resolveAll(group.columns())).toList();
        List<StructField> fields =
                new ArrayList<>(List.of(new StructField(unpivot.variableName(), Atomic.STRING, false)));
        for (String name : unpivot.valueNames())
            fields.add(valueField(
                    analyzer,
                    name,
                    values.stream().map(row -> row.get(fields.size() - 1)).toList()));
        StructType row = new StructType(fields);
        Expression[] rows = new Expression[groups.size()];
        for (int at = 0; at < rows.length; at++) {
            Relation.UnpivotGroup group = groups.get(at);
            String label = group.alias() != null
                    ? group.alias()
                    : group.columns().stream().map(terms::name).collect(Collectors.joining("_"));
            List<Expression> cells = new ArrayList<>(List.of(Literal.of(label)));
            for (Expression value : values.get(at))
                cells.add(Casts.coerce(value, fields.get(cells.size()).type(), analyzer.settings));
            rows[at] = Structs.of(row, cells);
        }
        Explode generator = new Explode(analyzer.call("array", rows), false, true, false, row);
        List<Attribute> generated = TableFunctions.columnsOf(generator, List.of());
        LogicalPlan plan = new Generate(generator, generated, input.wide);
        if (!unpivot.includeNulls())
            plan = new Filter(
                    Or.of(generated.stream()
                            .skip(1)
                            .map(value -> analyzer.call("isnotnull", value))
                            .toList()),
                    plan);
        SelectList list = new SelectList(analyzer.terms(input.passing(plan)));
        terms.expand(
                        unpivot.ids() != null
                                ? unpivot.ids()
                                : others(
                                        input,
                                        values.stream().flatMap(List::stream).toList()))
                .forEach(list::add);
        Binding.of(List.of(), generated).forEach(list::keep);
        return list.build();
    }

    private static List<Relation.UnpivotGroup> groups(Terms terms, Relation.Unpivot unpivot) {
        List<Relation.UnpivotGroup> written = unpivot.groups();
        if (written == null) {
            List<Expression> ids = terms.resolveAll(requireNonNull(unpivot.ids()));
            if (!ids.stream().allMatch(Attribute.class::isInstance)) throw QueryErrors.UNPIVOT_NEEDS_COLUMNS.with();
            return others(terms.scope().input(), ids).stream()
                    .map(column -> new Relation.UnpivotGroup(List.of(column), null))
                    .toList();
        }
        return written.stream()
                .flatMap(group -> group.columns().size() > 1
                        ? Stream.of(group)
                        : terms.expand(group.columns()).stream()
                                .map(column -> new Relation.UnpivotGroup(List.of(column), group.alias())))
                .toList();
    }

    private static StructField valueField(Analyzer analyzer, String name, List<Expression> values) {
        DataType type = values.getFirst().type();
        for (Expression value : values) {
            type = Coercion.widerTypeWithoutStrings(type, value.type(), analyzer.settings);
            if (type == null)
                throw QueryErrors.UNPIVOT_TYPES.with(
                        "types",
                        values.stream()
                                .map(each -> each.type().sql())
                                .distinct()
                                .collect(Collectors.joining(", ")));
        }
        return new StructField(name, type, values.stream().anyMatch(Expression::nullable));
    }
}
