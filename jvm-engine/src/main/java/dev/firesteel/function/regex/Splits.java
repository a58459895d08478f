package dev.firesteel.function.regex;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.StructBuilder;
import java.util.List;

/// Cuts text at the matches of a pattern.
final class Splits {
    private static final DataType PIECES = new ArrayType(Atomic.STRING, false);
    private static final DataType ENTRIES = new MapType(Atomic.STRING, Atomic.STRING, true);

    private Splits() {}

    @Binder(name = "split")
    static Expression bindSplit(Invocation call) {
        return call.withDefaults(2, Literal.of(-1))
                .method("$split", PIECES, List.of(Atomic.STRING, Atomic.STRING, Atomic.INT));
    }

    /// @param limit if positive, the most pieces; the last one then holds the rest
    @Scalar(name = "$split", canFail = true)
    static void split(Text text, Regex regex, int limit, Result result) {
        BytesBuilder pieces = (BytesBuilder) result.elements();
        int from = regex.search(text).textStart();
        for (int count = 1; count != limit && findCut(regex); count++) {
            pieces.append(regex.bytes(), from, regex.matchStart());
            from = regex.matchEnd();
        }
        pieces.append(regex.bytes(), from, regex.textEnd());
    }

    @Binder(name = "str_to_map")
    static Expression bindToMap(Invocation call) {
        Expression entries = call.withDefaults(1, Literal.of(","), Literal.of(":"))
                .method(
                        "$split_entries",
                        new ArrayType(ENTRIES.elementType(), false),
                        List.of(Atomic.STRING, Atomic.STRING, Atomic.STRING));
        return call.call("map_from_entries", entries);
    }

    @Scalar(name = "$split_entries", canFail = true)
    static void splitEntries(Text text, Regex betweenEntries, Regex afterKey, Result result) {
        StructBuilder entries = (StructBuilder) result.elements();
        int from = betweenEntries.search(text).textStart();
        for (; findCut(betweenEntries); from = betweenEntries.matchEnd()) {
            appendEntry(afterKey.search(betweenEntries.bytes(), from, betweenEntries.matchStart()), entries);
        }
        appendEntry(afterKey.search(betweenEntries.bytes(), from, betweenEntries.textEnd()), entries);
    }

    private static void appendEntry(Regex entry, StructBuilder entries) {
        boolean hasValue = findCut(entry);
        BytesBuilder values = (BytesBuilder) entries.field(1);
        int keyEnd = hasValue ? entry.matchStart() : entry.textEnd();
        ((BytesBuilder) entries.field(0)).append(entry.bytes(), entry.textStart(), keyEnd);
        if (hasValue) values.append(entry.bytes(), entry.matchEnd(), entry.textEnd());
        else values.appendNull();
        entries.endRow();
    }

    /// An empty match at the start cuts nothing off, and neither does the empty pattern at the end.
    private static boolean findCut(Regex regex) {
        while (regex.find()) {
            if (regex.matchEnd() == regex.textStart()) continue;
            return regex.matchStart() < regex.textEnd()
                    || !regex.pattern().pattern().isEmpty();
        }
        return false;
    }
}
