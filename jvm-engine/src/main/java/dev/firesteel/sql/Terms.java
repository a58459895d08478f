package dev.firesteel.sql;

import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.grammar.SqlParser;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/// Expressions. Calls and windows are left to [Calls].
final class Terms {
    private final Script script;
    private final Literals literals;
    private final Calls calls;

    Terms(Script script) {
        this.script = script;
        literals = new Literals(script);
        calls = new Calls(script, this);
    }

    Calls calls() {
        return calls;
    }

    List<Term> items(SqlParser.@Nullable SelectItemsContext node) {
        return node == null
                ? List.of()
                : node.selectItem().stream().map(this::item).toList();
    }

    Term item(SqlParser.SelectItemContext node) {
        Term term = of(node.expression());
        if (node.names() != null) return new Term.Alias(term, Quoting.identifiers(node.names()), null);
        return aliased(term, node.identifier() != null ? node.identifier() : node.bareName());
    }

    static Term aliased(Term term, @Nullable ParserRuleContext name) {
        return name == null ? term : new Term.Alias(term, Quoting.identifier(name));
    }

    List<Term> list(SqlParser.@Nullable ExpressionsContext node) {
        return node == null
                ? List.of()
                : node.expression().stream().map(this::of).toList();
    }

    List<Term.Order> orders(SqlParser.@Nullable SortKeysContext node) {
        return node == null
                ? List.of()
                : node.sortKey().stream().map(this::order).toList();
    }

    Term.Order order(SqlParser.SortKeyContext key) {
        boolean ascending = key.DESC() == null;
        return new Term.Order(of(key.expression()), ascending, key.NULLS() == null ? ascending : key.FIRST() != null);
    }

    List<String> name(SqlParser.ObjectNameContext node) {
        return node.computedName() == null ? Quoting.identifiers(node.identifier()) : name(node.computedName());
    }

    /// `IDENTIFIER(text)`. The text is read as a name and as nothing else.
    private List<String> name(SqlParser.ComputedNameContext node) {
        Script inner = script.inner(constantString(of(node.expression()), node));
        SqlParser.ObjectNameContext name = inner.parse(SqlParser::wholeName).objectName();
        if (name.computedName() != null) throw inner.syntaxError(name.start, "expected a name");
        return Quoting.identifiers(name.identifier());
    }

    private String constantString(Term term, ParserRuleContext node) {
        if (term instanceof Term.Literal(String value, DataType _)) return value;
        if (term instanceof Term.Call call && call.name().equalsIgnoreCase("concat")) {
            return call.arguments().stream()
                    .map(part -> constantString(part, node))
                    .collect(Collectors.joining());
        }
        throw script.error(SyntaxErrors.NOT_A_STRING, node);
    }

    Term of(SqlParser.ExpressionContext node) {
        List<Term> alternatives = new ArrayList<>();
        for (SqlParser.ConjunctionContext conjunction : node.conjunction()) {
            List<Term> conditions = new ArrayList<>();
            for (SqlParser.NegationContext negation : conjunction.negation()) conditions.add(of(negation));
            alternatives.add(Operators.balanced("and", conditions));
        }
        return Operators.balanced("or", alternatives);
    }

    private Term of(SqlParser.NegationContext node) {
        Term term = of(node.value());
        if (node.predicate() != null) term = predicate(term, node.predicate());
        int negations = node.not().size();
        script.checkChain(negations, node);
        for (int count = 0; count < negations; count++) term = Operators.not(term);
        return term;
    }

    private Term predicate(Term value, SqlParser.PredicateContext node) {
        boolean negated = node.getRuleContext(SqlParser.NotContext.class, 0) != null;
        return switch (node) {
            case SqlParser.BetweenContext between ->
                negatedIf(negated, Term.Call.of("between", value, of(between.value(0)), of(between.value(1))));
            case SqlParser.InContext in
            when in.subquery() != null -> negatedIf(negated, new Term.InSubquery(value, query(in.subquery())));
            case SqlParser.InContext in -> negatedIf(negated, new Term.In(value, list(in.expressions())));
            case SqlParser.LikeContext like -> like(value, like, negated);
            default -> is(value, (SqlParser.IsContext) node, negated);
        };
    }

    private Term is(Term value, SqlParser.IsContext node, boolean negated) {
        return switch (node.kind.getType()) {
            case SqlParser.DISTINCT -> negatedIf(!negated, Term.Call.of("<=>", value, of(node.value())));
            case SqlParser.TRUE, SqlParser.FALSE ->
                negatedIf(negated, Term.Call.of("<=>", value, Literals.truth(node.TRUE() != null)));
            default -> Term.Call.of(negated ? "isnotnull" : "isnull", value);
        };
    }

    private Term like(Term value, SqlParser.LikeContext node, boolean negated) {
        String function = node.REGEXP() != null ? "rlike" : node.kind.getText().toLowerCase(Locale.ROOT);
        if (node.value() == null) {
            if (node.expressions() == null)
                throw script.error(SyntaxErrors.INVALID, node, "message", "List at least one pattern");
            List<Term> matches = list(node.expressions()).stream()
                    .map(pattern -> negatedIf(negated, Term.Call.of(function, value, pattern)))
                    .toList();
            return Operators.balanced(node.ALL() != null ? "and" : "or", matches);
        }
        if (node.ESCAPE() == null) return negatedIf(negated, Term.Call.of(function, value, of(node.value())));
        if (function.equals("rlike"))
            throw script.syntaxError(node.ESCAPE().getSymbol(), "only LIKE and ILIKE take it");
        String escape = script.text(node.text());
        if (escape.length() != 1) throw script.error(SyntaxErrors.ESCAPE, node.text(), "invalidEscape", escape);
        return negatedIf(negated, Term.Call.of(function, value, of(node.value()), Literals.string(escape)));
    }

    private static Term negatedIf(boolean negated, Term term) {
        return negated ? Operators.not(term) : term;
    }

    Term of(SqlParser.ValueContext node) {
        if (node.getChildCount() == 1) return of(node.operand(0));
        List<SqlParser.OperatorContext> operators = node.operator();
        script.checkChain(operators.size(), node);
        for (SqlParser.OperatorContext shift : operators) {
            // `>>` is two tokens, so that it can also close two types.
            if (shift.getChildCount() > 1 && Script.written(shift).length() > shift.getChildCount()) {
                throw script.syntaxError(shift.stop, "expected an expression");
            }
        }
        return Operators.chain(operators, node.operand().stream().map(this::of).toList());
    }

    Term of(SqlParser.OperandContext node) {
        if (node.sign == null) return withSuffixes(primary(node.primary()), node);
        SqlParser.OperandContext signed = node.operand();
        if (node.DASH() != null && signed.primary() instanceof SqlParser.NumberContext number) {
            return withSuffixes(literals.number(number.start, true), signed);
        }
        return Term.Call.of(node.DASH() != null ? "negative" : node.PLUS() != null ? "positive" : "~", of(signed));
    }

    private Term withSuffixes(Term primary, SqlParser.OperandContext node) {
        script.checkChain(node.getChildCount(), node);
        Term term = primary;
        for (SqlParser.SuffixContext suffix : node.suffix()) term = suffix(term, suffix);
        return term;
    }

    private Term suffix(Term term, SqlParser.SuffixContext node) {
        return switch (node.start.getType()) {
            case SqlParser.DOT -> member(term, node);
            case SqlParser.OPEN_BRACKET -> new Term.Extract(term, of(node.expression()));
            case SqlParser.DOUBLE_COLON -> new Term.Cast(term, new Types(script).of(node.dataType()), false);
            case SqlParser.COLON -> variantPath(term, node);
            default -> {
                Types.checkCollation(node.identifier(0));
                yield term;
            }
        };
    }

    private Term member(Term term, SqlParser.SuffixContext node) {
        if (!(term instanceof Term.Column column)) {
            if (node.star() != null || node.call() != null)
                throw script.syntaxError(node.stop, "only a name can come before it");
            return new Term.Extract(term, Literals.string(Quoting.identifier(node.identifier(0))));
        }
        if (node.star() != null) return star(column.name(), node.star());
        List<String> name = new ArrayList<>(column.name());
        name.add(Quoting.identifier(node.identifier(0)));
        return node.call() == null
                ? new Term.Column(List.copyOf(name), null)
                : calls.of(String.join(".", name), node.call());
    }

    /// `value:a.b[0]`.
    private static Term variantPath(Term value, SqlParser.SuffixContext node) {
        StringBuilder path = new StringBuilder("$");
        for (ParseTree step : node.children) {
            if (step instanceof SqlParser.IdentifierContext name)
                path.append("['").append(Quoting.identifier(name)).append("']");
            if (step instanceof SqlParser.PathStepContext) path.append(step.getText());
        }
        return Term.Call.of("variant_get", value, Literals.string(path.toString()));
    }

    private Term star(List<String> qualifier, SqlParser.StarContext node) {
        return new Term.Star(
                qualifier, node.objectName().stream().map(this::name).toList(), null);
    }

    private Term primary(SqlParser.PrimaryContext node) {
        return switch (node) {
            case SqlParser.ColumnOrCallContext named -> columnOrCall(named);
            case SqlParser.NumberContext number -> literals.number(number.start, false);
            case SqlParser.StringContext string -> Literals.string(Quoting.string(string.STRING()));
            case SqlParser.TruthContext truth ->
                truth.NULL() != null ? new Term.Literal(null, Atomic.NULL) : Literals.truth(truth.TRUE() != null);
            case SqlParser.ParenthesizedContext members -> parenthesized(members);
            case SqlParser.EveryColumnContext every -> star(List.of(), every.star());
            case SqlParser.CaseContext cases -> cases(cases);
            case SqlParser.CastContext cast ->
                new Term.Cast(of(cast.expression()), new Types(script).of(cast.dataType()), cast.TRY_CAST() != null);
            case SqlParser.TypedLiteralContext typed -> literals.typed(typed);
            case SqlParser.IntervalLiteralContext interval -> new Intervals(script).literal(interval.interval());
            case SqlParser.ScalarSubqueryContext scalar -> new Term.ScalarSubquery(query(scalar.subquery()));
            case SqlParser.ExistsContext exists -> new Term.Exists(query(exists.subquery()));
            case SqlParser.ParameterValueContext marker -> script.parameter(marker.parameter());
            default -> calls.withKeywords(node);
        };
    }

    private Term columnOrCall(SqlParser.ColumnOrCallContext node) {
        List<String> name =
                node.columnName() != null ? List.of(Quoting.identifier(node.columnName())) : name(node.computedName());
        return node.call() == null ? new Term.Column(name, null) : calls.of(String.join(".", name), node.call());
    }

    private Term parenthesized(SqlParser.ParenthesizedContext node) {
        List<SqlParser.MemberContext> members = node.member();
        if (members.size() > 1) {
            return new Term.Call(
                    "struct",
                    members.stream()
                            .map(member -> aliased(of(member.expression()), member.identifier()))
                            .toList());
        }
        if (members.getFirst().AS() != null) throw script.syntaxError(node.stop, "expected a second field");
        return of(members.getFirst().expression());
    }

    private Term cases(SqlParser.CaseContext node) {
        Term subject = node.subject == null ? null : of(node.subject);
        List<Term.When> branches = new ArrayList<>();
        for (SqlParser.WhenContext when : node.when()) {
            Term test = of(when.expression(0));
            branches.add(
                    new Term.When(subject == null ? test : Term.Call.of("=", subject, test), of(when.expression(1))));
        }
        return new Term.Case(branches, node.otherwise == null ? null : of(node.otherwise));
    }

    private Relation query(SqlParser.SubqueryContext node) {
        return new Queries(script).of(node.query());
    }
}
