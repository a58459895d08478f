package dev.firesteel.function.string;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/// A `LIKE` pattern, as the pieces between its `%` signs. Taking each piece at its first match is always right, so
/// there is no backtracking.
final class LikePattern extends Prepared {
    private static final ErrorClass ESCAPE_AT_END = new ErrorClass(
            "INVALID_FORMAT.ESC_AT_THE_END",
            "42601",
            Kind.ANALYSIS,
            "The pattern {format} ends with its escape character.");
    private static final ErrorClass NEEDLESS_ESCAPE = new ErrorClass(
            "INVALID_FORMAT.ESC_IN_THE_MIDDLE",
            "42601",
            Kind.ANALYSIS,
            "In the pattern {format}, only %, _ and the escape itself can be escaped, not {char}.");
    /// Stands for `_` in a piece. UTF-8 never has this byte.
    private static final byte ANY = (byte) 0xFF;

    private byte[][] pieces = {};
    /// For each piece, its length in characters, and whether it is free of `_`.
    private int[] lengths = {};

    private boolean[] plain = {};

    LikePattern(CallSite site) {}

    /// The same pattern with the backslash as its escape.
    static String withBackslash(String pattern, char escape) {
        StringBuilder rewritten = new StringBuilder();
        for (int at = 0; at < pattern.length(); at++) {
            boolean escaped = pattern.charAt(at) == escape;
            char character = escaped ? escapedAt(pattern, ++at, escape) : pattern.charAt(at);
            if (character == '\\' || (escaped && (character == '%' || character == '_'))) rewritten.append('\\');
            rewritten.append(character);
        }
        return rewritten.toString();
    }

    private static char escapedAt(String pattern, int at, char escape) {
        if (at == pattern.length()) throw ESCAPE_AT_END.with("format", "'" + pattern + "'");
        char character = pattern.charAt(at);
        if (character != escape && character != '%' && character != '_')
            throw NEEDLESS_ESCAPE.with("format", "'" + pattern + "'", "char", "'" + character + "'");
        return character;
    }

    @Override
    protected void prepare(String pattern) {
        List<byte[]> parsed = new ArrayList<>();
        ByteArrayOutputStream piece = new ByteArrayOutputStream();
        for (int at = 0; at < pattern.length(); at = pattern.offsetByCodePoints(at, 1)) {
            switch (pattern.charAt(at)) {
                case '\\' -> piece.write(escapedAt(pattern, ++at, '\\'));
                case '_' -> piece.write(ANY);
                case '%' -> {
                    parsed.add(piece.toByteArray());
                    piece.reset();
                }
                default ->
                    piece.writeBytes(Character.toString(pattern.codePointAt(at)).getBytes(StandardCharsets.UTF_8));
            }
        }
        parsed.add(piece.toByteArray());
        pieces = parsed.toArray(byte[][]::new);
        lengths = parsed.stream()
                .mapToInt(bytes -> Utf8.length(bytes, 0, bytes.length))
                .toArray();
        plain = new boolean[pieces.length];
        for (int index = 0; index < pieces.length; index++)
            plain[index] = Utf8.indexOf(pieces[index], 0, pieces[index].length, ANY) < 0;
    }

    boolean matches(byte[] bytes, int from, int to) {
        int last = pieces.length - 1;
        int at = matchAt(pieces[0], bytes, from, to);
        if (last == 0) return at == to;
        for (int index = 1; index < last && at >= 0; index++) at = find(index, bytes, at, to);
        if (at < 0) return false;
        int start = Utf8.retreat(bytes, at, to, lengths[last]);
        return matchAt(pieces[last], bytes, start, to) == to;
    }

    /// Where the first match of a piece ends, or -1.
    private int find(int index, byte[] bytes, int from, int to) {
        byte[] piece = pieces[index];
        if (plain[index]) {
            int found = Utf8.indexOf(bytes, from, to, piece, 0, piece.length);
            return found < 0 ? -1 : found + piece.length;
        }
        for (int at = from; at < to; at += Utf8.width(bytes[at])) {
            int end = matchAt(piece, bytes, at, to);
            if (end >= 0) return end;
        }
        return -1;
    }

    /// Where a piece that starts at `from` ends, or -1.
    private static int matchAt(byte[] piece, byte[] bytes, int from, int to) {
        int at = from;
        for (byte expected : piece) {
            if (at >= to || (expected != ANY && expected != bytes[at])) return -1;
            at += expected == ANY ? Utf8.width(bytes[at]) : 1;
        }
        return Math.min(at, to);
    }
}
