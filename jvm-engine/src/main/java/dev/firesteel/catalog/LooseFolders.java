package dev.firesteel.catalog;

import static java.util.Objects.requireNonNull;

import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystem;
import dev.firesteel.fs.FileSystems;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/// Notes of the table folders that are being filled or dropped, so that a process that dies leaves no files behind.
///
/// A note is a file that names a folder, beside a claim that its process holds. Whoever settles it deletes the folder
/// unless the catalog uses it. The methods of this class are called under the warehouse's lock.
record LooseFolders(FileSystem storage, String notes, SnapshotJson locations) {
    private static final String CLAIM = ".claim";
    private static final String NOTE = ".note";

    record Note(FileSystem storage, String stem, String folder, Closeable claim) {
        void settle(Snapshot current) throws IOException {
            try (claim) {
                if (!current.uses(folder)) FileSystems.of(folder).delete(folder);
                storage.delete(stem + NOTE);
                storage.delete(stem + CLAIM);
            }
        }
    }

    Note note(String folder) throws IOException {
        storage.createFolders(notes);
        String stem = FilePaths.child(notes, UUID.randomUUID().toString());
        Closeable claim = requireNonNull(storage.tryClaim(stem + CLAIM));
        TextFiles.write(storage, FilePaths.child(notes, "draft"), stem + NOTE, locations.relative(folder));
        return new Note(storage, stem, folder, claim);
    }

    boolean lists(String folder) throws IOException {
        return read().containsValue(folder);
    }

    /// Takes over the notes of dead processes.
    List<Note> abandoned() throws IOException {
        List<Note> taken = new ArrayList<>();
        for (Map.Entry<String, String> note : read().entrySet()) {
            String stem = note.getKey();
            Closeable claim = storage.tryClaim(stem + CLAIM);
            if (claim != null) taken.add(new Note(storage, stem, note.getValue(), claim));
        }
        return taken;
    }

    /// The folder of each note, by the path that its two files begin with.
    private Map<String, String> read() throws IOException {
        Map<String, String> folders = new HashMap<>();
        if (storage.status(notes) == null) return folders;
        for (FileStatus file : storage.list(notes)) {
            if (!file.name().endsWith(NOTE)) continue;
            try {
                String stem = file.path().substring(0, file.path().length() - NOTE.length());
                folders.put(stem, locations.absolute(TextFiles.read(storage, file.path())));
            } catch (NoSuchFileException _) {
                // Its owner has just settled it.
            }
        }
        return folders;
    }
}
