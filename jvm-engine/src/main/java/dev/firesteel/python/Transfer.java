package dev.firesteel.python;

import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.python.wire.Batches;
import dev.firesteel.python.wire.ChunkSize;
import dev.firesteel.python.wire.Chunker;
import dev.firesteel.python.wire.Connection;
import dev.firesteel.python.wire.Encoding;
import dev.firesteel.python.wire.Frame;
import dev.firesteel.python.wire.Secret;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Function;

/// Rows on their way to or from the driver, over a loopback socket that serves one caller who knows its secret.
///
/// The work runs on a thread of its own, while the Python thread that asked for it is busy at the socket. That thread
/// then calls [#result], so a failure reaches it the way every other does.
public final class Transfer<T> {
    private static final int SECRET_TIMEOUT_MILLIS = 10_000;
    private static final ChunkSize ARROW_CHUNKS = ChunkSize.of(Encoding.ARROW, Settings.DEFAULTS);

    /// What Python needs in order to connect, and to learn the outcome.
    public record Ticket(int port, String secret, Transfer<?> transfer) {}

    private interface Work<T> {
        T run(Connection connection) throws IOException;
    }

    private final String secret = Secret.create();
    private final ServerSocketChannel listener;
    private final FutureTask<T> outcome;

    private Transfer(Work<T> work) throws IOException {
        listener = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
        outcome = new FutureTask<>(() -> {
            try (Connection connection = new Connection(accept())) {
                return work.run(connection);
            }
        });
    }

    /// Sends the batches that `query` produces.
    public static Ticket download(
            ThreadFactory threads, Consumer<Consumer<Batch>> query, List<DataType> types, Encoding encoding)
            throws IOException {
        return new Transfer<>(connection -> send(connection, query, types, encoding)).start(threads);
    }

    /// Receives batches, and makes the result from them.
    public static <T> Ticket upload(ThreadFactory threads, List<DataType> types, Function<List<Batch>, T> use)
            throws IOException {
        return new Transfer<>(connection -> use.apply(receive(connection, types))).start(threads);
    }

    /// Waits for the work to end.
    public T result() throws InterruptedException {
        try {
            return outcome.get();
        } catch (ExecutionException failure) {
            switch (failure.getCause()) {
                case RuntimeException unchecked -> throw unchecked;
                case Error error -> throw error;
                case null, default -> throw new IllegalStateException(failure);
            }
        }
    }

    /// Stops the work, and the query that it runs.
    public void cancel() throws IOException {
        outcome.cancel(true);
        listener.close();
    }

    private Ticket start(ThreadFactory threads) {
        Ticket ticket = new Ticket(listener.socket().getLocalPort(), secret, this);
        threads.newThread(outcome).start();
        return ticket;
    }

    private SocketChannel accept() throws IOException {
        try (listener) {
            while (true) {
                SocketChannel caller = listener.accept();
                if (knowsSecret(caller)) return caller.setOption(StandardSocketOptions.TCP_NODELAY, true);
                caller.close();
            }
        }
    }

    private boolean knowsSecret(SocketChannel caller) {
        byte[] expected = secret.getBytes(StandardCharsets.US_ASCII);
        try {
            caller.socket().setSoTimeout(SECRET_TIMEOUT_MILLIS);
            return MessageDigest.isEqual(
                    expected, caller.socket().getInputStream().readNBytes(expected.length));
        } catch (IOException silentOrGone) {
            return false;
        }
    }

    private static boolean send(
            Connection connection, Consumer<Consumer<Batch>> query, List<DataType> types, Encoding encoding)
            throws IOException {
        Consumer<Batch> output = batch -> {
            Batches.write(connection.begin(Frame.Kind.BATCH), 0, batch, types, encoding);
            try {
                connection.send();
            } catch (IOException readerLeft) {
                throw CommonErrors.cancelled().causedBy(readerLeft);
            }
        };
        if (encoding == Encoding.ARROW) {
            Chunker chunker = new Chunker(types, ARROW_CHUNKS, output);
            query.accept(chunker::add);
            chunker.flush();
        } else {
            query.accept(output);
        }
        connection.send(Frame.Kind.END, new byte[0]);
        return true;
    }

    private static List<Batch> receive(Connection connection, List<DataType> types) throws IOException {
        List<Batch> batches = new ArrayList<>();
        for (Frame frame = connection.receive(); frame.kind() == Frame.Kind.BATCH; frame = connection.receive()) {
            batches.add(Batches.read(frame.payload(), types));
        }
        return batches;
    }
}
