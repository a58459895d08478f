package dev.firesteel.source.parquet;

import dev.firesteel.source.MalformedFileException;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.Layout;
import dev.firesteel.type.YearMonthType;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Int128;
import dev.firesteel.vector.WordBuilder;
import dev.firesteel.vector.WordVector;
import java.math.BigInteger;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Which types a leaf can be read as, and how. A type can be widened, but no value is ever changed.
final class Conversions {
    static final long MICROS_PER_DAY = 86_400_000_000L;
    /// The Julian day number of 1970-01-01, from which INT96 timestamps count.
    static final long JULIAN_EPOCH_DAY = 2_440_588;

    private Conversions() {}

    /// Null if the leaf cannot be read as that type.
    static @Nullable Conversion find(Field.Leaf leaf, DataType wanted, Calendars calendars) {
        DataType stored = StoredTypes.typeOf(leaf);
        boolean timestamp = stored == Atomic.TIMESTAMP || stored == Atomic.TIMESTAMP_NTZ;
        if (stored == null || (timestamp && wanted == Atomic.LONG) || (stored == Atomic.DATE && wanted.isIntegral())) {
            return asStored(leaf, wanted);
        }
        Conversion widening = widening(leaf, stored, wanted);
        return widening == null ? null : natural(leaf, stored, calendars).then(widening);
    }

    /// Reads what is stored, whatever it means.
    private static @Nullable Conversion asStored(Field.Leaf leaf, DataType wanted) {
        boolean fits = leaf.storesBytes()
                ? wanted == Atomic.BINARY
                : wanted == Atomic.LONG || (wanted == Atomic.INT && leaf.type() == Type.INT32);
        return fits ? Conversion.NONE : null;
    }

    private static Conversion natural(Field.Leaf leaf, DataType type, Calendars calendars) {
        if (leaf.type() == Type.INT96) return ((Conversion) Conversions::int96).then(calendars.int96());
        if (leaf.storesBytes() && type instanceof DecimalType) return stored -> bigEndian(stored.asBytes(), leaf, type);
        if (leaf.storesBytes() && type == Atomic.FLOAT) return Conversions::halfFloats;
        if (type == Atomic.DATE) return calendars.dates();
        if (type == Atomic.TIMESTAMP) return micros(leaf).then(calendars.timestamps());
        if (type == Atomic.TIMESTAMP_NTZ) return micros(leaf);
        if (!StoredTypes.isUnsigned(leaf)) return Conversion.NONE;
        return leaf.type() == Type.INT32 ? Conversion.ofWords(word -> word & 0xFFFF_FFFFL) : Conversions::unsigned;
    }

    private static @Nullable Conversion widening(Field.Leaf leaf, DataType from, DataType to) {
        if (from.equals(to) || (from.layout() == Layout.BYTES && to.layout() == Layout.BYTES)) return Conversion.NONE;
        boolean small = from.isIntegral() && from != Atomic.LONG;
        return switch (to) {
            case DecimalType decimal when from instanceof DecimalType source -> rescale(source, decimal);
            case DecimalType decimal when from.isIntegral() -> rescale(new DecimalType(digits(from), 0), decimal);
            case YearMonthType _ when from == Atomic.INT -> Conversion.NONE;
            case DayTimeType _ when from == Atomic.LONG -> Conversion.NONE;
            case Atomic.BYTE -> small ? within(Byte.MAX_VALUE, leaf, to) : null;
            case Atomic.SHORT -> small ? within(Short.MAX_VALUE, leaf, to) : null;
            case Atomic.INT, Atomic.LONG, Atomic.DATE -> small ? Conversion.NONE : null;
            case Atomic.DOUBLE -> {
                if (small) yield Conversion.ofWords(word -> Double.doubleToRawLongBits((double) word));
                yield from == Atomic.FLOAT ? Conversion.NONE : null;
            }
            case Atomic.TIMESTAMP -> from == Atomic.TIMESTAMP_NTZ ? Conversion.NONE : null;
            case Atomic.TIMESTAMP_NTZ -> {
                if (from == Atomic.DATE) yield scaled(MICROS_PER_DAY, leaf);
                yield from == Atomic.TIMESTAMP ? Conversion.NONE : null;
            }
            default -> null;
        };
    }

    private static int digits(DataType integral) {
        return integral == Atomic.BYTE ? 3 : integral == Atomic.SHORT ? 5 : integral == Atomic.INT ? 10 : 19;
    }

    private static Conversion within(long max, Field.Leaf leaf, DataType type) {
        return Conversion.ofWords(word -> {
            if (word > max || word < ~max) throw outOfRange(leaf, type);
            return word;
        });
    }

    private static @Nullable Conversion rescale(DecimalType from, DecimalType to) {
        int added = to.scale() - from.scale();
        if (added < 0 || to.precision() - from.precision() < added) return null;
        if (added == 0) return Conversion.NONE;
        return stored -> {
            WordBuilder scaled = new WordBuilder(stored.size());
            for (int row = 0; row < stored.size(); row++) {
                scaled.append(stored.asWords().getInt128(row).multiplyExact(Int128.powerOfTen(added)));
            }
            return scaled.build();
        };
    }

    private static Conversion micros(Field.Leaf leaf) {
        long ticks = StoredTypes.ticksPerSecond(leaf);
        if (ticks <= 1_000_000) return ticks == 1_000_000 ? Conversion.NONE : scaled(1000, leaf);
        return Conversion.ofWords(nanos -> {
            if (nanos % 1000 == 0) return nanos / 1000;
            throw new MalformedFileException("the column " + leaf.name() + " has times finer than a microsecond, which "
                    + "a timestamp cannot hold. Set \"spark.sql.legacy.parquet.nanosAsLong\" to read its nanoseconds");
        });
    }

    private static Conversion scaled(long factor, Field.Leaf leaf) {
        long limit = Long.MAX_VALUE / factor;
        return Conversion.ofWords(word -> {
            if (word > limit || word < -limit) throw outOfRange(leaf, Atomic.TIMESTAMP);
            return word * factor;
        });
    }

    private static FlatVector unsigned(FlatVector stored) {
        long[] words = stored.asWords().words();
        long signs = 0;
        for (int row = 0; row < stored.size(); row++) signs |= words[row];
        return signs >= 0 ? stored : new WordVector(words, new long[stored.size()], stored.size(), null);
    }

    /// Eight bytes of nanoseconds into the day, then four of the Julian day number.
    private static FlatVector int96(FlatVector stored) {
        byte[] bytes = stored.asBytes().bytes();
        int[] starts = stored.asBytes().starts();
        long[] micros = new long[stored.size()];
        for (int row = 0; row < micros.length; row++) {
            long day = LittleEndian.getInt(bytes, starts[row] + Long.BYTES) - JULIAN_EPOCH_DAY;
            micros[row] = day * MICROS_PER_DAY + LittleEndian.getLong(bytes, starts[row]) / 1000;
        }
        return WordVector.of(micros);
    }

    private static FlatVector halfFloats(FlatVector stored) {
        BytesVector halves = stored.asBytes();
        long[] words = new long[stored.size()];
        for (int row = 0; row < words.length; row++) {
            short half = (short) LittleEndian.getInt(halves.bytes(), halves.starts()[row]);
            words[row] = Double.doubleToRawLongBits(Float.float16ToFloat(half));
        }
        return WordVector.of(words);
    }

    /// Decimals in two's complement, highest byte first.
    private static FlatVector bigEndian(BytesVector stored, Field.Leaf leaf, DataType type) {
        WordVector numbers = leaf.width() >= 1 && leaf.width() <= Long.BYTES
                ? narrowBigEndian(stored.bytes(), stored.starts(), stored.size(), leaf.width())
                : anyBigEndian(stored);
        if (numbers.highWords() != null && !type.isWide()) throw outOfRange(leaf, type);
        return numbers;
    }

    private static WordVector narrowBigEndian(byte[] bytes, int[] starts, int count, int width) {
        long[] words = new long[count];
        for (int row = 0; row < count; row++) words[row] = signedPrefix(bytes, starts[row], width);
        return WordVector.of(words);
    }

    private static WordVector anyBigEndian(BytesVector stored) {
        byte[] bytes = stored.bytes();
        WordBuilder numbers = new WordBuilder(stored.size());
        for (int row = 0; row < stored.size(); row++) {
            int start = stored.starts()[row];
            int length = stored.length(row);
            if (length <= Long.BYTES) {
                numbers.append(length == 0 ? 0 : signedPrefix(bytes, start, length));
            } else if (length <= 2 * Long.BYTES) {
                long low = signedPrefix(bytes, start + length - Long.BYTES, Long.BYTES);
                numbers.append(new Int128(signedPrefix(bytes, start, length - Long.BYTES), low));
            } else {
                numbers.append(Int128.of(new BigInteger(bytes, start, length)));
            }
        }
        return numbers.build();
    }

    private static long signedPrefix(byte[] bytes, int at, int length) {
        return Long.reverseBytes(LittleEndian.getLong(bytes, at)) >> (Long.SIZE - 8 * length);
    }

    private static MalformedFileException outOfRange(Field.Leaf leaf, DataType type) {
        return new MalformedFileException(
                "the column " + leaf.name() + " has a value that " + type.sql() + " cannot hold");
    }
}
