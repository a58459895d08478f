package dev.firesteel.catalog;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.QueryException;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystem;
import dev.firesteel.fs.FileSystems;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The catalog in a warehouse folder, shared with any other process that uses that folder.
///
/// Each change writes the whole next [Snapshot] and moves it into place under the next number, while it holds a lock
/// that dies with its process. Readers take the highest number and need no lock. Nothing is written before the first
/// change.
public final class Warehouse {
    private static final Pattern VERSION = Pattern.compile("\\d{12}\\.json");
    private static final int KEPT_VERSIONS = 10;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
    private static final Duration PAUSE = Duration.ofMillis(2);

    private final String root;
    private final String folder;
    private final FileSystem storage;
    private final SnapshotJson json;
    private final LooseFolders loose;
    private final Version empty;
    private volatile Version seen;

    private record Version(@Nullable FileStatus file, Snapshot snapshot) {
        long number() {
            return file == null ? 0 : Long.parseLong(file.name().replace(".json", ""));
        }
    }

    public Warehouse(String location) {
        root = FileSystems.qualify(location);
        folder = FilePaths.child(root, "_catalog");
        storage = FileSystems.of(root);
        json = new SnapshotJson(root);
        loose = new LooseFolders(storage, FilePaths.child(folder, "loose"), json);
        Entry home = new Entry(new Entry.Namespace(root), null, Map.of());
        empty = new Version(
                null,
                new Snapshot(
                        Map.of(FullName.HOME.parent(), home, FullName.HOME, home.withComment("default database"))));
        seen = empty;
    }

    /// The newest snapshot.
    public Snapshot snapshot() {
        try {
            return newest().snapshot();
        } catch (IOException failure) {
            throw CatalogErrors.unusable(folder, failure);
        }
    }

    /// Applies a change to the newest snapshot, all or nothing. The files of the managed tables that it removes are
    /// deleted afterwards.
    ///
    /// @param change has to be quick, since other writers wait; it may throw to change nothing
    public void update(UnaryOperator<Snapshot> change) {
        List<LooseFolders.Note> dropped = new ArrayList<>();
        try {
            Closeable lock = lock();
            try (lock) {
                Version before = newest();
                Snapshot after = change.apply(before.snapshot());
                Set<String> folders = before.snapshot().tableFolders(true);
                folders.removeAll(after.tableFolders(false));
                for (String each : folders) dropped.add(loose.note(each));
                if (!after.equals(before.snapshot())) publish(before.number() + 1, after);
                dropped.addAll(loose.abandoned());
            } finally {
                for (LooseFolders.Note note : dropped) note.settle(snapshot());
            }
        } catch (IOException failure) {
            throw CatalogErrors.unusable(folder, failure);
        }
    }

    /// Makes an empty folder for a managed table, and lets `work` fill it and enter it in the catalog. If that does not
    /// happen, even because the process dies, the folder is removed.
    public void withNewFolder(FullName table, Consumer<String> work) {
        try {
            LooseFolders.Note note;
            Closeable lock = lock();
            try (lock) {
                Snapshot snapshot = newest().snapshot();
                String usual = FilePaths.child(
                        ((Entry.Namespace) snapshot.get(table.parent()).content()).location(), table.last());
                boolean taken =
                        FileSystems.of(usual).status(usual) != null || snapshot.uses(usual) || loose.lists(usual);
                note = loose.note(
                        taken ? usual + "-" + UUID.randomUUID().toString().substring(0, 8) : usual);
            }
            try {
                FileSystems.of(note.folder()).createFolders(note.folder());
                work.accept(note.folder());
            } finally {
                note.settle(snapshot());
            }
        } catch (IOException failure) {
            throw CatalogErrors.unusable(folder, failure);
        }
    }

    private Version newest() throws IOException {
        while (true) {
            List<FileStatus> files = versions();
            Version known = seen;
            if (files.isEmpty()) return empty;
            FileStatus file = files.getLast();
            if (file.equals(known.file())) return known;
            try {
                Version read = new Version(file, read(file));
                seen = read;
                return read;
            } catch (NoSuchFileException _) {
                // Other processes have published newer versions since the listing, and removed this one.
            }
        }
    }

    private List<FileStatus> versions() throws IOException {
        if (storage.status(folder) == null) return List.of();
        return storage.list(folder).stream()
                .filter(file -> VERSION.matcher(file.name()).matches())
                .toList();
    }

    private Snapshot read(FileStatus file) throws IOException {
        try {
            return json.read(TextFiles.read(storage, file.path()));
        } catch (QueryException explained) {
            throw explained;
        } catch (RuntimeException damage) {
            throw CatalogErrors.DAMAGED.with("path", file.path()).causedBy(damage);
        }
    }

    /// A few older versions stay, so that a listing which overlaps this call still finds one, and as a way back.
    private void publish(long number, Snapshot snapshot) throws IOException {
        String path = FilePaths.child(folder, "%012d.json".formatted(number));
        TextFiles.write(storage, FilePaths.child(folder, "draft"), path, json.write(snapshot));
        seen = new Version(storage.status(path), snapshot);
        List<FileStatus> files = versions();
        for (FileStatus old : files.subList(0, Math.max(0, files.size() - KEPT_VERSIONS))) storage.delete(old.path());
    }

    private Closeable lock() throws IOException {
        storage.createFolders(folder);
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        do {
            Closeable claim = storage.tryClaim(FilePaths.child(folder, "lock"));
            if (claim != null) return claim;
            LockSupport.parkNanos(PAUSE.toNanos());
            if (Thread.currentThread().isInterrupted()) throw CommonErrors.cancelled();
        } while (System.nanoTime() < deadline);
        throw new IOException("another process has held its lock for a minute");
    }
}
