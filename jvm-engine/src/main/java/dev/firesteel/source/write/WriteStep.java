package dev.firesteel.source.write;

import dev.firesteel.metrics.Metrics;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.vector.Batch;
import java.io.IOException;

/// Writes each partition of a query as files in a staging folder, and passes no rows on.
///
/// @param id part of every file's name, so that no other write has the same names
/// @param durably whether a file must outlast a power cut once it is closed
record WriteStep(WriteLayout layout, String folder, String id, boolean durably) implements Step {
    @Override
    public Operator open(TaskContext task, Operator next) {
        return new FolderWriter(this, task);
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
