package dev.firesteel.function.python;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;
import org.jspecify.annotations.Nullable;

/// Python's operations on strings. Those that depend on Unicode's tables give null for text that is not ASCII.
final class StringKernels {
    /// The ASCII characters that `str.isspace` accepts.
    static final String SPACES = " \t\n\u000b\f\r\u001c\u001d\u001e\u001f";

    private StringKernels() {}

    @Scalar(name = "$py_not_empty", nullable = true)
    static @Nullable Text notEmpty(Text text) {
        return text.length() == 0 ? null : text;
    }

    @Scalar(name = "$py_lower", nullable = true)
    static void lower(Text text, Result result) {
        if (!Utf8.flipCase(text, 'A', result.text())) result.setNull();
    }

    @Scalar(name = "$py_upper", nullable = true)
    static void upper(Text text, Result result) {
        if (!Utf8.flipCase(text, 'a', result.text())) result.setNull();
    }

    @Scalar(name = "$py_capitals", nullable = true)
    static void capitals(Text text, boolean eachWord, Result result) {
        if (!Utf8.isAscii(text)) result.setNull();
        for (int at = text.start(); at < text.end(); at++) {
            boolean begins = at == text.start() || (eachWord && !isLetter(text.bytes()[at - 1]));
            byte character = text.bytes()[at];
            result.text().write(!isLetter(character) ? character : begins ? character & ~0x20 : character | 0x20);
        }
    }

    @Scalar(name = "$py_consists", nullable = true)
    static long consists(Text text, boolean digits, boolean letters, Result result) {
        if (!Utf8.isAscii(text)) return result.setNull();
        for (int at = text.start(); at < text.end(); at++) {
            byte character = text.bytes()[at];
            if (!(digits && character >= '0' && character <= '9') && !(letters && isLetter(character))) return 0;
        }
        return text.length() > 0 ? 1 : 0;
    }

    @Scalar(name = "$py_strip", nullable = true)
    static @Nullable Text strip(Text text, Text unwanted, boolean left, boolean right) {
        byte[] bytes = text.bytes();
        int from = text.start();
        int to = text.end();
        while (left
                && from < to
                && bytes[from] >= 0
                && Utf8.indexOf(unwanted.bytes(), unwanted.start(), unwanted.end(), bytes[from]) >= 0) from++;
        while (right
                && from < to
                && bytes[to - 1] >= 0
                && Utf8.indexOf(unwanted.bytes(), unwanted.start(), unwanted.end(), bytes[to - 1]) >= 0) to--;
        return from < to && ((left && bytes[from] < 0) || (right && bytes[to - 1] < 0)) ? null : text.narrow(from, to);
    }

    @Scalar(name = "$py_find")
    static long find(Text text, Text part) {
        int at = Utf8.indexOf(text.bytes(), text.start(), text.end(), part);
        return at < 0 ? -1 : Utf8.length(text.bytes(), text.start(), at);
    }

    @Scalar(name = "$py_count", nullable = true)
    static long count(Text text, Text part, Result result) {
        return part.length() == 0 ? result.setNull() : occurrences(text, part);
    }

    private static long occurrences(Text text, Text part) {
        long count = 0;
        for (int at = Utf8.indexOf(text.bytes(), text.start(), text.end(), part);
                at >= 0;
                at = Utf8.indexOf(text.bytes(), at + part.length(), text.end(), part)) count++;
        return count;
    }

    @Scalar(name = "$py_slice")
    static Text slice(Text text, long from, long to) {
        int start = offset(text, from);
        return text.narrow(start, Math.max(start, offset(text, to)));
    }

    private static int offset(Text text, long index) {
        return index >= 0
                ? Utf8.advance(text.bytes(), text.start(), text.end(), index)
                : Utf8.retreat(text.bytes(), text.start(), text.end(), (int) -Math.max(index, -Integer.MAX_VALUE));
    }

    @Scalar(name = "$py_index", nullable = true)
    static @Nullable Text index(Text text, long index) {
        int start = offset(text, index);
        if (start == text.end() || (index < 0 && index < -Utf8.length(text))) return null;
        return text.narrow(start, Utf8.advance(text.bytes(), start, text.end(), 1));
    }

    @Scalar(name = "$py_zfill", nullable = true)
    static @Nullable String zeroFill(String text, long width) {
        if (width > 1000) return null;
        int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        return text.substring(0, sign)
                + "0".repeat((int) Math.max(0, Math.max(0, width) - text.codePointCount(0, text.length())))
                + text.substring(sign);
    }

    @Scalar(name = "$py_split_part", nullable = true)
    static @Nullable Text part(Text text, Text separator, long index) {
        if (separator.length() == 0) return null;
        long skipped = index >= 0 ? index : occurrences(text, separator) + 1 + index;
        int from = text.start();
        for (; skipped >= 0; skipped--) {
            int at = Utf8.indexOf(text.bytes(), from, text.end(), separator);
            if (skipped == 0) return text.narrow(from, at < 0 ? text.end() : at);
            if (at < 0) break;
            from = at + separator.length();
        }
        return null;
    }

    @Scalar(name = "$py_word_count", nullable = true)
    static long wordCount(Text text, Result result) {
        if (!Utf8.isAscii(text)) return result.setNull();
        long count = 0;
        for (int at = text.start(); at < text.end(); at++) count += startsWord(text, at) ? 1 : 0;
        return count;
    }

    @Scalar(name = "$py_word", nullable = true)
    static @Nullable Text word(Text text, long index, Result result) {
        long skipped = index >= 0 ? index : wordCount(text, result) + index;
        for (int at = text.start(); at < text.end() && skipped >= 0; at++) {
            if (text.bytes()[at] < 0) break;
            if (!startsWord(text, at) || skipped-- > 0) continue;
            int end = at;
            while (end < text.end() && !isSpace(text.bytes()[end])) end++;
            return Utf8.isAscii(text.bytes(), at, end) ? text.narrow(at, end) : null;
        }
        return null;
    }

    private static boolean startsWord(Text text, int at) {
        return !isSpace(text.bytes()[at]) && (at == text.start() || isSpace(text.bytes()[at - 1]));
    }

    private static boolean isSpace(byte character) {
        return character <= ' ' && SPACES.indexOf(character) >= 0;
    }

    private static boolean isLetter(byte character) {
        return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    }
}
