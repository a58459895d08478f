package dev.firesteel.source.write;

import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystem;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.source.CommitMarkers;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/// A hidden folder for the files of one write, which its process holds a claim on for as long as it lives.
///
/// Writes share an area: `ID` is a write's folder, `ID.lock` its claim, and its commit markers lie beside them.
final class Staging implements Closeable {
    /// Of the folder in which the tasks of a cluster write.
    static final String ATTEMPTS_SUFFIX = ".attempts";

    private static final String LOCK = ".lock";
    private static final int ATTEMPTS = 20;

    private final FileSystem storage;
    private final String area;
    private final String id;
    private final Closeable claim;

    private Staging(String area, String id, Closeable claim) {
        this.storage = FileSystems.of(area);
        this.area = area;
        this.id = id;
        this.claim = claim;
    }

    /// Clears away the dead writes of an area, and begins a new one whose id has this prefix.
    static Staging begin(String area, String prefix) throws IOException {
        recover(area);
        FileSystem storage = FileSystems.of(area);
        // Another writer may remove the area, or take a lock that is not yet held for that of a dead write.
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            String id = prefix + newId();
            String lock = FilePaths.child(area, id + LOCK);
            try {
                storage.createFolders(area);
                Closeable claim = storage.tryClaim(lock);
                if (claim != null && storage.status(lock) != null) return new Staging(area, id, claim);
                if (claim != null) claim.close();
            } catch (NoSuchFileException | FileAlreadyExistsException e) {
                if (attempt + 1 == ATTEMPTS) throw e;
            }
        }
        throw new IOException("other writers keep removing " + area);
    }

    /// A name that no other write has. It need not be secret, and a secure generator is slow to start.
    static String newId() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return new UUID(
                        random.nextLong(),
                        random.nextLong() ^ ProcessHandle.current().pid())
                .toString();
    }

    /// Undoes or completes each write of an area whose process has died.
    static void recover(String area) throws IOException {
        FileSystem storage = FileSystems.of(area);
        Set<String> ids = new TreeSet<>();
        try {
            if (storage.status(area) == null) return;
            for (FileStatus entry : storage.list(area)) ids.add(entry.name().replaceFirst("\\..*", ""));
            for (String id : ids) {
                Closeable claim = storage.tryClaim(FilePaths.child(area, id + LOCK));
                if (claim != null) new Staging(area, id, claim).close();
            }
        } catch (NoSuchFileException clearedByAnother) {
            // That is what was wanted.
        }
    }

    String folder() {
        return FilePaths.child(area, id);
    }

    /// Makes a marker appear whole.
    void mark(String kind, List<String> relativePaths, boolean durably) throws IOException {
        String draft = folder() + ".draft";
        try (OutputStream out = storage.create(draft)) {
            out.write(CommitMarkers.format(relativePaths));
        }
        if (durably) storage.sync(draft);
        storage.move(draft, folder() + kind);
        if (durably) storage.sync(area);
    }

    /// Deletes the files that the markers hide, and then all trace of the write.
    @Override
    public void close() throws IOException {
        try (claim) {
            String committed = folder() + CommitMarkers.COMMITTED;
            String pending = folder() + CommitMarkers.PENDING;
            String marker = storage.status(committed) != null ? committed : pending;
            if (storage.status(marker) != null) {
                for (String file : CommitMarkers.parse(marker)) deleteWithEmptyFolders(file);
            }
            for (String path : List.of(
                    pending, committed, folder() + ".draft", folder() + ATTEMPTS_SUFFIX, folder(), folder() + LOCK))
                storage.delete(path);
        }
        storage.deleteIfEmpty(area);
    }

    private void deleteWithEmptyFolders(String file) throws IOException {
        storage.delete(file);
        String table = FilePaths.parent(area);
        for (String folder = FilePaths.parent(file);
                FilePaths.isInside(folder, table);
                folder = FilePaths.parent(folder)) {
            storage.deleteIfEmpty(folder);
        }
    }
}
