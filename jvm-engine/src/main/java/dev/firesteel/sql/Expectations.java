package dev.firesteel.sql;

import dev.firesteel.error.Spelling;
import dev.firesteel.sql.grammar.SqlLexer;
import java.util.List;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNConfigSet;
import org.antlr.v4.runtime.misc.IntervalSet;

/// Says what the parser wanted where it found something else.
final class Expectations {
    private static final int MOST_LISTED = 8;

    private Expectations() {}

    /// For a decision that looked ahead: `alive` is where its alternatives stood before `found`.
    static String after(ATN grammar, ATNConfigSet alive, Token found) {
        IntervalSet expected = new IntervalSet();
        alive.forEach(alternative -> expected.addAll(grammar.nextTokens(alternative.state)));
        expected.remove(Token.EPSILON);
        return of(expected, found);
    }

    static String of(IntervalSet expected, Token found) {
        if (found.getType() == SqlLexer.STRAY && "'\"`".contains(found.getText())) return "this quote is never closed";
        if (expected.contains(SqlLexer.EXPLAIN)
                && expected.contains(SqlLexer.SELECT)
                && !expected.contains(SqlLexer.WORD)) {
            return "expected a statement, such as SELECT" + guess(expected, found);
        }
        if ((expected.contains(SqlLexer.COMMA) && expected.size() > MOST_LISTED) || expected.contains(Token.EOF)) {
            return "expected a comma, an operator, the next clause or the end";
        }
        if (expected.contains(SqlLexer.CAST)) return "expected an expression";
        if (expected.contains(SqlLexer.QUOTED)) return "expected a name";
        if (expected.contains(SqlLexer.WORD)) return "expected a type";
        List<String> names = names(expected);
        String listed = String.join(" or ", names.subList(0, Math.min(names.size(), MOST_LISTED)));
        return "expected " + listed + (names.size() > MOST_LISTED ? " or the like" + guess(expected, found) : "");
    }

    private static String guess(IntervalSet expected, Token found) {
        return Spelling.nearest(found.getText(), names(expected), 1).stream()
                .filter(name -> found.getType() == SqlLexer.WORD && Spelling.distance(name, found.getText()) <= 2)
                .map(name -> " (did you mean " + name + "?)")
                .collect(Collectors.joining());
    }

    private static List<String> names(IntervalSet expected) {
        return expected.toList().stream()
                .map(type -> switch (type) {
                    case SqlLexer.OPEN_QUERY -> "a query in parentheses";
                    case SqlLexer.STRING -> "a string";
                    case SqlLexer.INTEGER -> "a whole number";
                    case SqlLexer.EQUAL -> "'='";
                    case SqlLexer.TIME_UNIT -> "a unit of time";
                    default -> SqlLexer.VOCABULARY.getDisplayName(type);
                })
                .toList();
    }
}
