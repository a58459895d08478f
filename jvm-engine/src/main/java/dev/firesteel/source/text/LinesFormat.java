package dev.firesteel.source.text;

import dev.firesteel.config.Options;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.source.FileRequest;
import dev.firesteel.source.RowWriter;
import dev.firesteel.source.Sieve;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.LongConsumer;

/// Plain text: a row for each line or, with the option `wholetext`, for each file.
public record LinesFormat(Options options) implements TextFormat {
    @Override
    public String name() {
        return "text";
    }

    @Override
    public boolean supports(DataType type) {
        return type == Atomic.STRING;
    }

    @Override
    public void checkReadable(StructType schema) {
        TextFormat.super.checkReadable(schema);
        if (schema.fields().size() != 1)
            throw ErrorClass.analysis(
                            "TEXT_DATA_SOURCE_WITH_MULTI_COLUMNS",
                            "0A000",
                            "A text file has one column, not {count}. Join them, or use CSV.")
                    .with("count", schema.fields().size());
    }

    @Override
    public StructType inferSchema(List<FileStatus> files) {
        return new StructType(List.of(new StructField("value", Atomic.STRING, true)));
    }

    @Override
    public List<Split> split(FileStatus file, FileRequest request) {
        return options.flag("wholetext", false) ? List.of(Split.whole(file)) : evenSplits(file);
    }

    @Override
    public SplitReader open(FileRequest request, Metrics metrics, LongConsumer buffers) {
        Lines lines = Lines.of(options);
        boolean whole = options.flag("wholetext", false);
        return (file, split, sieve) -> {
            try (TextInput input = lines.open(file, split, options, metrics)) {
                boolean more = !whole || offer(all(input), input, request, sieve);
                while (more && input.hasMore(split.end()))
                    more = offer(lines.read(input, split.end()), input, request, sieve);
                return more;
            }
        };
    }

    private static BytesVector all(TextInput input) throws IOException {
        while (!input.ended) input.fill();
        input.checkText(input.position, input.limit);
        int[] start = {input.position};
        input.position = input.limit;
        return new BytesVector(input.bytes, start, new int[] {input.limit}, 1, null);
    }

    private static boolean offer(BytesVector lines, TextInput input, FileRequest request, Sieve sieve)
            throws IOException {
        return sieve.offer(
                new Batch(new Vector[] {lines}, lines.size())
                        .select(0, request.columns().size()),
                input.offset(lines.starts()[0]));
    }

    @Override
    public RowWriter create(OutputStream out, StructType schema) throws IOException {
        return new TextWriter(out, options, rows -> {
            BytesVector text = rows.asStructs().field(0).asBytes();
            return (row, line) -> line.write(
                    text.bytes(), text.starts()[row], text.isNull(row) ? text.starts()[row] : text.ends()[row]);
        });
    }
}
