package dev.firesteel.python.worker;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.Services;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.python.wire.Batches;
import dev.firesteel.python.wire.Connection;
import dev.firesteel.python.wire.Frame;
import dev.firesteel.type.Json;
import dev.firesteel.vector.Batch;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One [Program] on a borrowed worker, for one thread.
///
/// Results reach the receiver during any call, so the engine and the worker are busy at the same time. Closing it
/// before [#finish] has returned kills the worker.
public final class Conversation implements AutoCloseable {
    /// How long a worker may take to wind up, and so be kept, once its results are no longer wanted.
    private static final long GRACE_NANOS = Duration.ofMillis(250).toNanos();

    private static final AtomicLong ATTEMPTS = new AtomicLong();

    /// Takes the worker's results.
    @FunctionalInterface
    public interface Receiver {
        /// @return false if no more are wanted
        boolean accept(int stream, Batch rows);
    }

    private interface Exchange {
        void run(Connection connection) throws IOException;
    }

    /// Ends a wait whose time is up.
    private static final class OutOfGrace extends IOException {
        private static final long serialVersionUID = 1;
    }

    private final Program program;
    private final Services services;
    private final Settings settings;
    private final Runnable checkCancelled;
    private final Consumer<byte[]> effects;
    private final Receiver receiver;
    private final Metrics metrics;
    private final WorkerPool pool;
    private @Nullable Worker worker;
    private boolean wanted = true;
    private long deadline;
    private boolean ended;
    private long waitedNanos;
    private byte @Nullable [] returnedFunction;
    private String farewell = "";

    /// What the worker said last: the text of its `END`, and the function that it sent, if any.
    public record Farewell(String text, byte @Nullable [] function) {}

    private Conversation(
            Program program,
            Services services,
            Settings settings,
            Runnable checkCancelled,
            Consumer<byte[]> effects,
            Receiver receiver,
            Metrics metrics) {
        this.metrics = metrics;
        this.effects = effects;
        this.program = program;
        this.services = services;
        this.settings = settings;
        this.checkCancelled = checkCancelled;
        this.receiver = receiver;
        pool = WorkerPool.of(services);
    }

    public static Conversation inTask(Program program, TaskContext task, Receiver receiver) {
        QueryContext query = task.query();
        return new Conversation(
                        program,
                        query.services(),
                        task.settings(),
                        query::checkCancelled,
                        task.attempt().effects(),
                        receiver,
                        task.metrics())
                .start(
                        task.stageId(),
                        task.partition(),
                        task.attempt().number(),
                        task.attempt().name(),
                        task.parallelism());
    }

    /// For the driver, which has no task and expects no rows.
    public static Conversation outsideTasks(Program program, Services services, Settings settings) {
        return new Conversation(
                        program, services, settings, () -> {}, Effects.of(services)::add, (_, _) -> true, new Metrics())
                .start(-1, 0, 0, "", 1);
    }

    private Conversation start(int stage, int partition, int tries, String attempt, int cores) {
        Map<String, Object> place = Map.of(
                "stage",
                stage,
                "partition",
                partition,
                "attempt",
                attempt.isEmpty() ? ATTEMPTS.getAndIncrement() : Long.parseLong(attempt),
                "tries",
                tries,
                "cores",
                cores);
        String request = program.toJson(settings, SharedFolder.of(services), place);
        long asked = System.nanoTime();
        worker = pool.borrow(program.functions(), settings);
        metrics.add(Metric.PYTHON_NANOS, System.nanoTime() - asked);
        talk(connection -> {
            connection.whileWaiting(this::checkTime);
            connection.send(Frame.Kind.TASK, request.getBytes(StandardCharsets.UTF_8));
            for (PythonFunction function : program.functions()) {
                connection.send(Frame.Kind.FUNCTION, function.pickled().bytes());
            }
        });
        return this;
    }

    /// Whether the receiver still takes results.
    public boolean isWanted() {
        return wanted;
    }

    /// How long this thread has stood waiting for the worker.
    public long waitedNanos() {
        return worker == null ? waitedNanos : worker.connection().waitedNanos();
    }

    public void send(int stream, Batch rows) {
        if (!wanted) return;
        Program.Input input = program.inputs().get(stream);
        talk(connection -> {
            Batches.write(
                    connection.begin(Frame.Kind.BATCH),
                    stream,
                    rows,
                    input.schema().fieldTypes(),
                    input.encoding());
            connection.send(this::take);
            for (Frame frame = connection.poll(); frame != null; frame = connection.poll()) take(frame);
        });
    }

    /// Waits for the next frame from the worker.
    public void receive() {
        talk(connection -> take(connection.receive()));
    }

    /// Drops whatever results are still to come. [#finish] then waits only briefly.
    public void abandon() {
        if (wanted) deadline = System.nanoTime() + GRACE_NANOS;
        wanted = false;
    }

    /// Ends the input, and takes the remaining results.
    public Farewell finish() {
        talk(connection -> {
            connection.begin(Frame.Kind.END);
            connection.send(this::take);
            while (!ended) take(connection.receive());
        });
        close();
        return new Farewell(farewell, returnedFunction);
    }

    private void take(Frame frame) throws IOException {
        checkTime();
        switch (frame.kind()) {
            case BATCH -> {
                int stream = Batches.stream(frame.payload());
                if (wanted
                        && !receiver.accept(
                                stream,
                                Batches.read(frame.payload(), program.outputs().get(stream)))) {
                    abandon();
                }
            }
            case EFFECTS -> effects.accept(frame.bytes());
            case TIMES -> countTimes((List<?>) Objects.requireNonNull(Json.parse(frame.text())));
            case FUNCTION -> returnedFunction = frame.bytes();
            case ERROR -> {
                if (wanted) throw WorkerErrors.reported(frame.text());
                throw new OutOfGrace();
            }
            case END -> {
                ended = true;
                farewell = frame.text();
            }
            case TASK -> throw new IllegalStateException("a worker sent a task");
        }
    }

    private void countTimes(List<?> nanos) {
        metrics.add(Metric.TRANSFER_NANOS, (Long) nanos.getFirst());
        for (int at = 1; at < nanos.size(); at++)
            metrics.addFunctionNanos(program.functions().get(at - 1).name(), (Long) nanos.get(at));
    }

    private void checkTime() throws OutOfGrace {
        checkCancelled.run();
        if (!wanted && System.nanoTime() - deadline > 0) throw new OutOfGrace();
    }

    private void talk(Exchange exchange) {
        if (worker == null) return;
        try {
            exchange.run(worker.connection());
        } catch (IOException goneOrTooLate) {
            String fate = pool.discard(release());
            if (wanted) throw WorkerErrors.crashed(program.functions(), fate);
        } catch (RuntimeException | Error failure) {
            close();
            throw failure;
        }
    }

    private Worker release() {
        Worker released = Objects.requireNonNull(worker);
        waitedNanos = waitedNanos();
        worker = null;
        released.connection().reset();
        return released;
    }

    @Override
    public void close() {
        if (worker == null) return;
        if (ended) pool.giveBack(release(), settings);
        else pool.discard(release());
    }
}
