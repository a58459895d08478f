package dev.firesteel.planner;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Projection;
import dev.firesteel.metrics.Profile;
import dev.firesteel.operator.exchange.Exchange;
import dev.firesteel.operator.exchange.Partitioner;
import dev.firesteel.plan.ExpressionText;
import dev.firesteel.shuffle.Block;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Values;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Finds the key that makes one part of an exchange far larger than the others, for the diagnosis to name.
final class HotKeys {
    private static final long FEW_ROWS = 10_000;

    /// The least share of all rows that a key must have.
    private static final double HOT = 0.25;

    private static final int BLOCKS_SAMPLED = 8;
    private static final int ROWS_SAMPLED = 64;

    private HotKeys() {}

    /// It reads no rows unless a part is that large.
    static Profile.@Nullable HotKey in(Exchange exchange, Partitioner partitioner) {
        return switch (partitioner) {
            case Partitioner.ByHash hash -> in(exchange, hash.keys(), hash.input());
            case Partitioner.LikeSpark hash -> in(exchange, hash.keys(), hash.input());
            default -> null;
        };
    }

    private static Profile.@Nullable HotKey in(Exchange exchange, List<Expression> keys, List<Attribute> columns) {
        long all = exchange.rows();
        if (all < FEW_ROWS || exchange.parts() == 1 || keys.isEmpty()) return null;
        // Evaluating anything else again might have effects.
        if (!keys.stream().allMatch(Expression::deterministic)) return null;
        List<Block> largest = IntStream.range(0, exchange.parts())
                .mapToObj(exchange::part)
                .max(Comparator.comparingLong(Block::rows))
                .orElseThrow();
        if (Block.rows(largest) < HOT * all) return null;
        Map<String, Double> counts = sample(largest, new Projection(keys, columns, 0), Expression.types(keys));
        Map.Entry<String, Double> top = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
        double sampled = counts.values().stream().mapToDouble(count -> count).sum();
        long rows = Math.round(Block.rows(largest) * top.getValue() / sampled);
        String names = keys.stream().map(ExpressionText::of).collect(Collectors.joining(", "));
        return rows < HOT * all ? null : new Profile.HotKey(names, top.getKey(), rows, all);
    }

    /// For each key that was seen, the rows that it stands for in the blocks that were read.
    private static Map<String, Double> sample(List<Block> blocks, Projection keys, List<DataType> types) {
        Map<String, Double> counts = new TreeMap<>();
        for (int at = 0; at < blocks.size(); at += Math.ceilDiv(blocks.size(), BLOCKS_SAMPLED)) {
            Batch batch = keys.apply(blocks.get(at).read());
            Random rows = new Random(at);
            for (int drawn = 0; drawn < ROWS_SAMPLED && batch.size() > 0; drawn++) {
                List<@Nullable Object> values = Values.row(batch, types, rows.nextInt(batch.size()));
                String key = IntStream.range(0, types.size())
                        .mapToObj(column -> ExpressionText.of(new Literal(values.get(column), types.get(column))))
                        .collect(Collectors.joining(", "));
                counts.merge(key, (double) batch.size() / ROWS_SAMPLED, Double::sum);
            }
        }
        return counts;
    }
}
