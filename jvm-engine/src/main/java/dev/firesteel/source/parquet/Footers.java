package dev.firesteel.source.parquet;

import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.fs.InputFile;
import dev.firesteel.source.FileErrors;
import java.io.IOException;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/// The footers that were read lately, by path, size and modification time. They are all that outlives a query.
final class Footers {
    /// A parsed footer takes about ten times its bytes in the file, so this keeps the cache to a twentieth of the heap.
    private static final long CAPACITY = Runtime.getRuntime().maxMemory() / 200;
    /// Clocks of file systems tick slowly, so a file this young could change again and keep its modification time.
    private static final long SETTLING_MICROS = 2_000_000;

    private static final LinkedHashMap<FileStatus, Footer> CACHE = new LinkedHashMap<>(64, 0.75f, true);
    private static long cachedBytes;

    private Footers() {}

    static Footer of(FileStatus status) {
        Footer footer = find(status);
        if (footer != null) return footer;
        try (InputFile file = FileSystems.of(status.path()).open(status.path())) {
            return of(status, file);
        } catch (IOException e) {
            throw FileErrors.unreadable(status.path(), e);
        }
    }

    /// The footer of a file that is already open.
    static Footer of(FileStatus status, InputFile file) throws IOException {
        Footer footer = find(status);
        if (footer != null) return footer;
        footer = Footer.read(status.path(), file);
        if (isSettled(status)) keep(status, footer);
        return footer;
    }

    private static boolean isSettled(FileStatus status) {
        // A time with a fraction comes from a clock that ticks at least a hundred times a second.
        long settling = status.modified() % 1_000_000 == 0 ? SETTLING_MICROS : SETTLING_MICROS / 100;
        return Math.abs(System.currentTimeMillis() * 1000 - status.modified()) > settling;
    }

    private static synchronized @Nullable Footer find(FileStatus status) {
        return CACHE.get(status);
    }

    private static synchronized void keep(FileStatus status, Footer footer) {
        if (CACHE.put(status, footer) == null) cachedBytes += footer.length();
        while (cachedBytes > CAPACITY && CACHE.size() > 1) {
            cachedBytes -= CACHE.pollFirstEntry().getValue().length();
        }
    }
}
