package dev.firesteel.source.text;

import dev.firesteel.config.Options;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.source.FileFormat;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BytesVector;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/// Cuts text into lines.
///
/// @param separator empty for any of CR, LF and CRLF
record Lines(byte[] separator) {
    static final Lines ANY = new Lines(new byte[0]);

    static Lines of(Options options) {
        if (options.text("lineSep", "\n").isEmpty()) throw options.invalid("lineSep", "at least one character");
        return new Lines(options.text("lineSep", "").getBytes(StandardCharsets.UTF_8));
    }

    /// Opens a split at the first line that begins in it.
    TextInput open(FileStatus file, FileFormat.Split split, Options options, Metrics metrics) throws IOException {
        TextInput input = new TextInput(file, Math.max(0, split.start() - 1), split.end(), options, metrics);
        try {
            if (split.start() > 0) skip(input);
            return input;
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    void skip(TextInput input) throws IOException {
        while (next(input) < 0) input.fill();
    }

    /// The next lines that begin before `end`, at least one. The input must have more.
    BytesVector read(TextInput input, long end) throws IOException {
        int capacity = Math.min(Batch.ROWS, input.limit - input.position);
        int[] starts = new int[capacity];
        int[] ends = new int[capacity];
        int count = 0;
        while (count < capacity && input.position < input.limit && input.offset(input.position) < end) {
            starts[count] = input.position;
            ends[count] = next(input);
            if (ends[count] >= 0) count++;
            else if (count == 0) input.fill();
            else break;
        }
        input.checkText(starts[0], input.position);
        return new BytesVector(input.bytes, starts, ends, count, null);
    }

    /// Consumes a line and returns where its text ends, or -1 if the buffer does not hold all of it.
    private int next(TextInput input) {
        int end = separator.length == 0
                ? Utf8.firstOf(input.bytes, input.position, input.limit, (byte) '\n', (byte) '\n', (byte) '\r')
                : Utf8.indexOf(input.bytes, input.position, input.limit, separator, 0, separator.length);
        if (end < 0) end = input.limit;
        if (end + 1 >= input.limit && !input.ended) return -1;
        boolean crlf = separator.length == 0
                && end + 1 < input.limit
                && input.bytes[end] == '\r'
                && input.bytes[end + 1] == '\n';
        input.position = Math.min(input.limit, end + (crlf ? 2 : Math.max(1, separator.length)));
        return end;
    }
}
