package dev.firesteel.source.parquet;

import dev.firesteel.source.MalformedFileException;
import dev.firesteel.type.Layout;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Objects;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/// A decompressed data page of either version. Its slots are read in ascending order, and only those asked for are
/// decoded.
final class DataPage {
    private final StoredColumn column;
    private final Buffers buffers;
    private final int slots;
    private final @Nullable Cursor repetitions;
    private final @Nullable Cursor definitions;
    /// Null if every slot has a value.
    private final @Nullable Presence presence;
    private final Decoder decoder;

    /// Turns value indexes into a vector of the column's type.
    private interface Decoder {
        Vector read(int from, int count);

        Vector pick(int[] indexes, int count, long @Nullable [] validity);
    }

    /// @param dictionary the chunk's dictionary, if this page holds ids into it
    DataPage(StoredColumn column, PageHeader header, Cursor body, @Nullable FlatVector dictionary, Buffers buffers) {
        this.column = column;
        this.buffers = buffers;
        slots = slots(header);
        Field.Leaf leaf = column.leaf();
        DataPageHeaderV2 second = header.data_page_header_v2;
        if (second != null) {
            repetitions = body.split(second.repetition_levels_byte_length);
            definitions = body.split(second.definition_levels_byte_length);
        } else {
            DataPageHeader first = header.data_page_header;
            repetitions = levels(body, first.repetition_level_encoding, leaf.repetition());
            definitions = levels(body, first.definition_level_encoding, leaf.definition());
        }
        presence = findPresence(leaf.definition());
        int values = presence == null ? slots : presence.values();
        if (dictionary != null) {
            decoder = new Ids(dictionary, new RunReader(body, values == 0 ? 0 : body.readByte()), values > 0);
        } else {
            decoder = new Values(column, values == 0 ? null : Encodings.open(encoding(header), body, values, leaf));
        }
    }

    static int slots(PageHeader header) {
        if (header.data_page_header_v2 != null) return header.data_page_header_v2.num_values;
        if (header.data_page_header != null) return header.data_page_header.num_values;
        throw new MalformedFileException("a page header is incomplete");
    }

    static Encoding encoding(PageHeader header) {
        return header.data_page_header_v2 != null
                ? header.data_page_header_v2.encoding
                : header.data_page_header.encoding;
    }

    Vector read(int from, int count) {
        if (presence == null) return decoder.read(from, count);
        int first = presence.before(from);
        int values = presence.before(from + count) - first;
        if (values == count) return decoder.read(first, count);
        if (values <= count * 3 / 4
                || (column.type().layout() != Layout.WORD && !(decoder instanceof Ids))
                || column.type().isWide()) return pick(Rows.range(0, count), 0, count, from);
        long[] validity = presence.slice(from, count);
        Vector dense = decoder.read(first, values);
        if (dense instanceof DictionaryVector picked && decoder instanceof Ids ids) {
            int[] spread = Presence.spread(picked.ids(), new int[count], validity, count);
            ids.markNulls(spread, validity);
            return new DictionaryVector(picked.dictionary(), spread, count);
        }
        return new WordVector(
                Presence.spread(dense.asWords().words(), new long[count], validity, count), count, validity);
    }

    /// The slots `rows[from .. to)`, each moved by `shift`.
    Vector pick(int[] rows, int from, int to, int shift) {
        int count = to - from;
        int[] indexes = buffers.indexes(count);
        for (int i = 0; i < count; i++) indexes[i] = rows[from + i] + shift;
        return decoder.pick(indexes, count, presence == null ? null : presence.locate(indexes, count));
    }

    int[] repetitionLevels() {
        return decode(repetitions, column.leaf().repetition());
    }

    int[] definitionLevels() {
        return decode(definitions, column.leaf().definition());
    }

    private int[] decode(@Nullable Cursor levels, int max) {
        return max == 0 ? Rows.zeros(slots) : runs(levels, max).read(0, slots);
    }

    private @Nullable Presence findPresence(int max) {
        if (max == 0) return null;
        RunReader levels = runs(definitions, max);
        if (levels.startsWith(max, slots)) return null;
        Presence found = new Presence(max == 1 ? levels.readBits(slots) : whereEqual(levels.read(0, slots), max));
        return found.values() == slots ? null : found;
    }

    private static long[] whereEqual(int[] levels, int level) {
        long[] bits = new long[Bits.wordsFor(levels.length)];
        for (int slot = 0; slot < levels.length; slot++) bits[slot >>> 6] |= (levels[slot] == level ? 1L : 0L) << slot;
        return bits;
    }

    private static RunReader runs(@Nullable Cursor levels, int max) {
        return new RunReader(Objects.requireNonNull(levels).copy(), BitPacking.widthOf(max));
    }

    /// Steps over the levels of a version 1 page.
    private @Nullable Cursor levels(Cursor body, Encoding encoding, int max) {
        if (max == 0) return null;
        return encoding == Encoding.BIT_PACKED ? repack(body, BitPacking.widthOf(max)) : body.split(body.readInt());
    }

    /// Turns the oldest writers' levels, which are packed highest bit first, into runs.
    private Cursor repack(Cursor body, int width) {
        int base = body.skip(((long) slots * width + 7) / 8);
        int[] levels = new int[slots];
        for (long bit = 0; bit < (long) slots * width; bit++) {
            int slot = (int) (bit / width);
            levels[slot] = (levels[slot] << 1) | ((body.bytes()[base + (int) (bit >>> 3)] >>> (~bit & 7)) & 1);
        }
        ByteSink runs = new ByteSink();
        RunWriter.write(levels, slots, width, runs);
        return new Cursor(runs.bytes(), 0, runs.size());
    }

    /// @param values null if the page has only nulls
    private record Values(StoredColumn column, @Nullable PageValues values) implements Decoder {
        @Override
        public Vector read(int from, int count) {
            return column.convert(Objects.requireNonNull(values).read(from, count));
        }

        @Override
        public Vector pick(int[] indexes, int count, long @Nullable [] validity) {
            if (values == null) return ConstantVector.of(column.type(), null, count);
            FlatVector picked = column.convert(values.pick(indexes, count));
            return validity == null ? picked : picked.withValidity(validity);
        }
    }

    private record Ids(FlatVector dictionary, RunReader ids, boolean hasValues) implements Decoder {
        @Override
        public Vector read(int from, int count) {
            return new DictionaryVector(dictionary, checked(ids.read(from, count)), count);
        }

        @Override
        public Vector pick(int[] indexes, int count, long @Nullable [] validity) {
            int[] picked = hasValues ? checked(ids.pick(indexes, count)) : new int[count];
            if (validity != null) markNulls(picked, validity);
            return new DictionaryVector(dictionary, picked, count);
        }

        /// Ids are looked up far from here, where a bad one could no longer be blamed on its file.
        private int[] checked(int[] found) {
            int last = dictionary.size() - (dictionary.mayHaveNulls() ? 2 : 1);
            int signs = 0;
            for (int id : found) signs |= id | (last - id);
            if (signs < 0) throw new MalformedFileException("a page refers to an entry that its dictionary lacks");
            return found;
        }

        private void markNulls(int[] picked, long[] validity) {
            if (!dictionary.mayHaveNulls())
                throw new MalformedFileException("a column has nulls that its footer denies");
            int nullId = dictionary.size() - 1;
            for (int word = 0; word < validity.length; word++) {
                long nulls = ~validity[word] & (-1L >>> -Math.min(Long.SIZE, picked.length - 64 * word));
                for (; nulls != 0; nulls &= nulls - 1) picked[64 * word + Long.numberOfTrailingZeros(nulls)] = nullId;
            }
        }
    }
}
