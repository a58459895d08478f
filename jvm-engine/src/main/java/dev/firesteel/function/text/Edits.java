package dev.firesteel.function.text;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Changes parts of a text.
final class Edits {
    private Edits() {}

    @Binder(name = "replace")
    static Expression bindReplace(Invocation call) {
        return call.withDefaults(2, Literal.of("")).overload();
    }

    @Scalar(name = "replace")
    static void replace(Text text, Text search, Text replacement, Result result) {
        BytesBuilder out = result.text();
        int from = text.start();
        int found;
        while (search.length() > 0 && (found = Utf8.indexOf(text.bytes(), from, text.end(), search)) >= 0) {
            out.write(text.bytes(), from, found);
            Utf8.write(out, replacement);
            from = found + search.length();
        }
        out.write(text.bytes(), from, text.end());
    }

    /// The text up to the position, the patch, and the text from where the patch, or the given length, ends.
    @Binder(name = "overlay")
    static Expression overlay(Invocation written) {
        Invocation call = written.withDefaults(3, Literal.of(-1));
        boolean binary = call.type(0) == Atomic.BINARY;
        if (binary != (call.type(1) == Atomic.BINARY) && call.type(0) != Atomic.NULL && call.type(1) != Atomic.NULL) {
            throw TextErrors.MIXED_TYPES.with("functionName", "`overlay`");
        }
        DataType type = binary ? Atomic.BINARY : Atomic.STRING;
        return call.method(binary ? "$overlay_bytes" : "$overlay", type, List.of(type, type, Atomic.INT, Atomic.INT));
    }

    @Scalar(name = "$overlay")
    static void overlayCharacters(Text text, Text patch, int position, int length, Result result) {
        long kept = keptFrom(position, length < 0 ? Utf8.length(patch) : length, Utf8.length(text));
        int cut = Utf8.advance(text.bytes(), text.start(), text.end(), position - 1L);
        splice(text, cut, patch, Utf8.advance(text.bytes(), text.start(), text.end(), kept), result.text());
    }

    @Scalar(name = "$overlay_bytes")
    static void overlayBytes(Text value, Text patch, int position, int length, Result result) {
        int kept = keptFrom(position, length < 0 ? patch.length() : length, value.length());
        int cut = Math.clamp(position - 1L, 0, value.length());
        splice(value, value.start() + cut, patch, value.start() + kept, result.text());
    }

    /// Where the rest begins, from 0. As in `substring`, a negative position counts from the end.
    private static int keptFrom(int position, int replaced, int size) {
        long next = (long) position + replaced;
        return Math.clamp(next < 0 ? size + next : next - 1, 0, size);
    }

    private static void splice(Text text, int cut, Text patch, int rest, BytesBuilder out) {
        out.write(text.bytes(), text.start(), cut);
        Utf8.write(out, patch);
        out.write(text.bytes(), rest, text.end());
    }

    @Scalar(name = "translate")
    static void translate(Text text, Characters from, Characters to, Result result) {
        BytesBuilder out = result.text();
        if (Utf8.isAscii(text)) {
            for (int at = text.start(); at < text.end(); at++) translate(text.bytes()[at], from, to, out);
        } else {
            text.toString().codePoints().forEach(character -> translate(character, from, to, out));
        }
    }

    /// A character whose counterpart is missing, or is U+0000, is dropped.
    private static void translate(int character, Characters from, Characters to, BytesBuilder out) {
        int place = from.placeOf(character);
        if (place < 0) Utf8.write(out, character);
        else if (place < to.all.length && to.all[place] != 0) Utf8.write(out, to.all[place]);
    }

    /// Only a space begins a word.
    @Scalar(name = "initcap")
    static void capitalize(Text text, Result result) {
        BytesBuilder out = result.text();
        if (!Utf8.isAscii(text)) {
            Utf8.write(
                    out,
                    Stream.of(text.toString().split(" ", -1))
                            .map(Edits::capitalized)
                            .collect(Collectors.joining(" ")));
            return;
        }
        int shift = out.extend(text.length()) - text.start();
        byte[] buffer = out.buffer();
        int previous = ' ';
        for (int at = text.start(); at < text.end(); at++) {
            int character = text.bytes()[at];
            int small = character | 0x20;
            buffer[at + shift] =
                    (byte) (small < 'a' || small > 'z' ? character : previous == ' ' ? small - 0x20 : small);
            previous = character;
        }
    }

    private static String capitalized(String word) {
        if (word.isEmpty()) return word;
        int first = word.codePointAt(0);
        String initial = Character.toString(first);
        String capitals = initial.toUpperCase(Locale.ROOT);
        // A ligature such as ß opens into two letters, of which only the first is a capital.
        String title = capitals.length() == initial.length()
                ? Character.toString(Character.toTitleCase(first))
                : capitals.charAt(0) + capitals.substring(1).toLowerCase(Locale.ROOT);
        return title
                + word.toLowerCase(Locale.ROOT)
                        .substring(initial.toLowerCase(Locale.ROOT).length());
    }

    @Scalar(name = "quote", nullable = true)
    static void quote(Text text, Result result) {
        BytesBuilder out = result.text();
        out.write('\'');
        int from = text.start();
        for (int at = from; (at = Utf8.indexOf(text.bytes(), at, text.end(), (byte) '\'')) >= 0; from = at++) {
            out.write(text.bytes(), from, at);
            out.write('\\');
        }
        out.write(text.bytes(), from, text.end());
        out.write('\'');
    }

    /// A string as a list of characters.
    static final class Characters extends Prepared {
        private final int[] asciiPlaces = new int[128];
        private int[] all = {};

        Characters(CallSite site) {}

        @Override
        protected void prepare(String text) {
            all = text.codePoints().toArray();
            Arrays.fill(asciiPlaces, -1);
            for (int place = all.length - 1; place >= 0; place--) {
                if (all[place] < asciiPlaces.length) asciiPlaces[all[place]] = place;
            }
        }

        /// The first, or -1.
        int placeOf(int character) {
            if (character < asciiPlaces.length) return asciiPlaces[character];
            for (int place = 0; place < all.length; place++) {
                if (all[place] == character) return place;
            }
            return -1;
        }
    }
}
