package dev.firesteel.function.predicate;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Text;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.Int128;
import java.util.Arrays;

/// The comparisons of values that are not nested. NaN equals itself and is greater than any other number.
///
/// Words are compared by arithmetic, with no branch that the data could make a processor mispredict.
final class ValueComparisons {
    private ValueComparisons() {}

    @Scalar(name = "$words=", wide = "$wide=")
    static long equal(long left, long right) {
        return (((left - right) | (right - left)) >>> 63) ^ 1;
    }

    @Scalar(name = "$words<", wide = "$wide<")
    static long less(long first, long second) {
        long difference = first - second;
        return (difference ^ ((first ^ second) & (difference ^ first))) >>> 63;
    }

    @Scalar(name = "$words<=", wide = "$wide<=")
    static long atMost(long left, long right) {
        return less(right, left) ^ 1;
    }

    @Scalar(name = "$words>", wide = "$wide>")
    static long greater(long left, long right) {
        return less(right, left);
    }

    @Scalar(name = "$words>=", wide = "$wide>=")
    static long atLeast(long left, long right) {
        return less(left, right) ^ 1;
    }

    @Scalar(name = "$wide=")
    static boolean equal(Int128 left, Int128 right) {
        return left.compareTo(right) == 0;
    }

    @Scalar(name = "$wide<")
    static boolean less(Int128 left, Int128 right) {
        return left.compareTo(right) < 0;
    }

    @Scalar(name = "$wide<=")
    static boolean atMost(Int128 left, Int128 right) {
        return left.compareTo(right) <= 0;
    }

    @Scalar(name = "$wide>")
    static boolean greater(Int128 left, Int128 right) {
        return left.compareTo(right) > 0;
    }

    @Scalar(name = "$wide>=")
    static boolean atLeast(Int128 left, Int128 right) {
        return left.compareTo(right) >= 0;
    }

    @Scalar(name = "$doubles=")
    static long equalDoubles(long left, long right) {
        return equal(rank(left), rank(right));
    }

    @Scalar(name = "$doubles<")
    static long lessDoubles(long left, long right) {
        return less(rank(left), rank(right));
    }

    @Scalar(name = "$doubles<=")
    static long atMostDoubles(long left, long right) {
        return atMost(rank(left), rank(right));
    }

    @Scalar(name = "$doubles>")
    static long greaterDoubles(long left, long right) {
        return greater(rank(left), rank(right));
    }

    @Scalar(name = "$doubles>=")
    static long atLeastDoubles(long left, long right) {
        return atLeast(rank(left), rank(right));
    }

    @Scalar(name = "$bytes=")
    static boolean equal(Text left, Text right) {
        return left.length() == right.length() && compare(left, right) == 0;
    }

    @Scalar(name = "$bytes<")
    static boolean less(Text left, Text right) {
        return compare(left, right) < 0;
    }

    @Scalar(name = "$bytes<=")
    static boolean atMost(Text left, Text right) {
        return compare(left, right) <= 0;
    }

    @Scalar(name = "$bytes>")
    static boolean greater(Text left, Text right) {
        return compare(left, right) > 0;
    }

    @Scalar(name = "$bytes>=")
    static boolean atLeast(Text left, Text right) {
        return compare(left, right) >= 0;
    }

    /// A double's bits as a word that orders like the double.
    private static long rank(long bits) {
        long magnitude = bits & Long.MAX_VALUE;
        long sign = bits >> 63;
        long notANumber = (Double.doubleToRawLongBits(Double.POSITIVE_INFINITY) - magnitude) >> 63;
        return (((magnitude ^ sign) - sign) & ~notANumber) | (notANumber >>> 1);
    }

    /// The first eight bytes nearly always decide.
    private static int compare(Text left, Text right) {
        long first = Hashing.prefix(left.bytes(), left.start(), Math.min(8, left.length()));
        long second = Hashing.prefix(right.bytes(), right.start(), Math.min(8, right.length()));
        if (first != second) return Long.compareUnsigned(Long.reverseBytes(first), Long.reverseBytes(second));
        if (left.length() <= 8 || right.length() <= 8) return left.length() - right.length();
        return Arrays.compareUnsigned(
                left.bytes(), left.start(), left.end(), right.bytes(), right.start(), right.end());
    }
}
