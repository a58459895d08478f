package dev.firesteel.source.write;

import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystem;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.source.FileErrors;
import dev.firesteel.vector.Batch;
import java.io.IOException;
import java.util.List;

/// Writes each partition of a query as files in a staging folder, and passes no rows on.
///
/// @param id part of every file's name, so that no other write has the same names
/// @param durably whether a file must outlast a power cut once it is closed
record WriteStep(WriteLayout layout, String folder, String id, boolean durably) implements Step {
    /// Tells an attempt that had no rows from one that wrote to a disk of its own node.
    private static final String SIGN = "_attempt";

    @Override
    public Operator open(TaskContext task, Operator next) {
        String attempt = task.attempt().name();
        if (attempt.isEmpty()) return new FolderWriter(this, task);
        try {
            FileSystems.of(folder).createFolders(folderOf(attempt));
            FileSystems.of(folder)
                    .create(FilePaths.child(folderOf(attempt), SIGN))
                    .close();
        } catch (IOException e) {
            throw FileErrors.unwritable(folder, e);
        }
        return new FolderWriter(new WriteStep(layout, folderOf(attempt), id, durably), task);
    }

    /// Each attempt has a folder of its own, so one that was given up can go on writing and do no harm.
    @Override
    public void commit(List<String> attempts) {
        try {
            for (String attempt : attempts) {
                if (FileSystems.of(folder).status(FilePaths.child(folderOf(attempt), SIGN)) == null)
                    throw new IOException(
                            "the driver cannot see what the executors wrote. Use a path that all nodes share");
                adopt(folderOf(attempt), folder);
            }
        } catch (IOException e) {
            throw FileErrors.unwritable(folder, e);
        }
    }

    private String folderOf(String attempt) {
        return FilePaths.child(folder + Staging.ATTEMPTS_SUFFIX, attempt);
    }

    private static void adopt(String source, String target) throws IOException {
        FileSystem storage = FileSystems.of(target);
        storage.createFolders(target);
        for (FileStatus entry : storage.list(source)) {
            if (entry.folder()) adopt(entry.path(), FilePaths.child(target, entry.name()));
            else if (!entry.name().equals(SIGN)) storage.move(entry.path(), FilePaths.child(target, entry.name()));
        }
    }

    @Override
    public boolean observesPartitions() {
        return true;
    }

    /// A file without rows keeps the schema of an empty result.
    void writeEmptyFile() throws IOException {
        try (FileSeries file = new FileSeries(this, folder, 0, new Metrics())) {
            file.write(Batch.ofRows(0));
            file.endFile();
        }
    }
}
