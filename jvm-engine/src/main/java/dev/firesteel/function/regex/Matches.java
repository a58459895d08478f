package dev.firesteel.function.regex;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesBuilder;
import java.util.List;

/// Tests for matches of a pattern, counts them and takes them out.
final class Matches {
    private static final DataType STRINGS = new ArrayType(Atomic.STRING, true);

    private Matches() {}

    @Scalar(
            name = {"rlike", "regexp", "regexp_like"},
            canFail = true)
    static boolean contains(Text text, Regex regex) {
        return regex.search(text).find();
    }

    @Scalar(name = "regexp_count", canFail = true)
    static int count(Text text, Regex regex) {
        int count = 0;
        for (regex.search(text); regex.find(); ) count++;
        return count;
    }

    @Binder(name = "regexp_extract")
    static Expression bindExtract(Invocation call) {
        return call.withDefaults(2, Literal.of(1)).overload();
    }

    @Scalar(name = "regexp_extract", canFail = true)
    static void extract(Text text, Regex regex, int group, Result result) {
        if (regex.search(text).find()) regex.writeGroup(group, result.text());
    }

    @Binder(name = "regexp_extract_all")
    static Expression bindExtractAll(Invocation call) {
        return call.withDefaults(2, Literal.of(1))
                .method("$regexp_extract_all", STRINGS, List.of(Atomic.STRING, Atomic.STRING, Atomic.INT));
    }

    @Scalar(name = "$regexp_extract_all", canFail = true)
    static void extractAll(Text text, Regex regex, int group, Result result) {
        BytesBuilder elements = (BytesBuilder) result.elements();
        for (regex.search(text); regex.find(); elements.endRow()) regex.writeGroup(group, elements);
    }

    /// An empty match counts as none.
    @Scalar(name = "regexp_substr", canFail = true, nullable = true)
    static void first(Text text, Regex regex, Result result) {
        if (regex.search(text).find() && regex.matchEnd() > regex.matchStart()) regex.writeGroup(0, result.text());
        else result.setNull();
    }

    @Binder(name = "regexp_instr")
    static Expression bindPosition(Invocation call) {
        return call.withDefaults(2, Literal.of(0)).overload();
    }

    /// Spark gives the start of the whole match whichever group is named, and counts in UTF-16 units.
    @Scalar(name = "regexp_instr", canFail = true)
    static int position(Text text, Regex regex, int group) {
        if (!regex.search(text).find()) return 0;
        int position = 1;
        for (int at = regex.textStart(); at < regex.matchStart(); at += Utf8.width(regex.bytes()[at])) {
            position += Utf8.width(regex.bytes()[at]) == 4 ? 2 : 1;
        }
        return position;
    }
}
