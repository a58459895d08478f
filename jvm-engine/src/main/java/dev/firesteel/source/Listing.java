package dev.firesteel.source;

import dev.firesteel.config.Format;
import dev.firesteel.config.Options;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystem;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.fs.Glob;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/// The data files under some paths, in the order of the paths and then of their names.
///
/// @param bases the folders below which names such as `year=2030` are columns
public record Listing(List<FileStatus> files, Set<String> bases) {
    private static final int ATTEMPTS = 5;
    private static final Format<Predicate<String>> GLOB = new Format<>("a pattern such as *.csv", Glob::forName);
    private static final Format<LocalDateTime> TIME = new Format<>(
            "a time such as 2030-01-31T23:59:00",
            text -> LocalDateTime.parse(text.trim().replace(' ', 'T')));

    /// Lists qualified paths and patterns, each of which must stand for something.
    static Listing of(List<String> paths, Options options) {
        List<FileStatus> roots = new ArrayList<>();
        for (String path : paths) {
            try {
                // A name with a bracket or a star in it means itself, if it is there.
                FileStatus exact = FileSystems.of(path).status(path);
                List<FileStatus> found =
                        exact != null ? List.of(exact) : Glob.isPattern(path) ? Glob.expand(path) : List.of();
                if (found.isEmpty()) throw FileErrors.pathNotFound(path);
                for (FileStatus root : found) {
                    if (exact != null || !isHidden(root.name()) || isHidden(FilePaths.name(path))) roots.add(root);
                }
            } catch (PatternSyntaxException e) {
                throw FileErrors.pathNotFound(path).causedBy(e);
            } catch (IOException e) {
                throw FileErrors.unreadable(path, e);
            }
        }
        return under(roots, options);
    }

    /// Lists a folder that need not exist.
    public static Listing ofTable(String path, Options options) {
        try {
            FileStatus root = FileSystems.of(path).status(path);
            return under(root == null ? List.of() : List.of(root), options);
        } catch (IOException e) {
            throw FileErrors.unreadable(path, e);
        }
    }

    /// Whether a name is that of a marker, a checksum or unfinished work, and not of data.
    public static boolean isHidden(String name) {
        return (name.startsWith("_") && !name.contains("=")) || name.startsWith(".") || name.endsWith("._COPYING_");
    }

    private static Listing under(List<FileStatus> roots, Options options) {
        Predicate<FileStatus> wanted = filter(options);
        List<FileStatus> files = new ArrayList<>();
        Set<String> bases = new HashSet<>();
        CommitMarkers aboveFiles = new CommitMarkers();
        for (FileStatus root : roots) {
            bases.add(root.folder() ? root.path() : FilePaths.parent(root.path()));
            try {
                if (!root.folder()) aboveFiles.readAbove(root.path());
                for (FileStatus file : root.folder() ? steady(root) : List.of(root)) {
                    if (wanted.test(file) && !aboveFiles.hides(file.path())) files.add(file);
                }
            } catch (IOException e) {
                throw FileErrors.unreadable(root.path(), e);
            }
        }
        Optional<String> base = options.find("basePath", Format.TEXT).map(FileSystems::qualify);
        if (base.isEmpty()) return new Listing(files, bases);
        for (String root : bases) {
            if (!root.equals(base.get()) && !FilePaths.isInside(root, base.get())) {
                throw options.invalid("basePath", "a folder that holds " + root);
            }
        }
        return new Listing(files, Set.of(base.get()));
    }

    /// Lists a folder, and again if a writer changed it meanwhile.
    private static List<FileStatus> steady(FileStatus root) throws IOException {
        FileSystem storage = FileSystems.of(root.path());
        for (int attempt = 1; ; attempt++) {
            FileStatus before = storage.status(root.path());
            CommitMarkers markers = new CommitMarkers();
            List<FileStatus> files = new ArrayList<>();
            try {
                markers.readAbove(root.path());
                walk(root.path(), markers, files);
                if (attempt == ATTEMPTS
                        || (Objects.equals(before, storage.status(root.path())) && markers.areCurrent())) {
                    files.removeIf(file -> markers.hides(file.path()));
                    return files;
                }
            } catch (NoSuchFileException e) {
                if (attempt == ATTEMPTS) throw e;
            }
        }
    }

    private static void walk(String folder, CommitMarkers markers, List<FileStatus> files) throws IOException {
        for (FileStatus entry : FileSystems.of(folder).list(folder)) {
            if (entry.name().equals("_delta_log"))
                throw ErrorClass.analysis(
                                "DELTA_INVALID_FORMAT",
                                "22000",
                                "{path} is a Delta table, whose folder also has files that no longer count. Use the format delta.")
                        .with("path", FileSystems.uri(folder));
            if (entry.name().equals(CommitMarkers.FOLDER)) markers.read(folder);
            if (isHidden(entry.name())) continue;
            if (entry.folder()) walk(entry.path(), markers, files);
            else files.add(entry);
        }
    }

    private static Predicate<FileStatus> filter(Options options) {
        Predicate<String> name = options.find("pathGlobFilter", GLOB).orElse(_ -> true);
        long after = micros("modifiedAfter", options).orElse(Long.MIN_VALUE);
        long before = micros("modifiedBefore", options).orElse(Long.MAX_VALUE);
        return file -> file.modified() > after && file.modified() < before && name.test(file.name());
    }

    private static Optional<Long> micros(String option, Options options) {
        return options.find(option, TIME)
                .map(time -> ChronoUnit.MICROS.between(
                        Instant.EPOCH, time.atZone(options.zone()).toInstant()));
    }
}
