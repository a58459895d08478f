package dev.firesteel.planner;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.memory.Reservation;
import dev.firesteel.metrics.Metric;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.KeyFilter;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.RuntimeFilter;
import dev.firesteel.operator.Source;
import dev.firesteel.operator.exchange.Partitioner;
import dev.firesteel.operator.exchange.Span;
import dev.firesteel.operator.join.JoinSpec;
import dev.firesteel.operator.join.JoinTable;
import dev.firesteel.operator.join.PartitionedJoin;
import dev.firesteel.operator.join.SharedTable;
import dev.firesteel.optimizer.JoinKeys;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Runs a join. The side that is estimated smaller runs first. If it fits in memory it becomes a table that the other
/// side streams through; else both are partitioned.
final class JoinStages {
    /// Once the first side has this many times the rows expected of the other, that one is run as well to compare.
    private static final double SURPRISE = 4;

    private static final long SURPRISE_ROWS = 200_000;

    private final Staging staging;
    private final Exchanges exchanges;
    private final QueryContext query;
    private final Settings settings;
    private final Join planned;
    private final int node;
    private final List<RuntimeFilter> filters;
    private final JoinChoice choice;
    private JoinSpec spec;

    /// @param bound the join with the values of its subqueries
    JoinStages(Staging staging, Join planned, Join bound, List<RuntimeFilter> above) {
        this.staging = staging;
        this.planned = planned;
        exchanges = staging.exchanges;
        query = staging.runner.query();
        settings = staging.settings;
        node = staging.trace.number(planned);
        choice = JoinChoice.estimated(planned, staging.estimator, settings);
        JoinKeys keys = JoinKeys.of(bound);
        spec = new JoinSpec(
                bound.type(),
                bound.left().output(),
                bound.right().output(),
                bound.condition(),
                keys.left(),
                keys.right(),
                keys.nullSafe(),
                keys.nullAware(),
                keys.residual(),
                choice.method() == JoinChoice.Method.SORT_MERGE,
                choice.buildsLeft());
        filters = new ArrayList<>(above);
        if (!keys.nullAware()) {
            filters.addAll(RuntimeFilters.renamed(above, keys.left(), keys.right()));
            filters.addAll(RuntimeFilters.renamed(above, keys.right(), keys.left()));
        }
    }

    Flow rows() {
        boolean adapts = settings.get(Keys.ADAPTIVE) && !choice.hinted();
        double estimate = staging.estimator.bytes(side(true));
        int parts = exchanges.parts(Math.max(estimate, staging.estimator.bytes(side(false)) / 4));
        boolean partitions = spec.canPartition()
                && (choice.method().partitions() || estimate > query.memory().workingBytes(1));
        Flow first = input(true);
        Exchanges.Filled build = partitions ? byKeys(first, spec.buildKeys(), parts) : exchanges.gather(first, node);
        staging.trace.chose(planned, choice);
        if (build.exchange().rows() == 0 && spec.ignoresUnmatchedProbe())
            return new Flow(Pipeline.EMPTY.releasing(build.handle()), planned.output());
        Flow probe = null;
        if (adapts
                && !partitions
                && spec.canFlip()
                && build.exchange().rows() > Math.max(SURPRISE_ROWS, SURPRISE * staging.estimator.rows(side(false)))) {
            Exchanges.Filled other = exchanges.gather(input(false), node);
            boolean flips = other.exchange().rows() < build.exchange().rows();
            probe = exchanges.readInOrder(flips ? build : other);
            if (flips) {
                spec = spec.flipped();
                build = other;
            }
        }
        boolean broadcasts = !spec.canPartition()
                || (adapts
                        ? build.exchange().bytes() <= JoinChoice.threshold(settings, true)
                        : !choice.method().partitions());
        // Each executor would know only of its own matches.
        broadcasts &= !(staging.runner.isDistributed() && spec.tracksBuild());
        Reservation memory = query.memory().reserveKept();
        long needed =
                JoinTable.neededBytes(build.exchange().rows(), build.exchange().bytes());
        if (broadcasts && needed < Long.MAX_VALUE && memory.tryResize(needed)) return broadcast(build, memory, probe);
        if (spec.canPartition() && !partitions) {
            parts = exchanges.parts((double) build.exchange().bytes());
            build = byKeys(exchanges.readInOrder(build), spec.buildKeys(), parts);
        }
        if (probe == null) probe = input(false);
        return partitioned(
                build, spec.canPartition() ? byKeys(probe, spec.probeKeys(), parts) : exchanges.gather(probe, node));
    }

    private LogicalPlan side(boolean built) {
        return built == spec.buildsLeft() ? planned.left() : planned.right();
    }

    private Flow input(boolean built) {
        return staging.rows(side(built), RuntimeFilters.on(filters, built ? spec.build() : spec.probe()));
    }

    private Exchanges.Filled byKeys(Flow flow, List<Expression> keys, int parts) {
        return exchanges.fill(flow, node, new Partitioner.ByHash(keys, flow.columns(), parts, 0), false);
    }

    private Flow broadcast(Exchanges.Filled build, Reservation memory, @Nullable Flow staged) {
        if (choice.method().partitions()) spec = spec.merging(false);
        staging.trace.chose(
                planned,
                new JoinChoice(
                        choice.method().partitions() ? JoinChoice.Method.BROADCAST_HASH : choice.method(),
                        spec.buildsLeft(),
                        choice.hinted()));
        RuntimeFilter[] made = new RuntimeFilter[spec.probeKeys().size()];
        JoinTable table;
        try {
            table = JoinTable.build(
                    spec,
                    build.exchange().blocks(),
                    staging.runner::runAll,
                    keys -> staged == null ? filterJobs(keys, made) : List.of());
        } catch (RuntimeException | Error failure) {
            memory.close();
            throw failure;
        }
        query.profile().operator(node).add(Metric.PEAK_MEMORY_BYTES, memory.bytes());
        Handle<SharedTable> handle = query.share(new SharedTable(table, memory, spec, build.handle()));
        if (!staging.runner.isDistributed()) query.release(build.handle());
        Arrays.stream(made).filter(Objects::nonNull).forEach(filters::add);
        Flow probed =
                (staged == null ? input(false) : staged).then(node, new SharedTable.Probe(handle), planned.output());
        if (!spec.tracksBuild()) return new Flow(probed.pipeline().releasing(handle), planned.output());
        Flow matches = exchanges.readInOrder(exchanges.gather(probed, node));
        int partitions = table.size() > Batch.ROWS ? staging.runner.parallelism() : 1;
        Pipeline rest = Pipeline.of(new SharedTable.Tracked(handle, table.size(), partitions), node)
                .releasing(handle);
        Pipeline both = Pipeline.union(List.of(matches.pipeline(), rest));
        return new Flow(
                both.coalesce(Math.max(partitions, matches.pipeline().source().partitions())), planned.output());
    }

    private List<Runnable> filterJobs(Batch keys, RuntimeFilter[] made) {
        List<Runnable> jobs = new ArrayList<>();
        if (!settings.get(Keys.RUNTIME_FILTERS) || !spec.ignoresUnmatchedProbe() || spec.nullAware()) return jobs;
        for (int at = 0; at < made.length; at++) {
            int key = at;
            Attribute column = RuntimeFilters.columnOf(spec.probeKeys().get(key));
            if (column != null && !spec.nullSafe().get(key))
                jobs.add(() -> made[key] = new RuntimeFilter(
                        column,
                        KeyFilter.of(
                                spec.buildKeys().get(key).type(),
                                keys.column(key).flat())));
        }
        return jobs;
    }

    private Flow partitioned(Exchanges.Filled build, Exchanges.Filled probe) {
        JoinChoice.Method method = !spec.canPartition() || choice.method().partitions()
                ? choice.method()
                : JoinChoice.partitioned(settings);
        spec = spec.merging(method == JoinChoice.Method.SORT_MERGE);
        staging.trace.chose(planned, new JoinChoice(method, spec.buildsLeft(), choice.hinted()));
        Exchanges.Filled left = spec.buildsLeft() ? build : probe;
        Exchanges.Filled right = spec.buildsLeft() ? probe : build;
        long[] weights = new long[left.exchange().parts()];
        Arrays.setAll(
                weights,
                part -> Span.ofParts(left.exchange(), 0, part, part + 1).weight()
                        + Span.ofParts(right.exchange(), 0, part, part + 1).weight());
        List<Exchanges.Run> runs = exchanges.runs(weights, false);
        double skewed = skewedBytes(weights);
        List<PartitionedJoin.Part> morsels = new ArrayList<>();
        for (Exchanges.Run run : runs) {
            Span lefts = Span.ofParts(left.exchange(), 0, run.firstPart(), run.endPart());
            Span rights = Span.ofParts(right.exchange(), 0, run.firstPart(), run.endPart());
            boolean flips = spec.canFlip()
                    && settings.get(Keys.ADAPTIVE)
                    && (spec.buildsLeft() ? lefts.weight() > 2 * rights.weight() : rights.weight() > 2 * lefts.weight())
                    && lefts.weight() + rights.weight() > 1 << 20;
            JoinSpec oriented = flips ? spec.flipped() : spec;
            boolean buildsLeft = oriented.buildsLeft();
            Span probing = buildsLeft ? rights : lefts;
            // Each piece builds the other side again, which has to be small beside it.
            long pieces = oriented.tracksBuild() || probing.weight() <= skewed
                    ? 1
                    : Math.clamp(
                            probing.weight() / (1 + 2 * (buildsLeft ? lefts : rights).weight()),
                            1,
                            8 * staging.runner.parallelism());
            if (pieces > 1)
                staging.trace.note(
                        planned, "skew=true, a partition of " + (probing.weight() >> 20) + " MiB split in " + pieces);
            for (Span piece : probing.split((buildsLeft ? right : left).exchange(), (int) pieces)) {
                morsels.add(new PartitionedJoin.Part(
                        buildsLeft ? lefts : piece, buildsLeft ? piece : rights, buildsLeft, run.partition()));
            }
        }
        Source source = new PartitionedJoin(
                spec, left.handle(), right.handle(), morsels, exchanges.partitions(runs, weights.length));
        return new Flow(Pipeline.of(source, node).releasing(left.handle()).releasing(right.handle()), planned.output());
    }

    /// The size above which a part is split.
    private double skewedBytes(long[] weights) {
        if (!spec.canPartition()) return 0;
        if (!settings.get(Keys.ADAPTIVE) || !settings.get(Keys.SKEW_JOIN)) return Double.POSITIVE_INFINITY;
        long median = Arrays.stream(weights).sorted().toArray()[weights.length / 2];
        return Math.max(settings.get(Keys.SKEW_THRESHOLD), settings.get(Keys.SKEW_FACTOR) * median);
    }
}
