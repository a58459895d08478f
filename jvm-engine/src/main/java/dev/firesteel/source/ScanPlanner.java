package dev.firesteel.source;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Keys;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Selector;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.operator.RuntimeFilter;
import dev.firesteel.operator.ScanRequest;
import dev.firesteel.plan.Scan;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Plans the reading of a [FileTable]: which files and splits, and in which partitions.
final class ScanPlanner {
    private final FileTable table;
    private final ScanRequest request;
    private final List<FileScan.Origin> origins = new ArrayList<>();
    private final FileRequest stored;
    /// The request's partition columns, and each one's position among a file's partition values.
    private final Map<Attribute, Integer> fromFolders = new LinkedHashMap<>();

    ScanPlanner(FileTable table, ScanRequest request) {
        this.table = table;
        this.request = request;
        List<Integer> columns = new ArrayList<>();
        List<Attribute> attributes = new ArrayList<>();
        for (int column = 0; column < request.columns().size(); column++) {
            FileScan.Origin origin = table.originOf(request.columns().get(column));
            Attribute attribute = request.attributes().get(column);
            origins.add(origin);
            if (origin.kind() == FileScan.Origin.Kind.FOLDER) fromFolders.put(attribute, origin.index());
            if (origin.kind() == FileScan.Origin.Kind.FILE) {
                columns.add(origin.index());
                attributes.add(attribute);
            }
        }
        Skipping skipping = new Skipping(request.filters(), request.runtimeFilters());
        stored = new FileRequest(table.storedSchema(), columns, attributes, skipping);
    }

    FileScan plan() {
        return plan(prunePartitions());
    }

    /// The scan of the files with these numbers.
    FileScan plan(List<Integer> numbers) {
        long[] rowsBefore = new long[table.files().size() + 1];
        if (request.columns().contains(Scan.POSITION)) {
            List<Long> counts = Concurrently.map(table.files(), this::rows);
            for (int file = 0; file < counts.size(); file++) rowsBefore[file + 1] = rowsBefore[file] + counts.get(file);
        }
        List<FileScan.Piece> pieces = new ArrayList<>();
        for (List<FileScan.Piece> ofFile : Concurrently.map(numbers, number -> split(number, rowsBefore)))
            pieces.addAll(ofFile);
        int partitions = assignPartitions(pieces);
        return new FileScan(table.format(), request, stored, origins, pieces, partitions);
    }

    /// The conditions that the names of folders decide.
    List<Expression> partitionFilters() {
        return request.filters().stream()
                .filter(filter -> !fromFolders.isEmpty() && fromFolders.keySet().containsAll(filter.references()))
                .toList();
    }

    /// The numbers of the files whose folders meet the conditions.
    private List<Integer> prunePartitions() {
        List<DataFile> files = table.files();
        List<Attribute> columns = List.copyOf(fromFolders.keySet());
        Vector[] values = new Vector[columns.size()];
        Arrays.setAll(values, column -> {
            int position = requireNonNull(fromFolders.get(columns.get(column)));
            List<@Nullable Object> boxed = new ArrayList<>(files.size());
            for (DataFile file : files) boxed.add(file.partitionValues().get(position));
            return Values.vector(columns.get(column).type(), boxed);
        });
        int[] kept = Rows.fill(0, files.size());
        int count = files.size();
        for (Expression filter : partitionFilters()) {
            try {
                count = new Selector(filter, columns, 0).narrow(new Batch(values, files.size()), kept, count);
            } catch (QueryException onAFolderThatNoRowMayReach) {
                // The scan applies every filter again, in its order, to the rows that there are.
            }
        }
        for (RuntimeFilter filter : request.runtimeFilters()) {
            int column = columns.indexOf(filter.column());
            if (column >= 0) count = filter.keys().narrow(values[column].take(kept, count), kept);
        }
        List<Integer> numbers = new ArrayList<>(count);
        for (int i = 0; i < count; i++) numbers.add(kept[i]);
        return numbers;
    }

    private List<FileScan.Piece> split(int number, long[] rowsBefore) {
        DataFile listed = table.files().get(number);
        String path = listed.status().path();
        try {
            if (listed.notes() instanceof DataFile.Notes notes
                    && !stored.skipping()
                            .mayMatch(column -> stored.attributes().contains(column)
                                    ? notes.range(
                                            stored.field(stored.attributes().indexOf(column)),
                                            table.format().options())
                                    : ValueRange.UNKNOWN)) return List.of();
            FileStatus now = current(listed);
            DataFile file = new DataFile(now, listed.partitionValues(), listed.notes());
            List<FileScan.Piece> pieces = new ArrayList<>();
            for (FileFormat.Split split : table.format().split(now, stored)) {
                pieces.add(new FileScan.Piece(file, number, rowsBefore[number], split, 0));
            }
            return pieces;
        } catch (IOException | QueryException | MalformedFileException e) {
            QueryException error = FileErrors.unreadable(path, e);
            if (!FileErrors.isSkipped(error, table.format().options())) throw error;
            return List.of();
        }
    }

    private long rows(DataFile file) {
        try {
            return table.format().rows(current(file));
        } catch (IOException | MalformedFileException e) {
            throw FileErrors.unreadable(file.status().path(), e);
        }
    }

    /// What was cached or guessed about a file's old content must not be applied to new content.
    private static FileStatus current(DataFile listed) throws IOException {
        String path = listed.status().path();
        FileStatus now =
                listed.notes() != null ? listed.status() : FileSystems.of(path).status(path);
        if (now == null) throw new NoSuchFileException(path);
        return now;
    }

    /// Groups neighbouring pieces into partitions of like size, about one for each thread, and returns their number.
    private int assignPartitions(List<FileScan.Piece> pieces) {
        long openCost = request.settings().get(Keys.FILE_OPEN_COST);
        long[] costs = new long[pieces.size()];
        long total = 0;
        for (int i = 0; i < costs.length; i++) {
            boolean endsFile = i + 1 == costs.length
                    || pieces.get(i + 1).number() != pieces.get(i).number();
            costs[i] = pieces.get(i).split().bytes() + (endsFile ? openCost : 0);
            total += costs[i];
        }
        long most = request.settings().get(Keys.MAX_PARTITION_BYTES);
        long target = Math.max(1, Math.min(most, Math.max(openCost, Math.ceilDiv(total, request.parallelism()))));
        int partition = -1;
        long before = 0;
        for (int i = 0, last = -1; i < costs.length; before += costs[i++]) {
            int share = (int) Math.min(Integer.MAX_VALUE, (before + costs[i] / 2) / target);
            if (share != last) partition++;
            last = share;
            FileScan.Piece piece = pieces.get(i);
            pieces.set(
                    i, new FileScan.Piece(piece.file(), piece.number(), piece.rowsBefore(), piece.split(), partition));
        }
        return Math.max(1, partition + 1);
    }
}
