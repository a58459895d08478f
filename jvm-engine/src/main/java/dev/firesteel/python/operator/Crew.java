package dev.firesteel.python.operator;

import dev.firesteel.metrics.Metric;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.python.worker.Conversation;
import dev.firesteel.python.worker.Program;
import dev.firesteel.python.worker.WorkerPool;
import dev.firesteel.vector.Batch;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The workers of one [CallOperator], whose answers it hands on in the order of the requests.
///
/// There is none until a row needs one. While the task stands waiting and the executor has cores to spare, more are
/// taken on, so even one small file keeps every core busy.
final class Crew implements AutoCloseable {
    /// A worker has its next chunk at hand while it works on one.
    private static final int DEPTH = 2;

    private static final long PATIENCE_NANOS = Duration.ofMillis(50).toNanos();

    private static final class Request {
        final Member member;
        final Lane lane;
        final long sentAt = System.nanoTime();

        @Nullable
        Batch answer;

        long nanos;

        Request(Member member, Lane lane) {
            this.member = member;
            this.lane = lane;
        }
    }

    private final class Member {
        final Deque<Request> unanswered = new ArrayDeque<>();
        final Conversation conversation = Conversation.inTask(program, task, (stream, answer) -> {
            if (iterates) lanes.get(stream).answer(answer, 0);
            else answered(unanswered.remove(), answer);
            return true;
        });
    }

    private final Program program;
    private final List<Lane> lanes;
    private final TaskContext task;
    private final boolean iterates;
    private final boolean mayGrow;
    private final List<Member> members = new ArrayList<>();
    private final Deque<Request> requests = new ArrayDeque<>();

    /// @param iterates whether the function answers when and in what pieces it likes, and not chunk by chunk
    Crew(Program program, List<Lane> lanes, TaskContext task, boolean iterates, boolean mayGrow) {
        this.program = program;
        this.lanes = lanes;
        this.task = task;
        this.iterates = iterates;
        this.mayGrow = mayGrow;
    }

    void send(int lane, Batch chunk) {
        Member member = leastBusy();
        while (member.unanswered.size() >= DEPTH) {
            awaitOldest();
            member = leastBusy();
        }
        if (!iterates) {
            requests.add(new Request(member, lanes.get(lane)));
            member.unanswered.add(requests.getLast());
        }
        member.conversation.send(lane, chunk);
    }

    /// Waits for the oldest request's worker to say something. Returns false if no answer is due.
    boolean awaitOldest() {
        if (requests.isEmpty()) return false;
        requests.getFirst().member.conversation.receive();
        return true;
    }

    void abandon() {
        for (Member member : members) member.conversation.abandon();
        requests.clear();
    }

    void finish() {
        for (Member member : members) member.conversation.finish();
        task.metrics().add(Metric.PYTHON_NANOS, waitedNanos());
    }

    private Member leastBusy() {
        Member best = members.stream()
                .min(Comparator.comparingInt(member -> member.unanswered.size()))
                .orElse(null);
        if (best != null && (best.unanswered.isEmpty() || !shouldGrow())) return best;
        members.add(new Member());
        return members.getLast();
    }

    private boolean shouldGrow() {
        return mayGrow
                && waitedNanos() > PATIENCE_NANOS
                && WorkerPool.of(task.query().services()).busy() < task.parallelism();
    }

    private long waitedNanos() {
        return members.stream()
                .mapToLong(member -> member.conversation.waitedNanos())
                .sum();
    }

    private void answered(Request request, Batch answer) {
        request.answer = answer;
        request.nanos = System.nanoTime() - request.sentAt;
        for (Request oldest = requests.peek(); oldest != null && oldest.answer != null; oldest = requests.peek()) {
            oldest.lane.answer(oldest.answer, oldest.nanos);
            requests.remove();
        }
    }

    @Override
    public void close() {
        for (Member member : members) member.conversation.close();
    }
}
