package dev.firesteel.cluster;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.metrics.StageRun;
import dev.firesteel.metrics.TaskRecord;
import dev.firesteel.operator.Task;
import dev.firesteel.scheduler.Serialization;
import dev.firesteel.shuffle.Block;
import dev.firesteel.vector.Batch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Hands one stage's tasks to executors until each has succeeded once. All of it runs on the query's thread.
final class RemoteStage {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

    /// So many of the waiting tasks are searched for one whose cached rows an executor has.
    private static final int LOOKAHEAD = 256;

    /// A task may find its input missing this often, since each loss is discovered by itself.
    private static final int MOST_MISSES = 100;

    private final RemoteQuery query;
    private final Settings settings;
    private final byte[] packed;
    private final StageRun record;
    private final List<State> states = new ArrayList<>();
    private final NavigableSet<Integer> waiting = new TreeSet<>();
    private final Map<Long, Running> running = new HashMap<>();
    private final Map<Cluster.Member, Integer> load = new HashMap<>();
    private final BlockingQueue<Ended> ends = new LinkedBlockingQueue<>();
    private final List<Long> durations = new ArrayList<>();
    private boolean failsFast;

    private static final class State {
        Set<String> holders = Set.of();
        int attempts;
        int failures;
        int misses;
        boolean isDone;
        long winner;
        Cluster.@Nullable Member failedOn;

        @Nullable
        QueryException error;

        /// Stays while the task is computed again. Other threads read it.
        volatile @Nullable List<List<Message.Stored>> parts;

        /// The same blocks, ready to be read by the driver.
        final Map<Integer, List<Block>> opened = new HashMap<>();
    }

    private record Running(TaskRecord record, Cluster.Member member, int epoch, long startedAt) {}

    private record Ended(long attempt, Message.Outcome outcome) {}

    /// A block of this stage, wherever it is now.
    record Output(RemoteStage stage, int task, int part, int ordinal) implements Supplier<Batch> {
        Message.Stored stored() {
            return requireNonNull(stage.states.get(task).parts).get(part).get(ordinal);
        }

        @Override
        public Batch get() {
            State state = stage.states.get(task);
            for (int misses = 0; ; misses++) {
                try {
                    return state.opened
                            .computeIfAbsent(
                                    part,
                                    _ -> stage.query
                                            .cluster()
                                            .files()
                                            .open(requireNonNull(state.parts).get(part), stage.settings))
                            .get(ordinal)
                            .read();
                } catch (InputLost lost) {
                    if (misses == MOST_MISSES) throw ClusterErrors.ROWS_LOST.with("reason", lost.getMessage());
                    stage.query.mend(lost.missing, stage.query.epoch());
                }
            }
        }
    }

    RemoteStage(RemoteQuery query, Message.Stage plan, StageRun record) {
        this.query = query;
        this.record = record;
        settings = plan.settings();
        packed = Serialization.write(plan);
        for (Task task : plan.tasks()) {
            waiting.add(states.size());
            states.add(new State());
            states.getLast().holders = Set.copyOf(task.holders());
        }
    }

    byte[] packed() {
        return packed;
    }

    void awaitAll() {
        failsFast = true;
        for (int task = 0; task < states.size(); task++) await(task, states.size());
    }

    /// Waits for one task, and meanwhile runs those before `limit`. Their failures count when they are awaited.
    void await(int task, int limit) {
        State state = states.get(task);
        while (!state.isDone) {
            if (state.error != null) throw state.error;
            query.cluster().awaitMembers(1);
            launch(limit);
            try {
                for (Ended ended = ends.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
                        ended != null;
                        ended = ends.poll()) take(ended);
            } catch (InterruptedException _) {
                throw CommonErrors.cancelled();
            }
        }
    }

    /// The blocks of each part of a finished task.
    List<List<Block>> blocks(int task) {
        List<List<Block>> parts = new ArrayList<>();
        for (List<Message.Stored> part : requireNonNull(states.get(task).parts)) {
            List<Block> blocks = new ArrayList<>();
            for (Message.Stored stored : part)
                blocks.add(
                        new Block(stored.rows(), stored.bytes(), new Output(this, task, parts.size(), blocks.size())));
            parts.add(blocks);
        }
        return parts;
    }

    /// The name of the attempt that counts, for each task.
    List<String> winners() {
        return states.stream().map(state -> Long.toString(state.winner)).toList();
    }

    /// Runs again the tasks whose blocks an executor held, and returns whether there were any.
    boolean recompute(Message.Address holder) {
        List<Integer> lost = IntStream.range(0, states.size())
                .filter(task -> states.get(task).isDone
                        && requireNonNull(states.get(task).parts).stream()
                                .flatMap(List::stream)
                                .anyMatch(block ->
                                        block.packed() == null && block.holder().equals(holder)))
                .boxed()
                .toList();
        for (int task : lost) {
            states.get(task).isDone = false;
            states.get(task).failedOn = query.cluster().members().stream()
                    .filter(member -> member.address().equals(holder))
                    .findFirst()
                    .orElse(null);
        }
        waiting.addAll(lost);
        for (int task : lost) await(task, lost.getLast() + 1);
        return !lost.isEmpty();
    }

    /// Stops the attempts that are no longer needed.
    void finish() {
        running.values().forEach(this::kill);
        record.finish();
    }

    void awaitStopped() {
        long deadline = System.nanoTime() + TIME_TO_STOP.toNanos();
        try {
            while (failsFast
                    && !running.isEmpty()
                    && ends.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS) instanceof Ended ended)
                record.endTask(
                        requireNonNull(running.remove(ended.attempt)).record, new Metrics(), CommonErrors.cancelled());
        } catch (InterruptedException _) {
            // The query is over in any case.
        }
        for (Running left : running.values()) record.endTask(left.record, new Metrics(), CommonErrors.cancelled());
    }

    private void launch(int limit) {
        List<Cluster.Member> members = query.cluster().members();
        // While many tasks wait, each thread has its next one at hand.
        int depth = waiting.size() > 8 * query.parallelism() ? 2 : 1;
        for (boolean launched = true; launched; ) {
            launched = false;
            for (Cluster.Member member : members) {
                if (load.getOrDefault(member, 0) >= depth * member.cores()) continue;
                int task = choose(member, limit, members.size() > 1);
                if (task < 0 && waiting.isEmpty() && settings.get(Keys.SPECULATION)) task = straggler(member);
                if (task >= 0) start(task, member);
                launched |= task >= 0;
            }
        }
    }

    /// A task whose cached rows are there, else one without any, else one that will fetch them; or -1.
    private int choose(Cluster.Member member, int limit, boolean hasOthers) {
        int fetching = -1;
        int seen = 0;
        for (int task : waiting.headSet(limit)) {
            State state = states.get(task);
            if (hasOthers && member.equals(state.failedOn)) continue;
            if (state.holders.isEmpty()
                    || state.holders.contains(member.address().text())) return task;
            if (fetching < 0
                    && query.cluster().members().stream()
                            .noneMatch(other ->
                                    state.holders.contains(other.address().text())
                                            && load.getOrDefault(other, 0) < 2 * other.cores())) fetching = task;
            if (++seen == LOOKAHEAD) break;
        }
        return fetching;
    }

    /// A task that has run far longer than most, and elsewhere; or -1.
    private int straggler(Cluster.Member idle) {
        if (durations.isEmpty() || durations.size() < (int) (settings.get(Keys.SPECULATION_QUANTILE) * states.size()))
            return -1;
        Collections.sort(durations);
        double tooLong = Math.max(
                (double) POLL.toNanos(),
                settings.get(Keys.SPECULATION_MULTIPLIER) * durations.get(durations.size() / 2));
        for (Running attempt : running.values()) {
            int task = attempt.record.index();
            if (!states.get(task).isDone
                    && !attempt.member.equals(idle)
                    && System.nanoTime() - attempt.startedAt > tooLong
                    && attemptsAt(task).size() == 1) return task;
        }
        return -1;
    }

    private List<Running> attemptsAt(int task) {
        return running.values().stream()
                .filter(each -> each.record.index() == task)
                .toList();
    }

    private void start(int task, Cluster.Member member) {
        waiting.remove(task);
        load.merge(member, 1, Integer::sum);
        TaskRecord started = record.startTask(
                task, states.get(task).attempts++, member.address().id());
        running.put(started.id(), new Running(started, member, query.epoch(), System.nanoTime()));
        var _ = member.peer()
                .ask(
                        new Message.Launch(
                                query.id(), record.id(), task, started.attempt(), started.id(), query.epoch()),
                        Message.Outcome.class)
                .exceptionally(_ -> new Message.Failed(
                        ClusterErrors.EXECUTOR_LOST,
                        Map.of("executor", member.address().id())))
                .thenAccept(outcome -> ends.add(new Ended(started.id(), outcome)));
    }

    private void kill(Running attempt) {
        attempt.member.peer().tell(new Message.Kill(query.id(), attempt.record.id()));
    }

    private void take(Ended ended) {
        Running attempt = requireNonNull(running.remove(ended.attempt));
        load.merge(attempt.member, -1, Integer::sum);
        int task = attempt.record.index();
        State state = states.get(task);
        if (state.isDone) {
            record.endTask(attempt.record, new Metrics(), CommonErrors.cancelled());
            return;
        }
        switch (ended.outcome) {
            case Message.Done done -> succeed(attempt, state, done);
            case Message.Missing missing -> {
                QueryException error = ClusterErrors.ROWS_LOST.with(
                        "reason", "executor " + missing.holder().id() + " cannot be reached");
                record.endTask(attempt.record, new Metrics(), error);
                if (++state.misses > MOST_MISSES) throw error;
                query.mend(missing, attempt.epoch);
            }
            case Message.Failed failed -> {
                record.endTask(attempt.record, new Metrics(), failed.error());
                state.failedOn = attempt.member;
                // A value that is at fault would be so again.
                boolean mayPass = Set.of(ErrorClass.Kind.PYTHON, ErrorClass.Kind.EXECUTION, ErrorClass.Kind.CANCELLED)
                        .contains(failed.errorClass().kind());
                if (!mayPass || ++state.failures >= settings.get(Keys.TASK_FAILURES)) state.error = failed.error();
                if (state.error != null && failsFast) throw state.error;
            }
        }
        if (!state.isDone && state.error == null && attemptsAt(task).isEmpty()) waiting.add(task);
    }

    private void succeed(Running attempt, State state, Message.Done done) {
        record.endTask(attempt.record, done.totals(), null);
        if (state.parts instanceof List<List<Message.Stored>> earlier) {
            if (!areSame(earlier, done.parts()))
                throw ClusterErrors.ROWS_LOST.with("reason", "stage " + record.id() + " is not repeatable");
        } else {
            done.operators()
                    .forEach((node, counts) ->
                            query.query().profile().operator(node).addAll(counts));
            query.addEffects(done.effects());
            durations.add(System.nanoTime() - attempt.startedAt);
        }
        state.parts = done.parts();
        state.opened.clear();
        state.winner = attempt.record.id();
        state.isDone = true;
        if (state.attempts > 1) attemptsAt(attempt.record.index()).forEach(this::kill);
    }

    private static boolean areSame(List<List<Message.Stored>> first, List<List<Message.Stored>> second) {
        if (!first.stream()
                .map(List::size)
                .toList()
                .equals(second.stream().map(List::size).toList())) return false;
        Iterator<Message.Stored> others = second.stream().flatMap(List::stream).iterator();
        return first.stream().flatMap(List::stream).allMatch(block -> block.holdsSameAs(others.next()));
    }
}
