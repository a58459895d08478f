package dev.firesteel.source.parquet;

import dev.firesteel.source.ColumnReader;
import dev.firesteel.source.MalformedFileException;
import dev.firesteel.source.parquet.NestedLeaf.Slots;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Reads a column of lists, maps or structs, by putting it together from the levels of its leaves.
final class NestedColumn implements ColumnReader {
    private final Shape shape;
    private final long firstRow;
    private final Function<StoredColumn, Chunk> chunks;
    private final IdentityHashMap<StoredColumn, NestedLeaf> leaves = new IdentityHashMap<>();

    NestedColumn(Shape shape, Function<StoredColumn, Chunk> chunks, long firstRow) {
        this.firstRow = firstRow;
        this.shape = shape;
        this.chunks = chunks;
    }

    @Override
    public Vector read(long first, int count) throws IOException {
        return new Assembly(first - firstRow, count).build(shape, 0, 0, count);
    }

    @Override
    public Vector pick(long first, int[] rows, int count) throws IOException {
        int[] shifted = new int[count];
        for (int i = 0; i < count; i++) shifted[i] = rows[i] - rows[0];
        return read(first + rows[0], shifted[count - 1] + 1).take(shifted, count);
    }

    /// The work for one run of rows.
    private final class Assembly {
        private final IdentityHashMap<StoredColumn, Slots> read = new IdentityHashMap<>();
        private final long first;
        private final int count;

        Assembly(long first, int count) {
            this.first = first;
            this.count = count;
        }

        /// The vector of a field. Its `size` entries begin at the slots that start an element of the list around it:
        /// those that repeat at no deeper level than `repetition`, and are defined at least to `definition`.
        Vector build(Shape field, int repetition, int definition, int size) throws IOException {
            if (field instanceof Shape.Missing missing) return ConstantVector.of(missing.type(), null, size);
            Slots slots = slots(field.witness());
            int[] entries = entries(slots, repetition, definition, size);
            return switch (field) {
                case Shape.Struct struct -> {
                    Vector[] members = new Vector[struct.members().size()];
                    for (int member = 0; member < members.length; member++) {
                        members[member] = build(struct.members().get(member), repetition, definition, size);
                    }
                    yield new StructVector(members, size, validity(slots, entries, size, struct.definition()));
                }
                case Shape.Array array -> array(array, slots, entries, size);
                default ->
                    size == slots.size() ? slots.values() : slots.values().take(entries, size);
            };
        }

        private Vector array(Shape.Array array, Slots slots, int[] entries, int size) throws IOException {
            int repetition = array.field().repetition();
            int definition = array.field().definition();
            int[] repetitions = slots.repetitions();
            int[] definitions = slots.definitions();
            int[] starts = new int[size];
            int[] ends = new int[size];
            int elements = 0;
            for (int entry = 0; entry < size; entry++) {
                starts[entry] = elements;
                int end = entry + 1 < size ? entries[entry + 1] : slots.size();
                for (int slot = entries[entry]; slot < end; slot++) {
                    elements += repetitions[slot] <= repetition && definitions[slot] > definition ? 1 : 0;
                }
                ends[entry] = elements;
            }
            Vector items = build(array.element(), repetition, definition + 1, elements);
            return new ArrayVector(items, starts, ends, size, validity(slots, entries, size, definition));
        }

        private Slots slots(StoredColumn column) throws IOException {
            Slots slots = read.get(column);
            if (slots == null) {
                slots = leaves.computeIfAbsent(column, _ -> new NestedLeaf(chunks.apply(column), column.leaf()))
                        .read(first, count);
                read.put(column, slots);
            }
            return slots;
        }
    }

    private static int[] entries(Slots slots, int repetition, int definition, int expected) {
        if (slots.size() == expected) return Rows.range(0, expected);
        int[] repetitions = slots.repetitions();
        int[] definitions = slots.definitions();
        int[] entries = new int[slots.size()];
        int found = 0;
        for (int slot = 0; slot < entries.length; slot++) {
            entries[found] = slot;
            found += repetitions[slot] <= repetition && definitions[slot] >= definition ? 1 : 0;
        }
        if (found != expected) throw new MalformedFileException("the parts of a nested column do not line up");
        return entries;
    }

    private static long @Nullable [] validity(Slots slots, int[] entries, int size, int definition) {
        int[] definitions = slots.definitions();
        long[] bits = new long[Bits.wordsFor(size)];
        for (int i = 0; i < size; i++) bits[i >>> 6] |= (definitions[entries[i]] >= definition ? 1L : 0L) << i;
        return Bits.count(bits, size) == size ? null : bits;
    }
}
