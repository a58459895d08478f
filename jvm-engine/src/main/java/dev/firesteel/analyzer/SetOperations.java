package dev.firesteel.analyzer;

import dev.firesteel.config.Keys;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Union;
import dev.firesteel.plan.Window;
import dev.firesteel.plan.WindowCall;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/// Resolves `UNION`, `INTERSECT` and `EXCEPT`.
final class SetOperations {
    private SetOperations() {}

    static Analyzed combine(Analyzer analyzer, Relation.SetOperation operation) {
        if (operation.operator() == Relation.SetOperator.INTERSECT)
            analyzer.settings.requireDefault(Keys.LEGACY_SET_PRECEDENCE);
        List<Analyzed> inputs =
                operation.inputs().stream().map(analyzer::relation).toList();
        Union union = union(
                analyzer,
                inputs.stream().map(Analyzed::plan).toList(),
                operation.operator().name());
        Analyzed all = inputs.getFirst().deriving(union, bindings(inputs.getFirst(), union.output()));
        if (operation.operator() == Relation.SetOperator.UNION) return operation.all() ? all : Selects.distinct(all);
        Placement.requireComparable(union.output());
        JoinType type = operation.operator() == Relation.SetOperator.INTERSECT ? JoinType.SEMI : JoinType.ANTI;
        LogicalPlan first = renamed(union.children().getFirst(), union.output());
        LogicalPlan plan = operation.all() ? first : Aggregate.distinct(first);
        for (LogicalPlan other : union.children().subList(1, inputs.size())) {
            LogicalPlan right = renamed(other, LogicalPlan.map(other.output(), Attribute::renewed));
            LogicalPlan joined = operation.all()
                    ? matching(analyzer, type, numbered(analyzer, plan), numbered(analyzer, right))
                    : matching(analyzer, type, plan, right);
            plan = Project.keeping(first.output(), joined);
        }
        List<Attribute> output = new ArrayList<>();
        for (int at = 0; at < first.output().size(); at++) {
            int position = at;
            List<LogicalPlan> deciding =
                    type == JoinType.SEMI ? union.children() : union.children().subList(0, 1);
            output.add(first.output()
                    .get(at)
                    .withNullable(deciding.stream()
                            .allMatch(input -> input.output().get(position).nullable())));
        }
        return inputs.getFirst().deriving(Project.keeping(output, plan), bindings(inputs.getFirst(), output));
    }

    /// The inputs with their columns cast to common types.
    static Union union(Analyzer analyzer, List<LogicalPlan> inputs, String operator) {
        List<Attribute> first = inputs.getFirst().output();
        DataType[] types = Expression.types(first).toArray(DataType[]::new);
        for (int input = 1; input < inputs.size(); input++) {
            List<Attribute> columns = inputs.get(input).output();
            if (columns.size() != types.length)
                throw QueryErrors.COLUMN_COUNT.with(
                        "operator",
                        operator,
                        "firstNumColumns",
                        types.length,
                        "invalidOrdinalNum",
                        input + 1,
                        "invalidNumColumns",
                        columns.size());
            for (int at = 0; at < types.length; at++) {
                DataType own = Structs.renamedLike(types[at], columns.get(at), analyzer.settings)
                        .type();
                DataType wider = Coercion.widerType(types[at], own, analyzer.settings);
                if (wider == null)
                    throw QueryErrors.COLUMN_TYPES.with(
                            "operator",
                            operator,
                            "columnOrdinalNumber",
                            at + 1,
                            "tableOrdinalNumber",
                            input + 1,
                            "dataType1",
                            own.sql(),
                            "dataType2",
                            types[at].sql());
                types[at] = wider;
            }
        }
        List<LogicalPlan> cast = LogicalPlan.map(inputs, input -> castTo(analyzer, input, List.of(types)));
        boolean[] nullable = new boolean[types.length];
        for (LogicalPlan input : cast) {
            List<Attribute> columns = input.output();
            for (int at = 0; at < types.length; at++)
                nullable[at] |= columns.get(at).nullable();
        }
        // The first input's columns keep their ids, so that `df["a"]` still finds them.
        Set<Attribute> seen = new HashSet<>();
        List<Attribute> output = new ArrayList<>();
        for (Attribute column : cast.getFirst().output())
            output.add((seen.add(column) ? column : column.renewed()).withNullable(nullable[output.size()]));
        return new Union(cast, output);
    }

    static LogicalPlan castTo(Analyzer analyzer, LogicalPlan input, List<DataType> types) {
        List<Attribute> columns = input.output();
        if (Expression.types(columns).equals(types)) return input;
        List<Assignment> cast = new ArrayList<>();
        for (Attribute column : columns) {
            DataType type = types.get(cast.size());
            cast.add(
                    column.type().equals(type)
                            ? Assignment.keep(column)
                            : Assignment.fresh(column.name(), Casts.coerce(column, type, analyzer.settings)));
        }
        return new Project(cast, input);
    }

    /// A plan's columns as others, by position.
    static Project renamed(LogicalPlan plan, List<Attribute> columns) {
        Iterator<Attribute> old = plan.output().iterator();
        return new Project(
                columns.stream()
                        .map(column -> new Assignment(column, old.next()))
                        .toList(),
                plan);
    }

    private static List<Binding> bindings(Analyzed first, List<Attribute> output) {
        Iterator<Attribute> column = output.iterator();
        return LogicalPlan.map(first.columns, binding -> new Binding(binding.qualifier(), column.next()));
    }

    /// Equal rows are numbered, so that each can be matched once.
    private static LogicalPlan numbered(Analyzer analyzer, LogicalPlan input) {
        WindowCall number = new WindowCall(
                analyzer.call("row_number"), true, WindowCall.Edge.UNBOUNDED, WindowCall.Edge.CURRENT_ROW);
        return new Window(List.copyOf(input.output()), List.of(), List.of(Assignment.fresh("copy", number)), input);
    }

    private static LogicalPlan matching(Analyzer analyzer, JoinType type, LogicalPlan left, LogicalPlan right) {
        Iterator<Attribute> other = right.output().iterator();
        return new Join(
                type,
                And.of(left.output().stream()
                        .map(column -> analyzer.call("<=>", column, other.next()))
                        .toList()),
                left,
                right);
    }
}
