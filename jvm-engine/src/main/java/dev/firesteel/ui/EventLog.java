package dev.firesteel.ui;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.error.Warnings;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.ui.model.Records;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Writes an application's events to a file, if the user asked for one: a line of JSON for each, an object whose only
/// key names the kind of event. If the file cannot be written, that is said once and the program goes on.
final class EventLog {
    static final String EXTENSION = ".firesteel.jsonl";

    /// An [AppRecord]: the first line and, if the application ended, the last.
    static final String APPLICATION = "application";

    /// A [JobRecord], which replaces an earlier one of the same job while it was running.
    static final String JOB = "job";

    static final String SAMPLE = "sample";

    /// A list of all [CacheRecord]s.
    static final String CACHES = "caches";

    private interface Action {
        void run(OutputStream stream) throws IOException;
    }

    private final String folder;
    private @Nullable OutputStream file;

    EventLog(Settings settings, String application) {
        folder = settings.get(Keys.EVENT_LOG_DIR);
        if (!settings.get(Keys.EVENT_LOG)) return;
        try {
            String path = FilePaths.child(FileSystems.qualify(folder), application + EXTENSION);
            file = new BufferedOutputStream(FileSystems.of(path).create(path));
        } catch (IOException | RuntimeException failure) {
            giveUp(failure);
        }
    }

    boolean isOpen() {
        return file != null;
    }

    void write(String kind, Object event) {
        attempt(stream -> stream.write((Records.write(Map.of(kind, event)) + "\n").getBytes(StandardCharsets.UTF_8)));
    }

    void flush() {
        attempt(OutputStream::flush);
    }

    void close() {
        attempt(OutputStream::close);
        file = null;
    }

    private void attempt(Action action) {
        try {
            if (file != null) action.run(file);
        } catch (IOException | RuntimeException failure) {
            giveUp(failure);
        }
    }

    private void giveUp(Exception failure) {
        file = null;
        Warnings.say("The event log in " + folder + " cannot be written: " + failure.getMessage());
    }
}
