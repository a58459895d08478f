package dev.firesteel.sql;

import dev.firesteel.sql.grammar.SqlParser;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/// How names and strings are spelt in SQL, in both directions.
public final class Quoting {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:u(\\p{XDigit}{4})|U(00(?:0\\p{XDigit}|10)\\p{XDigit}{4})|([01][0-7]{2})|(.))|''|\"\"",
            Pattern.DOTALL);

    private Quoting() {}

    /// A name as SQL, between backticks unless it is a plain word.
    public static String quoteName(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
    }

    public static String quoteName(List<String> parts) {
        return parts.stream().map(Quoting::quoteName).collect(Collectors.joining("."));
    }

    /// A string literal that reads back as `value`.
    public static String quoteString(String value) {
        return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    /// The name in a node of one token.
    static String identifier(ParserRuleContext node) {
        return identifier(node.start.getText());
    }

    static String identifier(String written) {
        return written.startsWith("`")
                ? written.substring(1, written.length() - 1).replace("``", "`")
                : written;
    }

    static List<String> identifiers(List<SqlParser.IdentifierContext> nodes) {
        return nodes.stream().map(Quoting::identifier).toList();
    }

    /// None where the list is absent.
    static List<String> identifiers(SqlParser.@Nullable NamesContext names) {
        return names == null ? List.of() : identifiers(names.identifier());
    }

    /// The value of string literals that stand side by side.
    static String string(List<TerminalNode> pieces) {
        if (pieces.size() == 1) return string(pieces.getFirst());
        return pieces.stream().map(Quoting::string).collect(Collectors.joining());
    }

    static String string(TerminalNode literal) {
        String written = literal.getText();
        String quote = written.substring(written.length() - 1);
        boolean raw = !written.startsWith(quote);
        String body = written.substring(raw ? 2 : 1, written.length() - 1);
        if (raw || (!body.contains("\\") && !body.contains(quote))) return body;
        return ESCAPE.matcher(body).replaceAll(escape -> Matcher.quoteReplacement(unescape(escape, quote)));
    }

    private static String unescape(MatchResult escape, String quote) {
        String hexadecimal = escape.group(1) != null ? escape.group(1) : escape.group(2);
        if (hexadecimal != null) return Character.toString(Integer.parseInt(hexadecimal, 16));
        if (escape.group(3) != null) return Character.toString(Integer.parseInt(escape.group(3), 8));
        return switch (escape.group(4)) {
            case null -> escape.group().startsWith(quote) ? quote : escape.group();
            case "0" -> "\0";
            case "b" -> "\b";
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "Z" -> "\u001a";
            case "%", "_" -> escape.group(); // kept for LIKE
            default -> escape.group(4);
        };
    }
}
