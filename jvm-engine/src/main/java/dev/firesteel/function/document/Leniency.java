package dev.firesteel.function.document;

import dev.firesteel.config.Format;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Options;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesVector;
import java.util.List;

/// What becomes of malformed records.
///
/// @param corruptColumn the name of the column that gets their text
public record Leniency(Mode mode, String corruptColumn) {
    private static final ErrorClass MALFORMED = new ErrorClass(
            "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION",
            "22023",
            ErrorClass.Kind.RUNTIME,
            "In {badRecord}, {reason}. With the mode PERMISSIVE what does not fit becomes null.");
    private static final String COLUMN_OPTION = "columnNameOfCorruptRecord";

    /// The values of the option `mode`.
    public enum Mode {
        PERMISSIVE,
        DROPMALFORMED,
        FAILFAST
    }

    /// @param strict whether such a record is an error unless the user has asked for something else
    public static Leniency of(Options options, List<String> columns, boolean strict) {
        String column = options.get(COLUMN_OPTION, Keys.CORRUPT_RECORD_COLUMN);
        boolean asked = options.has(COLUMN_OPTION)
                || options.settings().isSet(Keys.CORRUPT_RECORD_COLUMN)
                || columns.contains(column);
        return new Leniency(
                options.find("mode", Format.oneOf("PERMISSIVE", "DROPMALFORMED", "FAILFAST"))
                        .map(Mode::valueOf)
                        .orElse(strict && !asked ? Mode.FAILFAST : Mode.PERMISSIVE),
                column);
    }

    /// Fails a function's call if it should, and otherwise gives the column of corrupt records.
    BytesVector corruptRecords(BytesVector records, Faults faults) {
        if (mode == Mode.FAILFAST && !faults.isEmpty()) {
            int row = faults.firstRow();
            throw MALFORMED.with(
                    "badRecord",
                    Faults.shown(records.bytes(), records.starts()[row], records.ends()[row]),
                    "reason",
                    faults.firstReason());
        }
        return onlyFaulty(records, faults);
    }

    /// The records, with null in place of each that is sound.
    public static BytesVector onlyFaulty(BytesVector records, Faults faults) {
        long[] validity = new long[Bits.wordsFor(records.size())];
        for (int row = 0; row < records.size(); row++) {
            if (faults.has(row)) Bits.set(validity, row);
        }
        return new BytesVector(records.bytes(), records.starts(), records.ends(), records.size(), validity);
    }
}
