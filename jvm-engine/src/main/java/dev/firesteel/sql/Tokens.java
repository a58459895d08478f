package dev.firesteel.sql;

import static dev.firesteel.sql.grammar.SqlLexer.*;

import dev.firesteel.sql.grammar.SqlLexer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/// Cuts a text into tokens, and settles by a look at their neighbours what the parser would need a long search for.
final class Tokens {
    private static final Map<String, Integer> KEYWORDS = keywords();
    private static final Set<String> TIME_UNITS = Set.of(
            "YEAR", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND", "NANOSECOND");
    private static final Pattern SET_CLAUSE =
            Pattern.compile("\\s+(TIME\\s+ZONE|CATALOG)\\s+[^=\\s]", Pattern.CASE_INSENSITIVE);

    private final List<CommonToken> tokens = new ArrayList<>();

    /// For each opening parenthesis, the place of its partner, or else of the last token.
    private int[] closing = {};

    private final boolean statement;

    private Tokens(boolean statement) {
        this.statement = statement;
    }

    /// Ends with EOF. A comment that is never closed is left as a COMMENT_START.
    static List<? extends Token> of(String text, boolean statement) {
        Tokens result = new Tokens(statement);
        result.read(new SqlLexer(CharStreams.fromString(text)));
        result.pairParentheses();
        for (int at = 0; at < result.tokens.size(); at++) result.settleWord(at);
        result.markQueries();
        return result.tokens;
    }

    private static Map<String, Integer> keywords() {
        Map<String, Integer> types = new HashMap<>(Map.of("SUBSTR", SUBSTRING));
        for (int type = 1; type < OPEN_QUERY; type++) types.put(VOCABULARY.getSymbolicName(type), type);
        return types;
    }

    private void read(SqlLexer lexer) {
        CommonToken token;
        do {
            token = statement && tokens.size() == 1 && isSetting(lexer.getInputStream())
                    ? rest(lexer)
                    : (CommonToken) lexer.nextToken();
            if (token.getType() == WORD) token.setType(KEYWORDS.getOrDefault(Script.upperCase(token), WORD));
            token.setTokenIndex(tokens.size());
            tokens.add(token);
        } while (token.getType() != EOF);
    }

    /// Whether the first token is followed by a key and a value, which need not be made of tokens.
    private boolean isSetting(CharStream input) {
        return type(0) == RESET
                || (type(0) == SET
                        && !SET_CLAUSE
                                .matcher(input.getText(Interval.of(input.index(), input.size())))
                                .lookingAt());
    }

    private static CommonToken rest(SqlLexer lexer) {
        CharStream input = lexer.getInputStream();
        CommonToken rest = new CommonToken(SETTING, input.getText(Interval.of(input.index(), input.size())));
        input.seek(input.size());
        return rest;
    }

    private void pairParentheses() {
        closing = new int[tokens.size()];
        Arrays.fill(closing, tokens.size() - 1);
        Deque<Integer> open = new ArrayDeque<>();
        for (int at = 0; at < tokens.size(); at++) {
            if (type(at) == OPEN) open.push(at);
            else if (type(at) == CLOSE && !open.isEmpty()) closing[open.pop()] = at;
        }
    }

    private void settleWord(int at) {
        if (type(at) == WORD
                && type(at + 1) == AS
                && type(at + 2) == OF
                && tokens.get(at).getText().matches("(?i)(SYSTEM_)?(VERSION|TIME|TIMESTAMP)"))
            tokens.get(at).setType(TRAVEL);
        if (isKeyword(type(at)) && (type(at - 1) == DOT || type(at + 1) == DOT || !actsAsKeyword(at))) {
            tokens.get(at).setType(WORD);
        }
    }

    private boolean actsAsKeyword(int at) {
        int next = type(at + 1);
        return switch (type(at)) {
            case ORDER, SORT, SORTED, CLUSTER, CLUSTERED, DISTRIBUTE, PARTITIONED -> next == BY;
            case GROUP -> next == BY || type(at - 1) == WITHIN;
            case WITHIN -> next == GROUP && type(at + 2) == OPEN;
            case GROUPING -> next == SETS;
            case OPTIMIZE, RESTORE, VACUUM -> statement && at == 0;
            case MERGE -> next == INTO || (at == 0 && next == WITH);
            case DELETE, UPDATE -> (statement && at == 0) || (type(at - 1) == THEN && isMerging(at));
            case MATCHED -> isMerging(at) && (type(at - 1) == WHEN || (type(at - 1) == NOT && type(at - 2) == WHEN));
            case SOURCE, TARGET -> type(at - 2) == MATCHED;
            case HISTORY, DETAIL ->
                at == 1 && (type(0) == DESCRIBE || type(0) == DESC) && next != EOF && next != SEMICOLON;
            case RETAIN, DRY -> type(0) == VACUUM && at > 1;
            case ZORDER -> next == BY;
            case MAX -> next == RECURSION;
            case TIME -> next == ZONE && type(at - 1) == SET;
            case IGNORE, RESPECT, INCLUDE, EXCLUDE -> next == NULLS;
            case NATURAL, INNER, CROSS, LEFT, RIGHT, FULL, SEMI, ANTI -> leadsToJoin(at);
            case OUTER -> next == JOIN || type(at - 1) == VIEW;
            case CAST, TRY_CAST, IDENTIFIER, PIVOT, TABLESAMPLE, REPEATABLE -> next == OPEN;
            case UNPIVOT -> next == OPEN || next == INCLUDE || next == EXCLUDE;
            case FILTER -> next == OPEN && type(at + 2) == WHERE;
            case EXTRACT, SUBSTRING, OVERLAY, TRIM -> next == OPEN && separatesArguments(FROM, at + 1);
            case POSITION -> next == OPEN && separatesArguments(IN, at + 1);
            case COLLATE -> next == WORD || next == QUOTED;
            case INTERVAL -> markTimeUnits(at + 1) || next == STRING;
            case VALUES -> !endsName(next) && next != WHERE && next != AS && next != JOIN;
            case LIMIT, OFFSET, WINDOW, OVER, DIV, ESCAPE, MINUS -> !endsName(next) && next != EOF;
            case FROM -> !endsName(next) && next != EQUAL && next != AS && next != IS && next != LIKE;
            default -> true;
        };
    }

    private static boolean endsName(int next) {
        return next == COMMA || next == CLOSE || next == FROM;
    }

    private boolean leadsToJoin(int at) {
        int next = at + 1;
        while (next < at + 3
                && switch (type(next)) {
                    case INNER, CROSS, LEFT, RIGHT, FULL, SEMI, ANTI, OUTER -> true;
                    default -> false;
                }) {
            next++;
        }
        return type(next) == JOIN;
    }

    /// Whether `keyword`, and not a comma, parts the arguments between the parentheses that open at `open`.
    private boolean separatesArguments(int keyword, int open) {
        boolean found = false;
        for (int at = open + 1; at < closing[open]; at = type(at) == OPEN ? closing[at] + 1 : at + 1) {
            if (type(at) == COMMA) return false;
            found |= type(at) == keyword && type(at - 1) != DISTINCT && type(at + 1) != CLOSE;
        }
        return found;
    }

    /// Marks the units of an interval type or literal that follows INTERVAL at `start`, and tells if there are any.
    private boolean markTimeUnits(int start) {
        int at = markRange(start);
        if (at > start) return true;
        while (true) {
            int value = type(at) == PLUS || type(at) == DASH ? at + 1 : at;
            int unit = switch (type(value)) {
                case INTEGER, NUMBER, STRING, QUESTION -> value + 1;
                case COLON -> value + 2;
                default -> tokens.size();
            };
            int end = markRange(unit);
            if (end == unit) return at > start;
            at = end;
        }
    }

    /// Marks `unit` or `unit TO unit` at `at`, and returns the place after it.
    private int markRange(int at) {
        if (!markUnit(at)) return at;
        return type(at + 1) == TO && markUnit(at + 2) ? at + 3 : at + 1;
    }

    private boolean markUnit(int at) {
        boolean unit = type(at) == WORD && TIME_UNITS.contains(singular(Script.upperCase(tokens.get(at))));
        if (unit) tokens.get(at).setType(TIME_UNIT);
        return unit;
    }

    private static String singular(String unit) {
        return unit.endsWith("S") ? unit.substring(0, unit.length() - 1) : unit;
    }

    /// Marks each parenthesis that can only open a query. One that merely wraps another may also be a value's or a
    /// table's, and stays plain.
    private void markQueries() {
        boolean[] holdsQuery = new boolean[tokens.size()];
        for (int at = tokens.size() - 2; at >= 0; at--) {
            if (type(at) != OPEN) continue;
            int afterInner = type(closing[at + 1] + 1);
            boolean opens = holdsQuery[at + 1] ? continuesQuery(afterInner) : startsQuery(at + 1);
            holdsQuery[at] = opens || (holdsQuery[at + 1] && afterInner == CLOSE);
            if (opens && type(at - 1) != WORD && type(at - 1) != TRIM)
                tokens.get(at).setType(OPEN_QUERY);
        }
    }

    private boolean startsQuery(int at) {
        int next = type(at + 1);
        return switch (type(at)) {
            case SELECT -> next != COMMA && next != CLOSE;
            case WITH, TABLE -> next == WORD || next == QUOTED || isKeyword(next);
            case FROM -> true;
            case VALUES ->
                switch (next) {
                    case OPEN, OPEN_QUERY, INTEGER, NUMBER, STRING, NULL, TRUE, FALSE, WORD, ARRAY, MAP, STRUCT, CAST ->
                        true;
                    default -> false;
                };
            default -> false;
        };
    }

    private static boolean continuesQuery(int type) {
        return switch (type) {
            case UNION, INTERSECT, EXCEPT, MINUS, ORDER, SORT, CLUSTER, DISTRIBUTE, LIMIT, OFFSET, PIPELINE -> true;
            default -> false;
        };
    }

    private static boolean isKeyword(int type) {
        return type > 0 && type < OPEN_QUERY;
    }

    private int type(int at) {
        return at < 0 || at >= tokens.size() ? EOF : tokens.get(at).getType();
    }

    private boolean isMerging(int at) {
        return IntStream.range(0, at).anyMatch(earlier -> type(earlier) == MERGE);
    }
}
