package dev.firesteel.type;

import java.util.List;

/// The types that have no parameters.
public enum Atomic implements DataType {
    NULL("void", Layout.WORD),
    BOOLEAN("boolean", Layout.WORD),
    BYTE("tinyint", Layout.WORD),
    SHORT("smallint", Layout.WORD),
    INT("int", Layout.WORD),
    LONG("bigint", Layout.WORD),
    FLOAT("float", Layout.WORD),
    DOUBLE("double", Layout.WORD),
    /// UTF-8.
    STRING("string", Layout.BYTES),
    BINARY("binary", Layout.BYTES),
    /// Days since 1970-01-01, in the proleptic Gregorian calendar.
    DATE("date", Layout.WORD),
    /// An instant: microseconds since 1970-01-01 UTC.
    TIMESTAMP("timestamp", Layout.WORD),
    /// A wall-clock reading: microseconds since 1970-01-01 in no zone.
    TIMESTAMP_NTZ("timestamp_ntz", Layout.WORD),
    /// A struct of months, days and microseconds.
    CALENDAR_INTERVAL("interval", Layout.STRUCT) {
        @Override
        public List<DataType> fieldTypes() {
            return List.of(INT, INT, LONG);
        }
    },
    /// A struct of the value and metadata bytes of Parquet's variant encoding.
    VARIANT("variant", Layout.STRUCT) {
        @Override
        public List<DataType> fieldTypes() {
            return List.of(BINARY, BINARY);
        }
    };

    private final String simpleName;
    private final Layout layout;

    Atomic(String simpleName, Layout layout) {
        this.simpleName = simpleName;
        this.layout = layout;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public String simpleName() {
        return simpleName;
    }
}
