package dev.firesteel.operator.exchange;

import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Source;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.shuffle.Block;
import java.util.List;

/// Reads a sealed [Exchange].
public record ExchangeSource(Handle<Exchange> handle, List<Span> morsels, int partitions) implements Source {
    @Override
    public Reader open(TaskContext task) {
        Exchange exchange = task.query().get(handle);
        return (morsel, next) -> push(((Span) morsel).read(exchange, task.metrics()), next);
    }

    /// Pushes blocks in turn, and returns whether `next` wants more.
    public static boolean push(List<Block> blocks, Operator next) {
        for (Block block : blocks) {
            if (!next.push(block.read())) return false;
        }
        return true;
    }
}
