package dev.firesteel.operator.window;

import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.SortKey;
import dev.firesteel.expression.WindowFunction;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.plan.WindowCall;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import dev.firesteel.vector.sort.Changes;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Adds a column for each call to rows that are sorted by partition and within it.
///
/// @param calls their operands are columns or literals
public record WindowStep(
        List<Attribute> input, List<Attribute> partitionBy, List<SortKey> orderBy, List<WindowCall> calls)
        implements Step {
    @Override
    public Operator open(TaskContext task, Operator next) {
        return open(task, next, Surroundings.NONE);
    }

    Operator open(TaskContext task, Operator next, Surroundings around) {
        List<Attribute> orderKeys =
                orderBy.stream().map(key -> (Attribute) key.value()).toList();
        int[] partitionColumns = Evaluator.positionsOf(partitionBy, input);
        int[] orderColumns = Evaluator.positionsOf(orderKeys, input);
        Changes partitions = new Changes(Expression.types(partitionBy));
        Changes peers = new Changes(Expression.types(orderKeys));
        boolean seesPeers = seesPeers();
        return new Operator() {
            private Run run = new Run(input, task);

            @Override
            public boolean push(Batch batch) {
                long[] marks = new long[batch.size()];
                if (seesPeers) peers.mark(batch.select(orderColumns), marks, Run.NEW_PEERS);
                partitions.mark(batch.select(partitionColumns), marks, Run.NEW_PARTITION);
                Batch marked = batch.append(WordVector.of(marks));
                int cut = batch.size() - 1;
                while (cut >= 0 && marks[cut] != Run.NEW_PARTITION) cut--;
                if (cut < 0) {
                    run.add(marked);
                    return true;
                }
                run.add(marked.slice(0, cut));
                boolean wanted = flush();
                run.add(marked.slice(cut, batch.size() - cut));
                return wanted;
            }

            @Override
            public void finish() {
                flush();
            }

            @Override
            public void close() {
                run.close();
            }

            private boolean flush() {
                run.seal();
                boolean wanted = emit(run, next, around);
                run.restart();
                return wanted;
            }
        };
    }

    private boolean seesPeers() {
        return !calls.stream().allMatch(WindowCall::ignoresPeers);
    }

    private boolean emit(Run run, Operator next, Surroundings around) {
        List<Function<Places, Vector>> functions = IntStream.range(0, calls.size())
                .mapToObj(at -> function(at, run, around))
                .toList();
        boolean seesPeers = seesPeers();
        Places places = null;
        for (int block = 0; block < run.blocks(); block++) {
            places = new Places(run, block, places, seesPeers);
            Vector[] results = new Vector[functions.size()];
            for (int at = 0; at < results.length; at++)
                results[at] = functions.get(at).apply(places);
            if (!next.push(places.rows.select(0, input.size()).append(results))) return false;
        }
        return true;
    }

    /// It is applied to the blocks in turn.
    private Function<Places, Vector> function(int at, Run run, Surroundings around) {
        WindowCall call = calls.get(at);
        if (call.isPosition()
                || (call.function() instanceof WindowFunction own && own.kind() == WindowFunction.Kind.ROW_NUMBER)) {
            return places -> {
                long[] numbers = new long[places.rows.size()];
                for (int row = 0; row < numbers.length; row++)
                    numbers[row] = around.rowsBefore() + places.first + row + 1 - places.partitionStart[row];
                return WordVector.of(numbers);
            };
        }
        if (call.function() instanceof AggregateCall aggregate) {
            FrameFinder frames = new FrameFinder(call, orderBy, run);
            FrameAggregator aggregator = new FrameAggregator(
                    aggregate,
                    new Feed(aggregate, input),
                    run,
                    around.before().get(at),
                    around.after().get(at));
            return places -> aggregator.results(frames.lower(places), frames.upper(places));
        }
        WindowFunction function = (WindowFunction) call.function();
        return switch (function.kind()) {
            case OFFSET -> new Navigation(function, run)::offset;
            case NTH_VALUE -> {
                FrameFinder frames = new FrameFinder(call, orderBy, run);
                Navigation navigation = new Navigation(function, run);
                yield places -> navigation.nth(frames.lower(places), frames.upper(places));
            }
            default -> new Ranking(function)::apply;
        };
    }
}
