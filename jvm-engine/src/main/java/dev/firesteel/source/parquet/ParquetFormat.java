package dev.firesteel.source.parquet;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Options;
import dev.firesteel.expression.Attribute;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.plan.Statistics;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.FileRequest;
import dev.firesteel.source.RowWriter;
import dev.firesteel.source.Skipping;
import dev.firesteel.source.ValueRange;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// Parquet files.
///
/// @param name `delta` where the files are those of a Delta table
public record ParquetFormat(Options options, String name) implements FileFormat {
    /// A smaller file is one split, so that the driver need not read its footer.
    private static final long SMALL_FILE = 1 << 20;
    /// A longer row group is cut, so that threads can share it.
    private static final long SPLIT_ROWS = 64 * Batch.ROWS;

    public ParquetFormat(Options options) {
        this(options, "parquet");
    }

    @Override
    public boolean supports(DataType type) {
        return !type.contains(part -> part == Atomic.CALENDAR_INTERVAL
                || (part instanceof StructType struct && struct.fields().isEmpty()));
    }

    @Override
    public StructType inferSchema(List<FileStatus> files) {
        return new SchemaInference(options).infer(files);
    }

    @Override
    public Statistics statistics(List<FileStatus> files, StructType schema) {
        return FooterStatistics.estimate(this, files, schema);
    }

    @Override
    public List<Split> split(FileStatus file, FileRequest request) {
        if (file.size() == 0) return List.of();
        if (file.size() < SMALL_FILE) return List.of(Split.whole(file));
        FileColumns columns = new FileColumns(Footers.of(file), request, this);
        List<Split> splits = new ArrayList<>();
        long rows = columns.footer().rows();
        long start = 0;
        for (RowGroup group : columns.footer().rowGroups()) {
            long end = start + group.num_rows;
            if (end > start && request.skipping().mayMatch(columns.rangesIn(group))) {
                long length = Math.ceilDiv(group.num_rows, Math.ceilDiv(group.num_rows, SPLIT_ROWS));
                for (long from = start; from < end; from += length) {
                    long to = Math.min(end, from + length);
                    splits.add(new Split(from, to, (long) ((double) file.size() * (to - from) / rows)));
                }
            }
            start = end;
        }
        return splits;
    }

    @Override
    public boolean countsRows() {
        return true;
    }

    @Override
    public long rows(FileStatus file) {
        return file.size() == 0 ? 0 : Footers.of(file).rows();
    }

    @Override
    public @Nullable String note(FileStatus file, String key) {
        return file.size() == 0 ? null : Footers.of(file).note(key);
    }

    @Override
    public SplitReader open(FileRequest request, Metrics metrics, LongConsumer buffers) {
        return new ParquetReader(this, request, metrics, buffers);
    }

    @Override
    public void checkWritable(StructType schema) {
        checkReadable(schema);
        codec();
    }

    @Override
    public String extension() {
        return switch (codec()) {
            case UNCOMPRESSED -> ".parquet";
            case GZIP -> ".gz.parquet";
            default -> "." + codec().name().replace("_", "").toLowerCase(Locale.ROOT) + ".parquet";
        };
    }

    @Override
    public RowWriter create(OutputStream out, StructType schema) throws IOException {
        return new ParquetWriter(out, schema, codec(), options);
    }

    private CompressionCodec codec() {
        String name = options.find("compression", Keys.PARQUET_CODEC.format())
                .orElseGet(() -> options.get("parquet.compression", Keys.PARQUET_CODEC));
        return switch (name) {
            case "none" -> CompressionCodec.UNCOMPRESSED;
            case "lz4" -> CompressionCodec.LZ4_RAW;
            default -> CompressionCodec.valueOf(name.toUpperCase(Locale.ROOT));
        };
    }

    Calendars calendars() {
        return new Calendars(
                Calendars.Mode.valueOf(options.get("datetimeRebaseMode", Keys.PARQUET_DATE_REBASE)),
                Calendars.Mode.valueOf(options.get("int96RebaseMode", Keys.PARQUET_INT96_REBASE)),
                options.zone());
    }

    public static long rowsOf(FileStatus file) {
        return Footers.of(file).rows();
    }

    /// For each column, what the footer says of it in each row group.
    public List<List<ValueRange>> ranges(FileStatus file, StructType schema) {
        List<Attribute> attributes =
                schema.fields().stream().map(Attribute::fresh).toList();
        FileRequest request = new FileRequest(
                schema,
                IntStream.range(0, attributes.size()).boxed().toList(),
                attributes,
                new Skipping(List.of(), List.of()));
        FileColumns columns = new FileColumns(Footers.of(file), request, this);
        return attributes.stream()
                .map(column -> columns.footer().rowGroups().stream()
                        .map(group -> columns.rangesIn(group).of(column))
                        .toList())
                .toList();
    }
}
