package dev.firesteel.function.document;

import dev.firesteel.config.Options;
import dev.firesteel.config.Settings;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.Rows;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/// Parses JSON into nodes, numbered in the order in which they begin. The children of an object are its keys and its
/// values in turn. The span of a string leaves out its quotes.
public final class JsonTape {
    public static final int NONE = -1;
    static final int MAX_DEPTH = 1000;

    static final byte NULL = 0;
    static final byte BOOLEAN = 1;
    static final byte INTEGER = 2;
    /// A number with a fraction or an exponent, NaN or an infinity.
    static final byte REAL = 3;
    static final byte STRING = 4;
    /// A string with a backslash or another byte that could not be written back as it is.
    static final byte ESCAPED = 5;
    static final byte ARRAY = 6;
    static final byte OBJECT = 7;

    private static final List<String> NOT_FINITE =
            List.of("NaN", "Infinity", "+Infinity", "-Infinity", "INF", "+INF", "-INF");

    byte[] bytes = {};
    byte[] kinds = new byte[64];
    int[] starts = new int[64];
    int[] ends = new int[64];
    /// For each node, the first one that is not inside it.
    int[] after = new int[64];

    private final boolean singleQuotes;
    private final boolean comments;
    private final boolean bareKeys;
    private final boolean leadingZeros;
    private final boolean anyEscape;
    private final boolean controls;
    private final boolean notFinite;
    private int size;
    private int at;
    private int limit;
    private String expected = "";

    public JsonTape(Options options) {
        singleQuotes = options.flag("allowSingleQuotes", true);
        comments = options.flag("allowComments", false);
        bareKeys = options.flag("allowUnquotedFieldNames", false);
        leadingZeros = options.flag("allowNumericLeadingZeros", options.flag("allowNumericLeadingZero", false));
        anyEscape = options.flag("allowBackslashEscapingAnyCharacter", false);
        controls = options.flag("allowUnquotedControlChars", false);
        notFinite = options.flag("allowNonNumericNumbers", true);
    }

    /// For a function's loop.
    public JsonTape(CallSite site) {
        this(new Options(Map.of("allowUnquotedControlChars", "true"), Settings.DEFAULTS));
    }

    /// Forgets all nodes, and turns to other text.
    public void reset(byte[] text) {
        bytes = text;
        size = 0;
    }

    /// Adds the first value in a range, and returns its node, or [#NONE] if it is malformed.
    public int parse(int from, int to) {
        int root = size;
        at = from;
        limit = to;
        if (value(0)) return root;
        size = root;
        return NONE;
    }

    int parseAlone(Text text) {
        reset(text.bytes());
        return parse(text.start(), text.end());
    }

    /// Where [#parse] stopped: after the value, or at the fault.
    public int position() {
        return at;
    }

    /// What is wrong at [#position].
    public String fault() {
        return "expected " + expected + " but found "
                + (at >= limit ? "the end" : Faults.shown(bytes, at, Math.min(limit, at + 20)));
    }

    /// The offset of the first byte in a range that is neither space nor comment, or `to`.
    public int skipSpace(int from, int to) {
        at = from;
        limit = to;
        peek();
        return at;
    }

    public boolean isArray(int node) {
        return kinds[node] == ARRAY;
    }

    public boolean isObject(int node) {
        return kinds[node] == OBJECT;
    }

    /// The node's next sibling, which is also where its own children end.
    public int after(int node) {
        return after[node];
    }

    public int start(int node) {
        return starts[node];
    }

    public int end(int node) {
        return ends[node];
    }

    boolean isString(int node) {
        return kinds[node] == STRING || kinds[node] == ESCAPED;
    }

    /// Whether a string node is exactly these bytes.
    boolean holds(int node, byte[] text) {
        if (kinds[node] == ESCAPED) return Arrays.equals(string(node).getBytes(StandardCharsets.UTF_8), text);
        return Arrays.equals(bytes, starts[node], ends[node], text, 0, text.length);
    }

    /// The value of an object's last member of this name, or [#NONE].
    int member(int object, byte[] name) {
        int found = NONE;
        for (int key = object + 1; key < after[object]; key = after[key + 1]) {
            if (holds(key, name)) found = key + 1;
        }
        return found;
    }

    /// A string's characters, or another value's compact JSON.
    String string(int node) {
        if (kinds[node] < ESCAPED)
            return new String(bytes, starts[node], ends[node] - starts[node], StandardCharsets.UTF_8);
        BytesBuilder out = new BytesBuilder(1);
        JsonText.writePlain(this, node, out);
        out.endRow();
        return out.build().getString(0);
    }

    private boolean value(int depth) {
        int first = peek();
        return switch (first) {
            case '{', '[' ->
                depth < MAX_DEPTH
                        ? container(first == '{', depth)
                        : fail("at most " + MAX_DEPTH + " levels of nesting");
            case '"' -> string((byte) '"');
            case '\'' -> singleQuotes ? string((byte) '\'') : fail("a value");
            case 't' -> word("true", BOOLEAN) || fail("a value");
            case 'f' -> word("false", BOOLEAN) || fail("a value");
            case 'n' -> word("null", NULL) || fail("a value");
            default ->
                number() || (notFinite && NOT_FINITE.stream().anyMatch(name -> word(name, REAL))) || fail("a value");
        };
    }

    private boolean container(boolean object, int depth) {
        int node = add(object ? OBJECT : ARRAY, at, at);
        int close = object ? '}' : ']';
        at++;
        for (boolean more = peek() != close; more; ) {
            if ((object && !key()) || !value(depth + 1)) return false;
            int next = peek();
            more = next == ',';
            if (more) at++;
            else if (next != close) return fail("',' or '" + (char) close + "'");
        }
        ends[node] = ++at;
        after[node] = size;
        return true;
    }

    private boolean key() {
        int first = peek();
        if (first == '"' || (first == '\'' && singleQuotes)) {
            if (!string((byte) first)) return false;
        } else {
            int start = at;
            while (bareKeys && at < limit && (bytes[at] < 0 || Character.isJavaIdentifierPart(bytes[at]))) at++;
            if (at == start) return fail("a name in quotes");
            add(STRING, start, at);
        }
        if (peek() != ':') return fail("':'");
        at++;
        return true;
    }

    private boolean string(byte quote) {
        int start = ++at;
        byte kind = quote == '"' ? STRING : ESCAPED;
        while ((at = Utf8.firstOf(bytes, at, limit, quote, (byte) '\\', (byte) '\n')) < limit) {
            if (bytes[at] == quote) {
                add(kind, start, at++);
                return true;
            }
            kind = ESCAPED;
            if (bytes[at] == '\n' ? !controls : !escape())
                return fail(bytes[at] == '\n' ? "a closing quote" : "an escape such as \\n");
            at++;
        }
        at = limit;
        return fail("a closing quote");
    }

    private boolean escape() {
        if (++at >= limit) return true;
        if (bytes[at] != 'u') return anyEscape || "\"\\/bfnrt'".indexOf(bytes[at]) >= 0;
        for (int digit = at + 1; digit < Math.min(limit, at + 5); digit++) {
            if (!HexFormat.isHexDigit(bytes[digit])) return false;
        }
        return true;
    }

    private boolean number() {
        int first = at < limit && bytes[at] == '-' ? at + 1 : at;
        int whole = digits(first);
        if (whole == first || (bytes[first] == '0' && whole > first + 1 && !leadingZeros)) return false;
        int end = whole;
        if (end < limit && bytes[end] == '.' && (end = digits(whole + 1)) == whole + 1) return false;
        if (end < limit && (bytes[end] | 0x20) == 'e') {
            int exponent = end + 1 < limit && (bytes[end + 1] == '+' || bytes[end + 1] == '-') ? end + 2 : end + 1;
            if ((end = digits(exponent)) == exponent) return false;
        }
        add(end == whole ? INTEGER : REAL, at, end);
        at = end;
        return true;
    }

    private int digits(int from) {
        while (from < limit && (char) (bytes[from] - '0') < 10) from++;
        return from;
    }

    private boolean word(String word, byte kind) {
        int end = at + word.length();
        for (int next = at; next < end; next++) {
            if (next >= limit || bytes[next] != word.charAt(next - at)) return false;
        }
        if (end < limit && Character.isLetterOrDigit(bytes[end])) return false;
        add(kind, at, end);
        at = end;
        return true;
    }

    /// Moves to the next byte that counts and returns it, or -1 at the end.
    private int peek() {
        for (; at < limit; at++) {
            byte next = bytes[at];
            if (next == '/' && comments && skipComment()) continue;
            if (next > ' ' || (next != ' ' && next != '\n' && next != '\r' && next != '\t')) return next & 0xFF;
        }
        return -1;
    }

    private boolean skipComment() {
        if (at + 1 >= limit || (bytes[at + 1] != '/' && bytes[at + 1] != '*')) return false;
        byte[] close = bytes[at + 1] == '/' ? new byte[] {'\n'} : new byte[] {'*', '/'};
        int found = Utf8.indexOf(bytes, at + 2, limit, close, 0, close.length);
        at = (found < 0 ? limit : found + close.length) - 1;
        return true;
    }

    private int add(byte kind, int start, int end) {
        if (size == kinds.length) {
            int capacity = Rows.grown(size, size + 1L);
            kinds = Arrays.copyOf(kinds, capacity);
            starts = Arrays.copyOf(starts, capacity);
            ends = Arrays.copyOf(ends, capacity);
            after = Arrays.copyOf(after, capacity);
        }
        kinds[size] = kind;
        starts[size] = start;
        ends[size] = end;
        after[size] = size + 1;
        return size++;
    }

    private boolean fail(String what) {
        expected = what;
        return false;
    }

    /// Makes the value that was parsed last the only element of an array, and returns the array.
    int wrapInArray(int root) {
        int start = starts[root];
        int end = ends[root];
        size = root;
        add(ARRAY, start, end);
        parse(start, end);
        after[root] = size;
        return root;
    }
}
