package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.SortKey;
import java.util.List;
import java.util.function.UnaryOperator;

/// The same rows in other partitions.
///
/// @param partitions how many, or 0 to let the engine choose
/// @param keys for `HASH`, only their values matter
public record Repartition(Kind kind, int partitions, List<SortKey> keys, LogicalPlan child) implements LogicalPlan {
    public enum Kind {
        ROUND_ROBIN,
        HASH,
        RANGE,
        /// The one key is the number of the partition.
        BY_ID,
        /// Neighbouring partitions are joined, and no row is exchanged.
        COALESCE
    }

    @Override
    public List<Attribute> output() {
        return child.output();
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(child);
    }

    @Override
    public Repartition withChildren(List<LogicalPlan> inputs) {
        return new Repartition(kind, partitions, keys, inputs.getFirst());
    }

    @Override
    public Repartition rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Repartition(kind, partitions, SortKey.map(keys, use), child);
    }
}
