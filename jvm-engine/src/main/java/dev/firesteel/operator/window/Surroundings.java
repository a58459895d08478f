package dev.firesteel.operator.window;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Attribute;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.operator.exchange.Exchange;
import dev.firesteel.operator.exchange.ExchangeSource;
import dev.firesteel.operator.exchange.Span;
import dev.firesteel.plan.WindowCall;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import dev.firesteel.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/// What lies outside the part of a partition that a [WindowStep] is given.
///
/// @param rowsBefore how many rows precede it
/// @param before by the position of each call whose frame starts with the partition, the state of those rows
/// @param after the same for frames that end with the partition
record Surroundings(long rowsBefore, Map<Integer, Vector> before, Map<Integer, Vector> after) {
    static final Surroundings NONE = new Surroundings(0, Map.of(), Map.of());

    /// @param starts the position of each block's first row, and then the number of rows
    static List<Surroundings> of(
            Handle<Exchange> handle,
            WindowStep step,
            List<Span> reads,
            long[] starts,
            BiFunction<Pipeline, List<DataType>, List<Batch>> run) {
        List<Surroundings> all = reads.stream()
                .map(read -> new Surroundings(starts[read.from()], new HashMap<>(), new HashMap<>()))
                .toList();
        List<Integer> open = IntStream.range(0, step.calls().size())
                .filter(at -> isOpen(step.calls().get(at)))
                .boxed()
                .toList();
        if (reads.size() < 2 || open.isEmpty()) return all;
        List<AggregateCall> calls = open.stream()
                .map(at -> (AggregateCall) step.calls().get(at).function())
                .toList();
        int[] cuts = reads.stream()
                .flatMapToInt(read -> IntStream.of(read.from(), read.to()))
                .distinct()
                .sorted()
                .toArray();
        List<Span> segments = IntStream.range(1, cuts.length)
                .mapToObj(at -> new Span(0, starts[cuts[at]] - starts[cuts[at - 1]], cuts[at - 1], cuts[at]))
                .toList();
        List<DataType> types =
                calls.stream().map(call -> call.aggregator().stateType(call)).toList();
        Batch states = BatchBuilder.concat(
                types,
                run.apply(
                        Pipeline.of(new ExchangeSource(handle, segments, 1), Pipeline.NO_NODE)
                                .thenForEachMorsel(Pipeline.NO_NODE, new Summarize(step.input(), calls)),
                        types));
        for (int at = 0; at < open.size(); at++) {
            WindowCall call = step.calls().get(open.get(at));
            Vector[] before = call.lower() == WindowCall.Edge.UNBOUNDED
                    ? running(calls.get(at), states.column(at), true)
                    : new Vector[cuts.length];
            Vector[] after = call.upper() == WindowCall.Edge.UNBOUNDED
                    ? running(calls.get(at), states.column(at), false)
                    : new Vector[cuts.length];
            for (int stripe = 0; stripe < reads.size(); stripe++) {
                if (before[Arrays.binarySearch(cuts, reads.get(stripe).from())] instanceof Vector state)
                    all.get(stripe).before.put(open.get(at), state);
                if (after[Arrays.binarySearch(cuts, reads.get(stripe).to())] instanceof Vector state)
                    all.get(stripe).after.put(open.get(at), state);
            }
        }
        return all;
    }

    private static boolean isOpen(WindowCall call) {
        return call.function() instanceof AggregateCall
                && !call.isPosition()
                && (call.lower() == WindowCall.Edge.UNBOUNDED || call.upper() == WindowCall.Edge.UNBOUNDED);
    }

    /// For each cut, the state of all the segments before it, or else after it; null where there are none.
    private static Vector[] running(AggregateCall call, Vector segments, boolean forward) {
        int count = segments.size();
        Vector[] totals = new Vector[count + 1];
        for (int done = 0; done < count; done++) {
            int segment = forward ? done : count - 1 - done;
            Vector own = segments.take(new int[] {segment}, 1);
            Accumulator total = call.aggregator().open(call);
            total.grow(1);
            for (Vector state :
                    forward ? new Vector[] {totals[segment], own} : new Vector[] {own, totals[segment + 1]}) {
                if (state != null) total.merge(new int[1], state, 1);
            }
            totals[forward ? segment + 1 : segment] = total.states(1);
        }
        return totals;
    }

    /// Reduces all its rows to one, of states.
    private record Summarize(List<Attribute> input, List<AggregateCall> calls) implements Step {
        @Override
        public Operator open(TaskContext task, Operator next) {
            List<Feed> feeds = calls.stream().map(call -> new Feed(call, input)).toList();
            List<Accumulator> totals = feeds.stream().map(feed -> feed.open(1)).toList();
            return new Operator() {
                @Override
                public boolean push(Batch batch) {
                    for (int at = 0; at < feeds.size(); at++)
                        feeds.get(at).add(totals.get(at), new int[batch.size()], batch);
                    return true;
                }

                @Override
                public void finish() {
                    next.push(new Batch(
                            totals.stream().map(total -> total.states(1)).toArray(Vector[]::new), 1));
                }
            };
        }
    }
}
