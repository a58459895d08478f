package dev.firesteel.function.regex;

import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.vector.BytesBuilder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// A pattern argument, and a search with it through one text. Positions are offsets into [#bytes].
public final class Regex extends Prepared {
    /// Compiling steps costs as much as this many searches, which a pattern that differs in each row never repays.
    private static final int SEARCHES_BEFORE_COMPILING = 200;
    private static final Pattern NOTHING = Pattern.compile("");

    private final String function;
    private Matcher general = NOTHING.matcher("");
    private @Nullable AsciiPattern compiled;
    private long searches;
    private int[] marks = {};

    private byte[] bytes = {};
    private int start;
    private int end;
    /// Null while [#general] does the search.
    private @Nullable AsciiPattern searcher;
    private int searchStart;
    /// For text that is not ASCII, the offset of each `char`; -1 in the middle of a surrogate pair.
    private int @Nullable [] offsets;

    public Regex(CallSite site) {
        function = "`" + site.call().name() + "`";
    }

    /// A user's pattern, or an error that names the function which was given it.
    public static Pattern compile(String pattern, String function) {
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw RegexErrors.PATTERN.with(
                    "functionName",
                    function,
                    "parameter",
                    "`regexp`",
                    "value",
                    "'" + pattern + "'",
                    "reason",
                    e.getDescription());
        }
    }

    @Override
    protected void prepare(String pattern) {
        general = compile(pattern, function).matcher("");
        marks = new int[2 * general.groupCount() + 2];
        compiled = null;
        searches = 0;
    }

    Pattern pattern() {
        return general.pattern();
    }

    int groupCount() {
        return marks.length / 2 - 1;
    }

    Regex search(Text text) {
        return search(text.bytes(), text.start(), text.end());
    }

    /// Begins a search of `text[from .. to)`.
    Regex search(byte[] text, int from, int to) {
        return search(text, from, to, 0);
    }

    /// Begins a search for which the text starts after `skipped` UTF-16 units. It must have that many.
    Regex search(byte[] text, int from, int to, int skipped) {
        if (++searches == SEARCHES_BEFORE_COMPILING)
            compiled = AsciiPattern.of(pattern().pattern(), marks);
        bytes = text;
        start = from;
        end = to;
        searchStart = from;
        offsets = null;
        boolean ascii = Utf8.isAscii(text, from, to);
        searcher = ascii && skipped == 0 ? compiled : null;
        if (searcher != null) return this;
        String decoded = new String(text, from, to - from, StandardCharsets.UTF_8);
        if (!ascii) mapOffsets(decoded);
        general.reset(decoded).region(skipped, decoded.length());
        return this;
    }

    /// Takes the text's bytes anew from its characters, since decoding replaces bytes that are not UTF-8.
    private void mapOffsets(String decoded) {
        bytes = decoded.getBytes(StandardCharsets.UTF_8);
        start = 0;
        end = bytes.length;
        offsets = new int[decoded.length() + 1];
        int unit = 0;
        for (int at = 0; at < end; at += Utf8.width(bytes[at])) {
            offsets[unit++] = at;
            if (Utf8.width(bytes[at]) == 4) offsets[unit++] = -1;
        }
        offsets[unit] = end;
    }

    /// Moves to the next match.
    boolean find() {
        if (searcher == null) return findWithTheJdk();
        if (!searcher.find(bytes, start, end, searchStart)) return false;
        searchStart = marks[1] == marks[0] ? marks[1] + 1 : marks[1];
        return true;
    }

    private boolean findWithTheJdk() {
        do {
            if (!general.find()) return false;
        } while (offsetOf(general.start()) < 0 || offsetOf(general.end()) < 0);
        for (int group = 0; group <= groupCount(); group++) {
            marks[2 * group] = offsetOf(general.start(group));
            marks[2 * group + 1] = offsetOf(general.end(group));
        }
        return true;
    }

    private int offsetOf(int unit) {
        return unit < 0 ? -1 : offsets == null ? start + unit : offsets[unit];
    }

    byte[] bytes() {
        return bytes;
    }

    int textStart() {
        return start;
    }

    int textEnd() {
        return end;
    }

    int matchStart() {
        return marks[0];
    }

    int matchEnd() {
        return marks[1];
    }

    /// Writes what a group of the current match holds: nothing, if it took no part.
    void writeGroup(int group, BytesBuilder out) {
        if (group < 0 || group > groupCount()) {
            throw RegexErrors.GROUP.with(
                    "functionName", function, "parameter", "`idx`", "groupCount", groupCount(), "groupIndex", group);
        }
        if (marks[2 * group] >= 0) out.write(bytes, marks[2 * group], marks[2 * group + 1]);
    }
}
