package dev.firesteel.sql;

import dev.firesteel.sql.grammar.SqlLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/// One statement of a text that may hold many.
///
/// @param line where it begins, counted from 1
/// @param ended whether a semicolon follows it
public record StatementText(String text, int line, boolean ended) {
    private static final Set<String> QUOTES = Set.of("'", "\"", "`");

    /// Cuts at the semicolons outside strings, names and comments. A quote that is never closed takes all the rest.
    public static List<StatementText> split(String script) {
        CharStream characters = CharStreams.fromString(script);
        SqlLexer lexer = new SqlLexer(characters);
        List<StatementText> statements = new ArrayList<>();
        Token first = null;
        int last = 0;
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            if (token.getType() == SqlLexer.SEMICOLON) {
                if (first != null) statements.add(of(characters, first, last, true));
                first = null;
                continue;
            }
            if (first == null) first = token;
            last = token.getStopIndex();
            if (token.getType() == SqlLexer.STRAY && QUOTES.contains(token.getText())) {
                last = characters.size() - 1;
                break;
            }
        }
        if (first != null) statements.add(of(characters, first, last, false));
        return statements;
    }

    private static StatementText of(CharStream characters, Token first, int last, boolean ended) {
        return new StatementText(characters.getText(Interval.of(first.getStartIndex(), last)), first.getLine(), ended);
    }
}
