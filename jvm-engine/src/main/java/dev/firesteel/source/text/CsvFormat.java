package dev.firesteel.source.text;

import dev.firesteel.config.Options;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.function.document.Cells;
import dev.firesteel.function.document.CsvColumn;
import dev.firesteel.function.document.CsvSpeller;
import dev.firesteel.function.document.CsvTape;
import dev.firesteel.function.document.Leniency;
import dev.firesteel.function.document.TextShape;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.source.FileRequest;
import dev.firesteel.source.RowWriter;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// CSV. A quoted field may hold line breaks, with or without the option `multiLine`.
public final class CsvFormat implements TextFormat {
    private final Options options;
    private transient @Nullable Map<FileStatus, CsvSurvey> surveys;

    public CsvFormat(Options options) {
        this.options = options;
    }

    @Override
    public Options options() {
        return options;
    }

    @Override
    public String name() {
        return "csv";
    }

    @Override
    public boolean supports(DataType type) {
        return !type.isNested() && type != Atomic.BINARY && type != Atomic.VARIANT && type != Atomic.CALENDAR_INTERVAL;
    }

    @Override
    public StructType inferSchema(List<FileStatus> files) {
        List<String> names = files.stream()
                .flatMap(file -> guarded(file, () -> CsvHead.of(file, options).names(options)).stream())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
        DataType[] types = new DataType[names.size()];
        Arrays.fill(types, Atomic.NULL);
        List<DataType[]> found = !options.flag("inferSchema", false)
                ? List.of()
                : survey(files, this::splits, (file, split) -> {
                    DataType[] own = types.clone();
                    TextShape shape = new TextShape(options);
                    try (CsvRecords records = new CsvRecords(this, file, split, names, new Metrics())) {
                        while (records.next())
                            Arrays.setAll(
                                    own,
                                    at -> own[at] == Atomic.STRING
                                            ? own[at]
                                            : shape.widen(own[at], records.tape.column(records.positions[at])));
                    }
                    return own;
                });
        for (DataType[] each : found) Arrays.setAll(types, at -> TextShape.wider(types[at], each[at]));
        return new StructType(IntStream.range(0, types.length)
                .mapToObj(at ->
                        new StructField(names.get(at), types[at] == Atomic.NULL ? Atomic.STRING : types[at], true))
                .toList());
    }

    @Override
    public List<Split> split(FileStatus file, FileRequest request) throws IOException {
        return splits(file);
    }

    private List<Split> splits(FileStatus file) throws IOException {
        return evenSplits(file).size() < 2
                ? List.of(Split.whole(file))
                : surveyOf(file).splits();
    }

    CsvSurvey surveyOf(FileStatus file) throws IOException {
        Map<FileStatus, CsvSurvey> known;
        synchronized (this) {
            if (surveys == null) surveys = new ConcurrentHashMap<>();
            known = surveys;
        }
        CsvSurvey survey = known.get(file);
        if (survey == null) survey = CsvSurvey.of(file, evenSplits(file), options);
        known.put(file, survey);
        return survey;
    }

    @Override
    public SplitReader open(FileRequest request, Metrics metrics, LongConsumer buffers) {
        List<StructField> fields = request.schema().fields();
        Leniency leniency = Leniency.of(options, request.schema().names(), true);
        List<String> names = request.schema().names().stream()
                .filter(name -> !name.equals(leniency.corruptColumn()))
                .toList();
        Map<Integer, CsvColumn> parsed = new TreeMap<>();
        for (int column : TextFormat.parsed(request, leniency))
            parsed.put(column, new CsvColumn(fields.get(column), new Cells(options, true)));
        int corrupt = names.size() < fields.size()
                ? request.schema().names().indexOf(leniency.corruptColumn())
                : fields.size();
        return (file, split, sieve) -> {
            try (CsvRecords records = new CsvRecords(this, file, split, names, metrics)) {
                while (records.next()) {
                    CsvTape tape = records.tape;
                    records.checkWidths(leniency.mode() != Leniency.Mode.FAILFAST || options.has("mode"));
                    Vector[] columns = new Vector[fields.size()];
                    parsed.forEach((at, column) ->
                            columns[at] = column.read(tape, records.positions[at > corrupt ? at - 1 : at]));
                    if (!TextFormat.offer(
                            columns, tape.records(), tape.faults(), records.input, request, leniency, sieve))
                        return false;
                }
                return true;
            }
        };
    }

    @Override
    public RowWriter create(OutputStream out, StructType schema) throws IOException {
        CsvSpeller speller = new CsvSpeller(schema, options, true);
        TextWriter writer = new TextWriter(out, options, speller);
        BytesVector[] names = schema.names().stream()
                .map(name -> Values.vector(Atomic.STRING, List.of(name)))
                .toArray(BytesVector[]::new);
        if (options.flag("header", false)) writer.write((row, line) -> speller.write(names, row, line), 1);
        return writer;
    }
}
