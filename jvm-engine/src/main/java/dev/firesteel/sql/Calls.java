package dev.firesteel.sql;

import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.plan.syntax.Window;
import dev.firesteel.sql.grammar.SqlParser;
import dev.firesteel.type.DataType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Function calls, with their windows and the few that have a syntax of their own.
final class Calls {
    private static final Set<String> TIME_UNITS = Set.of(
            "year",
            "quarter",
            "month",
            "week",
            "day",
            "dayofyear",
            "hour",
            "minute",
            "second",
            "millisecond",
            "microsecond");

    private final Script script;
    private final Terms terms;

    Calls(Script script, Terms terms) {
        this.script = script;
        this.terms = terms;
    }

    Term of(String name, SqlParser.CallContext node) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        List<Term> arguments = arguments(node.arguments(), lowerCase.equals("struct"));
        if (lowerCase.equals("exists")
                && arguments.size() == 1
                && arguments.getFirst() instanceof Term.ScalarSubquery(Relation query)) {
            return new Term.Exists(query);
        }
        Term special = arguments.size() == 3 ? timeArithmetic(lowerCase, arguments, node) : null;
        if (special != null) return special;
        Term call = new Term.Call(
                name,
                arguments,
                node.quantifier() != null && node.quantifier().DISTINCT() != null,
                node.FILTER() == null ? null : terms.of(node.expression()),
                node.nullTreatment().stream().anyMatch(treatment -> treatment.IGNORE() != null),
                terms.orders(node.sortKeys()));
        return node.OVER() == null ? call : new Term.Over(call, window(node.window()));
    }

    /// `timestampadd(DAY, 1, t)` and its relatives, whose first argument is a word and not a column.
    private @Nullable Term timeArithmetic(String name, List<Term> arguments, SqlParser.CallContext node) {
        String function = switch (name) {
            case "timestampadd", "dateadd", "date_add" -> "timestampadd";
            case "timestampdiff", "datediff", "date_diff", "timediff" -> "timestampdiff";
            default -> null;
        };
        if (function == null) return null;
        if (arguments.getFirst() instanceof Term.Literal(String _, DataType _)) {
            throw script.error(SyntaxErrors.TIME_UNIT, node.arguments(), "functionName", name);
        }
        String unit = node.arguments().argument(0).getText();
        if (!TIME_UNITS.contains(unit.toLowerCase(Locale.ROOT))) return null;
        return Term.Call.of(function, Literals.string(unit), arguments.get(1), arguments.get(2));
    }

    /// @param named whether an argument may have an alias
    List<Term> arguments(SqlParser.@Nullable ArgumentsContext node, boolean named) {
        return node == null
                ? List.of()
                : node.argument().stream()
                        .map(argument -> argument(argument, named))
                        .toList();
    }

    private Term argument(SqlParser.ArgumentContext node, boolean named) {
        Term value = node.tableArgument() != null ? table(node.tableArgument()) : value(node, named);
        return node.FAT_ARROW() == null ? value : new Term.NamedArgument(Quoting.identifier(node.identifier(0)), value);
    }

    private Term table(SqlParser.TableArgumentContext node) {
        return new Term.TableArgument(
                node.subquery() != null
                        ? new Queries(script).of(node.subquery().query())
                        : new Relation.Table(terms.name(node.objectName())),
                node.SINGLE() != null,
                node.expression() != null ? List.of(terms.of(node.expression())) : terms.list(node.expressions()),
                node.sortKey() != null ? List.of(terms.order(node.sortKey())) : terms.orders(node.sortKeys()));
    }

    private Term value(SqlParser.ArgumentContext node, boolean named) {
        Term first = terms.of(node.expression(0));
        if (node.ARROW() != null) {
            List<Term> parameters =
                    first instanceof Term.Call call && node.expression(0).start.getType() == SqlParser.OPEN
                            ? call.arguments()
                            : List.of(first);
            return new Term.Lambda(
                    parameters.stream().map(name -> simpleName(name, node)).toList(), terms.of(node.expression(1)));
        }
        if (node.AS() == null && node.bareName() == null) return first;
        if (!named)
            throw script.syntaxError(node.AS() != null ? node.AS().getSymbol() : node.stop, "expected ',' or ')'");
        return Terms.aliased(first, node.AS() != null ? node.identifier().getLast() : node.bareName());
    }

    private String simpleName(Term term, SqlParser.ArgumentContext node) {
        if (term instanceof Term.Column column && column.name().size() == 1)
            return column.name().getFirst();
        throw script.syntaxError(node.start, "expected a plain name before the arrow");
    }

    /// `EXTRACT`, `SUBSTRING`, `OVERLAY`, `POSITION` or `TRIM`, with keywords between the arguments.
    Term withKeywords(SqlParser.PrimaryContext node) {
        List<Term> values = node.getRuleContexts(SqlParser.ValueContext.class).stream()
                .map(terms::of)
                .toList();
        return switch (node) {
            case SqlParser.ExtractContext extract -> {
                String field =
                        extract.text() == null ? Quoting.identifier(extract.identifier()) : script.text(extract.text());
                yield Term.Call.of("extract", Literals.string(field), values.getFirst());
            }
            case SqlParser.SubstringContext _ -> new Term.Call("substring", values);
            case SqlParser.OverlayContext _ -> new Term.Call("overlay", values);
            case SqlParser.TrimContext trim ->
                new Term.Call(trim.LEADING() != null ? "ltrim" : trim.TRAILING() != null ? "rtrim" : "trim", values);
            default -> new Term.Call("locate", values);
        };
    }

    /// A `WINDOW` clause around `query`. One name may stand for another.
    Relation withWindows(Relation query, SqlParser.@Nullable WindowsContext node) {
        if (node == null) return query;
        Map<String, Window> written = new LinkedHashMap<>();
        for (int index = 0; index < node.window().size(); index++) {
            String name = Quoting.identifier(node.identifier(index));
            if (written.put(name, window(node.window(index))) != null) {
                throw script.error(SyntaxErrors.REPEATED_WINDOW, node.identifier(index), "windowName", name);
            }
        }
        Map<String, Window> windows = new LinkedHashMap<>();
        written.forEach((name, window) -> {
            Window meant = window instanceof Window.Named(String other) ? written.get(other) : window;
            if (!(meant instanceof Window.Specification)) {
                throw script.error(SyntaxErrors.UNKNOWN_WINDOW, node, "windowName", ((Window.Named) window).name());
            }
            windows.put(name, meant);
        });
        return new Relation.WithWindows(query, windows);
    }

    private Window window(SqlParser.WindowContext node) {
        if (node.identifier() != null) return new Window.Named(Quoting.identifier(node.identifier()));
        return new Window.Specification(
                terms.list(node.expressions()),
                terms.orders(node.sortKeys()),
                node.frame() == null ? null : frame(node.frame()));
    }

    private Window.Frame frame(SqlParser.FrameContext node) {
        Window.Bound upper = node.BETWEEN() == null ? Window.Edge.CURRENT_ROW : bound(node.bound(1));
        return new Window.Frame(node.ROWS() != null, bound(node.bound(0)), upper);
    }

    private Window.Bound bound(SqlParser.BoundContext node) {
        boolean preceding = node.PRECEDING() != null;
        if (node.CURRENT() != null) return Window.Edge.CURRENT_ROW;
        if (node.UNBOUNDED() != null)
            return preceding ? Window.Edge.UNBOUNDED_PRECEDING : Window.Edge.UNBOUNDED_FOLLOWING;
        return new Window.Offset(terms.of(node.value()), preceding);
    }
}
