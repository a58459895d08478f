package dev.firesteel.planner;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.metrics.Profile;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.exchange.Exchange;
import dev.firesteel.operator.exchange.ExchangeSource;
import dev.firesteel.operator.exchange.Partitioner;
import dev.firesteel.operator.exchange.Span;
import dev.firesteel.operator.row.LimitStep;
import dev.firesteel.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Fills exchanges, and once their sizes are known, decides the morsels and partitions in which they are read.
record Exchanges(StageRunner runner, Settings settings) {
    private static final int MIN_PARTS = 64;
    private static final int MAX_PARTS = 512;
    private static final long PART_BYTES = 4 << 20;

    /// Parts are merged into morsels of this size, unless that leaves threads idle.
    private static final long MORSEL_BYTES = 256 << 10;

    /// A sealed exchange.
    record Filled(Handle<Exchange> handle, Exchange exchange, List<Attribute> columns) {
        Flow reading(List<Span> morsels, int partitions) {
            return new Flow(
                    Pipeline.of(new ExchangeSource(handle, morsels, partitions), Pipeline.NO_NODE)
                            .releasing(handle),
                    columns);
        }

        Span all() {
            return Span.ofParts(exchange, 0, 0, exchange.parts());
        }
    }

    /// @param node the one that is credited with the bytes
    Filled fill(Flow flow, int node, Partitioner partitioner, boolean mayStayWhole) {
        Exchange exchange = new Exchange(runner.query(), flow.types(), partitioner, mayStayWhole);
        Handle<Exchange> handle = runner.query().share(exchange);
        runner.run(flow.pipeline().then(node, new Exchange.Write(handle)));
        exchange.seal(runner.query().memory().workingBytes(1), metrics(node));
        Profile.HotKey hot = HotKeys.in(exchange, partitioner);
        if (hot != null) runner.query().profile().found(Pipeline.plain(node), hot);
        return new Filled(handle, exchange, flow.columns());
    }

    /// All the rows, in order.
    Filled gather(Flow flow, int node) {
        return fill(flow, node, new Partitioner.Single(), false);
    }

    /// The rows from `offset` up to `end`, for which no more is read than they take.
    Filled gatherSome(Flow flow, int node, long offset, long end) {
        QueryContext query = runner.query();
        Exchange exchange = new Exchange(query, flow.types(), new Partitioner.Single(), false);
        Handle<Exchange> handle = query.share(exchange);
        Operator writer = exchange.writer(0, query.memory().workingBytes(1), metrics(node), _ -> {});
        runner.stream(
                flow.pipeline().then(Pipeline.NO_NODE, new LimitStep(0, end)),
                flow.types(),
                end <= Batch.ROWS,
                new LimitStep(offset, end).limit(writer));
        writer.finish();
        exchange.seal(query.memory().workingBytes(1), metrics(node));
        metrics(node).add(Metric.ROWS, exchange.rows());
        return new Filled(handle, exchange, flow.columns());
    }

    /// Brings equal keys together. Each morsel has all the rows of its keys.
    ///
    /// @param dear whether even a few rows are worth several threads
    Flow byKeys(Flow flow, int node, List<? extends Expression> keys, double estimatedBytes, boolean dear) {
        if (keys.isEmpty()) {
            Filled all = gather(flow, node);
            return all.reading(List.of(all.all()), 1);
        }
        return readWhole(
                fill(
                        flow,
                        node,
                        new Partitioner.ByHash(List.copyOf(keys), flow.columns(), parts(estimatedBytes), 0),
                        coalesces() && !dear),
                dear);
    }

    /// How many parts to make of about so many bytes.
    int parts(double bytes) {
        return coalesces() ? Math.clamp((long) (bytes / PART_BYTES), MIN_PARTS, MAX_PARTS) : ceiling();
    }

    Flow readWhole(Filled filled, boolean dear) {
        Exchange exchange = filled.exchange();
        long[] weights = new long[exchange.parts()];
        Arrays.setAll(weights, part -> Span.ofParts(exchange, 0, part, part + 1).weight());
        List<Run> runs = runs(weights, dear);
        return filled.reading(
                runs.stream()
                        .map(run -> Span.ofParts(exchange, run.partition, run.firstPart, run.endPart))
                        .toList(),
                partitions(runs, exchange.parts()));
    }

    /// Reads a gathered exchange in pieces of an ordinary size.
    Flow readInOrder(Filled filled) {
        List<Span> pieces = pieces(filled);
        return filled.reading(pieces, pieces.isEmpty() ? 1 : pieces.getLast().partition() + 1);
    }

    List<Span> pieces(Filled filled) {
        List<Span> pieces = new ArrayList<>(filled.all().cut(filled.exchange()));
        int[] partitions = partitionsOf(pieces.stream().mapToLong(Span::weight).toArray());
        for (int at = 0; at < partitions.length; at++)
            pieces.set(at, pieces.get(at).inPartition(partitions[at]));
        return pieces;
    }

    /// Reads each part as a partition.
    Flow readAsWritten(Filled filled, int partitions) {
        Exchange exchange = filled.exchange();
        return filled.reading(
                IntStream.range(0, exchange.parts())
                        .boxed()
                        .flatMap(part -> Span.ofParts(exchange, part, part, part + 1).cut(exchange).stream())
                        .toList(),
                partitions);
    }

    /// Neighbouring parts that make one morsel.
    record Run(int firstPart, int endPart, int partition) {}

    List<Run> runs(long[] weights, boolean dear) {
        long least = !coalesces()
                ? 0
                : dear
                        ? Math.min(MORSEL_BYTES, Arrays.stream(weights).sum() / (4L * runner.parallelism()))
                        : MORSEL_BYTES;
        List<Run> runs = new ArrayList<>();
        long[] merged = new long[weights.length];
        for (int first = 0, end = 0; first < weights.length; first = end) {
            long weight = weights[end++];
            while (end < weights.length && weight < least && weights[end] <= least) weight += weights[end++];
            if (weight == 0) continue;
            merged[runs.size()] = weight;
            runs.add(new Run(first, end, first));
        }
        if (!coalesces()) return runs;
        int[] partitions = partitionsOf(Arrays.copyOf(merged, runs.size()));
        return IntStream.range(0, runs.size())
                .mapToObj(at -> new Run(runs.get(at).firstPart, runs.get(at).endPart, partitions[at]))
                .toList();
    }

    int partitions(List<Run> runs, int parts) {
        return !coalesces() ? parts : runs.isEmpty() ? 1 : runs.getLast().partition + 1;
    }

    /// The partition that users see for each of some morsels.
    private int[] partitionsOf(long[] weights) {
        long total = Arrays.stream(weights).sum();
        long target = settings.get(Keys.ADVISORY_PARTITION_SIZE);
        if (settings.get(Keys.PARALLELISM_FIRST))
            target = Math.min(target, Math.max(total / runner.parallelism(), settings.get(Keys.MIN_PARTITION_SIZE)));
        long count =
                Math.clamp(Math.round((double) total / Math.max(1, target)), 1, settings.get(Keys.SHUFFLE_PARTITIONS));
        if (count > runner.parallelism()) count -= count % runner.parallelism();
        int[] partitions = new int[weights.length];
        long before = 0;
        for (int at = 1; at < weights.length; at++) {
            before += weights[at - 1];
            partitions[at] =
                    Math.min(partitions[at - 1] + 1, (int) ((before + weights[at] / 2.0) * count / (total + 1)));
        }
        return partitions;
    }

    boolean coalesces() {
        return settings.get(Keys.ADAPTIVE) && settings.get(Keys.COALESCE_PARTITIONS);
    }

    private int ceiling() {
        int partitions = settings.get(Keys.SHUFFLE_PARTITIONS);
        return partitions == Integer.MAX_VALUE ? MIN_PARTS : partitions;
    }

    private Metrics metrics(int node) {
        return runner.query().profile().operator(Pipeline.plain(node));
    }
}
