package dev.firesteel.source.text;

import dev.firesteel.config.Options;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.function.document.CsvSyntax;
import dev.firesteel.function.document.CsvTape;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.source.FileFormat;
import dev.firesteel.vector.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/// Cuts the records of one split into fields, a batch at a time.
final class CsvRecords implements Closeable {
    final TextInput input;
    /// For each column, its place in a record.
    final int[] positions;
    CsvTape tape;

    private final CsvFormat format;
    private final FileStatus file;
    private final long end;
    private final int width;
    /// The dialects differ only at a backslash, so a file is not surveyed for its own until there is one.
    private boolean knowsDialect;
    private byte[] searched = {};

    CsvRecords(CsvFormat format, FileStatus file, FileFormat.Split split, List<String> columns, Metrics metrics)
            throws IOException {
        this.format = format;
        this.file = file;
        Options options = format.options();
        end = split.end();
        knowsDialect = options.has("escape");
        tape = new CsvTape(CsvSyntax.of(options), options);
        input = new TextInput(file, split.start(), end, options, metrics);
        try {
            CsvHead head = split.start() == 0 ? CsvHead.read(input, options) : CsvHead.of(file, options);
            positions = head.positions(columns, file, options);
            boolean named = options.flag("header", false) && head.names(options).containsAll(columns);
            width = named
                    ? head.first().size()
                    : Math.max(columns.size(), Arrays.stream(positions).max().orElse(0) + 1);
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    boolean next() throws IOException {
        while (input.hasMore(end)) {
            if (!knowsDialect
                    && searched != input.bytes
                    && Utf8.indexOf(input.bytes, input.position, input.limit, (byte) '\\') >= 0) {
                tape = new CsvTape(format.surveyOf(file).syntax(), format.options());
                knowsDialect = true;
            }
            searched = input.bytes;
            tape.reset(input.bytes);
            int from = input.position;
            int stop = (int) Math.min(input.limit, end - input.offset(0));
            for (int next;
                    tape.rows() < Batch.ROWS
                            && input.position < stop
                            && (next = tape.read(input.position, input.limit, input.ended)) >= 0; )
                input.position = next;
            input.checkText(from, input.position);
            if (tape.rows() > 0) return true;
            if (input.position < stop) input.fill();
        }
        return false;
    }

    /// Makes a fault of each record with too many fields.
    ///
    /// @param orTooFew whether those that end early count too, instead of being filled with nulls
    void checkWidths(boolean orTooFew) {
        for (int row = 0; row < tape.rows(); row++) {
            int found = tape.width(row);
            if (found > width ? tape.exceeds(row, width) : found < width && orTooFew) {
                tape.faults()
                        .add(
                                row,
                                () ->
                                        "there are %d fields, not %d. Check the options `sep` and `quote`, and `skipRows` if a title is above the header"
                                                .formatted(found, width));
            }
        }
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
