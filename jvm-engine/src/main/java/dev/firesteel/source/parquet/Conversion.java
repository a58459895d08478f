package dev.firesteel.source.parquet;

import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.WordVector;
import java.util.function.LongUnaryOperator;

/// Turns values as a file stores them into values of a SQL type. None of them is null.
///
/// The input is fresh from a decoder, so a conversion may write over it.
@FunctionalInterface
interface Conversion {
    Conversion NONE = stored -> stored;

    FlatVector apply(FlatVector stored);

    default Conversion then(Conversion next) {
        return this == NONE ? next : next == NONE ? this : stored -> next.apply(apply(stored));
    }

    static Conversion ofWords(LongUnaryOperator change) {
        return stored -> {
            long[] words = ((WordVector) stored).words();
            for (int row = 0; row < stored.size(); row++) words[row] = change.applyAsLong(words[row]);
            return stored;
        };
    }
}
