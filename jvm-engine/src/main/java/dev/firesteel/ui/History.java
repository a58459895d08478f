package dev.firesteel.ui;

import dev.firesteel.config.Settings;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.Warnings;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.ui.model.AppRecord;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.Applications;
import dev.firesteel.ui.web.WebServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Collectors;

/// The applications whose event logs are in a folder. A log is read again when its file has changed.
public final class History implements Applications {
    private static final int KEPT_OPEN = 4;
    private static final ErrorClass CANNOT_SERVE = new ErrorClass(
            "CANNOT_SHOW_HISTORY", "58030", ErrorClass.Kind.ILLEGAL_ARGUMENT, "{folder} cannot be shown: {reason}.");

    private final String folder;
    private final Map<FileStatus, Optional<AppRecord>> listed = new HashMap<>();

    /// The last used last.
    private final SequencedMap<FileStatus, Optional<AppState>> opened = new LinkedHashMap<>();

    private History(String folder) {
        this.folder = folder;
    }

    /// Serves a folder until the process ends, and returns the address of its pages.
    public static String serve(String typed, Settings settings, ThreadFactory threads) {
        String folder = FileSystems.qualify(typed);
        try {
            FileStatus status = FileSystems.of(folder).status(folder);
            if (status == null || !status.folder())
                throw CANNOT_SERVE.with("folder", typed, "reason", "it is not a folder");
            return WebServer.start(new History(folder), settings, threads).url();
        } catch (IOException failure) {
            throw CANNOT_SERVE.with("folder", typed, "reason", String.valueOf(failure.getMessage()));
        }
    }

    @Override
    public boolean isLive() {
        return false;
    }

    @Override
    public synchronized List<AppRecord> list() {
        refresh();
        return listed.values().stream()
                .flatMap(Optional::stream)
                .sorted(Comparator.comparingLong(AppRecord::startedAt).reversed())
                .toList();
    }

    @Override
    public synchronized Optional<AppState> find(String id) {
        refresh();
        return listed.entrySet().stream()
                .filter(entry ->
                        entry.getValue().filter(app -> app.id().equals(id)).isPresent())
                .map(Map.Entry::getKey)
                .max(Comparator.comparingLong(FileStatus::size))
                .flatMap(this::open);
    }

    @Override
    public boolean cancel(long job) {
        return false;
    }

    private Optional<AppState> open(FileStatus file) {
        Optional<AppState> state = opened.computeIfAbsent(file, _ -> read(file, true));
        opened.putLast(file, state);
        if (opened.size() > KEPT_OPEN) opened.pollFirstEntry();
        return state;
    }

    private void refresh() {
        Set<FileStatus> files;
        try {
            files = FileSystems.of(folder).list(folder).stream()
                    .filter(file -> !file.folder())
                    .collect(Collectors.toSet());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        listed.keySet().retainAll(files);
        opened.keySet().retainAll(files);
        for (FileStatus file : files)
            listed.computeIfAbsent(file, _ -> read(file, false).map(AppState::app));
    }

    private static Optional<AppState> read(FileStatus file, boolean whole) {
        String uri = FileSystems.uri(file.path());
        if (!file.path().endsWith(EventLog.EXTENSION)) {
            Warnings.say(
                    uri + " is left out, since the names of Firesteel's event logs end in " + EventLog.EXTENSION + ".");
            return Optional.empty();
        }
        try {
            Optional<AppState> state = Replay.of(file.path(), whole);
            if (state.isEmpty()) Warnings.say(uri + " is left out, since it holds no whole event.");
            return state;
        } catch (IOException failure) {
            Warnings.say(uri + " cannot be read: " + failure.getMessage());
            return Optional.empty();
        }
    }
}
