package dev.firesteel.source;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Options;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.operator.ScanRequest;
import dev.firesteel.operator.Scannable;
import dev.firesteel.operator.Source;
import dev.firesteel.plan.ExpressionText;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Statistics;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The files that some paths stood for when they were listed, read as one table.
public final class FileTable implements Scannable {
    private static final int SAMPLE_ROWS = 4096;
    private static final int SAMPLE_PLACES = 2;

    private final FileFormat format;
    private final List<String> paths;
    private final List<DataFile> files;
    private final StructType schema;
    private final StructType storedSchema;
    private final List<String> partitionColumns;
    private final long listedAt = System.nanoTime();
    private boolean inCatalog;
    private transient @Nullable Supplier<FileTable> reopening;
    private transient @Nullable Statistics statistics;
    private transient volatile @Nullable FileTable successor;

    /// @param paths what plans show as the table's location
    /// @param storedSchema the columns of the files themselves
    /// @param partitionColumns the columns of `schema` that take their values from [DataFile#partitionValues]
    public FileTable(
            FileFormat format,
            List<String> paths,
            List<DataFile> files,
            StructType schema,
            StructType storedSchema,
            List<String> partitionColumns) {
        this.format = format;
        this.paths = List.copyOf(paths);
        this.files = List.copyOf(files);
        this.schema = schema;
        this.storedSchema = storedSchema;
        this.partitionColumns = List.copyOf(partitionColumns);
    }

    /// The table at some paths or patterns. Columns from the names of folders follow those of the files.
    ///
    /// @param given null to take the schema from the files
    public static FileTable open(FileFormat format, List<String> typedPaths, @Nullable StructType given) {
        Options options = format.options();
        List<String> paths = typedPaths.stream().map(FileSystems::qualify).toList();
        Listing listing = Listing.of(paths, options);
        PartitionFolders folders = PartitionFolders.discover(listing, given, options);
        StructType stored;
        if (given != null) {
            stored = without(given, folders.columns().names(), options).asNullable();
        } else if (listing.files().isEmpty()) {
            throw FileErrors.noSchema(format.name());
        } else {
            stored = format.inferSchema(listing.files()).asNullable();
        }
        format.checkReadable(stored);
        Map<String, StructField> all = new LinkedHashMap<>();
        for (StructField field : stored.fields()) all.put(options.fold(field.name()), field);
        for (StructField field : folders.columns().fields()) all.put(options.fold(field.name()), field);
        StructType schema = new StructType(List.copyOf(all.values()));
        return new FileTable(
                format,
                paths,
                folders.files(),
                schema,
                stored,
                folders.columns().names());
    }

    /// A table of the catalog, which has exactly this schema, and no rows if there is no folder.
    public static FileTable declared(
            FileFormat format, String location, StructType schema, List<String> partitionColumns) {
        String path = FileSystems.qualify(location);
        Options options = format.options();
        StructType all = schema.asNullable();
        List<StructField> fromFolders = new ArrayList<>();
        for (String name : partitionColumns) fromFolders.add(all.fields().get(options.indexOf(name, all.names())));
        StructType columns = new StructType(fromFolders);
        List<DataFile> files = PartitionFolders.declared(Listing.ofTable(path, options), columns, options)
                .files();
        FileTable table = new FileTable(
                format, List.of(path), files, all, without(all, partitionColumns, options), columns.names());
        table.inCatalog = true;
        return table;
    }

    /// By `System.nanoTime`.
    public long listedAt() {
        return listedAt;
    }

    /// Whether a write to this qualified path could change the table's files.
    public boolean overlaps(String path) {
        return paths.stream()
                .anyMatch(own -> own.equals(path) || FilePaths.isInside(own, path) || FilePaths.isInside(path, own));
    }

    /// The same columns from the files that are there now, which [#latest] then gives too.
    public FileTable relist() {
        FileTable fresh = reopening != null
                ? reopening.get()
                : inCatalog
                        ? declared(format, paths.getFirst(), schema, partitionColumns)
                        : open(format, paths, schema);
        if (!fresh.schema.names().equals(schema.names())) throw FileErrors.otherLayout(paths.getFirst());
        successor = fresh;
        return fresh;
    }

    /// An equal table, which [#relist] of this one does not reach.
    public synchronized FileTable twin() {
        FileTable twin = new FileTable(format, paths, files, schema, storedSchema, partitionColumns);
        twin.statistics = statistics;
        return twin;
    }

    /// Fails if a local file that a path names has been written since. In a folder, new rows come under new names.
    public void requireUnchanged() {
        for (DataFile file : files) {
            String path = file.status().path();
            try {
                if (path.startsWith("/")
                        && paths.contains(path)
                        && !file.status().equals(FileSystems.of(path).status(path))) throw FileErrors.changed(path);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    public FileTable latest() {
        FileTable table = this;
        for (FileTable next = successor; next != null; next = next.successor) table = next;
        return table;
    }

    public List<String> paths() {
        return paths;
    }

    public FileFormat format() {
        return format;
    }

    public List<DataFile> files() {
        return files;
    }

    public List<String> partitionColumns() {
        return partitionColumns;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public String describe() {
        String first = paths.isEmpty() ? "" : " " + FileSystems.uri(paths.getFirst());
        return format.name() + first + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
    }

    @Override
    public synchronized Statistics statistics() {
        if (statistics == null) {
            Statistics stored =
                    format.statistics(files.stream().map(DataFile::status).toList(), storedSchema);
            Map<Integer, Statistics.Column> known = new ConcurrentHashMap<>();
            statistics = new Statistics(
                    stored.rows(),
                    stored.bytes(),
                    column -> known.computeIfAbsent(column, _ -> {
                        FileScan.Origin origin = originOf(column);
                        return switch (origin.kind()) {
                            case FILE -> stored.columns().apply(origin.index());
                            case FOLDER -> PartitionFolders.statistics(files, origin.index());
                            default -> Statistics.Column.UNKNOWN;
                        };
                    }));
        }
        return statistics;
    }

    /// Rows from all over a small table, or the first rows of a few places in a large one.
    @Override
    public Optional<Batch> sample(List<Integer> columns) {
        if (columns.stream().anyMatch(column -> column < 0)) return Optional.empty();
        ScanRequest request = request(columns);
        BatchBuilder sample = new BatchBuilder(Expression.types(request.attributes()), SAMPLE_ROWS);
        try {
            List<Integer> numbers = IntStream.range(0, files.size()).boxed().toList();
            FileScan scan = new ScanPlanner(this, request).plan(Concurrently.spread(numbers, SAMPLE_PLACES));
            List<FileScan.Piece> places = Concurrently.spread(scan.morsels(), SAMPLE_PLACES);
            boolean small = files.size() <= 2 && scan.morsels().size() <= 2;
            int stride = small ? (int) Math.clamp(statistics().rows() / SAMPLE_ROWS + 1, 1, Batch.ROWS) | 1 : 1;
            try (Source.Reader reader = scan.open(new Metrics(), _ -> {})) {
                for (FileScan.Piece place : places) {
                    int limit = small ? 2 * SAMPLE_ROWS : sample.size() + SAMPLE_ROWS / places.size();
                    reader.read(place, batch -> {
                        int[] rows = new int[Math.clamp(limit - sample.size(), 0, Math.ceilDiv(batch.size(), stride))];
                        Arrays.setAll(rows, i -> i * stride);
                        sample.appendRows(batch, rows, 0, rows.length);
                        return sample.size() < limit;
                    });
                }
            }
        } catch (QueryException thatTheQueryMayNeverMeet) {
            return Optional.empty();
        }
        return Optional.of(sample.build());
    }

    @Override
    public Source scan(ScanRequest request) {
        return new ScanPlanner(this, request).plan();
    }

    @Override
    public boolean appliesFilters() {
        return true;
    }

    @Override
    public Map<String, String> explain(ScanRequest request) {
        List<Expression> onFolders = new ScanPlanner(this, request).partitionFilters();
        List<Expression> onRows = new ArrayList<>(request.filters());
        onRows.removeAll(onFolders);
        List<StructField> read = new ArrayList<>();
        for (int column : request.columns()) {
            if (originOf(column).kind() == FileScan.Origin.Kind.FILE)
                read.add(schema.fields().get(column));
        }
        Map<String, String> details = new LinkedHashMap<>();
        details.put(
                "PartitionFilters",
                onFolders.stream().map(ExpressionText::of).toList().toString());
        details.put(
                "PushedFilters", onRows.stream().map(FilterText::of).toList().toString());
        details.put("ReadSchema", new StructType(read).simpleName());
        return details;
    }

    /// Tables are equal if they read the same files, unchanged, in the same way.
    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof FileTable table
                        && format.name().equals(table.format.name())
                        && format.options()
                                .given()
                                .equals(table.format.options().given())
                        && format.options()
                                .settings()
                                .zone()
                                .equals(table.format.options().settings().zone())
                        && schema.equals(table.schema)
                        && files.equals(table.files));
    }

    @Override
    public int hashCode() {
        return files.isEmpty() ? 0 : files.getFirst().status().hashCode();
    }

    StructType storedSchema() {
        return storedSchema;
    }

    FileScan.Origin originOf(int column) {
        if (column == Scan.POSITION) return new FileScan.Origin(FileScan.Origin.Kind.POSITION, 0);
        if (column == Scan.FILE_FACTS) return new FileScan.Origin(FileScan.Origin.Kind.FACTS, 0);
        String name = schema.fields().get(column).name();
        int partition = partitionColumns.indexOf(name);
        return partition >= 0
                ? new FileScan.Origin(FileScan.Origin.Kind.FOLDER, partition)
                : new FileScan.Origin(
                        FileScan.Origin.Kind.FILE, storedSchema.names().indexOf(name));
    }

    private static StructType without(StructType schema, List<String> names, Options options) {
        List<String> folded = names.stream().map(options::fold).toList();
        return new StructType(schema.fields().stream()
                .filter(field -> !folded.contains(options.fold(field.name())))
                .toList());
    }

    @Override
    public String operatorName() {
        return "FileScan";
    }

    @Override
    public boolean knowsPositions() {
        return format.countsRows()
                && !format.options().get("ignoreCorruptFiles", Keys.IGNORE_CORRUPT_FILES)
                && !format.options().get("ignoreMissingFiles", Keys.IGNORE_MISSING_FILES)
                && files.stream().noneMatch(file -> file.notes() instanceof DataFile.Notes notes && notes.hasDeleted());
    }

    @Override
    public boolean hasFiles() {
        return true;
    }

    /// This table, whose statistics are corrected by what the catalog knows.
    public FileTable knowing(UnaryOperator<Statistics> correction) {
        synchronized (this) {
            statistics = correction.apply(statistics());
        }
        return this;
    }

    /// This table, whose files are found anew by `reopen`, and not by listing its folder.
    public FileTable reopenedBy(Supplier<FileTable> reopen) {
        reopening = reopen;
        return this;
    }

    /// Reads all rows on this thread.
    public void read(Consumer<Batch> sink) {
        FileScan scan = new ScanPlanner(
                        this,
                        request(IntStream.range(0, schema.fields().size())
                                .boxed()
                                .toList()))
                .plan();
        try (Source.Reader reader = scan.open(new Metrics(), _ -> {})) {
            for (FileScan.Piece piece : scan.morsels()) {
                reader.read(piece, batch -> {
                    sink.accept(batch);
                    return true;
                });
            }
        }
    }

    private ScanRequest request(List<Integer> columns) {
        List<Attribute> attributes = columns.stream()
                .map(column -> Attribute.fresh(schema.fields().get(column)))
                .toList();
        return new ScanRequest(
                columns,
                attributes,
                columns.size(),
                List.of(),
                List.of(),
                1,
                format.options().settings());
    }
}
