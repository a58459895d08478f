package dev.firesteel.source.text;

import dev.firesteel.config.Options;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.function.document.Cells;
import dev.firesteel.function.document.JsonColumn;
import dev.firesteel.function.document.JsonShape;
import dev.firesteel.function.document.JsonSpellers;
import dev.firesteel.function.document.Leniency;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.source.FileRequest;
import dev.firesteel.source.RowWriter;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.LongConsumer;

/// JSON: an object on each line, or objects that span lines, alone or in arrays.
public record JsonFormat(Options options) implements TextFormat {
    @Override
    public String name() {
        return "json";
    }

    @Override
    public boolean supports(DataType type) {
        return !type.contains(part -> part == Atomic.CALENDAR_INTERVAL);
    }

    @Override
    public StructType inferSchema(List<FileStatus> files) {
        Leniency leniency = Leniency.of(options, List.of(), true);
        JsonShape all = new JsonShape(options);
        survey(files, this::splits, (file, split) -> {
                    JsonShape shape = new JsonShape(options);
                    try (JsonRecords records = new JsonRecords(file, split, options, new Metrics())) {
                        while (records.next()) {
                            if (!records.faults.isEmpty() && leniency.mode() == Leniency.Mode.FAILFAST)
                                throw records.input.malformed(
                                        records.text().starts()[records.faults.firstRow()],
                                        records.faults.firstReason(),
                                        WAYS_OUT);
                            if (!records.faults.isEmpty() && leniency.mode() == Leniency.Mode.PERMISSIVE)
                                shape.field(leniency.corruptColumn());
                            for (int row = 0; row < records.count; row++) {
                                if (records.nodes[row] >= 0) shape.add(records.tape, records.nodes[row]);
                            }
                        }
                    }
                    return shape;
                })
                .forEach(all::add);
        return all.type() instanceof StructType found ? found : new StructType(List.of());
    }

    @Override
    public List<Split> split(FileStatus file, FileRequest request) throws IOException {
        return splits(file);
    }

    private List<Split> splits(FileStatus file) throws IOException {
        List<Split> splits = evenSplits(file);
        if (splits.size() < 2) return splits;
        try (JsonRecords records = new JsonRecords(file, new Split(0, 1 << 16, 0), options, new Metrics())) {
            return records.byLines ? splits : List.of(Split.whole(file));
        }
    }

    @Override
    public SplitReader open(FileRequest request, Metrics metrics, LongConsumer buffers) {
        List<StructField> fields = request.schema().fields();
        Leniency leniency = Leniency.of(options, request.schema().names(), true);
        List<Integer> parsed = TextFormat.parsed(request, leniency);
        JsonColumn rows = new JsonColumn(
                "", new StructType(parsed.stream().map(fields::get).toList()), new Cells(options, true));
        return (file, split, sieve) -> {
            try (JsonRecords records = new JsonRecords(file, split, options, metrics)) {
                while (records.next()) {
                    Vector[] values = rows.read(
                                    records.tape,
                                    records.nodes,
                                    Rows.range(0, records.count),
                                    records.count,
                                    records.faults)
                            .asStructs()
                            .fields();
                    Vector[] columns = new Vector[fields.size()];
                    for (int at = 0; at < values.length; at++) columns[parsed.get(at)] = values[at];
                    if (!TextFormat.offer(
                            columns, records.text(), records.faults, records.input, request, leniency, sieve))
                        return false;
                }
                return true;
            }
        };
    }

    @Override
    public RowWriter create(OutputStream out, StructType schema) throws IOException {
        return new TextWriter(out, options, new JsonSpellers(new Cells(options, true)).of(schema));
    }
}
