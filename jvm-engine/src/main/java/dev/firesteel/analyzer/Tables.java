package dev.firesteel.analyzer;

import dev.firesteel.catalog.Catalog;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.plan.Hint;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/// Resolves what has a name in `FROM`, and `VALUES`.
final class Tables {
    private Tables() {}

    static Analyzed named(Analyzer analyzer, List<String> name) {
        Supplier<Analyzed> defined =
                name.size() == 1 ? analyzer.declared.tables().get(analyzer.fold(name.getFirst())) : null;
        if (defined != null) return qualified(analyzer, defined.get(), name, List.of());
        Catalog.Found found = analyzer.catalog.relation(name);
        Analyzed frame = switch (found) {
            case Catalog.Stored stored -> Analyzed.of(Scan.of(stored.table()));
            case Catalog.View view -> analyzer.relation(view.query());
        };
        return qualified(analyzer, frame, found.name(), List.of());
    }

    static Analyzed aliased(Analyzer analyzer, Analyzed input, Relation.Aliased aliased) {
        int names = aliased.columns().size();
        if (names > 0 && names != input.columns.size()) {
            throw switch (aliased.child()) {
                case Relation.TableFunction function ->
                    NameErrors.WRONG_TABLE_ALIAS_COUNT.with(
                            "funcName", function.name(), "outColsNum", input.columns.size(), "aliasesNum", names);
                case Relation.Values _ ->
                    QueryErrors.RAGGED_VALUES.with(
                            "rowIndex", 0, "actualNumCols", input.columns.size(), "expectedNumCols", names);
                default -> NameErrors.WRONG_NAME_COUNT.with("numTarget", names, "numExpr", input.columns.size());
            };
        }
        return qualified(analyzer, input, List.of(aliased.name()), aliased.columns());
    }

    /// @param names none keeps those that the columns have
    static Analyzed qualified(Analyzer analyzer, Analyzed input, List<String> qualifier, List<String> names) {
        LogicalPlan plan = input.plan();
        if (!names.isEmpty()) {
            Iterator<String> name = names.iterator();
            plan = SetOperations.renamed(
                    plan,
                    LogicalPlan.map(plan.output(), column -> column.renewed().withName(name.next())));
        }
        Hint.Kind hint = analyzer.declared.hints().get(analyzer.fold(qualifier.getLast()));
        return input.deriving(hint == null ? plan : new Hint(hint, plan), Binding.of(qualifier, plan.output()));
    }

    static Analyzed values(Analyzer analyzer, List<List<Term>> written) {
        Terms terms = analyzer.terms(Analyzed.of(InlineRows.ONE_ROW));
        int width = written.getFirst().size();
        List<List<Expression>> rows = new ArrayList<>();
        for (List<Term> row : written) {
            if (row.size() != width)
                throw QueryErrors.RAGGED_VALUES.with(
                        "rowIndex", rows.size(), "actualNumCols", row.size(), "expectedNumCols", width);
            List<Expression> cells = new ArrayList<>();
            for (Term cell : row) {
                cells.add(terms.resolve(cell));
                if (!Evaluator.isConstant(cells.getLast()))
                    throw QueryErrors.VARIABLE_VALUES.with("expr", terms.text(cell));
            }
            rows.add(cells);
        }
        List<Attribute> output = new ArrayList<>();
        for (int at = 0; at < width; at++) {
            int column = at;
            String name = "col" + (at + 1);
            DataType type = rows.getFirst().get(at).type();
            for (List<Expression> row : rows) {
                type = Coercion.widerTypeWithoutStrings(type, row.get(at).type(), analyzer.settings);
                if (type == null) throw QueryErrors.MIXED_VALUES.with("colName", NameErrors.quote(name));
            }
            output.add(Attribute.fresh(
                    name, type, rows.stream().anyMatch(row -> row.get(column).nullable())));
            for (List<Expression> row : rows) row.set(at, Casts.coerce(row.get(at), type, analyzer.settings));
        }
        return Analyzed.of(new InlineRows(rows, output));
    }
}
