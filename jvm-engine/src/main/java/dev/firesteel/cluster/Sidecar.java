package dev.firesteel.cluster;

import static java.util.Objects.requireNonNull;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.type.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/// The Python process that talks to Ray; `firesteel/_cluster/sidecar.py` is the other side. They exchange lines of
/// JSON. When its input ends, however this JVM does, it ends, and Ray ends the executors.
final class Sidecar implements AutoCloseable {
    private static final Duration TIME_TO_END = Duration.ofSeconds(10);

    private final Process process;
    private final CompletableFuture<Placement> placement = new CompletableFuture<>();
    private volatile @Nullable String failure;

    /// @param host this node's address in the cluster
    /// @param executors how many there is room for now
    record Placement(String host, int executors, int cores) {}

    /// @param wishes what is wanted of Ray
    Sidecar(Map<String, Object> wishes) {
        try {
            process = new ProcessBuilder(
                            System.getProperty("firesteel.python", "python3"), "-P", "-m", "firesteel._cluster.sidecar")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw ClusterErrors.UNAVAILABLE.with("reason", "Python could not be started: " + e.getMessage());
        }
        send(wishes);
        Thread.ofPlatform().name("ray-sidecar").daemon().start(this::listen);
    }

    Placement placement(Duration patience) {
        try {
            return placement.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            throw CommonErrors.cancelled();
        } catch (ExecutionException | TimeoutException _) {
            throw ClusterErrors.UNAVAILABLE.with(
                    "reason",
                    Objects.requireNonNullElse(failure, "Ray did not answer in time. Check it with `ray status`."));
        }
    }

    /// Why no more executors will come, if that is so.
    @Nullable
    String failure() {
        return failure;
    }

    void startExecutors(Message.Address driver, String secret) {
        send(Map.of("port", driver.port(), "secret", secret));
    }

    /// Has Ray end an executor that no longer answers, and start another.
    void replace(String executor) {
        send(Map.of("replace", executor));
    }

    private synchronized void send(Map<String, Object> message) {
        try {
            process.outputWriter(StandardCharsets.UTF_8)
                    .append(Json.write(message))
                    .append('\n')
                    .flush();
        } catch (IOException _) {
            // It has ended, which the listener reports.
        }
    }

    private void listen() {
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Map<?, ?> said = (Map<?, ?>) requireNonNull(Json.parse(line));
                if (said.get("error") instanceof String reason) failure = reason;
                else if (said.get("host") instanceof String host
                        && said.get("executors") instanceof Number count
                        && said.get("cores") instanceof Number cores)
                    placement.complete(new Placement(host, count.intValue(), cores.intValue()));
            }
        } catch (IOException _) {
            // The same as its end.
        }
        if (failure == null) failure = "The connection to Ray has ended.";
        placement.completeExceptionally(new IOException(failure));
    }

    @Override
    public void close() {
        try {
            process.getOutputStream().close();
            if (process.waitFor(TIME_TO_END)) return;
        } catch (IOException | InterruptedException _) {
            // It is ended by force.
        }
        process.destroyForcibly();
    }
}
