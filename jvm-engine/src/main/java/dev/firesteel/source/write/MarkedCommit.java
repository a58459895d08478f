package dev.firesteel.source.write;

import dev.firesteel.config.Options;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystem;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.source.CommitMarkers;
import dev.firesteel.source.Listing;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Moves staged files into a folder that stays where it is, so that readers see all of the change or none of it.
final class MarkedCommit {
    /// Begins the id of a write that removes files.
    static final String REPLACING = "replacing-";

    private static final ErrorClass CONFLICT = new ErrorClass(
            "CONCURRENT_WRITE",
            "2D521",
            ErrorClass.Kind.EXECUTION,
            "Another write is replacing the same files of {path}. This one changed nothing, and can be tried again.");

    private MarkedCommit() {}

    /// @param added the staged files, by their paths below the staging folder
    /// @param replaced which of the target's files go, by their paths below it; null if none can
    static void run(
            Staging staging, String target, List<String> added, @Nullable Predicate<String> replaced, Options options)
            throws IOException {
        FileSystem storage = FileSystems.of(target);
        boolean durably = replaced != null;
        staging.mark(CommitMarkers.PENDING, added, durably);
        List<String> removed = new ArrayList<>();
        if (replaced != null) {
            checkNoRival(staging, target, replaced);
            for (FileStatus file : Listing.ofTable(target, new Options(Map.of(), options.settings()))
                    .files()) {
                String relative = FilePaths.relative(file.path(), target);
                if (replaced.test(relative)) removed.add(relative);
            }
        }
        Set<String> folders = new TreeSet<>();
        for (String file : added) {
            String destination = FilePaths.child(target, file);
            if (folders.add(FilePaths.parent(destination))) storage.createFolders(FilePaths.parent(destination));
            storage.move(FilePaths.child(staging.folder(), file), destination);
        }
        for (String folder : durably ? folders : Set.<String>of()) storage.sync(folder);
        staging.mark(CommitMarkers.COMMITTED, removed, durably);
    }

    /// Each of two rivals has marked its files before it looks, so at least one of them sees the other.
    private static void checkNoRival(Staging staging, String target, Predicate<String> replaced) throws IOException {
        for (String marker : CommitMarkers.list(target)) {
            if (marker.startsWith(staging.folder())
                    || !FilePaths.name(marker).startsWith(REPLACING)
                    || !marker.endsWith(CommitMarkers.PENDING)) continue;
            try {
                for (String file : CommitMarkers.parse(marker)) {
                    if (replaced.test(FilePaths.relative(file, target)))
                        throw CONFLICT.with("path", FileSystems.uri(target));
                }
            } catch (NoSuchFileException justFinished) {
                // Then its files are in the listing that follows.
            }
        }
    }
}
