package dev.firesteel.source.text;

import dev.firesteel.config.Format;
import dev.firesteel.config.Options;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.function.document.CsvSyntax;
import dev.firesteel.function.document.CsvTape;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.source.FileErrors;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Rows;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// The first record of a CSV file.
///
/// @param first its fields; none in a file without records
/// @param dataStart the offset of the first record that is not the header
record CsvHead(List<String> first, long dataStart) {
    private static final String TITLE =
            " If the header is further down, say how many lines are above it in the option `skipRows`.";
    private static final int RECORDS = 4;

    static CsvHead of(FileStatus file, Options options) throws IOException {
        try (TextInput input = new TextInput(file, 0, 1 << 12, options, new Metrics())) {
            return read(input, options);
        }
    }

    /// Leaves the input, which is at its start, at the data.
    static CsvHead read(TextInput input, Options options) throws IOException {
        int skipped = options.find("skipRows", Format.INTEGER.where("0 or more", lines -> lines >= 0))
                .orElse(0);
        for (int line = 0; line < skipped; line++) Lines.ANY.skip(input);
        CsvSyntax syntax = CsvSyntax.of(options);
        CsvTape tape = new CsvTape(syntax, options);
        int end = readSome(input, tape);
        if (!tape.isStrict() && !options.has("escape")) {
            tape = new CsvTape(syntax.withBackslash(), options);
            end = readSome(input, tape);
        }
        if (tape.rows() == 0) return new CsvHead(List.of(), input.offset(input.position));
        input.checkText(input.position, end);
        if (tape.texts(0).stream().anyMatch(text -> text.indexOf(0) >= 0) && !options.has("encoding"))
            throw input.malformed(
                    input.position,
                    "the text has zero bytes",
                    " If it is UTF-16LE or UTF-16BE, say so in the option `encoding`.");
        checkSeparator(input, tape, options);
        if (options.flag("header", false)) {
            checkTitle(input, tape, options);
            input.position = tape.records().ends()[0];
        }
        return new CsvHead(tape.texts(0), input.offset(input.position));
    }

    private static int readSome(TextInput input, CsvTape tape) throws IOException {
        while (true) {
            tape.reset(input.bytes);
            int at = input.position;
            for (int next;
                    tape.rows() < RECORDS
                            && at < input.limit
                            && (next = tape.read(at, input.limit, input.ended)) >= 0; ) at = next;
            if (tape.rows() > 1 || input.ended) return at;
            input.fill();
        }
    }

    private static void checkSeparator(TextInput input, CsvTape tape, Options options) {
        if (options.has("sep") || options.has("delimiter") || tape.width(0) > 1) return;
        BytesVector records = tape.records();
        if (records.getString(0).matches("sep=."))
            throw input.malformed(
                    records.starts()[0],
                    "it names the separator",
                    " Give that in the option `sep`, and set `skipRows` to 1.");
        for (String other : List.of(";", "\t", "|")) {
            long[] counts = IntStream.range(0, records.size())
                    .mapToLong(row -> records.getString(row)
                            .replaceAll("\"[^\"]*+\"", "")
                            .chars()
                            .filter(each -> each == other.charAt(0))
                            .count())
                    .distinct()
                    .toArray();
            String shown = other.replace("\t", "\\t");
            if (counts.length == 1 && counts[0] > 0)
                throw input.malformed(
                        records.starts()[0],
                        "the fields seem to be separated by '" + shown + "', not by commas",
                        " Set the option `sep` to '" + shown + "', or to ',' if there is just one column.");
        }
    }

    private static void checkTitle(TextInput input, CsvTape tape, Options options) {
        if (options.has("skipRows") || options.has("mode") || tape.exceeds(0, 1) || tape.rows() < 2) return;
        if (IntStream.range(1, tape.rows()).anyMatch(row -> tape.exceeds(row, tape.width(0) == 1 ? 1 : 2)))
            throw input.malformed(
                    tape.records().starts()[0],
                    "the header has one name, and the lines below it have more fields",
                    TITLE + " Otherwise set that to 0.");
    }

    /// A name for each field, no two alike.
    List<String> names(Options options) {
        boolean header = options.flag("header", false);
        Map<String, Long> uses = first.stream().collect(Collectors.groupingBy(options::fold, Collectors.counting()));
        return IntStream.range(0, first.size())
                .mapToObj(at -> {
                    String name = first.get(at);
                    if (!header || name.isEmpty() || name.equals(options.text("nullValue", ""))) return "_c" + at;
                    return uses.getOrDefault(options.fold(name), 0L) > 1 ? name + at : name;
                })
                .toList();
    }

    /// For each of a schema's columns, its place in this file's records. That is its place in the schema, unless the
    /// header has the same names in another order.
    int[] positions(List<String> columns, FileStatus file, Options options) {
        int[] inOrder = Rows.fill(0, columns.size());
        if (!options.flag("header", false) || first.isEmpty() || options.flag("enforceSchema", false)) return inOrder;
        Map<String, Integer> places = new HashMap<>();
        for (String name : names(options)) places.put(options.fold(name), places.size());
        int[] byName = columns.stream()
                .mapToInt(name -> places.getOrDefault(options.fold(name), -1))
                .toArray();
        if (Arrays.stream(byName).allMatch(place -> place >= 0)) return byName;
        for (int at = 0; at < byName.length; at++) {
            if (byName[at] != at && (byName[at] >= 0 || options.has("enforceSchema"))) {
                throw FileErrors.unreadable(
                        file.path(),
                        new IOException("its header is " + first + ", but the columns are " + columns
                                + ". Set the option `enforceSchema` to true to take them by position"));
            }
        }
        return inOrder;
    }
}
