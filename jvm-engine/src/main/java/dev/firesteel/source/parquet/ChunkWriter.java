package dev.firesteel.source.parquet;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Rows;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Encodes one leaf of one row group as pages: with a dictionary while that pays, and else plainly.
final class ChunkWriter {
    private static final int PAGE_SLOTS = 5 * Batch.ROWS;
    private static final int PAGE_BYTES = 1 << 20;

    private final Field.Leaf leaf;
    private final ChunkOutput output;
    private final ChunkBounds bounds;
    private final ByteSink body;
    private final Extremes extremes;

    /// Null once the chunk has gone over to plain values.
    private @Nullable DictionaryBuilder dictionary;

    // The page that is being filled.
    private final ByteSink plain = new ByteSink();
    private int[] ids = {};
    private int[] repetitions = {};
    private int[] definitions = {};
    private int values;
    private int slots;
    private int rows;

    /// @param body scratch space
    ChunkWriter(Field.Leaf leaf, DataType type, ChunkOutput output, ByteSink body) {
        this.leaf = leaf;
        this.output = output;
        this.body = body;
        bounds = new ChunkBounds(leaf, type);
        extremes = new Extremes(type);
        dictionary = leaf.type() == Type.BOOLEAN || type.isWide() ? null : new DictionaryBuilder(type);
    }

    Field.Leaf leaf() {
        return leaf;
    }

    ChunkOutput output() {
        return output;
    }

    ChunkBounds bounds() {
        return bounds;
    }

    long retainedBytes() {
        long open = plain.bytes().length + 4L * (ids.length + repetitions.length + definitions.length);
        return output.bytes() + open + (dictionary == null ? 0 : dictionary.retainedBytes());
    }

    /// Adds whole rows.
    ///
    /// @param present the values of the slots that have one
    void write(FlatVector present, Levels levels, int rowCount) throws IOException {
        if (leaf.repetition() > 0) repetitions = append(repetitions, levels.repetitions(), levels.size());
        definitions = append(definitions, levels.definitions(), levels.size());
        if (dictionary == null) {
            writePlain(present);
        } else {
            ids = withRoom(ids, values, present.size());
            dictionary.encode(present, ids, values);
        }
        values += present.size();
        slots += levels.size();
        rows += rowCount;
        if (slots >= PAGE_SLOTS || plain.size() >= PAGE_BYTES || isDictionaryFull()) endPage();
        if (isDictionaryFull()) endDictionary();
    }

    void finish() throws IOException {
        if (slots > 0) endPage();
        endDictionary();
    }

    private boolean isDictionaryFull() {
        return dictionary != null && dictionary.bytes() > PAGE_BYTES;
    }

    private void writePlain(FlatVector present) {
        PlainWriter.write(present, leaf, plain);
        extremes.add(present);
    }

    private void endPage() throws IOException {
        // If the first page's values nearly all differ, a dictionary would only be a detour.
        if (dictionary != null
                && output.isEmpty()
                && dictionary.size() >= 0.9 * values
                && (values > 0 || slots < PAGE_SLOTS)) {
            writePlain(dictionary.entries().gather(ids, values));
            dictionary = null;
        }
        body.clear();
        writeLevels(repetitions, leaf.repetition());
        writeLevels(definitions, leaf.definition());
        if (dictionary != null) writeIds(dictionary.entries());
        else if (leaf.type() == Type.BOOLEAN) PlainWriter.packBooleans(plain, body);
        else plain.writeTo(body);
        output.addData(body, dictionary == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY, slots, rows);
        bounds.addPage(extremes.take(), slots - values);
        plain.clear();
        values = 0;
        slots = 0;
        rows = 0;
    }

    private void writeIds(FlatVector entries) {
        int width = BitPacking.widthOf(Math.max(1, entries.size() - 1));
        body.write(width);
        RunWriter.write(ids, values, width, body);
        boolean[] used = new boolean[entries.size()];
        for (int i = 0; i < values; i++) used[ids[i]] = true;
        int count = 0;
        for (int id = 0; id < used.length; id++) {
            if (used[id]) ids[count++] = id;
        }
        extremes.add(entries.gather(ids, count));
    }

    private void endDictionary() throws IOException {
        if (dictionary == null) return;
        body.clear();
        PlainWriter.write(dictionary.entries(), leaf, body);
        output.addDictionary(body, dictionary.size());
        dictionary = null;
    }

    private void writeLevels(int[] levels, int max) {
        if (max == 0) return;
        int at = body.extend(Integer.BYTES);
        RunWriter.write(levels, slots, BitPacking.widthOf(max), body);
        LittleEndian.putInt(body.bytes(), at, body.size() - at - Integer.BYTES);
    }

    private int[] append(int[] levels, int[] more, int count) {
        int[] all = withRoom(levels, slots, count);
        System.arraycopy(more, 0, all, slots, count);
        return all;
    }

    private static int[] withRoom(int[] array, int used, int more) {
        return more <= array.length - used ? array : Arrays.copyOf(array, Rows.grown(array.length, (long) used + more));
    }
}
