package dev.firesteel.type;

/// A number with `precision` digits, `scale` of them after the point, held as its unscaled integer.
public record DecimalType(int precision, int scale) implements DataType {
    public static final int MAX_PRECISION = 38;
    /// Up to this precision, every value fits in one word.
    public static final int WORD_PRECISION = 18;

    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new IllegalArgumentException("unchecked decimal(" + precision + "," + scale + ")");
        }
    }

    /// The type with these digits, cut down to the largest that there is.
    public static DecimalType bounded(int precision, int scale) {
        return new DecimalType(Math.min(precision, MAX_PRECISION), Math.min(scale, MAX_PRECISION));
    }

    @Override
    public Layout layout() {
        return Layout.WORD;
    }

    @Override
    public String simpleName() {
        return "decimal(" + precision + "," + scale + ")";
    }
}
