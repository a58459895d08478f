package dev.firesteel.function.text;

import dev.firesteel.error.Spelling;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.vector.BytesBuilder;

/// How alike two words are, in spelling and in sound.
final class Likeness {
    /// The Soundex digit of each letter. A vowel, `0`, parts equal digits; `H` and `W`, `-`, do not.
    private static final String SOUNDS = "0123012-02245501262301-202";

    private Likeness() {}

    @Scalar(name = "levenshtein")
    static int distance(Text left, Text right, Scratch scratch) {
        return distance(left, right, Integer.MAX_VALUE, scratch);
    }

    /// The fewest characters to insert, delete or replace; -1 if that is more than `most`.
    @Scalar(name = "levenshtein")
    static int distance(Text left, Text right, int most, Scratch scratch) {
        int distance = left.length() <= Long.SIZE && Utf8.isAscii(left) && Utf8.isAscii(right)
                ? bitParallelDistance(left, right, scratch.places)
                : Spelling.edits(
                        left.toString().codePoints().toArray(),
                        right.toString().codePoints().toArray());
        return distance > most ? -1 : distance;
    }

    /// Myers' algorithm, which keeps a whole column of the table, as its rises and falls, in two words.
    private static int bitParallelDistance(Text left, Text right, long[] places) {
        for (int at = left.start(); at < left.end(); at++) places[left.bytes()[at]] |= 1L << (at - left.start());
        long rises = -1;
        long falls = 0;
        for (int at = right.start(); at < right.end(); at++) {
            long equal = places[right.bytes()[at]];
            long unchanged = (((equal & rises) + rises) ^ rises) | equal | falls;
            long risesAcross = (falls | ~(unchanged | rises)) << 1 | 1;
            long fallsAcross = (rises & unchanged) << 1;
            rises = fallsAcross | ~(unchanged | risesAcross);
            falls = risesAcross & unchanged;
        }
        for (int at = left.start(); at < left.end(); at++) places[left.bytes()[at]] = 0;
        long used = left.length() == Long.SIZE ? -1 : (1L << left.length()) - 1;
        return right.length() + Long.bitCount(rises & used) - Long.bitCount(falls & used);
    }

    /// Text that does not start with a letter of the English alphabet is returned as it is.
    @Scalar(name = "soundex")
    static void soundex(Text text, Result result) {
        BytesBuilder out = result.text();
        if (text.length() == 0 || letter(text.bytes()[text.start()]) < 0) {
            Utf8.write(out, text);
            return;
        }
        int initial = letter(text.bytes()[text.start()]);
        out.write('A' + initial);
        char previous = SOUNDS.charAt(initial);
        int digits = 0;
        for (int at = text.start() + 1; at < text.end() && digits < 3; at++) {
            int letter = letter(text.bytes()[at]);
            char sound = letter < 0 ? '0' : SOUNDS.charAt(letter);
            if (sound == '-') continue;
            if (sound != '0' && sound != previous) {
                out.write(sound);
                digits++;
            }
            previous = sound;
        }
        for (; digits < 3; digits++) out.write('0');
    }

    /// From 0 for A, or -1.
    private static int letter(byte character) {
        int place = (character | 0x20) - 'a';
        return place < 0 || place >= SOUNDS.length() ? -1 : place;
    }

    static final class Scratch {
        /// For each ASCII character, a bit for each place at which the left text has it. All zero between calls.
        private final long[] places = new long[128];

        Scratch(CallSite site) {}
    }
}
