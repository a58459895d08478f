package dev.firesteel.python.worker;

import dev.firesteel.python.wire.Connection;
import dev.firesteel.python.wire.Frame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// The process from which workers are forked; `daemon.py` is the other side.
///
/// One thread of its own does all the talking, so a caller's interrupt cannot leave a request half made.
final class Daemon implements AutoCloseable {
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;
    private static final Duration TIME_TO_END = Duration.ofSeconds(2);

    /// Each worker has one core, and all must hash a string alike. The user's own values stand.
    private static final Map<String, String> DEFAULT_ENVIRONMENT =
            Map.of("OMP_NUM_THREADS", "1", "PYTHONHASHSEED", "0");

    /// How a daemon is started.
    record Launch(List<String> command, Map<String, String> environment) {}

    private interface Request<T> {
        T make() throws IOException;
    }

    private final ExecutorService talker = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("python-daemon").daemon().factory());
    private final ServerSocketChannel listener;
    private final Process process;
    private @Nullable Connection connection;
    private volatile boolean hasArrow;

    Daemon(Launch launch, SharedFolder folder) throws IOException {
        Path address = Path.of(folder.unusedPath() + ".socket");
        listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            listener.bind(UnixDomainSocketAddress.of(address));
            ProcessBuilder builder =
                    new ProcessBuilder(launch.command).inheritIO().redirectInput(ProcessBuilder.Redirect.PIPE);
            DEFAULT_ENVIRONMENT.forEach(builder.environment()::putIfAbsent);
            builder.environment().putAll(launch.environment);
            builder.environment().put("FIRESTEEL_DAEMON_SOCKET", address.toString());
            process = builder.start();
            process.getOutputStream().close();
        } catch (IOException failure) {
            listener.close();
            throw failure;
        }
        var _ = process.onExit().thenRun(this::stopListening);
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /// Starts to load pandas and PyArrow, which every later worker then has.
    void loadArrow() {
        var _ = submit(this::load);
    }

    Worker fork(boolean needsArrow, int generation) {
        try {
            return submit(() -> {
                        if (needsArrow) load();
                        long pid = Long.parseLong(ask("fork"));
                        return new Worker(this, pid, accept(), hasArrow, generation);
                    })
                    .join();
        } catch (CompletionException failure) {
            throw WorkerErrors.cannotStart("their daemon ended, and printed the cause if it knew one")
                    .causedBy(failure);
        }
    }

    /// Kills a worker and whatever it has started. The answer completes "The worker ...".
    String end(long pid) {
        try {
            return submit(() -> ask("end " + pid)).join();
        } catch (CompletionException | RejectedExecutionException daemonGone) {
            return "has gone, and so has the daemon that started it.";
        }
    }

    private boolean load() throws IOException {
        if (!hasArrow) ask("load");
        hasArrow = true;
        return true;
    }

    private <T> CompletableFuture<T> submit(Request<T> request) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return request.make();
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                },
                talker);
    }

    private String ask(String request) throws IOException {
        if (connection == null) connection = accept();
        connection.send(Frame.Kind.TASK, request.getBytes(StandardCharsets.UTF_8));
        return connection.receive().text();
    }

    private Connection accept() throws IOException {
        return new Connection(listener.accept().setOption(StandardSocketOptions.SO_SNDBUF, SOCKET_BUFFER_BYTES));
    }

    private void stopListening() {
        try {
            listener.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly()
                .onExit()
                .orTimeout(TIME_TO_END.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        talker.execute(() -> {
            if (connection != null) connection.close();
        });
        talker.shutdown();
    }
}
