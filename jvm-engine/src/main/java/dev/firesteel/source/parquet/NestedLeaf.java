package dev.firesteel.source.parquet;

import dev.firesteel.source.MalformedFileException;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Reads the slots of some rows, with their levels, from a leaf inside lists or structs. A row may span pages.
final class NestedLeaf {
    private final Chunk chunk;
    private final boolean inList;
    /// The next slot to read, and how many rows begin before it.
    private long slot;

    private long row;
    /// The levels of the page that ends at `levelsEnd`.
    private long levelsEnd;

    private int[] pageRepetitions = {};
    private int[] pageDefinitions = {};

    /// Some rows of a leaf. All three members have an entry for each slot.
    record Slots(Vector values, int[] repetitions, int[] definitions) {
        int size() {
            return values.size();
        }
    }

    NestedLeaf(Chunk chunk, Field.Leaf leaf) {
        this.chunk = chunk;
        this.inList = leaf.repetition() > 0;
    }

    Slots read(long first, int count) throws IOException {
        if (!inList) {
            slot = first;
            row = first;
        }
        while (inList && !atStartOf(first)) advanceInPage(first);
        List<Vector> pieces = new ArrayList<>();
        int[] repetitions = new int[count];
        int[] definitions = new int[count];
        int size = 0;
        while (!atStartOf(first + count)) {
            int from = (int) (slot - chunk.pageStart());
            int length = advanceInPage(first + count);
            if (length > repetitions.length - size) {
                repetitions = Arrays.copyOf(repetitions, Rows.grown(repetitions.length, (long) size + length));
                definitions = Arrays.copyOf(definitions, repetitions.length);
            }
            System.arraycopy(pageRepetitions, from, repetitions, size, length);
            System.arraycopy(pageDefinitions, from, definitions, size, length);
            pieces.add(chunk.page().read(from, length));
            size += length;
        }
        return new Slots(chunk.join(pieces), repetitions, definitions);
    }

    /// Whether all the slots of the rows before `target` are behind. If not, the next slot's page is the current one.
    private boolean atStartOf(long target) throws IOException {
        if (row == target && (!inList || slot == chunk.slots())) return true;
        chunk.seek(slot);
        if (levelsEnd != chunk.pageEnd()) {
            levelsEnd = chunk.pageEnd();
            pageRepetitions = chunk.page().repetitionLevels();
            pageDefinitions = chunk.page().definitionLevels();
        }
        boolean startsRow = pageRepetitions[(int) (slot - chunk.pageStart())] == 0;
        if (slot == 0 && !startsRow) throw new MalformedFileException("a column starts in the middle of a list");
        return row == target && startsRow;
    }

    /// Moves to the first slot of row `target` or the end of the page, and returns how many slots that passes.
    private int advanceInPage(long target) {
        int[] levels = pageRepetitions;
        int from = (int) (slot - chunk.pageStart());
        int end = (int) (chunk.pageEnd() - chunk.pageStart());
        long reached = row;
        int at = from;
        for (; at < end && (reached < target || levels[at] != 0); at++) reached += levels[at] == 0 ? 1 : 0;
        row = reached;
        slot += at - from;
        return at - from;
    }
}
