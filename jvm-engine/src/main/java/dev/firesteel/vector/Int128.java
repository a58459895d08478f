package dev.firesteel.vector;

import dev.firesteel.type.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/// A signed 128-bit integer: the unscaled value of a wide decimal. Exact operations throw [ArithmeticException] on
/// overflow. Once a loop is compiled, these objects are not allocated.
public record Int128(long high, long low) implements Comparable<Int128> {
    public static final Int128 ZERO = of(0);

    private static final Int128[] POWERS_OF_TEN = IntStream.rangeClosed(0, DecimalType.MAX_PRECISION)
            .mapToObj(exponent -> of(BigInteger.TEN.pow(exponent)))
            .toArray(Int128[]::new);

    public static Int128 of(long value) {
        return new Int128(value >> 63, value);
    }

    public static Int128 of(BigInteger value) {
        if (value.bitLength() < 64) return of(value.longValue());
        return new Int128(value.shiftRight(64).longValueExact(), value.longValue());
    }

    public static Int128 powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    public boolean fitsWord() {
        return high == low >> 63;
    }

    /// Whether the value has at most this many digits.
    public boolean fitsPrecision(int precision) {
        Int128 bound = POWERS_OF_TEN[precision];
        return high < 0 ? compareTo(bound.negate()) > 0 : compareTo(bound) < 0;
    }

    public Int128 negate() {
        return new Int128(low == 0 ? -high : ~high, -low);
    }

    public Int128 addExact(Int128 other) {
        long sumLow = low + other.low;
        long sumHigh = high + other.high + (Long.compareUnsigned(sumLow, low) < 0 ? 1 : 0);
        if (((high ^ sumHigh) & (other.high ^ sumHigh)) < 0) throw new ArithmeticException("128-bit overflow");
        return new Int128(sumHigh, sumLow);
    }

    public Int128 multiplyExact(Int128 other) {
        if (fitsWord() && other.fitsWord()) return new Int128(Math.multiplyHigh(low, other.low), low * other.low);
        Int128 left = high < 0 ? negate() : this;
        Int128 right = other.high < 0 ? other.negate() : other;
        if (left.high != 0 && right.high != 0) throw new ArithmeticException("128-bit overflow");
        long cross = left.high == 0
                ? Math.unsignedMultiplyExact(left.low, right.high)
                : Math.unsignedMultiplyExact(left.high, right.low);
        long top = cross + Math.unsignedMultiplyHigh(left.low, right.low);
        if (top < 0 || Long.compareUnsigned(top, cross) < 0) throw new ArithmeticException("128-bit overflow");
        Int128 product = new Int128(top, left.low * right.low);
        return (high < 0) == (other.high < 0) ? product : product.negate();
    }

    public BigInteger toBigInteger() {
        if (fitsWord()) return BigInteger.valueOf(low);
        return new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }

    public BigDecimal toDecimal(int scale) {
        return fitsWord() ? BigDecimal.valueOf(low, scale) : new BigDecimal(toBigInteger(), scale);
    }

    @Override
    public int compareTo(Int128 other) {
        return high != other.high ? Long.compare(high, other.high) : Long.compareUnsigned(low, other.low);
    }
}
