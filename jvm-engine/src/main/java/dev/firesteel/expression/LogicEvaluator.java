package dev.firesteel.expression;

import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import java.util.List;

/// `AND` or `OR` as a value.
final class LogicEvaluator implements Evaluator {
    private final Branch[] operands;
    /// The operand value that settles a row: 0 for `AND`, 1 for `OR`.
    private final long decisive;

    LogicEvaluator(List<Expression> operands, boolean decisive, List<Attribute> inputs, int partition) {
        this.operands = Branch.all(operands, inputs, partition);
        this.decisive = decisive ? 1 : 0;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        int[] open = Rows.fill(0, size);
        int openCount = size;
        long[] sawNull = null;
        for (int index = 0; index < operands.length && openCount > 0; index++) {
            WordVector values = operands[index].evaluate(batch, open, openCount).asWords();
            long[] words = values.words();
            int kept = 0;
            for (int at = 0; at < openCount; at++) {
                int row = open[at];
                open[kept] = row;
                if (values.isNull(at)) {
                    if (sawNull == null) sawNull = new long[Bits.wordsFor(size)];
                    Bits.set(sawNull, row);
                    kept++;
                } else {
                    kept += (int) (words[at] ^ decisive);
                }
            }
            openCount = kept;
        }
        long[] result = new long[size];
        Arrays.fill(result, decisive);
        long[] validity = sawNull == null ? null : Bits.allSet(size);
        for (int at = 0; at < openCount; at++) {
            result[open[at]] = 1 - decisive;
            if (sawNull != null && validity != null && Bits.get(sawNull, open[at])) Bits.clear(validity, open[at]);
        }
        return new WordVector(result, size, validity);
    }
}
