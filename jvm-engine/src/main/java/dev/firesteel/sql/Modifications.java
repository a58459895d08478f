package dev.firesteel.sql;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.grammar.SqlParser;
import dev.firesteel.type.Atomic;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The statements for Delta tables.
record Modifications(Script script, Terms terms, Queries queries) {
    private static final Term ALWAYS = new Term.Literal(true, Atomic.BOOLEAN);

    Statement of(SqlParser.ModificationContext node, SqlParser.@Nullable WithContext with) {
        List<String> name = terms.name(node.objectName());
        String alias = Tables.aliased(new Relation.Table(name), node.alias()) instanceof Relation.Aliased aliased
                ? aliased.name()
                : name.getLast();
        Term condition = condition(node.expression());
        if (node.MERGE() == null)
            return new Statement.Modify(
                    name,
                    alias,
                    new Statement.Clause(
                            Statement.Match.TARGET_ONLY,
                            condition,
                            node.DELETE() != null ? null : values(node.assignments())));
        Relation source = queries.with(with, new Tables(script, terms, queries).primary(node.tablePrimary(), false));
        return new Statement.Merge(
                name,
                alias,
                source,
                condition,
                node.mergeClause().stream().map(this::clause).toList(),
                node.SCHEMA() != null);
    }

    Statement upkeep(SqlParser.StatementContext node) {
        SqlParser.DeltaTableContext table = node.getRuleContext(SqlParser.DeltaTableContext.class, 0);
        List<String> name = table.STRING() != null
                ? List.of("delta", Quoting.string(List.of(table.STRING())))
                : terms.name(table.objectName());
        return switch (node) {
            case SqlParser.OptimizeContext optimize ->
                new Statement.Optimize(
                        name,
                        condition(optimize.expression()),
                        optimize.identifier() != null
                                ? List.of(Quoting.identifier(optimize.identifier()))
                                : Quoting.identifiers(optimize.names()));
            case SqlParser.VacuumContext vacuum -> {
                if (vacuum.hours != null && !vacuum.WORD(0).getText().equalsIgnoreCase("HOURS"))
                    throw CommonErrors.notImplemented("a retention in other units than HOURS");
                yield new Statement.Vacuum(
                        name,
                        vacuum.hours == null ? null : Double.valueOf(vacuum.hours.getText()),
                        vacuum.DRY() != null);
            }
            case SqlParser.RestoreContext restore -> new Statement.Restore(name, moment(restore.travel()));
            case SqlParser.DescribeDeltaContext describe
            when describe.HISTORY() != null ->
                new Statement.History(
                        name,
                        describe.INTEGER() == null
                                ? Integer.MAX_VALUE
                                : Integer.parseInt(describe.INTEGER().getText()));
            default -> new Statement.Detail(name);
        };
    }

    static String moment(SqlParser.TravelContext node) {
        return (Script.upperCase(node.TRAVEL().getSymbol()).endsWith("VERSION") ? "@v" : "@t")
                + (node.STRING() != null
                        ? Quoting.string(List.of(node.STRING()))
                        : node.INTEGER().getText());
    }

    private Statement.Clause clause(SqlParser.MergeClauseContext node) {
        Statement.Match match = node.NOT() == null
                ? Statement.Match.BOTH
                : node.SOURCE() != null ? Statement.Match.TARGET_ONLY : Statement.Match.SOURCE_ONLY;
        SqlParser.MergeActionContext action = node.mergeAction();
        List<String> columns = Quoting.identifiers(action.names());
        List<SqlParser.ExpressionContext> given =
                action.expressions() == null ? List.of() : action.expressions().expression();
        if ((action.INSERT() != null) != (match == Statement.Match.SOURCE_ONLY) || columns.size() != given.size()) {
            throw new ErrorClass(
                            "PARSE_SYNTAX_ERROR",
                            "42601",
                            ErrorClass.Kind.PARSE,
                            "INSERT is for rows that are NOT MATCHED, is their only action, and needs one value for each column.")
                    .with();
        }
        Map<List<String>, Term> values =
                action.assignments() != null ? values(action.assignments()) : new LinkedHashMap<>();
        for (int at = 0; at < columns.size(); at++) values.put(List.of(columns.get(at)), terms.of(given.get(at)));
        return new Statement.Clause(match, condition(node.expression()), action.DELETE() != null ? null : values);
    }

    private Map<List<String>, Term> values(SqlParser.AssignmentsContext node) {
        Map<List<String>, Term> values = new LinkedHashMap<>();
        for (int at = 0; at < node.objectName().size(); at++)
            values.put(terms.name(node.objectName(at)), terms.of(node.expression(at)));
        return values;
    }

    private Term condition(SqlParser.@Nullable ExpressionContext node) {
        return node == null ? ALWAYS : terms.of(node);
    }
}
