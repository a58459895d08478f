package dev.firesteel.function.document;

import dev.firesteel.function.string.Utf8;
import dev.firesteel.vector.BytesBuilder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/// Writes strings, and the nodes of a tape, into the row that a builder is writing.
final class JsonText {
    private static final String SHORT_ESCAPES = "\"\\bfnrt";
    private static final String ESCAPED = "\"\\\b\f\n\r\t";

    private JsonText() {}

    /// A string's characters, or another value's compact JSON.
    static void writePlain(JsonTape tape, int node, BytesBuilder out) {
        if (tape.kinds[node] == JsonTape.ESCAPED) unescape(tape.bytes, tape.starts[node], tape.ends[node], out);
        else if (tape.kinds[node] == JsonTape.STRING) out.write(tape.bytes, tape.starts[node], tape.ends[node]);
        else write(tape, node, out);
    }

    static void write(JsonTape tape, int node, BytesBuilder out) {
        switch (tape.kinds[node]) {
            case JsonTape.STRING -> quote(tape.bytes, tape.starts[node], tape.ends[node], out);
            case JsonTape.ESCAPED -> quote(tape.string(node), out);
            case JsonTape.ARRAY, JsonTape.OBJECT -> {
                boolean object = tape.isObject(node);
                out.write(object ? '{' : '[');
                for (int child = node + 1, count = 0; child < tape.after[node]; child = tape.after[child], count++) {
                    if (count > 0) out.write(object && count % 2 == 1 ? ':' : ',');
                    write(tape, child, out);
                }
                out.write(object ? '}' : ']');
            }
            default -> out.write(tape.bytes, tape.starts[node], tape.ends[node]);
        }
    }

    static void quote(String text, BytesBuilder out) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        quote(bytes, 0, bytes.length, out);
    }

    static void quote(byte[] bytes, int from, int to, BytesBuilder out) {
        out.write('"');
        for (int at = from; at < to; at++) {
            int next = bytes[at] & 0xFF;
            if (next >= ' ' && next != '"' && next != '\\') continue;
            out.write(bytes, from, at);
            int brief = ESCAPED.indexOf(next);
            Utf8.write(out, brief >= 0 ? "\\" + SHORT_ESCAPES.charAt(brief) : "\\u%04X".formatted(next));
            from = at + 1;
        }
        out.write(bytes, from, to);
        out.write('"');
    }

    private static void unescape(byte[] bytes, int from, int to, BytesBuilder out) {
        for (int at; (at = Utf8.indexOf(bytes, from, to, (byte) '\\')) >= 0; ) {
            out.write(bytes, from, at);
            from = at + 2;
            if (bytes[at + 1] != 'u') {
                int brief = SHORT_ESCAPES.indexOf(bytes[at + 1]);
                out.write(brief >= 0 ? ESCAPED.charAt(brief) : bytes[at + 1]);
                continue;
            }
            int point = unit(bytes, from);
            from += 4;
            if (Character.isHighSurrogate((char) point)
                    && from + 6 <= to
                    && bytes[from] == '\\'
                    && bytes[from + 1] == 'u'
                    && Character.isLowSurrogate(unit(bytes, from + 2))) {
                point = Character.toCodePoint((char) point, unit(bytes, from + 2));
                from += 6;
            }
            Utf8.write(out, Character.getType(point) == Character.SURROGATE ? '?' : point);
        }
        out.write(bytes, from, to);
    }

    private static char unit(byte[] bytes, int from) {
        int unit = 0;
        for (int at = from; at < from + 4; at++) unit = 16 * unit + HexFormat.fromHexDigit(bytes[at]);
        return (char) unit;
    }
}
