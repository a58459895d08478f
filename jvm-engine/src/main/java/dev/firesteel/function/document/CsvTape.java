package dev.firesteel.function.document;

import dev.firesteel.config.Format;
import dev.firesteel.config.Options;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Rows;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Cuts CSV records into fields, and notes where they lie. A doubled quote stands for one under either dialect.
public final class CsvTape {
    /// What [#read] returns if the record may go on beyond the bytes that it was given.
    public static final int INCOMPLETE = -1;

    private static final byte BARE = 0;
    private static final byte QUOTED = 1;
    private static final byte ESCAPED = 2;

    private final CsvSyntax syntax;
    private final byte lineEnd;
    private final byte otherLineEnd;
    private final byte[] nullText;
    private final byte @Nullable [] emptyText;
    private final boolean trimsStart;
    private final boolean trimsEnd;
    private byte[] bytes = {};
    private int[] starts = new int[256];
    private int[] ends = new int[256];
    private byte[] kinds = new byte[256];
    private int fields;
    private int[] firstFields = new int[65];
    private int[] rowStarts = new int[65];
    private int[] rowEnds = new int[65];
    private int rows;
    private Faults faults = new Faults();
    private boolean strict = true;

    public CsvTape(CsvSyntax syntax, Options options) {
        this.syntax = syntax;
        lineEnd = syntax.lineEnd() == 0 ? (byte) '\n' : syntax.lineEnd();
        otherLineEnd = syntax.lineEnd() == 0 ? (byte) '\r' : syntax.lineEnd();
        nullText = options.text("nullValue", "").getBytes(StandardCharsets.UTF_8);
        emptyText = options.find("emptyValue", Format.TEXT)
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .orElse(null);
        trimsStart = options.flag("ignoreLeadingWhiteSpace", false);
        trimsEnd = options.flag("ignoreTrailingWhiteSpace", false);
    }

    /// Forgets all records, and turns to other text.
    public void reset(byte[] text) {
        bytes = text;
        fields = 0;
        rows = 0;
        faults = new Faults();
    }

    public int rows() {
        return rows;
    }

    public int width(int row) {
        return firstFields[row + 1] - firstFields[row];
    }

    public Faults faults() {
        return faults;
    }

    /// Whether every quote so far has stood where the dialect wants it.
    public boolean isStrict() {
        return strict;
    }

    /// The text of each record.
    public BytesVector records() {
        return new BytesVector(bytes, Arrays.copyOf(rowStarts, rows), Arrays.copyOf(rowEnds, rows), rows, null);
    }

    /// Adds the record at an offset, unless it is blank or a comment, and returns where the next begins.
    ///
    /// @param last whether no more text follows `to`
    public int read(int from, int to, boolean last) {
        int at = from;
        while (at < to && (bytes[at] == ' ' || bytes[at] == '\t') && bytes[at] != syntax.separator()[0]) at++;
        if (syntax.comment() != 0 && from < to && bytes[from] == syntax.comment()) at = endOfLine(from, to);
        if (at < to && !endsLine(bytes[at])) at = readRecord(from, to, last, true);
        return at == INCOMPLETE ? INCOMPLETE : at < to ? at + 1 : last ? to : INCOMPLETE;
    }

    /// Adds a range as one record, whatever it holds.
    void readWhole(int from, int to) {
        readRecord(from, to, true, false);
    }

    private int readRecord(int from, int to, boolean last, boolean untilLineEnd) {
        int first = fields;
        byte[] separator = syntax.separator();
        boolean afterBackslash = false;
        int at = from;
        while (true) {
            while (trimsStart && at < to && bytes[at] == ' ') at++;
            int start = at;
            if (at < to && bytes[at] == syntax.quote() && syntax.quote() != 0) {
                at = readQuoted(at, to, last);
                if (at == INCOMPLETE) break;
                afterBackslash |= bytes[at - 1] == syntax.quote() && at - 2 > start && bytes[at - 2] == '\\';
            } else {
                at = endOfField(at, to, untilLineEnd);
                int end = at;
                while (trimsEnd && end > start && bytes[end - 1] == ' ') end--;
                add(start, end, BARE);
                // In `"a\",b"` the first quoted field seems to close early, and a stray quote follows.
                if (afterBackslash && Utf8.indexOf(bytes, start, end, syntax.quote()) >= 0) strict = false;
            }
            if (!isSeparator(at, to)) break;
            at += separator.length;
        }
        if (at == INCOMPLETE || (at == to && !last)) {
            fields = first;
            return INCOMPLETE;
        }
        if (rows + 1 == firstFields.length) {
            firstFields = Arrays.copyOf(firstFields, 2 * firstFields.length);
            rowStarts = Arrays.copyOf(rowStarts, firstFields.length);
            rowEnds = Arrays.copyOf(rowEnds, firstFields.length);
        }
        rowStarts[rows] = from;
        rowEnds[rows++] = at;
        firstFields[rows] = fields;
        return at;
    }

    private int readQuoted(int open, int to, boolean last) {
        byte quote = syntax.quote();
        byte kind = QUOTED;
        int at = open + 1;
        while ((at = Utf8.firstOf(bytes, at, to, quote, quote, syntax.escape())) < to) {
            boolean escapes =
                    at + 1 < to && (bytes[at + 1] == quote || (bytes[at] != quote && bytes[at + 1] == bytes[at]));
            if (!escapes && bytes[at] == quote) break;
            if (escapes) kind = ESCAPED;
            at += escapes ? 2 : 1;
        }
        int next = Math.min(to, at + 1);
        while (next < to && bytes[next] == ' ' && !isSeparator(next, to)) next++;
        if (to - next < syntax.separator().length && !last) return INCOMPLETE;
        if (at < to && (next == to || endsLine(bytes[next]) || isSeparator(next, to))) {
            add(open + 1, at, kind);
            return next;
        }
        int endOfLine = endOfLine(open, to);
        int end = at >= endOfLine ? endOfLine : endOfField(at, to, true);
        if (end == to && !last) return INCOMPLETE;
        // A quote that closes too early leaves the field as it stands. One that does not close must not take later
        // lines.
        strict = false;
        if (at >= endOfLine) faults.add(rows, () -> "a quote is opened and not closed");
        add(open, end, BARE);
        return end;
    }

    private int endOfField(int at, int to, boolean untilLineEnd) {
        while (true) {
            at = Utf8.firstOf(bytes, at, to, syntax.separator()[0], lineEnd, otherLineEnd);
            if (at == to || isSeparator(at, to) || (untilLineEnd && endsLine(bytes[at]))) return at;
            at++;
        }
    }

    /// The offset of the next line break, whether or not it is quoted, or `to`.
    public int endOfLine(int from, int to) {
        return Utf8.firstOf(bytes, from, to, lineEnd, lineEnd, otherLineEnd);
    }

    private boolean endsLine(byte next) {
        return next == lineEnd || next == otherLineEnd;
    }

    private boolean isSeparator(int at, int to) {
        byte[] separator = syntax.separator();
        return at + separator.length <= to
                && bytes[at] == separator[0]
                && (separator.length == 1
                        || Arrays.equals(bytes, at, at + separator.length, separator, 0, separator.length));
    }

    private void add(int start, int end, byte kind) {
        if (fields == starts.length) {
            starts = Arrays.copyOf(starts, Rows.grown(fields, fields + 1L));
            ends = Arrays.copyOf(ends, starts.length);
            kinds = Arrays.copyOf(kinds, starts.length);
        }
        starts[fields] = start;
        ends[fields] = end;
        kinds[fields++] = kind;
    }

    /// Whether a record has anything beyond its first `width` fields. A closing separator is nothing.
    public boolean exceeds(int row, int width) {
        for (int field = firstFields[row] + width; field < firstFields[row + 1]; field++) {
            if (ends[field] > starts[field]) return true;
        }
        return false;
    }

    /// The field at one position of every record. It is null where it is missing, empty or the option `nullValue`.
    public BytesVector column(int position) {
        int[] from = new int[rows];
        int[] to = new int[rows];
        long[] validity = null;
        boolean plain = emptyText == null;
        for (int row = 0; row < rows; row++) {
            int field = firstFields[row] + position;
            if (field < firstFields[row + 1] && !isNull(field)) {
                from[row] = starts[field];
                to[row] = ends[field];
                plain &= kinds[field] != ESCAPED;
            } else {
                if (validity == null) validity = Bits.allSet(rows);
                Bits.clear(validity, row);
            }
        }
        if (plain) return new BytesVector(bytes, from, to, rows, validity);
        BytesBuilder text = new BytesBuilder(rows);
        for (int row = 0; row < rows; row++) {
            if (to[row] > from[row]) unescape(firstFields[row] + position, text);
            else if (emptyText != null) text.write(emptyText, 0, emptyText.length);
            text.endRow();
        }
        return text.build().withValidity(validity);
    }

    /// The fields of one record as they are, as the names in a header are taken.
    public List<String> texts(int row) {
        BytesBuilder text = new BytesBuilder(width(row));
        for (int field = firstFields[row]; field < firstFields[row + 1]; field++) {
            unescape(field, text);
            text.endRow();
        }
        return IntStream.range(0, width(row)).mapToObj(text.build()::getString).toList();
    }

    private boolean isNull(int field) {
        int length = ends[field] - starts[field];
        if (length == 0) return kinds[field] == BARE || (emptyText == null && nullText.length == 0);
        return length == nullText.length && Arrays.equals(bytes, starts[field], ends[field], nullText, 0, length);
    }

    private void unescape(int field, BytesBuilder out) {
        int from = starts[field];
        for (int at = from; kinds[field] == ESCAPED && at + 1 < ends[field]; at++) {
            boolean marks = bytes[at] == syntax.quote() || bytes[at] == syntax.escape();
            if (marks && (bytes[at + 1] == syntax.quote() || bytes[at + 1] == bytes[at])) {
                out.write(bytes, from, at);
                from = ++at;
            }
        }
        out.write(bytes, from, ends[field]);
    }
}
