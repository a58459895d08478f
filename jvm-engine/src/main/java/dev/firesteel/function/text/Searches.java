package dev.firesteel.function.text;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;

/// Finds one string in another, and gives its position or the text around it. Positions count characters, from 1.
final class Searches {
    private Searches() {}

    @Scalar(name = "instr")
    static int position(Text text, Text needle) {
        return locate(needle, text, 1);
    }

    /// A null start gives 0, even where another argument is null.
    @Binder(name = {"locate", "position"})
    static Expression bindLocate(Invocation written) {
        Invocation call = written.withDefaults(2, Literal.of(1));
        Expression position = call.overload();
        if (!call.argument(2).nullable()) return position;
        return call.call("if", call.call("isnull", call.argument(2)), Literal.of(0), position);
    }

    @Scalar(name = {"locate", "position"})
    static int locate(Text needle, Text text, int start) {
        if (start < 1) return 0;
        if (needle.length() == 0) return 1;
        int from = Utf8.advance(text.bytes(), text.start(), text.end(), start - 1);
        int found = Utf8.indexOf(text.bytes(), from, text.end(), needle);
        return found < 0 ? 0 : start + Utf8.length(text.bytes(), from, found);
    }

    /// The place of an item in a list with commas.
    @Scalar(name = "find_in_set")
    static int findInSet(Text item, Text list) {
        int from = list.start();
        for (int place = 1; from <= list.end(); place++) {
            int comma = Utf8.indexOf(list.bytes(), from, list.end(), (byte) ',');
            int to = comma < 0 ? list.end() : comma;
            if (to - from == item.length() && Utf8.occursAt(list.bytes(), from, item)) return place;
            from = to + 1;
        }
        return 0;
    }

    /// What comes before the `count`th delimiter, or after the `-count`th from the end. Delimiters may overlap.
    @Scalar(name = "substring_index")
    static Text upToDelimiter(Text text, Text delimiter, int count) {
        if (count == 0 || delimiter.length() == 0) return text.narrow(text.start(), text.start());
        int left = count;
        if (count > 0) {
            for (int at = text.start(); (at = Utf8.indexOf(text.bytes(), at, text.end(), delimiter)) >= 0; at++) {
                if (--left == 0) return text.narrow(text.start(), at);
            }
            return text;
        }
        byte first = delimiter.bytes()[delimiter.start()];
        for (int at = text.end() - delimiter.length(); at >= text.start(); at--) {
            if (text.bytes()[at] == first && Utf8.occursAt(text.bytes(), at, delimiter) && ++left == 0) {
                return text.narrow(at + delimiter.length(), text.end());
            }
        }
        return text;
    }

    /// Parts count from 1, or from -1 at the end. One that is not there is empty.
    @Scalar(name = "split_part", canFail = true)
    static Text part(Text text, Text delimiter, int number) {
        if (number == 0) throw TextErrors.PART_ZERO.with();
        int skipped = number > 0 ? number - 1 : countParts(text, delimiter) + number;
        int from = text.start();
        for (; skipped > 0 && from <= text.end(); skipped--) from = nextPart(text, delimiter, from);
        if (skipped < 0 || from > text.end()) return text.narrow(text.start(), text.start());
        return text.narrow(from, partEnd(text, delimiter, from));
    }

    private static int countParts(Text text, Text delimiter) {
        int count = 0;
        for (int from = text.start(); from <= text.end(); from = nextPart(text, delimiter, from)) count++;
        return count;
    }

    /// Past the text's end after the last part.
    private static int nextPart(Text text, Text delimiter, int from) {
        return partEnd(text, delimiter, from) + Math.max(delimiter.length(), 1);
    }

    private static int partEnd(Text text, Text delimiter, int from) {
        int found = delimiter.length() == 0 ? -1 : Utf8.indexOf(text.bytes(), from, text.end(), delimiter);
        return found < 0 ? text.end() : found;
    }
}
