package dev.firesteel.source.text;

import dev.firesteel.config.Format;
import dev.firesteel.config.Keys;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.function.document.Faults;
import dev.firesteel.function.document.Leniency;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.plan.Statistics;
import dev.firesteel.source.Concurrently;
import dev.firesteel.source.FileErrors;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.FileRequest;
import dev.firesteel.source.MalformedFileException;
import dev.firesteel.source.Sieve;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// What the formats of text share.
interface TextFormat extends FileFormat {
    long SPLIT_BYTES = 4 << 20;
    String WAYS_OUT = " To read on, set the option `mode` to PERMISSIVE, for nulls, or to DROPMALFORMED.";

    @Override
    default String extension() {
        return (name().equals("text") ? ".txt" : "." + name()) + TextCodec.of(options()).extension;
    }

    @Override
    default Statistics statistics(List<FileStatus> files, StructType schema) {
        double bytes = files.stream()
                .mapToDouble(file -> (double) file.size() * (TextCodec.of(file) == TextCodec.NONE ? 1 : 4))
                .sum();
        double width = 10.0 * schema.fields().size() + 1;
        for (FileStatus file : Concurrently.spread(files, 1)) {
            try (TextInput input = new TextInput(file, 0, 1 << 16, options(), new Metrics())) {
                width = (input.limit + 1.0)
                        / (1
                                + IntStream.range(0, input.limit)
                                        .filter(at -> input.bytes[at] == '\n')
                                        .count());
            } catch (IOException | MalformedFileException thatTheScanWillReport) {
                // The guess stands.
            }
        }
        return Statistics.of(bytes / width, bytes);
    }

    /// Pieces of like size, or the whole file if reading cannot begin in its middle.
    default List<Split> evenSplits(FileStatus file) {
        if (!TextInput.isPlain(file, options()) || Lines.of(options()).separator().length > 1)
            return List.of(Split.whole(file));
        long length = Math.min(SPLIT_BYTES, options().settings().get(Keys.MAX_PARTITION_BYTES));
        return LongStream.iterate(0, start -> start < file.size(), start -> start + length)
                .mapToObj(start -> new Split(start, start + length, Math.min(length, file.size() - start)))
                .toList();
    }

    /// Looks at every split on all cores, or at the share of them that the option `samplingRatio` gives.
    default <T> List<T> survey(List<FileStatus> files, Splitting splitting, Look<T> look) {
        List<Map.Entry<FileStatus, Split>> pieces = new ArrayList<>();
        Concurrently.map(
                        files,
                        file -> guarded(
                                file,
                                () -> splitting.split(file).stream()
                                        .map(split -> Map.entry(file, split))
                                        .toList()))
                .forEach(found -> found.ifPresent(pieces::addAll));
        int count = (int) Math.ceil(pieces.size()
                * options()
                        .find("samplingRatio", Format.FRACTION.where("above 0 and at most 1", ratio -> ratio > 0))
                        .orElse(1.0));
        return Concurrently.map(
                        Concurrently.spread(pieces, count),
                        piece -> guarded(piece.getKey(), () -> look.at(piece.getKey(), piece.getValue())))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /// Empty if the file cannot be read and the user wants such files skipped.
    default <T> Optional<T> guarded(FileStatus file, Reading<T> reading) {
        try {
            return Optional.of(reading.read());
        } catch (IOException | MalformedFileException e) {
            QueryException error = FileErrors.unreadable(file.path(), e);
            if (!FileErrors.isSkipped(error, options())) throw error;
            return Optional.empty();
        }
    }

    /// Passes on a batch of records, after doing with the malformed ones what the user wants.
    ///
    /// @param columns those of the request, among which that of corrupt records is yet to be filled in
    static boolean offer(
            Vector[] columns,
            BytesVector records,
            Faults faults,
            TextInput input,
            FileRequest request,
            Leniency leniency,
            Sieve sieve)
            throws IOException {
        if (records.size() == 0) return true;
        if (!faults.isEmpty() && leniency.mode() == Leniency.Mode.FAILFAST)
            throw input.malformed(records.starts()[faults.firstRow()], faults.firstReason(), WAYS_OUT);
        Vector[] wanted = new Vector[request.columns().size()];
        Arrays.setAll(
                wanted,
                at -> request.field(at).name().equals(leniency.corruptColumn())
                        ? Leniency.onlyFaulty(records, faults)
                        : columns[request.columns().get(at)]);
        Batch batch = new Batch(wanted, records.size());
        if (!faults.isEmpty() && leniency.mode() == Leniency.Mode.DROPMALFORMED) {
            int[] sound = IntStream.range(0, records.size())
                    .filter(row -> !faults.has(row))
                    .toArray();
            batch = batch.take(sound, sound.length);
        }
        return sieve.offer(batch, input.offset(records.starts()[0]));
    }

    /// The columns to parse. Whether a record is dropped or shown as corrupt must not depend on what a query selects.
    static List<Integer> parsed(FileRequest request, Leniency leniency) {
        int corrupt = request.schema().names().indexOf(leniency.corruptColumn());
        if (corrupt >= 0 && request.schema().fields().get(corrupt).type() != Atomic.STRING)
            throw ErrorClass.analysis(
                            "INVALID_CORRUPT_RECORD_TYPE",
                            "42804",
                            "The column `{columnName}` is for corrupt records, so it must be a string.")
                    .with("columnName", leniency.corruptColumn());
        boolean all = leniency.mode() == Leniency.Mode.DROPMALFORMED
                || request.columns().contains(corrupt);
        return IntStream.range(0, request.schema().fields().size())
                .filter(column -> column != corrupt && (all || request.columns().contains(column)))
                .boxed()
                .toList();
    }

    /// How a format cuts a file.
    interface Splitting {
        List<Split> split(FileStatus file) throws IOException;
    }

    /// What a survey learns from one split.
    interface Look<T> {
        T at(FileStatus file, Split split) throws IOException;
    }

    /// Work on one file.
    interface Reading<T> {
        T read() throws IOException;
    }
}
