package dev.firesteel.function.document;

import dev.firesteel.config.Options;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Vector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/// Writes structs as CSV records, without their line ends.
///
/// Unless the user names an `escape`, the first value with a quote or a backslash settles the dialect of a file. It is
/// Spark's backslash if a reader could not then take the file for RFC 4180, and otherwise RFC 4180.
public final class CsvSpeller implements Speller {
    private static final byte UNSETTLED = 0;

    private final CsvSyntax syntax;
    private final List<UnaryOperator<Vector>> printers;
    private final byte[] nullText;
    private final String emptyText;
    private final boolean quotesAll;
    private final boolean trimsStart;
    private final boolean trimsEnd;

    private final boolean inFile;
    private final boolean[] special = new boolean[256];
    private byte escape;

    /// @param inFile whether the records must read back as they are, and not just look as those of Spark's `to_csv`
    public CsvSpeller(StructType type, Options options, boolean inFile) {
        this.inFile = inFile;
        syntax = CsvSyntax.of(options);
        printers = type.fieldTypes().stream()
                .map(field -> new Cells(options, inFile).printer(field, false))
                .toList();
        nullText = options.text("nullValue", "").getBytes(StandardCharsets.UTF_8);
        emptyText =
                options.text("emptyValue", Character.toString(syntax.quote()).repeat(syntax.quote() == 0 ? 0 : 2));
        quotesAll = options.flag("quoteAll", false);

        trimsStart = options.flag("ignoreLeadingWhiteSpace", !inFile);
        trimsEnd = options.flag("ignoreTrailingWhiteSpace", !inFile);
        escape = options.has("escape") ? syntax.escape() : inFile ? UNSETTLED : (byte) '\\';
        for (byte each : new byte[] {'\n', '\r', syntax.separator()[0], syntax.lineEnd()}) special[each & 0xFF] = true;
        special[syntax.quote()] = options.flag("escapeQuotes", true);
        // A lone column with one of these would look like several with another separator.
        if (inFile && printers.size() == 1) ";\t|".chars().forEach(other -> special[other] = true);
    }

    @Override
    public Bound bind(Vector values) {
        BytesVector[] texts = new BytesVector[printers.size()];
        Arrays.setAll(
                texts,
                field -> printers.get(field)
                        .apply(values.asStructs().field(field))
                        .asBytes());
        return (row, out) -> write(texts, row, out);
    }

    /// Writes a record of fields that are text already.
    public void write(BytesVector[] texts, int row, BytesBuilder out) {
        for (int field = 0; field < texts.length; field++) {
            BytesVector text = texts[field];
            if (field > 0) out.write(syntax.separator(), 0, syntax.separator().length);
            if (!text.isNull(row)) writeField(text.bytes(), text.starts()[row], text.ends()[row], field == 0, out);
            // A blank line would be skipped.
            else if (nullText.length == 0 && (quotesAll || (inFile && texts.length == 1))) Utf8.write(out, emptyText);
            else out.write(nullText, 0, nullText.length);
        }
    }

    private void writeField(byte[] bytes, int from, int to, boolean first, BytesBuilder out) {
        while (trimsStart && from < to && Text.isSpace(bytes[from])) from++;
        while (trimsEnd && from < to && Text.isSpace(bytes[to - 1])) to--;
        if (from == to) {
            Utf8.write(out, emptyText);
            return;
        }
        byte quote = syntax.quote();
        boolean quoted = quotesAll
                || bytes[from] == quote
                || (first
                        && (bytes[from] == syntax.comment()
                                || Text.isSpace(bytes[from])
                                || bytes[from] == (byte) 0xEF));
        for (int at = from; at < to && !quoted; at++) quoted = special[bytes[at] & 0xFF];
        if (!quoted || quote == 0) {
            out.write(bytes, from, to);
            return;
        }
        if (escape == UNSETTLED) settle(bytes, from, to);
        out.write(quote);
        for (int at = from;
                escape != UNSETTLED && (at = Utf8.firstOf(bytes, at, to, quote, quote, escape)) < to;
                at++) {
            out.write(bytes, from, at);
            out.write(escape);
            from = at;
        }
        out.write(bytes, from, to);
        out.write(quote);
    }

    private void settle(byte[] bytes, int from, int to) {
        int first = Utf8.firstOf(bytes, from, to, syntax.quote(), syntax.quote(), (byte) '\\');
        if (first == to) return;
        int next = first + 1;
        while (next < to && bytes[next] == ' ') next++;
        boolean breaksRfc = bytes[first] == syntax.quote()
                && next < to
                && !special[bytes[next] & 0xFF]
                && bytes[next] != syntax.quote();
        escape = breaksRfc ? (byte) '\\' : syntax.quote();
    }
}
