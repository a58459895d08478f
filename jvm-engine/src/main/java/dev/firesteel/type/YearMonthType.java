package dev.firesteel.type;

import java.util.Locale;

/// An interval held as months.
public record YearMonthType(Field start, Field end) implements DataType {
    public static final YearMonthType FULL = new YearMonthType(Field.YEAR, Field.MONTH);

    public enum Field {
        YEAR,
        MONTH
    }

    @Override
    public Layout layout() {
        return Layout.WORD;
    }

    @Override
    public String simpleName() {
        return ("interval " + (start == end ? start : start + " to " + end)).toLowerCase(Locale.ROOT);
    }
}
