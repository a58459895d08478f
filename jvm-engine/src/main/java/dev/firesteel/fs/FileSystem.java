package dev.firesteel.fs;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A kind of storage. A call that needs a path to exist throws `NoSuchFileException` if it does not.
public interface FileSystem {
    /// The path as users see it in plans, errors and `input_file_name()`.
    String uri(String path);

    /// Null if nothing is there.
    @Nullable
    FileStatus status(String path) throws IOException;

    /// What a folder holds directly, sorted by name.
    List<FileStatus> list(String folder) throws IOException;

    InputFile open(String path) throws IOException;

    /// Makes a file that does not exist yet, and the folders above it. The stream has no buffer of its own.
    OutputStream create(String path) throws IOException;

    void createFolders(String path) throws IOException;

    /// Returns once a file's content, or a folder's names, would outlast a power cut.
    void sync(String path) throws IOException;

    /// Gives a file or folder another path in one step. What is there must be nothing, a file or an empty folder.
    void move(String from, String to) throws IOException;

    /// Swaps two files or folders in one step, or returns false if this storage cannot.
    boolean exchange(String first, String second) throws IOException;

    /// Whether something else may take this path's place, which is not so for a mount point, the working folder, or
    /// a folder in one that cannot be written.
    boolean canReplace(String path) throws IOException;

    /// Removes a file, or a folder with all that it holds, if it is there. Links are removed, not followed.
    void delete(String path) throws IOException;

    /// Removes a folder only if it holds nothing.
    void deleteIfEmpty(String folder) throws IOException;

    /// The path at which the links in this one end. Nothing need be there.
    String followLinks(String path) throws IOException;

    /// Claims a file, which is made if need be, until the result is closed or this process dies. Null if it is claimed.
    @Nullable
    Closeable tryClaim(String path) throws IOException;

    /// Makes a small file appear whole and lastingly, unless there is one already. Returns whether it did.
    boolean publish(String path, byte[] content) throws IOException;

    /// Whether [#move] takes folders.
    default boolean movesFolders() {
        return true;
    }

    /// A whole small file.
    default byte[] read(String path) throws IOException {
        try (InputFile file = open(path)) {
            return file.read(0, Math.toIntExact(file.size()));
        }
    }
}
