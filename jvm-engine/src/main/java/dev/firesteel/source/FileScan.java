package dev.firesteel.source;

import dev.firesteel.error.QueryException;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.ScanRequest;
import dev.firesteel.operator.Source;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.type.DataType;
import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;

/// The reading of a [FileTable] for one query.
///
/// @param origins for each column of the request, where its values come from
record FileScan(
        FileFormat format,
        ScanRequest request,
        FileRequest stored,
        List<Origin> origins,
        List<Piece> morsels,
        int partitions)
        implements Source {
    /// Where a column's values come from.
    ///
    /// @param index a position among the stored columns or among the partition columns
    record Origin(Kind kind, int index) {
        enum Kind {
            FILE,
            FOLDER,
            POSITION,
            FACTS
        }
    }

    /// A split of the table's file number `number`.
    ///
    /// @param rowsBefore those of the earlier files, if positions are asked for
    record Piece(DataFile file, int number, long rowsBefore, FileFormat.Split split, int partition) implements Morsel {
        @Override
        public long weight() {
            return split.bytes() + 32_768;
        }
    }

    @Override
    public Reader open(TaskContext task) {
        return open(task.metrics(), task.reserve()::forceResize);
    }

    Reader open(Metrics metrics, LongConsumer buffers) {
        Sieve sieve = new Sieve(request, stored);
        FileFormat.SplitReader splits = format.open(stored, metrics, buffers);
        return new Reader() {
            @Override
            public boolean read(Morsel morsel, Operator next) {
                Piece piece = (Piece) morsel;
                try {
                    sieve.start(
                            columnsOf(piece),
                            piece.file().notes() instanceof DataFile.Notes notes ? notes.deleted() : null,
                            next);
                    return splits.read(piece.file().status(), piece.split(), sieve);
                } catch (IOException | RuntimeException e) {
                    if (!sieve.wasReading() && e instanceof RuntimeException fromTheQuery) throw fromTheQuery;
                    QueryException error =
                            FileErrors.unreadable(piece.file().status().path(), e);
                    if (!FileErrors.isSkipped(error, format.options())) throw error;
                    return true;
                }
            }

            @Override
            public void close() {
                try {
                    splits.close();
                } catch (IOException afterAllWasRead) {
                    // Nothing is lost.
                }
            }
        };
    }

    private ColumnReader[] columnsOf(Piece piece) {
        ColumnReader[] readers = new ColumnReader[origins.size()];
        for (int column = 0; column < readers.length; column++) {
            Origin origin = origins.get(column);
            DataType type = request.attributes().get(column).type();
            switch (origin.kind()) {
                case FILE -> {}
                case FOLDER ->
                    readers[column] = ColumnReader.constant(
                            type, piece.file().partitionValues().get(origin.index()));
                case FACTS -> {
                    FileStatus file = piece.file().status();
                    readers[column] = ColumnReader.constant(
                            type,
                            List.of(
                                    FileSystems.uri(file.path()),
                                    file.name(),
                                    file.size(),
                                    0L,
                                    file.size(),
                                    file.modified() / 1000 * 1000));
                }
                case POSITION -> readers[column] = new ColumnReader.Numbering(piece.rowsBefore());
            }
        }
        return readers;
    }
}
