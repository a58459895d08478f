package dev.firesteel.sql;

import dev.firesteel.plan.syntax.FrameOperation;
import dev.firesteel.plan.syntax.Grouping;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Relation.SetOperator;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.grammar.SqlParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/// Queries. What follows `FROM` is left to [Tables].
final class Queries {
    private final Script script;
    private final Terms terms;
    private final Tables tables;

    Queries(Script script) {
        this.script = script;
        terms = new Terms(script);
        tables = new Tables(script, terms, this);
    }

    Relation of(SqlParser.QueryContext node) {
        return with(node.with(), body(node.queryBody()));
    }

    Relation with(SqlParser.@Nullable WithContext node, Relation body) {
        if (node == null) return body;
        Set<String> names = new HashSet<>();
        List<Relation.Definition> definitions = new ArrayList<>();
        for (SqlParser.DefinitionContext definition : node.definition()) {
            String name = Quoting.identifier(definition.identifier());
            if (!names.add(name))
                throw script.error(SyntaxErrors.REPEATED_DEFINITION, definition, "duplicateNames", name);
            TerminalNode level = definition.INTEGER();
            if (level != null && node.RECURSIVE() == null) {
                throw script.error(
                        SyntaxErrors.INVALID, definition, "message", "MAX RECURSION LEVEL needs WITH RECURSIVE");
            }
            definitions.add(new Relation.Definition(
                    name,
                    Quoting.identifiers(definition.names()),
                    of(definition.nestedQuery().query()),
                    level == null ? null : new Literals(script).count(level.getSymbol())));
        }
        return new Relation.With(definitions, node.RECURSIVE() != null, body);
    }

    Relation body(SqlParser.QueryBodyContext node) {
        Relation query = arranged(
                combined(
                        node.setOperator(),
                        node.intersection().stream().map(this::intersection).toList()),
                node.arrangement());
        script.checkChain(node.stage().size(), node);
        for (SqlParser.StageContext stage : node.stage()) query = stage(query, stage);
        return query;
    }

    private Relation intersection(SqlParser.IntersectionContext node) {
        return combined(
                node.intersect(),
                node.queryPrimary().stream().map(this::primary).toList());
    }

    /// Applies set operators from the left. A run of the same operator makes one node.
    private Relation combined(List<? extends ParserRuleContext> operators, List<Relation> operands) {
        List<Relation> run = new ArrayList<>(List.of(operands.getFirst()));
        int depth = 0;
        for (int index = 0; index < operators.size(); index++) {
            ParserRuleContext operator = operators.get(index);
            run.add(operands.get(index + 1));
            ParserRuleContext next = index + 1 < operators.size() ? operators.get(index + 1) : null;
            if (next == null || kind(next) != kind(operator) || keepsDuplicates(next) != keepsDuplicates(operator)) {
                script.checkChain(++depth, operator);
                run = new ArrayList<>(
                        List.of(new Relation.SetOperation(kind(operator), keepsDuplicates(operator), run)));
            }
        }
        return run.getFirst();
    }

    private static SetOperator kind(ParserRuleContext operator) {
        return switch (operator.start.getType()) {
            case SqlParser.UNION -> SetOperator.UNION;
            case SqlParser.INTERSECT -> SetOperator.INTERSECT;
            default -> SetOperator.EXCEPT;
        };
    }

    private static boolean keepsDuplicates(ParserRuleContext operator) {
        return operator.stop.getType() == SqlParser.ALL;
    }

    private Relation primary(SqlParser.QueryPrimaryContext node) {
        if (node.select() != null) return select(node.select());
        if (node.values() != null) return tables.values(node.values());
        if (node.nestedQuery() != null) return of(node.nestedQuery().query());
        return new Relation.Table(terms.name(node.objectName()));
    }

    private Relation arranged(Relation input, SqlParser.ArrangementContext node) {
        if (node.getChildCount() == 0) return input;
        long clauses = Stream.of(
                        node.orderBy, node.clusterBy, node.distributeBy != null ? node.distributeBy : node.sortBy)
                .filter(Objects::nonNull)
                .count();
        if (clauses > 1) throw script.error(SyntaxErrors.ARRANGEMENT, node);
        Relation query = input;
        if (node.orderBy != null) query = new Relation.Sort(query, terms.orders(node.orderBy), true, true);
        if (node.distributeBy != null) query = new Relation.Repartition(query, null, terms.list(node.distributeBy));
        if (node.sortBy != null) query = new Relation.Sort(query, terms.orders(node.sortBy), false, true);
        if (node.clusterBy != null) {
            List<Term> keys = terms.list(node.clusterBy);
            query = new Relation.Sort(
                    new Relation.Repartition(query, null, keys),
                    keys.stream().map(Term.Order::of).toList(),
                    false,
                    true);
        }
        query = terms.calls().withWindows(query, node.windows());
        if (node.offset != null) query = new Relation.Offset(query, terms.of(node.offset));
        boolean limited = node.limit != null && node.limit.stop.getType() != SqlParser.ALL;
        return limited ? new Relation.Limit(query, terms.of(node.limit)) : query;
    }

    Relation select(SqlParser.SelectContext node) {
        Relation input = node.from() == null ? new Relation.OneRow() : tables.from(node.from());
        if (node.projection() == null) return new Relation.Select(input, List.of(Term.Star.ALL));
        SqlParser.ClausesContext clauses = node.clauses();
        input = tables.lateralViews(input, clauses.lateralView());
        if (clauses.where != null) input = new Relation.Filter(input, terms.of(clauses.where));
        Term having = clauses.having == null ? null : terms.of(clauses.having);
        List<Grouping> groupBy = clauses.groupBy() == null ? List.of() : groupBy(clauses.groupBy());
        return projection(node.projection(), input, groupBy, having, clauses.windows());
    }

    private Relation projection(
            SqlParser.ProjectionContext node,
            Relation input,
            List<Grouping> groupBy,
            @Nullable Term having,
            SqlParser.@Nullable WindowsContext windows) {
        boolean distinct = node.quantifier() != null && node.quantifier().DISTINCT() != null;
        Relation query = new Relation.Select(input, terms.items(node.selectItems()), distinct, groupBy, having);
        for (TerminalNode comment : node.HINT().reversed()) {
            String written = comment.getText();
            Script inner = script.inner(written.substring("/*+".length(), written.length() - "*/".length()));
            for (SqlParser.HintContext hint :
                    inner.parse(SqlParser::wholeHints).hint().reversed()) {
                List<Term> parameters =
                        hint.operand().stream().map(new Terms(inner)::of).toList();
                query = new Relation.Hint(query, Quoting.identifier(hint.identifier()), parameters);
            }
        }
        return terms.calls().withWindows(query, windows);
    }

    private List<Grouping> groupBy(SqlParser.GroupByContext node) {
        if (node.WITH() == null && node.groupingSets() == null) {
            return node.grouping().stream()
                    .map(grouping -> grouping(grouping, false))
                    .toList();
        }
        List<Term> keys = node.grouping().stream().map(this::key).toList();
        if (node.groupingSets() != null) return List.of(sets(node.groupingSets(), keys));
        List<List<Term>> units = keys.stream().map(List::of).toList();
        return List.of(node.ROLLUP() != null ? new Grouping.Rollup(units) : new Grouping.Cube(units));
    }

    private Grouping grouping(SqlParser.GroupingContext node, boolean inSets) {
        if (node.groupingSets() != null) return sets(node.groupingSets(), List.of());
        if (node.OPEN() == null)
            return inSets ? new Grouping.Tuple(unit(node.groupingUnit(0))) : new Grouping.Key(key(node));
        List<List<Term>> units = node.groupingUnit().stream().map(this::unit).toList();
        if (units.contains(List.<Term>of()))
            throw script.error(SyntaxErrors.INVALID, node, "message", "ROLLUP and CUBE take no empty set");
        return node.ROLLUP() != null ? new Grouping.Rollup(units) : new Grouping.Cube(units);
    }

    private Grouping sets(SqlParser.GroupingSetsContext node, List<Term> declared) {
        return new Grouping.Sets(
                node.grouping().stream().map(set -> grouping(set, true)).toList(), declared);
    }

    private Term key(SqlParser.GroupingContext node) {
        if (node.OPEN() != null
                || node.groupingSets() != null
                || node.groupingUnit(0).expression() == null) {
            throw script.syntaxError(node.start, "expected an expression");
        }
        return terms.of(node.groupingUnit(0).expression());
    }

    private List<Term> unit(SqlParser.GroupingUnitContext node) {
        return node.expression() == null ? List.of() : tupleOf(terms.of(node.expression()), node);
    }

    /// The members of `(a, b)`, or any other term alone.
    static List<Term> tupleOf(Term term, ParserRuleContext node) {
        boolean tuple = node.start.getType() == SqlParser.OPEN
                && term instanceof Term.Call call
                && call.name().equals("struct");
        return tuple ? ((Term.Call) term).arguments() : List.of(term);
    }

    /// `input |> stage`.
    private Relation stage(Relation input, SqlParser.StageContext node) {
        return switch (node) {
            case SqlParser.SelectStageContext select ->
                projection(select.projection(), input, List.of(), null, select.windows());
            case SqlParser.ExtendStageContext extend ->
                new Relation.Select(
                        input,
                        Stream.concat(Stream.of(Term.Star.ALL), terms.items(extend.selectItems()).stream())
                                .toList());
            case SqlParser.SetStageContext set -> {
                Relation query = input;
                for (int index = 0; index < set.identifier().size(); index++) {
                    String name = Quoting.identifier(set.identifier(index));
                    // The filter keeps every row, but refuses a column that is not there, which would else be added.
                    Relation checked = new Relation.Filter(
                            query,
                            Term.Call.of("or", Literals.truth(true), Term.Call.of("isnull", Term.Column.of(name))));
                    query = new FrameOperation.WithColumns(
                            checked, List.of(new Term.Alias(terms.of(set.expression(index)), name)));
                }
                yield query;
            }
            case SqlParser.DropStageContext drop -> {
                List<List<String>> names = Quoting.identifiers(drop.identifier()).stream()
                        .map(List::of)
                        .toList();
                yield new Relation.Select(input, List.of(new Term.Star(List.of(), names, null)));
            }
            case SqlParser.AliasStageContext alias ->
                new Relation.Aliased(input, Quoting.identifier(alias.identifier()), List.of());
            case SqlParser.WhereStageContext where -> new Relation.Filter(input, terms.of(where.expression()));
            case SqlParser.AggregateStageContext aggregate ->
                new FrameOperation.Aggregate(
                        input,
                        terms.items(aggregate.keys).stream()
                                .<Grouping>map(Grouping.Key::new)
                                .toList(),
                        terms.items(aggregate.aggregates));
            case SqlParser.CombineStageContext combine ->
                combined(
                        List.of(combine.getRuleContext(ParserRuleContext.class, 0)),
                        List.of(input, primary(combine.queryPrimary())));
            case SqlParser.TableStageContext table ->
                table.sample() != null
                        ? tables.sampled(input, table.sample())
                        : tables.suffixed(input, table.tableSuffix());
            default -> {
                SqlParser.ArrangementContext arrangement = ((SqlParser.ArrangeStageContext) node).arrangement();
                if (arrangement.getChildCount() == 0)
                    throw script.syntaxError(node.start, "expected an operator such as WHERE");
                yield arranged(input, arrangement);
            }
        };
    }
}
