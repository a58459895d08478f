package dev.firesteel.type;

import java.util.Locale;

/// An interval held as microseconds.
public record DayTimeType(Field start, Field end) implements DataType {
    public static final DayTimeType FULL = new DayTimeType(Field.DAY, Field.SECOND);

    public enum Field {
        DAY,
        HOUR,
        MINUTE,
        SECOND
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
