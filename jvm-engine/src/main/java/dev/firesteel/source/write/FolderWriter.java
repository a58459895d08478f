package dev.firesteel.source.write;

import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Projection;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.memory.Reservation;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.source.FileErrors;
import dev.firesteel.source.PartitionNames;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import dev.firesteel.vector.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Sorts a task's rows into their partition folders, in bounded memory and with few open files.
///
/// A folder's rows wait until they fill a batch. Only so many folders have a file open; the rows of the others wait
/// for the end of the task. If memory is refused, the folders that hold the most are written early.
final class FolderWriter implements Operator {
    private static final int MOST_OPEN_FILES = 64;

    private final WriteStep step;
    private final TaskContext task;
    private final Reservation memory;
    private final int[] storedColumns;
    private final int[] keyColumns;
    private final List<DataType> storedTypes;
    private final List<DataType> keyTypes;
    private final Projection keyTexts;
    private final Map<String, Folder> folders = new LinkedHashMap<>();
    private long heldBytes;
    private int openFiles;

    FolderWriter(WriteStep step, TaskContext task) {
        this.step = step;
        this.task = task;
        WriteLayout layout = step.layout();
        memory = task.reserve();
        storedColumns = Evaluator.positionsOf(layout.stored(), layout.input());
        keyColumns = Evaluator.positionsOf(layout.partitionColumns(), layout.input());
        storedTypes = Expression.types(layout.stored());
        keyTypes = Expression.types(layout.partitionColumns());
        keyTexts = new Projection(layout.partitionTexts(), layout.partitionColumns(), task.partition());
    }

    @Override
    public boolean push(Batch batch) {
        try {
            Batch stored = batch.select(storedColumns);
            if (keyColumns.length == 0) folder("").write(stored);
            else distribute(batch.select(keyColumns), stored);
            if (!memory.tryResize(heldBytes)) relieve();
            return true;
        } catch (IOException e) {
            throw FileErrors.unwritable(step.folder(), e);
        }
    }

    @Override
    public void finish() {
        try {
            for (Folder folder : folders.values()) {
                task.query().checkCancelled();
                folder.drain();
                folder.files.endFile();
            }
        } catch (IOException e) {
            throw FileErrors.unwritable(step.folder(), e);
        }
    }

    @Override
    public void close() {
        for (Folder folder : folders.values()) {
            try {
                folder.files.close();
            } catch (IOException afterAnotherFailure) {
                // A file is open here only if the task has failed, and its staging folder is about to be deleted.
            }
        }
    }

    private void distribute(Batch keys, Batch stored) throws IOException {
        RowGroups groups = RowGroups.of(keyTypes, keys);
        Batch texts = keyTexts.apply(keys.take(groups.firstRows(), groups.count()));
        for (int group = 0; group < groups.count(); group++) {
            StringJoiner path = new StringJoiner("/");
            for (int key = 0; key < keyColumns.length; key++) {
                String value = (String) Values.get(texts.column(key), Atomic.STRING, group);
                path.add(PartitionNames.folder(
                        step.layout().partitionColumns().get(key).name(), value));
            }
            folder(path.toString()).add(stored, groups.rows(), groups.starts()[group], groups.starts()[group + 1]);
        }
    }

    private Folder folder(String relative) {
        return folders.computeIfAbsent(
                relative,
                _ -> new Folder(relative.isEmpty() ? step.folder() : FilePaths.child(step.folder(), relative)));
    }

    private void relieve() throws IOException {
        List<Folder> fullest = new ArrayList<>(folders.values());
        fullest.sort(Comparator.comparingLong(folder -> -folder.bytes));
        long goal = heldBytes / 2;
        for (Folder folder : fullest) {
            if (heldBytes <= goal) break;
            boolean wasOpen = folder.files.isOpen();
            folder.drain();
            if (wasOpen) folder.files.flush();
            else folder.files.endFile();
            folder.measure();
        }
        memory.forceResize(heldBytes);
    }

    private final class Folder {
        final FileSeries files;
        private @Nullable BatchBuilder waiting;
        private boolean counted;
        long bytes;

        Folder(String path) {
            files = new FileSeries(step, path, task.partition(), task.metrics());
        }

        void write(Batch rows) throws IOException {
            files.write(rows);
            measure();
        }

        void add(Batch batch, int[] rows, int from, int to) throws IOException {
            if (waiting == null) waiting = new BatchBuilder(storedTypes, counted ? Batch.ROWS : to - from);
            waiting.appendRows(batch, rows, from, to);
            if (waiting.size() >= Batch.ROWS && (counted || openFiles < MOST_OPEN_FILES)) {
                if (!counted) openFiles++;
                counted = true;
                drain();
            }
            measure();
        }

        void drain() throws IOException {
            if (waiting != null) files.write(waiting.build());
            waiting = null;
        }

        void measure() {
            heldBytes -= bytes;
            bytes = files.bufferedBytes() + (waiting == null ? 0 : waiting.retainedBytes());
            heldBytes += bytes;
        }
    }
}
