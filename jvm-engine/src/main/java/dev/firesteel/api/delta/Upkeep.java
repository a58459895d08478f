package dev.firesteel.api.delta;

import dev.firesteel.api.Column;
import dev.firesteel.api.Dataset;
import dev.firesteel.config.Keys;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystem;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.source.FileErrors;
import dev.firesteel.source.Listing;
import dev.firesteel.source.delta.Action;
import dev.firesteel.source.delta.DeletionVector;
import dev.firesteel.source.delta.DeltaErrors;
import dev.firesteel.source.delta.DeltaLog;
import dev.firesteel.source.delta.DeltaSnapshot;
import dev.firesteel.sql.Sql;
import dev.firesteel.type.CalendarInterval;
import dev.firesteel.type.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The commands that look after a table, and those that tell of it.
record Upkeep(DeltaTable table) {
    private static final long FILE_BYTES = 256 << 20;
    private static final Duration RETENTION = Duration.ofDays(7);

    /// Joins the small files of each partition. With `clusterBy` all are rewritten, sorted by those columns in turn.
    Dataset optimize(Term partitions, List<String> clusterBy) {
        Transaction change = new Transaction(table, false);
        Dataset wanted = table.rows(change.snapshot(), change.snapshot().files(), change.schema())
                .filter(new Column(partitions));
        List<Action> files = partitions instanceof Term.Literal
                ? change.snapshot().files()
                : change.filesOf(wanted.select(List.of(Column.call("input_file_name"))));
        long added = 0;
        long removed = 0;
        for (List<Action> small : files.stream()
                .filter(file -> !clusterBy.isEmpty() || file.number("size") < FILE_BYTES / 2)
                .collect(Collectors.groupingBy(file -> file.part("partitionValues")))
                .values()) {
            if (small.size() < 2 && clusterBy.isEmpty()) continue;
            int count = (int) Math.ceilDiv(
                    small.stream().mapToLong(file -> file.number("size")).sum(), FILE_BYTES);
            List<Column> keys = clusterBy.stream()
                    .map(name -> new Column(Term.Column.of(name)))
                    .toList();
            Dataset rows = table.rows(change.snapshot(), small, change.schema());
            added += change.write(
                            keys.isEmpty()
                                    ? rows.coalesce(count)
                                    : rows.repartitionByRange(count, keys).sortWithinPartitions(keys),
                            table.options(),
                            false)
                    .size();
            change.remove(small, false);
            removed += small.size();
        }
        change.commit("OPTIMIZE", Map.of("zOrderBy", Json.write(clusterBy)));
        return result(
                "path STRING, metrics STRUCT<numFilesAdded: BIGINT, numFilesRemoved: BIGINT>",
                List.of(List.of(FileSystems.uri(table.path), List.of(added, removed))));
    }

    /// Deletes the files that no version within the retention needs, those of failed writes too.
    Dataset vacuum(@Nullable Double hours, boolean dryRun) {
        DeltaSnapshot snapshot = new Transaction(table, false).snapshot();
        String own = snapshot.property("delta.deletedFileRetentionDuration");
        Duration safe = own.isEmpty()
                ? RETENTION
                : Duration.ofDays(CalendarInterval.parse(own).days()
                                + 31L * CalendarInterval.parse(own).months())
                        .plus(CalendarInterval.parse(own).micros(), ChronoUnit.MICROS);
        Duration kept = hours == null
                ? safe
                : Duration.ofMillis((long) (hours * Duration.ofHours(1).toMillis()));
        if (kept.compareTo(safe) < 0 && table.session.settings().get(Keys.DELTA_RETENTION_CHECK))
            throw DeltaErrors.SHORT_RETENTION.with("hours", safe.toHours());
        long before = System.currentTimeMillis() - kept.toMillis();
        Set<String> needed = new HashSet<>();
        for (Action file : snapshot.state()) {
            if (!file.is("add") && !(file.is("remove") && file.number("deletionTimestamp") > before)) continue;
            needed.add(Action.resolve(table.path, file.text("path")));
            if (DeletionVector.of(table.path, file) instanceof DeletionVector deletions) needed.add(deletions.place());
        }
        List<List<Object>> found = new ArrayList<>();
        sweep(
                table.path,
                dryRun,
                file -> file.modified() / 1000 <= before
                        && !needed.contains(file.path())
                        && found.add(List.of(FileSystems.uri(file.path()))));
        return result("path STRING", dryRun ? found : List.of(List.of(FileSystems.uri(table.path))));
    }

    private void sweep(String folder, boolean dryRun, Predicate<FileStatus> unused) {
        FileSystem storage = FileSystems.of(folder);
        try {
            for (FileStatus entry : storage.list(folder)) {
                if (Listing.isHidden(entry.name())) continue;
                if (entry.folder()) sweep(entry.path(), dryRun, unused);
                else if (unused.test(entry) && !dryRun) storage.delete(entry.path());
            }
        } catch (IOException e) {
            throw FileErrors.unwritable(folder, e);
        }
    }

    Dataset restore(DeltaSnapshot past) {
        Transaction change = new Transaction(table, false);
        List<Action> back = without(past.files(), change.snapshot().files());
        List<Action> later = without(change.snapshot().files(), past.files());
        for (Action file : back) {
            String path = Action.resolve(table.path, file.text("path"));
            try {
                FileSystems.of(path).open(path).close();
            } catch (IOException e) {
                throw FileErrors.unreadable(path, e);
            }
            change.add(file.with("dataChange", true));
        }
        if (!past.metadata().equals(change.snapshot().metadata())) change.add(past.metadata());
        change.reads(all -> all);
        change.remove(later, true);
        change.commit("RESTORE", Map.of("version", Long.toString(past.version())));
        return table.counts(
                List.of("num_of_files_after_restore", "num_removed_files", "num_restored_files"),
                (long) past.files().size(),
                (long) later.size(),
                (long) back.size());
    }

    private static List<Action> without(List<Action> files, List<Action> others) {
        Set<String> known = others.stream().map(Action::fileIdentity).collect(Collectors.toSet());
        return files.stream()
                .filter(file -> !known.contains(file.fileIdentity()))
                .toList();
    }

    Dataset history(int limit) {
        DeltaLog log = new DeltaLog(table.snapshot().path());
        return result(
                "version BIGINT, timestamp TIMESTAMP, operation STRING, operationParameters MAP<STRING, STRING>, readVersion BIGINT, isolationLevel STRING, isBlindAppend BOOLEAN, operationMetrics MAP<STRING, STRING>, userMetadata STRING, engineInfo STRING",
                log.times().reversed().entrySet().stream()
                        .limit(limit)
                        .map(each -> {
                            Action info = log.commit(each.getKey()).stream()
                                    .filter(action -> action.is("commitInfo"))
                                    .findFirst()
                                    .orElse(Action.of("commitInfo"));
                            Map<String, @Nullable Object> facts = info.members();
                            return Arrays.<@Nullable Object>asList(
                                    each.getKey(),
                                    each.getValue(),
                                    facts.get("operation"),
                                    entries(info.part("operationParameters")),
                                    facts.get("readVersion"),
                                    facts.get("isolationLevel"),
                                    facts.get("isBlindAppend"),
                                    entries(info.part("operationMetrics")),
                                    facts.get("userMetadata"),
                                    facts.get("engineInfo"));
                        })
                        .toList());
    }

    Dataset detail() {
        DeltaSnapshot now = table.snapshot();
        Action metadata = now.metadata();
        List<@Nullable Object> row = Arrays.asList(
                "delta",
                metadata.text("id"),
                metadata.members().get("name"),
                metadata.members().get("description"),
                FileSystems.uri(table.path),
                1000 * metadata.number("createdTime"),
                new DeltaLog(table.path).times().get(now.version()),
                now.partitionColumns(),
                now.files().size(),
                now.files().stream().mapToLong(file -> file.number("size")).sum(),
                entries(metadata.part("configuration")),
                now.protocol().number("minReaderVersion"),
                now.protocol().number("minWriterVersion"));
        return result(
                "format STRING, id STRING, name STRING, description STRING, location STRING, createdAt TIMESTAMP, lastModified TIMESTAMP, partitionColumns ARRAY<STRING>, numFiles BIGINT, sizeInBytes BIGINT, properties MAP<STRING, STRING>, minReaderVersion INT, minWriterVersion INT",
                List.of(row));
    }

    private static List<List<String>> entries(Action map) {
        return map.members().entrySet().stream()
                .map(each -> List.of(
                        each.getKey(), each.getValue() instanceof String text ? text : Json.write(each.getValue())))
                .toList();
    }

    private Dataset result(String columns, List<? extends List<? extends @Nullable Object>> rows) {
        return table.session.frame(Sql.schema(columns), rows);
    }
}
