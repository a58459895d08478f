package dev.firesteel.function.string;

import dev.firesteel.function.loop.Text;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.Hashing;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// Characters and searches in UTF-8 bytes. Every range is `bytes[from .. to)`, and bad bytes never lead outside it.
public final class Utf8 {
    static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    static final long HIGH_BITS = 0x8080808080808080L;
    static final long LOW_BITS = 0x0101010101010101L;

    private Utf8() {}

    public static boolean isAscii(byte[] bytes, int from, int to) {
        long seen = 0;
        int at = from;
        for (; at + 8 <= to; at += 8) seen |= (long) WORDS.get(bytes, at);
        for (; at < to; at++) seen |= bytes[at];
        return (seen & HIGH_BITS) == 0;
    }

    public static boolean isAscii(Text text) {
        return isAscii(text.bytes(), text.start(), text.end());
    }

    /// How many bytes the character that starts with this byte has. A byte that starts none counts as one character.
    public static int width(byte first) {
        int code = first & 0xFF;
        return code < 0xC2 || code > 0xF4 ? 1 : code < 0xE0 ? 2 : code < 0xF0 ? 3 : 4;
    }

    /// In characters.
    public static int length(byte[] bytes, int from, int to) {
        if (isAscii(bytes, from, to)) return to - from;
        int count = 0;
        for (int at = from; at < to; at += width(bytes[at])) count++;
        return count;
    }

    public static int length(Text text) {
        return length(text.bytes(), text.start(), text.end());
    }

    /// The offset that is `count` characters after `from`, or `to` if there are not that many.
    public static int advance(byte[] bytes, int from, int to, long count) {
        int at = from;
        long left = count;
        for (; left >= 8 && at + 8 <= to && ((long) WORDS.get(bytes, at) & HIGH_BITS) == 0; left -= 8) at += 8;
        for (; left > 0 && at < to; left--) at += width(bytes[at]);
        return Math.min(at, to);
    }

    /// The offset of the first `wanted`, or -1.
    public static int indexOf(byte[] bytes, int from, int to, byte wanted) {
        long repeated = (wanted & 0xFFL) * LOW_BITS;
        int at = from;
        // A word may reach past `to`, as long as it stays inside the array.
        for (; at < to && at + 8 <= bytes.length; at += 8) {
            long differences = (long) WORDS.get(bytes, at) ^ repeated;
            long hits = (differences - LOW_BITS) & ~differences & HIGH_BITS;
            if (hits != 0) {
                int found = at + (Long.numberOfTrailingZeros(hits) >>> 3);
                return found < to ? found : -1;
            }
        }
        for (; at < to; at++) {
            if (bytes[at] == wanted) return at;
        }
        return -1;
    }

    /// The offset of the first occurrence of `needle`, or -1. An empty needle is found at `from`.
    public static int indexOf(byte[] bytes, int from, int to, Text needle) {
        return indexOf(bytes, from, to, needle.bytes(), needle.start(), needle.end());
    }

    /// Looks for the needle's first and last bytes at eight offsets at once.
    public static int indexOf(byte[] bytes, int from, int to, byte[] needle, int needleFrom, int needleTo) {
        if (needleTo - needleFrom == 1) return indexOf(bytes, from, to, needle[needleFrom]);
        int span = needleTo - needleFrom - 1;
        if (span < 0) return from;
        long first = (needle[needleFrom] & 0xFFL) * LOW_BITS;
        long last = (needle[needleTo - 1] & 0xFFL) * LOW_BITS;
        int limit = to - span;
        int at = from;
        for (; at < limit && at + span + 8 <= bytes.length; at += 8) {
            long differences = ((long) WORDS.get(bytes, at) ^ first) | ((long) WORDS.get(bytes, at + span) ^ last);
            for (long hits = (differences - LOW_BITS) & ~differences & HIGH_BITS; hits != 0; hits &= hits - 1) {
                int found = at + (Long.numberOfTrailingZeros(hits) >>> 3);
                if (found < limit && same(bytes, found, needle, needleFrom, span + 1)) return found;
            }
        }
        for (; at < limit; at++) {
            if (same(bytes, at, needle, needleFrom, span + 1)) return at;
        }
        return -1;
    }

    /// Whether `needle` stands at this offset. There must be room for it.
    public static boolean occursAt(byte[] bytes, int at, Text needle) {
        return same(bytes, at, needle.bytes(), needle.start(), needle.length());
    }

    private static boolean same(byte[] left, int leftFrom, byte[] right, int rightFrom, int length) {
        if (length <= 8) return Hashing.prefix(left, leftFrom, length) == Hashing.prefix(right, rightFrom, length);
        return left[leftFrom] == right[rightFrom]
                && Arrays.equals(left, leftFrom, leftFrom + length, right, rightFrom, rightFrom + length);
    }

    /// The offset that is `count` characters before `to`, or `from` if there are not that many.
    public static int retreat(byte[] bytes, int from, int to, int count) {
        int at = to;
        for (int left = count; left > 0 && at > from; ) {
            if ((bytes[--at] & 0xC0) != 0x80) left--;
        }
        return at;
    }

    /// Adds a character to the row that is being written.
    public static void write(BytesBuilder out, int codePoint) {
        if (codePoint < 0x80) out.write(codePoint);
        else write(out, Character.toString(codePoint));
    }

    public static void write(BytesBuilder out, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.write(bytes, 0, bytes.length);
    }

    public static void write(BytesBuilder out, Text text) {
        out.write(text.bytes(), text.start(), text.end());
    }

    /// The offset of the first byte that is no part of a character, or -1.
    public static int firstMalformed(byte[] bytes, int from, int to) {
        if (isAscii(bytes, from, to)) return -1;
        ByteBuffer input = ByteBuffer.wrap(bytes, from, to - from);
        CharBuffer unused = CharBuffer.allocate(Math.min(to - from + 2, 4096));
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        CoderResult result;
        do {
            result = decoder.decode(input, unused.clear(), true);
        } while (result.isOverflow());
        return result.isError() ? input.position() : -1;
    }

    /// The offset of the first of any of three bytes, or `to`.
    public static int firstOf(byte[] bytes, int from, int to, byte first, byte second, byte third) {
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at);
            long found = matches(word, first) | matches(word, second) | matches(word, third);
            if (found != 0) return at + (Long.numberOfTrailingZeros(found) >> 3);
        }
        while (at < to && bytes[at] != first && bytes[at] != second && bytes[at] != third) at++;
        return at;
    }

    /// The lowest set bit is in the first byte of the word that equals `wanted`.
    private static long matches(long word, byte wanted) {
        long difference = word ^ (LOW_BITS * (wanted & 0xFF));
        return (difference - LOW_BITS) & ~difference & HIGH_BITS;
    }

    /// Writes text with the 26 letters from `first` on in their other case, eight bytes at a time. Returns false,
    /// having
    /// written nothing, if it is not ASCII.
    public static boolean flipCase(Text text, char first, BytesBuilder out) {
        int length = text.length();
        int to = out.extend(length + Long.BYTES);
        byte[] buffer = out.buffer();
        long seen = 0;
        for (int done = 0; done < length; done += Long.BYTES) {
            long word = Hashing.prefix(text.bytes(), text.start() + done, Math.min(Long.BYTES, length - done));
            long letters = (word + LOW_BITS * (0x80 - first)) & ~(word + LOW_BITS * (0x80 - first - 26)) & HIGH_BITS;
            WORDS.set(buffer, to + done, word ^ (letters >>> 2));
            seen |= word;
        }
        boolean ascii = (seen & HIGH_BITS) == 0;
        out.extend(-Long.BYTES - (ascii ? 0 : length));
        return ascii;
    }
}
