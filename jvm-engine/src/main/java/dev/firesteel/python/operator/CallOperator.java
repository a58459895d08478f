package dev.firesteel.python.operator;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.memory.Reservation;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.python.wire.ChunkSize;
import dev.firesteel.python.wire.Encoding;
import dev.firesteel.python.worker.Program;
import dev.firesteel.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/// Runs a [CallFunctions] step. Each batch is held until every lane has the answers for it.
final class CallOperator implements Operator {
    /// Rows wait for no more than this many full chunks' worth of others, however few of them Python is called for.
    private static final int HELD_CHUNKS = 4;

    private record Held(Batch batch, List<Lane.Claim> claims, long bytes) {}

    private final Operator next;
    private final List<Lane> lanes = new ArrayList<>();
    private final int[] outputOrder;
    private final Crew crew;
    private final ChunkSize limit;
    private final Reservation reservation;
    private final Deque<Held> held = new ArrayDeque<>();
    private long heldRows;
    private long heldBytes;
    private boolean wanted = true;

    CallOperator(CallFunctions step, TaskContext task, Operator next) {
        this.next = next;
        for (List<Assignment> calls : byLane(step.calls())) {
            int stream = lanes.size();
            lanes.add(new Lane(calls, step.inputs(), task, chunk -> send(stream, chunk)));
        }
        List<Attribute> settled = new ArrayList<>(step.inputs());
        for (Lane lane : lanes) settled.addAll(lane.columns());
        outputOrder =
                Evaluator.positionsOf(LogicalPlan.concat(step.inputs(), Assignment.columns(step.calls())), settled);
        boolean iterates =
                CallFunctions.iterates((PythonCall) step.calls().getFirst().value());
        crew = new Crew(program(step, lanes), lanes, task, iterates, !step.observesPartitions());
        limit = ChunkSize.of(Encoding.ARROW, task.settings());
        reservation = task.reserve();
    }

    private static List<List<Assignment>> byLane(List<Assignment> calls) {
        List<List<Assignment>> lanes = new ArrayList<>();
        for (Assignment call : calls) {
            lanes.stream()
                    .filter(lane ->
                            CallFunctions.shareLane((PythonCall) lane.getFirst().value(), (PythonCall) call.value()))
                    .findFirst()
                    .ifPresentOrElse(lane -> lane.add(call), () -> lanes.add(new ArrayList<>(List.of(call))));
        }
        return lanes;
    }

    private static Program program(CallFunctions step, List<Lane> lanes) {
        List<PythonFunction> functions = step.calls().stream()
                .map(call -> ((PythonCall) call.value()).function())
                .distinct()
                .toList();
        return new Program(
                "calls",
                functions,
                lanes.stream().map(Lane::input).toList(),
                lanes.stream().map(Lane::resultTypes).toList(),
                Map.of(
                        "lanes",
                        lanes.stream().map(lane -> lane.describe(functions)).toList()));
    }

    @Override
    public boolean push(Batch batch) {
        long bytes = batch.retainedBytes();
        for (int from = 0; from < batch.size() && wanted; ) {
            int count = batch.size() - from;
            for (Lane lane : lanes) count = Math.min(count, lane.claimRows());
            hold(batch.slice(from, count), bytes * count / batch.size());
            from += count;
        }
        return wanted;
    }

    private void hold(Batch batch, long bytes) {
        List<Lane.Claim> claims = lanes.stream().map(lane -> lane.claim(batch)).toList();
        held.add(new Held(batch, claims, bytes));
        heldRows += batch.size();
        heldBytes += bytes;
        for (int lane = 0; lane < lanes.size(); lane++) lanes.get(lane).submit(claims.get(lane));
        release();
        if (isCrowded()) drain();
        reservation.forceResize(heldBytes);
    }

    private boolean isCrowded() {
        return heldRows > (long) HELD_CHUNKS * Math.max(limit.rows(), Batch.ROWS)
                || heldBytes / HELD_CHUNKS > limit.bytes()
                || !reservation.tryResize(heldBytes);
    }

    private void send(int lane, Batch chunk) {
        crew.send(lane, chunk);
    }

    private void drain() {
        if (wanted) lanes.forEach(Lane::flush);
        do {
            release();
        } while (crew.awaitOldest());
    }

    private void release() {
        while (wanted && !held.isEmpty() && isAnswered(held.getFirst())) {
            Held first = held.removeFirst();
            heldRows -= first.batch.size();
            heldBytes -= first.bytes;
            Batch all = first.batch;
            for (int lane = 0; lane < lanes.size(); lane++) {
                all = all.append(lanes.get(lane).settle(first.claims.get(lane)).columns());
            }
            wanted = next.push(all.select(outputOrder));
        }
        if (!wanted) crew.abandon();
    }

    private boolean isAnswered(Held rows) {
        for (int lane = 0; lane < lanes.size(); lane++) {
            if (!lanes.get(lane).canSettle(rows.claims.get(lane))) return false;
        }
        return true;
    }

    @Override
    public void finish() {
        drain();
        crew.finish();
        release();
    }

    @Override
    public void close() {
        crew.close();
    }
}
