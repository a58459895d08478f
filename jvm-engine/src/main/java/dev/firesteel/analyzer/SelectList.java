package dev.firesteel.analyzer;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Explode;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Generate;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.StructField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The items of a projection, resolved one by one, and the nodes that compute them.
final class SelectList {
    private final Terms terms;
    private final List<Item> items = new ArrayList<>();

    /// The columns of the items that have an alias, which later items may read.
    private final List<Attribute> aliases = new ArrayList<>();

    /// @param results one, but for a generator
    record Item(List<Binding> results, Expression value) {
        Attribute column() {
            return results.getFirst().column();
        }
    }

    SelectList(Terms terms) {
        this.terms = terms;
    }

    List<Item> items() {
        return items;
    }

    List<Attribute> aliases() {
        return aliases;
    }

    void keep(Binding column) {
        items.add(new Item(List.of(column), column.column()));
    }

    void add(String name, Expression value) {
        String metadata = value instanceof Attribute column ? column.metadata() : StructField.NO_METADATA;
        add(new StructField(name, value.type(), value.nullable(), metadata), value);
    }

    void add(StructField field, Expression value) {
        items.add(new Item(List.of(new Binding(List.of(), Attribute.fresh(field))), value));
    }

    void add(Term term) {
        Expression value = terms.in(terms.scope().orElse(aliases)).resolve(term);
        Term.Alias alias = term instanceof Term.Alias named ? named : null;
        if (value instanceof Explode generator) {
            items.add(new Item(
                    Binding.of(
                            List.of(), TableFunctions.columnsOf(generator, alias == null ? List.of() : alias.names())),
                    value));
            return;
        }
        if (value.contains(Explode.class::isInstance))
            throw AggregateErrors.NESTED_GENERATOR.with("expression", terms.text(term));
        if (alias != null && alias.names().size() > 1)
            throw NameErrors.SEVERAL_NAMES.with(
                    "expr", terms.text(alias.child()), "names", NameErrors.quoteEach(alias.names()));
        boolean plain = term instanceof Term.Column || term instanceof Term.Ordinal;
        Binding source = plain && value instanceof Attribute column && !aliases.contains(column)
                ? terms.scope().find(column)
                : null;
        if (source != null) keep(new Binding(source.qualifier(), source.column().withName(terms.name(term))));
        else if (alias == null || alias.metadataJson() == null) add(terms.name(term), value);
        else add(new StructField(terms.name(term), value.type(), value.nullable(), alias.metadataJson()), value);
        if (alias != null) aliases.add(items.getLast().column());
    }

    /// An expression with the values of the aliases that it reads in their place.
    Expression inlined(Expression expression) {
        return expression.transformUp(node -> {
            if (!(node instanceof Attribute column) || !aliases.contains(column)) return node;
            return inlined(items.stream()
                    .filter(item -> item.column().equals(column))
                    .findFirst()
                    .orElseThrow()
                    .value);
        });
    }

    boolean aggregates() {
        for (Item item : items) {
            if (!(item.value instanceof Attribute) && Placement.aggregates(item.value)) return true;
        }
        return false;
    }

    /// The projection, which aggregates all rows if an item does.
    Analyzed build() {
        return build(aggregates() ? Groups.of(terms.analyzer(), List.of(), terms::resolve) : null, Literal.TRUE);
    }

    Analyzed build(@Nullable Groups groups, Expression having) {
        Analyzed input = terms.scope().input();
        List<Expression> values = new ArrayList<>(items.size());
        for (Item item : items)
            values.add(
                    item.value instanceof Attribute || aliases.isEmpty()
                            ? item.value
                            : withoutAliasesInCalls(item.value));
        LogicalPlan plan = groups == null ? input.wide : aggregate(groups, values, having, input.wide);
        for (int at = 0; at < values.size(); at++) {
            if (values.get(at) instanceof Explode generator) {
                List<Expression> operand = new ArrayList<>(List.of(inlined(generator)));
                plan = Over.extract(operand, plan);
                plan = new Generate((Explode) operand.getFirst(), Binding.columns(items.get(at).results), plan);
            }
        }
        return project(values, Over.extract(values, plan), groups);
    }

    /// Spark does not find such an item again when `ORDER BY` repeats its value.
    private boolean isInWindow(Expression value) {
        return items.stream()
                .anyMatch(item -> item.value.contains(node -> node instanceof Over && node.contains(value::equals)));
    }

    private Expression withoutAliasesInCalls(Expression node) {
        if (node instanceof AggregateCall) {
            for (Attribute column : node.references()) {
                if (aliases.contains(column))
                    throw AggregateErrors.ALIAS_IN_AGGREGATE.with("lca", NameErrors.quote(column.name()));
            }
            return node;
        }
        return node instanceof Over ? inlined(node) : node.mapChildren(this::withoutAliasesInCalls);
    }

    private LogicalPlan aggregate(Groups groups, List<Expression> values, Expression having, LogicalPlan input) {
        Map<Expression, Attribute> aggregates = new LinkedHashMap<>();
        ErrorClass ungrouped = groups.keys().isEmpty() && groups.sets() == null
                ? AggregateErrors.NO_GROUP_BY
                : AggregateErrors.NOT_GROUPED;
        values.replaceAll(value -> groups.lift(value, aggregates, column -> {
            if (!aliases.contains(column)) throw ungrouped.with("expression", NameErrors.quote(column.name()));
            return column;
        }));
        Expression condition = groups.lift(having, aggregates, column -> {
            throw NameErrors.unknownColumn(
                    List.of(column.name()),
                    items.stream().map(item -> item.column().name()).toList());
        });
        LogicalPlan plan = groups.plan(aggregates, input);
        return condition.equals(Literal.TRUE) ? plan : new Filter(condition, plan);
    }

    private Analyzed project(List<Expression> values, LogicalPlan input, @Nullable Groups groups) {
        LogicalPlan plan = input;
        List<Assignment> assignments = new ArrayList<>(items.size());
        List<Binding> results = new ArrayList<>(items.size());
        Set<Attribute> waiting = new HashSet<>();
        for (int at = 0; at < items.size(); at++) {
            Expression value = values.get(at);
            Item item = items.get(at);
            if (!waiting.isEmpty() && !Collections.disjoint(value.references(), waiting)) {
                plan = Project.adding(
                        assignments.stream()
                                .filter(each -> waiting.contains(each.column()))
                                .toList(),
                        plan);
                assignments.replaceAll(each -> waiting.contains(each.column()) ? Assignment.keep(each.column()) : each);
                waiting.clear();
            }
            for (Binding result : item.results) {
                // Grouping sets make a key nullable, and give it another column.
                Attribute column = value.nullable() && !(value instanceof Explode)
                        ? result.column().withNullable(true)
                        : result.column();
                if (item.value.equals(column) && !value.equals(column)) column = column.renewed();
                assignments.add(value instanceof Explode ? Assignment.keep(column) : new Assignment(column, value));
                results.add(column == result.column() ? result : new Binding(result.qualifier(), column));
            }
            if (groups != null
                    && !(value instanceof Explode)
                    && Placement.aggregates(item.value)
                    && !isInWindow(item.value))
                groups.items().put(item.value, results.getLast().column());
            if (aliases.contains(item.column())) waiting.add(item.column());
        }
        return terms.scope().input().projecting(new Project(assignments, plan), results, groups);
    }
}
