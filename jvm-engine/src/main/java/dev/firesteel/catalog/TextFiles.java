package dev.firesteel.catalog;

import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileSystem;
import dev.firesteel.fs.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/// The small files of the catalog.
final class TextFiles {
    private TextFiles() {}

    static String read(FileSystem storage, String path) throws IOException {
        try (InputFile file = storage.open(path)) {
            return new String(file.read(0, Math.toIntExact(file.size())), StandardCharsets.UTF_8);
        }
    }

    /// The file appears whole or not at all, and outlasts a power cut.
    static void write(FileSystem storage, String draft, String path, String text) throws IOException {
        storage.delete(draft);
        try (OutputStream out = storage.create(draft)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        storage.sync(draft);
        storage.move(draft, path);
        storage.sync(FilePaths.parent(path));
    }
}
