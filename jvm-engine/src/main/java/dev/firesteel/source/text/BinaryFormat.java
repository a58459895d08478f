package dev.firesteel.source.text;

import dev.firesteel.config.Options;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.fs.InputFile;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.plan.Statistics;
import dev.firesteel.source.ColumnReader;
import dev.firesteel.source.FileErrors;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.FileRequest;
import dev.firesteel.source.MeteredFile;
import dev.firesteel.source.RowWriter;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.LongConsumer;

/// A row for each file, with its bytes.
public record BinaryFormat(Options options) implements FileFormat {
    private static final StructType SCHEMA = new StructType(List.of(
            new StructField("path", Atomic.STRING, true),
            new StructField("modificationTime", Atomic.TIMESTAMP, true),
            new StructField("length", Atomic.LONG, true),
            new StructField("content", Atomic.BINARY, true)));

    @Override
    public String name() {
        return "binaryFile";
    }

    @Override
    public boolean supports(DataType type) {
        return SCHEMA.fieldTypes().contains(type);
    }

    @Override
    public void checkReadable(StructType schema) {
        for (StructField field : schema.asNullable().fields()) {
            if (!SCHEMA.fields().contains(field)) throw FileErrors.unsupportedType(name(), field.name(), field.type());
        }
    }

    @Override
    public StructType inferSchema(List<FileStatus> files) {
        return SCHEMA;
    }

    @Override
    public Statistics statistics(List<FileStatus> files, StructType schema) {
        return Statistics.of(
                files.size(), files.stream().mapToDouble(FileStatus::size).sum());
    }

    @Override
    public List<Split> split(FileStatus file, FileRequest request) {
        return List.of(Split.whole(file));
    }

    @Override
    public SplitReader open(FileRequest request, Metrics metrics, LongConsumer buffers) {
        return (file, _, sieve) -> {
            ColumnReader[] columns = new ColumnReader[request.columns().size()];
            for (int at = 0; at < columns.length; at++) {
                columns[at] = switch (request.field(at).name()) {
                    case "path" -> ColumnReader.constant(Atomic.STRING, FileSystems.uri(file.path()));
                    case "modificationTime" -> ColumnReader.constant(Atomic.TIMESTAMP, file.modified() / 1000 * 1000);
                    case "length" -> ColumnReader.constant(Atomic.LONG, file.size());
                    default -> new Content(file, metrics);
                };
            }
            return sieve.offer(columns, 0, 1);
        };
    }

    @Override
    public String extension() {
        throw CommonErrors.notImplemented("writing binaryFile");
    }

    @Override
    public RowWriter create(OutputStream out, StructType schema) {
        throw CommonErrors.notImplemented("writing binaryFile");
    }

    /// Is read only if the file's row passes the filters.
    private record Content(FileStatus file, Metrics metrics) implements ColumnReader {
        @Override
        public Vector read(long first, int count) throws IOException {
            try (InputFile input = MeteredFile.open(file, metrics)) {
                byte[] bytes = input.read(0, Rows.checkedSize(input.size()));
                return new BytesVector(bytes, new int[1], new int[] {bytes.length}, 1, null);
            }
        }

        @Override
        public Vector pick(long first, int[] rows, int count) throws IOException {
            return read(first, count);
        }
    }
}
