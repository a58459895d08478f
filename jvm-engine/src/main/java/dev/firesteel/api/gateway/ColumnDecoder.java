package dev.firesteel.api.gateway;

import dev.firesteel.api.Column;
import dev.firesteel.api.ColumnNames;
import dev.firesteel.api.Dataset;
import dev.firesteel.api.ExpressionFactory;
import dev.firesteel.api.WindowSpec;
import dev.firesteel.config.Settings;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.plan.syntax.Window;
import dev.firesteel.sql.Sql;
import dev.firesteel.type.DataType;
import dev.firesteel.type.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads the tree inside a Python Column.
///
/// It comes as a list of nodes, children first. A node is `[kind, [positions of its children], details...]`.
final class ColumnDecoder {
    private static final int FIRST = 2;
    private static final int SECOND = 3;
    private static final int THIRD = 4;

    private final Settings settings;

    ColumnDecoder(Settings settings) {
        this.settings = settings;
    }

    Column decode(Items nodes) {
        List<Term> terms = new ArrayList<>(nodes.size());
        for (int index = 0; index < nodes.size(); index++) {
            Items node = nodes.items(index);
            List<Term> children = new ArrayList<>();
            for (long position : node.items(1).list(Long.class)) children.add(terms.get((int) position));
            terms.add(term(node, children));
        }
        return new Column(terms.getLast());
    }

    private Term term(Items node, List<Term> children) {
        return switch (node.text(0)) {
            case "literal" -> literal(node.any(FIRST), node.any(SECOND)).term();
            case "decimal" -> Column.lit(new BigDecimal(node.text(FIRST))).term();
            case "column" ->
                ColumnNames.term(node.text(FIRST), node.any(SECOND) instanceof Dataset from ? from.resolved() : null);
            case "ordinal" -> new Term.Ordinal((int) node.whole(FIRST));
            case "regex" -> new Term.MatchingColumns(node.text(FIRST));
            case "sql" -> Sql.expression(node.text(FIRST), settings);
            case "call" -> // details: the name, whether it is DISTINCT, whether it ignores nulls
                new Term.Call(node.text(FIRST), children, node.flag(SECOND), null, node.flag(THIRD), List.of());
            case "factory" -> node.get(FIRST, ExpressionFactory.class).apply(children);
            case "named" -> new Term.NamedArgument(node.text(FIRST), children.getFirst());
            case "lambda" -> new Term.Lambda(node.items(FIRST).list(String.class), children.getFirst());
            case "alias" ->
                new Term.Alias(children.getFirst(), node.items(FIRST).list(String.class), metadata(node.any(SECOND)));
            case "cast" -> new Term.Cast(children.getFirst(), type(node), node.flag(SECOND));
            case "order" -> new Term.Order(withoutOrder(children.getFirst()), node.flag(FIRST), node.flag(SECOND));
            case "case" -> branches(children);
            case "in" -> new Term.In(children.getFirst(), children.subList(1, children.size()));
            case "extract" -> new Term.Extract(children.getFirst(), children.getLast());
            case "updateField" ->
                new Term.UpdateField(
                        children.getFirst(),
                        ColumnNames.parts(node.text(FIRST)),
                        children.size() > 1 ? children.getLast() : null);
            case "over" -> over(node, children);
            case "table" -> {
                int firstSortKey = (int) node.whole(THIRD);
                yield new Term.TableArgument(
                        query(node),
                        node.flag(SECOND),
                        children.subList(0, firstSortKey),
                        children.stream().skip(firstSortKey).map(Term.Order::of).toList());
            }
            case "outer" -> new Term.Outer(children.getFirst());
            case "scalarSubquery" -> new Term.ScalarSubquery(query(node));
            case "exists" -> new Term.Exists(query(node));
            case "inSubquery" -> new Term.InSubquery(children.getFirst(), query(node));
            default -> throw new IllegalStateException("unknown kind of node: " + node.text(0));
        };
    }

    /// Python has one kind of integer, which is an INT where it fits.
    private static Column literal(@Nullable Object value, @Nullable Object declared) {
        if (declared instanceof DataType type) return Column.lit(value, type);
        return Column.lit(
                value instanceof Long number && number == number.intValue() ? (Object) number.intValue() : value);
    }

    /// Spaced as the engine writes it, since types are compared with their metadata's text.
    private static @Nullable String metadata(@Nullable Object json) {
        return json instanceof String text ? Json.write(Json.parse(text)) : null;
    }

    private static DataType type(Items node) {
        return node.any(FIRST) instanceof DataType type ? type : Sql.dataType(node.text(FIRST));
    }

    private static Relation query(Items node) {
        return node.get(FIRST, Dataset.class).resolved();
    }

    private static Term withoutOrder(Term key) {
        return key instanceof Term.Order order ? order.child() : key;
    }

    /// Conditions and values alternate; an odd child at the end is the `otherwise`.
    private static Term branches(List<Term> children) {
        List<Term.When> branches = new ArrayList<>();
        for (int at = 0; at + 1 < children.size(); at += 2) {
            branches.add(new Term.When(children.get(at), children.get(at + 1)));
        }
        return new Term.Case(branches, children.size() % 2 == 1 ? children.getLast() : null);
    }

    /// The children are the function, the partition keys and the sort keys. The details are how many partition keys
    /// there are, and the frame as `[in rows, lower, upper]`.
    private static Term over(Items node, List<Term> children) {
        int firstSortKey = 1 + (int) node.whole(FIRST);
        List<Term.Order> orderBy = new ArrayList<>();
        for (Term key : children.subList(firstSortKey, children.size())) orderBy.add(Term.Order.of(key));
        Window.Frame frame = null;
        if (node.any(SECOND) != null) {
            Items bounds = node.items(SECOND);
            frame = WindowSpec.frame(bounds.flag(0), bounds.whole(1), bounds.whole(2));
        }
        return new Term.Over(
                children.getFirst(), new Window.Specification(children.subList(1, firstSortKey), orderBy, frame));
    }
}
