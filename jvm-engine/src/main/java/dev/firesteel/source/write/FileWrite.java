package dev.firesteel.source.write;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Options;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystem;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.operator.Step;
import dev.firesteel.source.CommitMarkers;
import dev.firesteel.source.FileErrors;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// One write of a query's rows to a folder.
public final class FileWrite implements FolderWrite {
    private static final String SUCCESS = "_SUCCESS";

    private final WriteLayout layout;
    private final Options options;
    private final String target;
    private final FileSystem storage;
    private final Consumer<Step> query;

    /// @param query runs the query with a step on top
    public FileWrite(WriteLayout layout, String typedPath, Consumer<Step> query) {
        this.layout = layout;
        this.options = layout.format().options();
        this.query = query;
        String path = FileSystems.qualify(typedPath);
        storage = FileSystems.of(path);
        try {
            target = storage.followLinks(path);
        } catch (IOException e) {
            throw FileErrors.unwritable(path, e);
        }
    }

    @Override
    public void save(SaveMode mode) {
        try {
            boolean exists = exists();
            if (exists && mode == SaveMode.IGNORE) return;
            if (exists && mode == SaveMode.ERROR) throw FileErrors.pathExists(target);
            if (mode == SaveMode.OVERWRITE && isDynamic()) inPlace(FileWrite::inSameFolders);
            else if (mode == SaveMode.APPEND && exists) inPlace(null);
            else whole(mode, exists);
        } catch (IOException e) {
            throw FileErrors.unwritable(target, e);
        }
    }

    @Override
    public void replacePartitions(Map<String, @Nullable String> values) {
        List<String> folders = new ArrayList<>();
        values.forEach((column, value) -> folders.add(layout.folderOf(column, value)));
        try {
            inPlace(added ->
                    isDynamic() && folders.size() < layout.partitionColumns().size()
                            ? inSameFolders(added)
                            : file -> Arrays.asList(file.split("/")).containsAll(folders));
        } catch (IOException e) {
            throw FileErrors.unwritable(target, e);
        }
    }

    /// Puts new files into the folder without a marker, for a table whose log says which files count.
    ///
    /// @return their paths below the folder
    public List<String> addUnmarked() {
        try (Staging staging = beginInside(false)) {
            List<String> added = stage(staging, true);
            for (String file : added) {
                storage.createFolders(FilePaths.parent(FilePaths.child(target, file)));
                storage.move(FilePaths.child(staging.folder(), file), FilePaths.child(target, file));
            }
            for (String folder : added.stream()
                    .map(file -> FilePaths.parent(FilePaths.child(target, file)))
                    .distinct()
                    .toList()) storage.sync(folder);
            return added;
        } catch (IOException e) {
            throw FileErrors.unwritable(target, e);
        }
    }

    /// A folder that has only the remains of a killed write does not count.
    private boolean exists() throws IOException {
        if (storage.status(FilePaths.child(target, "_delta_log")) != null)
            throw new IOException("it is a Delta table, so use the format delta");
        String area = FilePaths.child(target, CommitMarkers.FOLDER);
        if (storage.status(area) != null) {
            Staging.recover(area);
            storage.deleteIfEmpty(target);
        }
        return storage.status(target) != null;
    }

    private boolean isDynamic() {
        return !layout.partitionColumns().isEmpty()
                && options.get("partitionOverwriteMode", Keys.PARTITION_OVERWRITE_MODE)
                        .equals("DYNAMIC");
    }

    private static Predicate<String> inSameFolders(List<String> added) {
        Set<String> folders = added.stream().map(FilePaths::parent).collect(Collectors.toSet());
        return file -> file.contains("/") && folders.contains(FilePaths.parent(file));
    }

    /// Stages the folder beside its target, and then swaps or moves it.
    private void whole(SaveMode mode, boolean exists) throws IOException {
        String area = FilePaths.child(FilePaths.parent(target), ".firesteel-staging");
        if (!storage.movesFolders() || (exists && !storage.canReplace(target))) {
            inPlace(exists && mode == SaveMode.OVERWRITE ? _ -> _ -> true : null);
            return;
        }
        try (Staging staging = Staging.begin(area, "")) {
            List<String> added = stage(staging, exists);
            storage.create(FilePaths.child(staging.folder(), SUCCESS)).close();
            if (!exists && tryMove(staging.folder())) return;
            if (mode == SaveMode.IGNORE) return;
            if (mode == SaveMode.ERROR) throw FileErrors.pathExists(target);
            if (mode == SaveMode.OVERWRITE && storage.exchange(staging.folder(), target)) {
                storage.sync(FilePaths.parent(target));
                return;
            }
            // Another write has made the folder meanwhile, or the file system cannot swap.
            boolean replacing = mode == SaveMode.OVERWRITE;
            try (Staging inside = beginInside(replacing)) {
                storage.move(staging.folder(), inside.folder());
                MarkedCommit.run(inside, target, added, replacing ? _ -> true : null, options);
            }
        }
    }

    private boolean tryMove(String staged) throws IOException {
        try {
            storage.move(staged, target);
            return true;
        } catch (FileSystemException e) {
            if (storage.status(target) == null) throw e;
            return false;
        }
    }

    /// @param replaced given the new files, says which old ones go; null if none does
    private void inPlace(@Nullable Function<List<String>, Predicate<String>> replaced) throws IOException {
        boolean existed = storage.status(target) != null;
        try (Staging staging = beginInside(replaced != null)) {
            List<String> added = stage(staging, replaced != null);
            MarkedCommit.run(staging, target, added, replaced == null ? null : replaced.apply(added), options);
            storage.create(FilePaths.child(staging.folder(), SUCCESS)).close();
            storage.move(FilePaths.child(staging.folder(), SUCCESS), FilePaths.child(target, SUCCESS));
        } finally {
            if (!existed) storage.deleteIfEmpty(target);
        }
    }

    private Staging beginInside(boolean replacing) throws IOException {
        return Staging.begin(FilePaths.child(target, CommitMarkers.FOLDER), replacing ? MarkedCommit.REPLACING : "");
    }

    /// Runs the query, and returns the paths of its files below the staging folder.
    ///
    /// @param durably whether old data will be deleted, so that the new must first be sure to outlast a power cut
    private List<String> stage(Staging staging, boolean durably) throws IOException {
        storage.createFolders(staging.folder());
        WriteStep step = new WriteStep(layout, staging.folder(), Staging.newId(), durably);
        query.accept(step);
        if (layout.partitionColumns().isEmpty()
                && storage.list(staging.folder()).isEmpty()) step.writeEmptyFile();
        List<String> files = new ArrayList<>();
        collect(staging.folder(), staging.folder(), durably, files);
        return files;
    }

    private void collect(String folder, String root, boolean durably, List<String> files) throws IOException {
        for (FileStatus entry : storage.list(folder)) {
            if (entry.folder()) collect(entry.path(), root, durably, files);
            else files.add(FilePaths.relative(entry.path(), root));
        }
        if (durably) storage.sync(folder);
    }
}
