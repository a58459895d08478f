package dev.firesteel.ui;

import dev.firesteel.config.Settings;
import dev.firesteel.error.Warnings;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.fs.InputFile;
import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.type.Json;
import dev.firesteel.ui.model.AppRecord;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.CacheRecord;
import dev.firesteel.ui.model.JobRecord;
import dev.firesteel.ui.model.Records;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Reads what [EventLog] wrote, up to the last whole event.
final class Replay {
    private static final int CHUNK_BYTES = 1 << 20;

    private final Ledger ledger = new Ledger(Settings.DEFAULTS);
    private final Map<Long, JobRecord> unended = new HashMap<>();
    private final boolean whole;
    private @Nullable AppRecord app;
    private List<CacheRecord> caches = List.of();

    private Replay(boolean whole) {
        this.whole = whole;
    }

    /// Empty if the file does not begin as a log does.
    ///
    /// @param whole false for nothing but the [AppRecord], which is much quicker
    static Optional<AppState> of(String path, boolean whole) throws IOException {
        Replay replay = new Replay(whole);
        try (InputFile file = FileSystems.of(path).open(path)) {
            replay.readLines(file);
        } catch (UncheckedIOException
                | ClassCastException
                | IllegalArgumentException
                | IllegalStateException
                | NoSuchElementException damaged) {
            Warnings.say(FileSystems.uri(path) + " is damaged, and is shown as far as it could be read.");
        }
        return Optional.ofNullable(replay.app)
                .map(app -> replay.ledger.state(app, false, replay.unended.values(), replay.caches));
    }

    /// A last line without its end was cut short, or is still being written.
    private void readLines(InputFile file) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (long position = 0; position < file.size(); position += CHUNK_BYTES) {
            byte[] chunk = file.read(position, (int) Math.min(CHUNK_BYTES, file.size() - position));
            int start = 0;
            for (int at = 0; at < chunk.length; at++) {
                if (chunk[at] != '\n') continue;
                line.write(chunk, start, at - start);
                take(line.toString(StandardCharsets.UTF_8).replace("\uFEFF", "").strip());
                line.reset();
                start = at + 1;
            }
            line.write(chunk, start, chunk.length - start);
        }
    }

    private void take(String line) {
        if (line.isEmpty() || (!whole && !line.startsWith("{\"" + EventLog.APPLICATION))) return;
        if (!(Json.parse(line) instanceof Map<?, ?> event)) throw new IllegalArgumentException("not an event");
        event.forEach((kind, content) -> {
            switch ((String) kind) {
                case EventLog.APPLICATION -> app = Records.read(content, AppRecord.class);
                case EventLog.JOB -> take(Records.read(content, JobRecord.class));
                case EventLog.SAMPLE -> ledger.add(Records.read(content, ExecutorSample.class));
                case EventLog.CACHES ->
                    caches = ((List<?>) content)
                            .stream()
                                    .map(cache -> Records.read(cache, CacheRecord.class))
                                    .toList();
                default -> throw new IllegalArgumentException("an unknown event");
            }
        });
    }

    private void take(JobRecord job) {
        if (job.state() == JobRecord.State.RUNNING) {
            unended.put(job.id(), job.with(JobRecord.State.UNKNOWN, job.stages()));
        } else {
            unended.remove(job.id());
            ledger.add(job);
        }
    }
}
