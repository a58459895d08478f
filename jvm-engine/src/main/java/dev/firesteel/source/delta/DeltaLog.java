package dev.firesteel.source.delta;

import dev.firesteel.error.QueryException;
import dev.firesteel.error.Warnings;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystem;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.source.Concurrently;
import dev.firesteel.source.FileErrors;
import dev.firesteel.type.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/// The `_delta_log` of a table, as it was when it was listed.
public final class DeltaLog {
    static final String FOLDER = "_delta_log";
    private static final Pattern NAME =
            Pattern.compile("(\\d{20})\\.(?:(json)|checkpoint(?:\\.\\d{10}\\.(\\d{10}))?\\.parquet)");

    private final String table;
    private final NavigableMap<Long, FileStatus> commits = new TreeMap<>();
    /// The parts of each checkpoint that has all of them.
    private final NavigableMap<Long, List<String>> checkpoints = new TreeMap<>();

    /// @param table a qualified path
    public DeltaLog(String table) {
        this.table = table;
        String folder = FilePaths.child(table, FOLDER);
        Map<String, List<String>> parts = new HashMap<>();
        try {
            for (FileStatus file : storage().status(folder) == null
                    ? List.<FileStatus>of()
                    : storage().list(folder)) {
                Matcher name = NAME.matcher(file.name());
                if (!name.matches()) continue;
                long version = Long.parseLong(name.group(1));
                if (name.group(2) != null) {
                    commits.put(version, file);
                } else if (file.size() > 0) {
                    List<String> found = parts.computeIfAbsent(version + "/" + name.group(3), _ -> new ArrayList<>());
                    found.add(file.path());
                    if (found.size() == (name.group(3) == null ? 1 : Integer.parseInt(name.group(3))))
                        checkpoints.put(version, found);
                }
            }
        } catch (IOException e) {
            throw FileErrors.unreadable(folder, e);
        }
    }

    /// -1 if there is no table.
    public long latest() {
        return Math.max(commits.isEmpty() ? -1 : commits.lastKey(), checkpoints.isEmpty() ? -1 : checkpoints.lastKey());
    }

    /// When each version that still has its commit was written, in microseconds.
    public NavigableMap<Long, Long> times() {
        NavigableMap<Long, Long> times = new TreeMap<>();
        commits.forEach((version, file) -> times.put(
                version,
                Math.max(
                        file.modified() / 1000 * 1000,
                        times.isEmpty() ? 0 : times.lastEntry().getValue() + 1000)));
        return times;
    }

    public DeltaSnapshot snapshot(long version) {
        if (latest() < 0) throw DeltaErrors.NO_TABLE.with("path", FileSystems.uri(table));
        Map.Entry<Long, List<String>> checkpoint = checkpoints.floorEntry(version);
        long first = checkpoint == null ? 0 : checkpoint.getKey() + 1;
        if (version < 0 || version > latest() || (first <= version && !commits.containsKey(first)))
            throw DeltaErrors.NO_VERSION.with("path", FileSystems.uri(table), "moment", "version " + version);
        List<Action> actions = checkpoint == null ? new ArrayList<>() : Checkpoints.read(checkpoint.getValue());
        Concurrently.map(LongStream.rangeClosed(first, version).boxed().toList(), this::commit)
                .forEach(actions::addAll);
        return DeltaSnapshot.replay(table, version, actions);
    }

    public List<Action> commit(long version) {
        try {
            List<Action> actions = new ArrayList<>();
            for (String line : new String(storage().read(pathOf(version, ".json")), StandardCharsets.UTF_8)
                    .lines()
                    .filter(text -> !text.isBlank())
                    .toList()) {
                Action.parsed("", Json.parse(line))
                        .members()
                        .forEach((kind, members) -> actions.add(Action.parsed(kind, members)));
            }
            return actions;
        } catch (IOException | UncheckedIOException e) {
            throw FileErrors.unreadable(pathOf(version, ".json"), e);
        }
    }

    /// Returns false if another writer has taken the version.
    public boolean tryCommit(long version, List<Action> actions) {
        String text = actions.stream()
                .map(action -> Json.write(Map.of(action.kind(), action.members())) + "\n")
                .collect(Collectors.joining());
        try {
            return storage().publish(pathOf(version, ".json"), text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw FileErrors.unwritable(table, e);
        }
    }

    /// Spares later readers the commits up to a version. The table is whole without it.
    public void checkpoint(long version) {
        try {
            List<Action> actions = snapshot(version).state();
            if (!storage().publish(pathOf(version, ".checkpoint.parquet"), Checkpoints.write(actions))) return;
            String pointer = FilePaths.child(FilePaths.child(table, FOLDER), "_last_checkpoint");
            storage().delete(pointer);
            storage()
                    .publish(
                            pointer,
                            Json.write(Map.of("version", version, "size", actions.size()))
                                    .getBytes(StandardCharsets.UTF_8));
        } catch (IOException | QueryException e) {
            Warnings.say("No checkpoint of " + FileSystems.uri(table) + " could be written: " + e.getMessage());
        }
    }

    private String pathOf(long version, String ending) {
        return FilePaths.child(FilePaths.child(table, FOLDER), "%020d".formatted(version) + ending);
    }

    private FileSystem storage() {
        return FileSystems.of(table);
    }
}
