package dev.firesteel.sql;

import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.grammar.SqlParser;
import dev.firesteel.type.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/// One text being parsed, with the settings and parameters that its literals depend on.
final class Script {
    /// The most operators, joins or stages in a row. Each makes the tree one level deeper.
    static final int MAX_CHAIN = 10_000;

    private static final int EXCERPT_MARGIN = 60;
    private static final Set<String> UNSUPPORTED_STATEMENTS =
            Set.of("ADD", "BEGIN", "CALL", "DECLARE", "EXECUTE", "LIST", "LOAD");

    private final String text;
    private final Settings settings;
    private final Term.Parameters parameters;
    private final List<? extends Token> tokens;
    private final int[] questionMarks;

    /// A part of a statement, such as an expression or a type.
    Script(String text, Settings settings, Term.Parameters parameters) {
        this(text, settings, parameters, false);
    }

    static Script ofStatement(String text, Settings settings, Term.Parameters parameters) {
        return new Script(text, settings, parameters, true);
    }

    private Script(String text, Settings settings, Term.Parameters parameters, boolean statement) {
        this.text = text;
        this.settings = settings;
        this.parameters = parameters;
        tokens = Tokens.of(text, statement);
        questionMarks = IntStream.range(0, tokens.size())
                .filter(index -> tokens.get(index).getType() == SqlParser.QUESTION)
                .toArray();
    }

    Settings settings() {
        return settings;
    }

    /// Another text that stands inside this one, such as a hint.
    Script inner(String part) {
        return new Script(part, settings, parameters);
    }

    <T> T parse(Function<SqlParser, T> rule) {
        for (Token token : tokens) {
            if (token.getType() == SqlParser.COMMENT_START) throw error(SyntaxErrors.UNCLOSED_COMMENT, token);
        }
        return rule.apply(new StrictParser(this, tokens));
    }

    SqlParser.StatementContext parseStatement() {
        if (tokens.stream().allMatch(token -> token.getType() == SqlParser.SEMICOLON || token.getType() == Token.EOF)) {
            throw SyntaxErrors.EMPTY_STATEMENT.with();
        }
        String first = upperCase(tokens.getFirst());
        if (UNSUPPORTED_STATEMENTS.contains(first)) throw CommonErrors.notImplemented(first + " statements");
        if (first.equals("CREATE") || first.equals("DROP")) {
            for (Token token : tokens.subList(0, Math.min(tokens.size(), 5))) {
                int type = token.getType();
                if (type == SqlParser.TABLE || type == SqlParser.VIEW) break;
                if (type == SqlParser.FUNCTION) throw CommonErrors.notImplemented(first + " FUNCTION");
            }
        }
        return parse(SqlParser::wholeStatement).statement();
    }

    /// Whether the text begins with a name and then a type, rather than with a type.
    boolean startsWithField() {
        if (tokens.size() < 3 || tokens.getFirst().getType() == SqlParser.INTERVAL) return false;
        return switch (tokens.get(1).getType()) {
            case SqlParser.LESS, SqlParser.NOT_EQUAL, SqlParser.OPEN, SqlParser.COLLATE -> false;
            default -> true;
        };
    }

    Term parameter(SqlParser.ParameterContext marker) {
        if (marker.QUESTION() != null) {
            int index = Arrays.binarySearch(questionMarks, marker.start.getTokenIndex());
            if (index < parameters.positional().size())
                return parameters.positional().get(index);
            throw error(SyntaxErrors.UNBOUND_PARAMETER, marker, "name", "?");
        }
        if (questionMarks.length > 0) throw error(SyntaxErrors.MIXED_PARAMETERS, marker);
        String name = Quoting.identifier(marker.identifier());
        Term value = parameters.named().get(name);
        if (value == null) throw error(SyntaxErrors.UNBOUND_PARAMETER, marker, "name", name);
        return value;
    }

    /// A string written in place, or given as a parameter.
    String text(SqlParser.TextContext node) {
        if (node.parameter() == null) return Quoting.string(node.STRING());
        if (parameter(node.parameter()) instanceof Term.Literal(String value, DataType _)) return value;
        throw error(SyntaxErrors.NOT_A_STRING, node);
    }

    /// The text of a node as the user wrote it.
    static String written(ParserRuleContext node) {
        return node.start
                .getInputStream()
                .getText(org.antlr.v4.runtime.misc.Interval.of(node.start.getStartIndex(), node.stop.getStopIndex()));
    }

    static String upperCase(Token token) {
        return token.getText().toUpperCase(Locale.ROOT);
    }

    void checkChain(int length, ParserRuleContext node) {
        if (length > MAX_CHAIN) throw error(SyntaxErrors.TOO_LONG, node, "limit", MAX_CHAIN);
    }

    QueryException syntaxError(Token token, String hint) {
        String found = token.getType() == Token.EOF ? "the end of the text" : "'" + shortened(token.getText()) + "'";
        return error(SyntaxErrors.SYNTAX, token, "error", found, "hint", hint);
    }

    QueryException error(ErrorClass kind, ParserRuleContext node, Object... namesAndValues) {
        return error(kind, node.start, namesAndValues);
    }

    QueryException error(ErrorClass kind, Token token, Object... namesAndValues) {
        Object[] all = Arrays.copyOf(namesAndValues, namesAndValues.length + 2);
        all[all.length - 2] = "place";
        all[all.length - 1] = place(token);
        return kind.with(all);
    }

    /// The token's line, cut to a readable width, with a caret under the token.
    private String place(Token token) {
        int at = text.offsetByCodePoints(0, token.getStartIndex());
        if (token.getType() == Token.EOF) at = text.stripTrailing().length();
        String head = text.substring(0, at);
        String before = head.substring(head.lastIndexOf('\n') + 1).replace('\t', ' ');
        String after = shortened(text.substring(at));
        String position = "Line %d, column %d:"
                .formatted(head.chars().filter(c -> c == '\n').count() + 1, width(before) + 1);
        if (before.length() > EXCERPT_MARGIN) before = "..." + before.substring(before.length() - EXCERPT_MARGIN);
        return position + "\n    " + before + after + "\n    " + " ".repeat(width(before)) + "^";
    }

    private static int width(String line) {
        return line.codePointCount(0, line.length());
    }

    private static String shortened(String part) {
        String line = part.lines().findFirst().orElse("");
        return line.length() > EXCERPT_MARGIN ? line.substring(0, EXCERPT_MARGIN) + "..." : line;
    }
}
