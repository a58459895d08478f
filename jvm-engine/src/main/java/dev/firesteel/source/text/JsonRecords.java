package dev.firesteel.source.text;

import dev.firesteel.config.Options;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.function.document.Faults;
import dev.firesteel.function.document.JsonTape;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.source.FileFormat;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BytesVector;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;

/// Parses the objects of one split, a batch at a time.
final class JsonRecords implements Closeable {
    final TextInput input;
    final JsonTape tape;
    /// Whether each line stands alone, so that one which is malformed does not spoil the next.
    final boolean byLines;
    /// Each record's object, or [JsonTape#NONE] if it is malformed.
    int[] nodes = new int[64];
    int count;
    Faults faults = new Faults();

    private final Lines lines;
    private final long end;
    private int[] starts = new int[64];
    private int[] ends = new int[64];
    private boolean inArray;

    JsonRecords(FileStatus file, FileFormat.Split split, Options options, Metrics metrics) throws IOException {
        tape = new JsonTape(options);
        lines = Lines.of(options);
        boolean multiLine = options.flag("multiLine", false);
        input = lines.open(file, split, options, metrics);
        end = split.end();
        byLines = split.start() > 0 || options.has("lineSep") || !(multiLine || spansLines());
    }

    /// Whether the text begins with an array, or with an object that goes on past its line.
    private boolean spansLines() {
        tape.reset(input.bytes);
        int first = tape.skipSpace(input.position, input.limit);
        if (first == input.limit) return false;
        int lineEnd = Utf8.firstOf(input.bytes, first, input.limit, (byte) '\n', (byte) '\n', (byte) '\r');
        boolean sound = tape.parse(first, input.limit) >= 0 || (!input.ended && mayBeCut());
        // An object whose brace stands alone is printed over several lines, whatever is wrong further down.
        return (sound && (input.bytes[first] == '[' || tape.position() > lineEnd))
                || tape.skipSpace(first + 1, lineEnd) == lineEnd;
    }

    /// Whether the tape's fault is so near the end of the buffer that it may be half a word.
    private boolean mayBeCut() {
        return input.limit - tape.position() < 1024;
    }

    boolean next() throws IOException {
        count = 0;
        faults = new Faults();
        while (count == 0 && input.hasMore(byLines ? end : Long.MAX_VALUE)) {
            if (byLines) readLines();
            else readValues();
        }
        if (count == 0 && inArray)
            throw input.malformed(input.limit, "the file ends inside an array", " It may have been cut short.");
        return count > 0;
    }

    BytesVector text() {
        return new BytesVector(input.bytes, Arrays.copyOf(starts, count), Arrays.copyOf(ends, count), count, null);
    }

    private void readLines() throws IOException {
        BytesVector text = lines.read(input, end);
        tape.reset(input.bytes);
        for (int line = 0; line < text.size(); line++) {
            int from = text.starts()[line];
            int to = text.ends()[line];
            for (int at = skipCommas(from, to); at < to; at = skipCommas(tape.position(), to)) {
                int root = tape.parse(at, to);
                if (root < 0 || !tape.isArray(root)) add(root, at, root < 0 ? to : tape.position());
                if (root < 0) break;
                for (int item = root + 1; tape.isArray(root) && item < tape.after(root); item = tape.after(item))
                    add(item, tape.start(item), tape.end(item));
            }
        }
    }

    private void readValues() throws IOException {
        tape.reset(input.bytes);
        int from = input.position;
        boolean cut = false;
        while (count < Batch.ROWS && !cut && input.position < input.limit) {
            int at = skipCommas(input.position, input.limit);
            if (at == input.limit) {
                cut = !input.ended;
                if (!cut) input.position = at;
            } else if (input.bytes[at] == (inArray ? ']' : '[')) {
                inArray = !inArray;
                input.position = at + 1;
            } else {
                int root = tape.parse(at, input.limit);
                cut = root < 0 && !input.ended && mayBeCut();
                if (cut) break;
                // There is no telling where the next record begins, so no mode can read on.
                if (root < 0) input.checkText(from, Math.min(input.limit, tape.position() + 1));
                if (root < 0) throw input.malformed(tape.position(), tape.fault(), "");
                input.position = tape.position();
                add(root, at, input.position);
            }
        }
        input.checkText(from, input.position);
        if (cut && count == 0) input.fill();
    }

    private int skipCommas(int from, int to) {
        int at = tape.skipSpace(from, to);
        return at < to && input.bytes[at] == ',' ? tape.skipSpace(at + 1, to) : at;
    }

    private void add(int node, int from, int to) {
        if (count == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * count);
            starts = Arrays.copyOf(starts, 2 * count);
            ends = Arrays.copyOf(ends, 2 * count);
        }
        boolean sound = node >= 0 && tape.isObject(node);
        if (!sound)
            faults.add(
                    count, () -> node < 0 ? tape.fault() : Faults.shown(input.bytes, from, to) + " is not an object");
        nodes[count] = sound ? node : JsonTape.NONE;
        starts[count] = from;
        ends[count++] = to;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
