package dev.firesteel.python.wire;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;

/// How much crosses in one frame. A chunk ends at whichever limit it reaches first.
public record ChunkSize(int rows, long bytes) {
    /// Also bounds rows that have no bytes.
    private static final int MAX_ROWS = 1 << 26;

    public static ChunkSize of(Encoding encoding, Settings settings) {
        int rows = settings.get(encoding == Encoding.ARROW ? Keys.ARROW_BATCH_ROWS : Keys.PICKLE_BATCH_ROWS);
        return new ChunkSize(rows > 0 ? Math.min(rows, MAX_ROWS) : MAX_ROWS, settings.get(Keys.PYTHON_BATCH_BYTES));
    }
}
