package dev.firesteel.function.document;

import dev.firesteel.type.StructField;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.util.function.UnaryOperator;

/// Takes one typed column from a tape. A value that does not fit is null, and a fault of its record.
public final class CsvColumn {
    private final StructField field;
    private final UnaryOperator<Vector> parser;

    public CsvColumn(StructField field, Cells cells) {
        this.field = field;
        parser = cells.parser(field.type(), false);
    }

    public Vector read(CsvTape tape, int position) {
        BytesVector text = tape.column(position);
        Vector values = parser.apply(text);
        tape.faults().addUnparsed(text, values, Rows.range(0, tape.rows()), field.name(), field.type());
        return values;
    }
}
