package dev.firesteel.api;

import static java.util.Objects.requireNonNull;

import dev.firesteel.error.QueryException;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Table;
import dev.firesteel.source.FileTable;
import dev.firesteel.storage.StorageLevel;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The tables of files whose rows must stay as they were read, as those of a pandas frame do.
///
/// Such a table is never listed again. Before the pandas API replaces its files, its rows are copied into the cache.
final class Pins {
    /// From this size on, a copy costs more than finding out whether any frame is left to read it.
    private static final long LARGE_BYTES = 64 << 20;

    private final List<Pin> pins = new CopyOnWriteArrayList<>();

    private static final class Pin extends WeakReference<FileTable> {
        volatile @Nullable Table copy;

        Pin(FileTable files) {
            super(files);
        }
    }

    /// A twin of the table, since other frames may share that and go on following its folder.
    FileTable pin(FileTable files) {
        if (find(files) != null) return files;
        FileTable twin = files.twin();
        pins.removeIf(pin -> pin.refersTo(null));
        pins.add(new Pin(twin));
        return twin;
    }

    /// What to read in place of a scan of `files`, or null if they are not pinned.
    @Nullable
    Scan current(Scan scan, FileTable files) {
        Pin pin = find(files);
        if (pin == null) return null;
        Table copy = pin.copy;
        if (copy != null && scan.columns().stream().allMatch(column -> column >= 0))
            return new Scan(copy, scan.columns(), scan.output());
        files.requireUnchanged();
        return scan;
    }

    /// Copies the rows of the tables that a write to this qualified path could change.
    void keep(String path, SparkSession session) {
        if (threatened(path).anyMatch(files -> bytes(files) > LARGE_BYTES)) System.gc();
        Map<FileTable, Table> copies = new HashMap<>();
        for (FileTable files : threatened(path).toList()) {
            try {
                requireNonNull(find(files)).copy = copies.computeIfAbsent(files, _ -> copyOf(session.frame(files)));
            } catch (QueryException unreadable) {
                // The write may be the repair. A frame that reads the old files will say that they have changed.
            }
        }
    }

    private static Table copyOf(Dataset frame) {
        StorageLevel anywhere = new StorageLevel(true, true, false, true, 1);
        return ((Scan) frame.checkpoint(true, anywhere, null).plan()).table();
    }

    private Stream<FileTable> threatened(String path) {
        return pins.stream()
                .filter(pin -> pin.copy == null)
                .flatMap(pin -> Stream.ofNullable(pin.get()))
                .filter(files -> files.files().stream()
                        .anyMatch(file -> isAt(file.status().path(), path)));
    }

    private static boolean isAt(String file, String path) {
        return file.equals(path) || FilePaths.isInside(file, path);
    }

    private static long bytes(FileTable files) {
        return files.files().stream().mapToLong(file -> file.status().size()).sum();
    }

    private @Nullable Pin find(FileTable files) {
        return pins.stream().filter(pin -> pin.refersTo(files)).findAny().orElse(null);
    }

    boolean isEmpty() {
        return pins.isEmpty();
    }
}
