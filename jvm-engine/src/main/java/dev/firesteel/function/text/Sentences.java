package dev.firesteel.function.text;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.loop.Result;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.ArrayBuilder;
import dev.firesteel.vector.BytesBuilder;
import java.text.BreakIterator;
import java.util.Locale;
import java.util.function.Consumer;

/// `sentences`, which cuts text into sentences of words by the JDK's rules for a language.
final class Sentences {
    private static final DataType RESULT = new ArrayType(new ArrayType(Atomic.STRING, false), false);

    private Sentences() {}

    @Binder(name = "sentences")
    static Expression bind(Invocation written) {
        Expression none = Literal.of("");
        Invocation call = written.withDefaults(1, none, none);
        Expression language = call.call("coalesce", call.argument(1, Atomic.STRING), none);
        Expression country = call.call("coalesce", call.argument(2, Atomic.STRING), none);
        Expression locale = call.call("concat", language, Literal.of("-"), country);
        return call.method("$sentences", RESULT, call.argument(0, Atomic.STRING), locale);
    }

    @Scalar(name = "$sentences", nullable = true)
    static void sentences(String text, Breaks breaks, Result result) {
        ArrayBuilder sentences = (ArrayBuilder) result.elements();
        BytesBuilder words = (BytesBuilder) sentences.elements();
        forEachPiece(text, breaks.sentences, sentence -> {
            forEachPiece(sentence, breaks.words, word -> {
                if (Character.isLetterOrDigit(word.charAt(0))) words.append(word);
            });
            sentences.endRow();
        });
    }

    private static void forEachPiece(String text, BreakIterator breaks, Consumer<String> action) {
        breaks.setText(text);
        for (int from = 0, to; (to = breaks.next()) != BreakIterator.DONE; from = to) {
            action.accept(text.substring(from, to));
        }
    }

    /// The rules of a locale such as `en-US`.
    static final class Breaks extends Prepared {
        private BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.ROOT);
        private BreakIterator words = BreakIterator.getWordInstance(Locale.ROOT);

        Breaks(CallSite site) {}

        @Override
        protected void prepare(String tag) {
            sentences = BreakIterator.getSentenceInstance(Locale.forLanguageTag(tag));
            words = BreakIterator.getWordInstance(Locale.forLanguageTag(tag));
        }
    }
}
