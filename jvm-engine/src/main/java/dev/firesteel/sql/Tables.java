package dev.firesteel.sql;

import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Relation.JoinKind;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.grammar.SqlParser;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What follows `FROM`.
final class Tables {
    /// The name of a subquery that the user left unnamed.
    private static final String UNNAMED = "__auto_generated_subquery_name";

    private final Script script;
    private final Terms terms;
    private final Queries queries;

    Tables(Script script, Terms terms, Queries queries) {
        this.script = script;
        this.terms = terms;
        this.queries = queries;
    }

    /// A comma binds as tightly as `JOIN`, so `ON` sees every table to its left.
    Relation from(SqlParser.FromContext node) {
        List<SqlParser.TableContext> tables = node.table();
        script.checkChain(tables.size(), node);
        Relation joined = table(tables.getFirst());
        for (SqlParser.TableContext table : tables.subList(1, tables.size())) {
            boolean lateral = table.LATERAL() != null;
            Relation right = primary(table.tablePrimary(), lateral);
            joined = suffixed(new Relation.Join(joined, right, JoinKind.INNER, new Relation.On(null), lateral), table);
        }
        return lateralViews(joined, node.lateralView());
    }

    private Relation table(SqlParser.TableContext node) {
        return suffixed(primary(node.tablePrimary(), node.LATERAL() != null), node);
    }

    private Relation suffixed(Relation first, SqlParser.TableContext node) {
        script.checkChain(node.getChildCount(), node);
        Relation table = first;
        for (SqlParser.TableSuffixContext suffix : node.tableSuffix()) table = suffixed(table, suffix);
        return table;
    }

    Relation suffixed(Relation table, SqlParser.TableSuffixContext node) {
        if (node.join() != null) return join(table, node.join());
        return node.pivot() != null ? pivot(table, node.pivot()) : unpivot(table, node.unpivot());
    }

    Relation primary(SqlParser.TablePrimaryContext node, boolean lateral) {
        boolean function = node.objectName() != null && node.OPEN() != null;
        if (lateral && !function && node.subquery() == null) throw script.error(SyntaxErrors.LATERAL_TABLE, node);
        if (node.values() != null) return values(node.values());
        Relation table;
        if (function) {
            String name = String.join(".", terms.name(node.objectName()));
            table = new Relation.TableFunction(name, terms.calls().arguments(node.arguments(), false));
        } else if (node.objectName() != null) {
            List<String> name = new ArrayList<>(terms.name(node.objectName()));
            if (node.travel() != null) name.add(Modifications.moment(node.travel()));
            table = new Relation.Table(name);
        } else if (node.table() != null) {
            table = table(node.table());
        } else {
            table = queries.of(node.subquery().query());
            if (node.alias() == null) table = new Relation.Aliased(table, UNNAMED, List.of());
        }
        return aliased(node.sample() == null ? table : sampled(table, node.sample()), node.alias());
    }

    static Relation aliased(Relation table, SqlParser.@Nullable AliasContext node) {
        if (node == null) return table;
        String name = Quoting.identifier(node.AS() != null ? node.identifier() : node.bareName());
        return new Relation.Aliased(table, name, Quoting.identifiers(node.names()));
    }

    Relation values(SqlParser.ValuesContext node) {
        List<List<Term>> rows = new ArrayList<>();
        for (SqlParser.ExpressionContext written : node.expressions().expression()) {
            Term term = terms.of(written);
            List<Term> row = term instanceof Term.Call call && call.name().equalsIgnoreCase("struct")
                    ? call.arguments().stream()
                            .map(value -> value instanceof Term.Alias alias ? alias.child() : value)
                            .toList()
                    : List.of(term);
            if (!rows.isEmpty() && row.size() != rows.getFirst().size()) {
                throw script.error(
                        SyntaxErrors.UNEVEN_ROWS,
                        written,
                        "actualNumCols",
                        row.size(),
                        "expectedNumCols",
                        rows.getFirst().size());
            }
            rows.add(row);
        }
        int named = node.alias() == null
                ? 0
                : Quoting.identifiers(node.alias().names()).size();
        if (named > 0 && named != rows.getFirst().size()) {
            throw script.error(
                    SyntaxErrors.UNEVEN_ROWS,
                    node,
                    "actualNumCols",
                    rows.getFirst().size(),
                    "expectedNumCols",
                    named);
        }
        return aliased(new Relation.Values(rows), node.alias());
    }

    private Relation join(Relation left, SqlParser.JoinContext node) {
        JoinKind kind = kind(node.joinKind());
        boolean lateral = node.LATERAL() != null;
        Relation right = primary(node.tablePrimary(), lateral);
        if (lateral && kind != JoinKind.INNER && kind != JoinKind.LEFT && kind != JoinKind.CROSS) {
            throw script.error(SyntaxErrors.LATERAL_KIND, node, "joinType", kind);
        }
        if (lateral && node.USING() != null) throw script.error(SyntaxErrors.LATERAL_USING, node);
        Relation.Criteria criteria = node.USING() != null
                ? new Relation.Using(Quoting.identifiers(node.names()))
                : new Relation.On(node.ON() == null ? null : terms.of(node.expression()));
        if (node.NATURAL() != null) {
            if (node.ON() != null || node.USING() != null) {
                throw script.syntaxError(
                        (node.ON() != null ? node.ON() : node.USING()).getSymbol(), "a NATURAL join has no condition");
            }
            if (lateral || kind == JoinKind.CROSS || kind == JoinKind.SEMI || kind == JoinKind.ANTI) {
                throw script.error(
                        SyntaxErrors.JOIN_KINDS, node, "joinType1", "NATURAL", "joinType2", lateral ? "LATERAL" : kind);
            }
            criteria = new Relation.Natural();
        }
        return new Relation.Join(left, right, kind, criteria, lateral);
    }

    private static JoinKind kind(SqlParser.JoinKindContext node) {
        if (node.SEMI() != null) return JoinKind.SEMI;
        if (node.ANTI() != null) return JoinKind.ANTI;
        return node.getChildCount() == 0 ? JoinKind.INNER : JoinKind.valueOf(Script.upperCase(node.start));
    }

    Relation lateralViews(Relation input, List<SqlParser.LateralViewContext> views) {
        Relation table = input;
        for (SqlParser.LateralViewContext view : views) {
            script.checkChain(views.size(), view);
            Term.Call generator = new Term.Call(
                    String.join(".", terms.name(view.objectName())),
                    terms.calls().arguments(view.arguments(), false));
            List<String> columns = new ArrayList<>(Quoting.identifiers(view.identifier()));
            if (view.first != null) columns.addFirst(Quoting.identifier(view.first));
            String name = view.name == null ? UNNAMED : Quoting.identifier(view.name);
            table = new Relation.LateralView(table, generator, view.OUTER() != null, name, columns);
        }
        return table;
    }

    Relation sampled(Relation table, SqlParser.SampleContext node) {
        if (node.ROWS() != null) return new Relation.Limit(table, terms.of(node.expression()));
        Literals literals = new Literals(script);
        double fraction = Double.NaN;
        if (node.BUCKET() != null) {
            fraction = (double) literals.count(node.bucket) / literals.count(node.buckets);
        } else if (terms.of(node.expression()) instanceof Term.Literal(Number percent, DataType type)
                && type.isNumeric()) {
            fraction = percent.doubleValue() / 100;
        }
        if (!(fraction >= 0 && fraction <= 1)) {
            throw script.error(
                    SyntaxErrors.INVALID, node, "message", "A sample is a constant share between 0 and 100 percent");
        }
        return new Relation.Sample(
                table, 0, fraction, false, node.seed == null ? null : (long) literals.count(node.seed));
    }

    private Relation pivot(Relation table, SqlParser.PivotContext node) {
        List<String> names = node.names() != null
                ? Quoting.identifiers(node.names())
                : List.of(Quoting.identifier(node.identifier()));
        List<Term> columns = names.stream().<Term>map(Term.Column::of).toList();
        Term column = columns.size() == 1 ? columns.getFirst() : new Term.Call("struct", columns);
        return aliased(
                new Relation.Pivot(table, null, column, terms.items(node.headings), terms.items(node.aggregates)),
                node.alias());
    }

    private Relation unpivot(Relation table, SqlParser.UnpivotContext node) {
        List<Relation.UnpivotGroup> groups = new ArrayList<>();
        for (SqlParser.SelectItemContext written : node.selectItems().selectItem()) {
            Term item = terms.item(written);
            groups.add(
                    item instanceof Term.Alias alias
                            ? new Relation.UnpivotGroup(
                                    Queries.tupleOf(alias.child(), written),
                                    alias.names().getFirst())
                            : new Relation.UnpivotGroup(Queries.tupleOf(item, written), null));
        }
        List<String> valueNames =
                node.names() != null ? Quoting.identifiers(node.names()) : List.of(Quoting.identifier(node.valueName));
        return aliased(
                new Relation.Unpivot(
                        table, null, groups, Quoting.identifier(node.variable), valueNames, node.INCLUDE() != null),
                node.alias());
    }
}
