package dev.firesteel.operator.join;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Projection;
import dev.firesteel.expression.SortKey;
import dev.firesteel.memory.Reservation;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Source;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.operator.exchange.Exchange;
import dev.firesteel.operator.exchange.ExchangeSource;
import dev.firesteel.operator.exchange.Span;
import dev.firesteel.operator.sort.RowOrder;
import dev.firesteel.operator.sort.SortStep;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.shuffle.Block;
import dev.firesteel.shuffle.BlockStore;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.BatchBuilder;
import java.util.ArrayList;
import java.util.List;

/// Joins two exchanges part by part. A part that does not fit in memory, as when one key outgrows it, is built in
/// pieces, and its probing rows are read once for each.
public record PartitionedJoin(
        JoinSpec spec, Handle<Exchange> left, Handle<Exchange> right, List<Part> morsels, int partitions)
        implements Source {
    /// Blocks of the two sides that are joined with each other.
    public record Part(Span left, Span right, boolean buildsLeft, int partition) implements Morsel {
        @Override
        public long weight() {
            return left.weight() + right.weight();
        }
    }

    @Override
    public Reader open(TaskContext task) {
        Reservation memory = task.reserve();
        return (morsel, next) -> {
            Part part = (Part) morsel;
            List<Block> lefts = part.left.read(task.query().get(left), task.metrics());
            List<Block> rights = part.right.read(task.query().get(right), task.metrics());
            JoinSpec oriented = part.buildsLeft == spec.buildsLeft() ? spec : spec.flipped();
            List<Block> build = part.buildsLeft ? lefts : rights;
            List<Block> probe = part.buildsLeft ? rights : lefts;
            if (build.isEmpty() && oriented.ignoresUnmatchedProbe()) return true;
            try (BlockStore store = task.query().newStore(task.reserve())) {
                return join(
                        oriented,
                        build,
                        spec.merges() ? sorted(oriented, probe, store, task) : probe,
                        memory,
                        task,
                        next);
            }
        };
    }

    private static boolean join(
            JoinSpec spec, List<Block> build, List<Block> probe, Reservation memory, TaskContext task, Operator next) {
        Passes passes = new Passes();
        int from = 0;
        do {
            int to = reservePiece(build, from, memory);
            JoinTable table =
                    JoinTable.build(spec, build.subList(from, to), jobs -> jobs.forEach(Runnable::run), _ -> List.of());
            passes.restart(to == build.size());
            if (!ExchangeSource.push(probe, new Prober(table, passes, task, next))) return false;
            if (spec.tracksBuild() && !table.pushTracked(0, table.size(), next)) return false;
            memory.close();
            from = to;
        } while (from < build.size());
        return true;
    }

    /// Reserves room for as many blocks as it can, but at least one, and returns where they end.
    private static int reservePiece(List<Block> blocks, int from, Reservation memory) {
        long rows = 0;
        long bytes = 0;
        for (int to = from; to < blocks.size(); to++) {
            rows += blocks.get(to).rows();
            // Spilled blocks are read back before they are copied.
            bytes += 2 * blocks.get(to).bytes();
            long needed = JoinTable.neededBytes(rows, bytes);
            if (to == from) memory.forceResize(Math.min(needed, bytes + 64 * rows));
            else if (needed == Long.MAX_VALUE || !memory.tryResize(needed)) return to;
        }
        return blocks.size();
    }

    /// The probing rows in the order of their keys.
    private static List<Block> sorted(JoinSpec spec, List<Block> probe, BlockStore store, TaskContext task) {
        List<Attribute> keys = spec.probeKeys().stream()
                .map(key -> Attribute.fresh("key", key))
                .toList();
        RowOrder order =
                RowOrder.of(keys.stream().map(SortKey::ascending).toList(), LogicalPlan.concat(spec.probe(), keys));
        Projection projection = new Projection(spec.probeKeys(), spec.probe(), task.partition());
        List<DataType> types = Expression.types(spec.probe());
        List<Block> sorted = new ArrayList<>();
        Operator keep = batch ->
                sorted.add(store.add(BatchBuilder.compact(types, batch.select(0, types.size())), task.metrics()));
        try (Operator sorter = new SortStep(order, false).open(task, keep)) {
            ExchangeSource.push(
                    probe,
                    batch -> sorter.push(batch.append(projection.apply(batch).columns())));
            sorter.finish();
        }
        return sorted;
    }
}
