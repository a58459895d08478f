package dev.firesteel.operator.window;

import dev.firesteel.expression.Literal;
import dev.firesteel.expression.WindowFunction;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.Source;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.operator.exchange.Exchange;
import dev.firesteel.operator.exchange.ExchangeSource;
import dev.firesteel.operator.exchange.Span;
import dev.firesteel.operator.row.LimitStep;
import dev.firesteel.plan.WindowCall;
import dev.firesteel.shuffle.Block;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Computes a window that has one partition on all threads, by cutting its ordered rows into stripes.
///
/// A stripe is read with margins that hold the rows which its frames and offsets reach. A frame that runs to an end of
/// the partition gets the rest as aggregate states, which a first pass has worked out.
public record Stripes(Handle<Exchange> handle, WindowStep step, List<Stripe> morsels, int partitions)
        implements Source {
    /// Wider margins would be more work than one thread's.
    private static final long WIDEST_MARGIN = 1 << 18;

    /// @param read the stripe and its margins
    /// @param skipped the rows of the first margin
    public record Stripe(Span read, long skipped, long rows, Surroundings surroundings) implements Morsel {
        @Override
        public int partition() {
            return read.partition();
        }

        @Override
        public long weight() {
            return read.weight();
        }
    }

    /// How many rows before and after its own the calls read, apart from frames without an end. Null if that is not
    /// known.
    public static long @Nullable [] margins(List<WindowCall> calls) {
        long[] margins = {0, 0};
        for (WindowCall call : calls) {
            List<WindowCall.Bound> reach = List.of(call.lower(), call.upper());
            if (call.function() instanceof WindowFunction function) {
                if (function.kind() == WindowFunction.Kind.ROW_NUMBER) continue;
                if (function.kind() != WindowFunction.Kind.OFFSET
                        || function.ignoreNulls()
                        || !(function.children().get(1) instanceof Literal(Long distance, DataType _))) return null;
                reach = List.of(new WindowCall.RowOffset(distance));
            } else if (!call.rows()) return null;
            for (WindowCall.Bound bound : reach) {
                if (!(bound instanceof WindowCall.RowOffset(long distance))) continue;
                if (Math.abs(distance) > WIDEST_MARGIN) return null;
                margins[0] = Math.max(margins[0], -distance);
                margins[1] = Math.max(margins[1], distance);
            }
        }
        return margins;
    }

    /// @param pieces all of the exchange, in order
    /// @param run gives the rows of a pipeline
    public static Stripes of(
            Handle<Exchange> handle,
            Exchange exchange,
            WindowStep step,
            List<Span> pieces,
            long[] margins,
            BiFunction<Pipeline, List<DataType>, List<Batch>> run) {
        List<Block> blocks = exchange.blocks();
        long[] starts = new long[blocks.size() + 1];
        for (int at = 0; at < blocks.size(); at++)
            starts[at + 1] = starts[at] + blocks.get(at).rows();
        List<Span> reads = new ArrayList<>();
        for (Span piece : pieces) {
            int from = piece.from();
            int to = piece.to();
            while (from > 0 && starts[piece.from()] - starts[from] < margins[0]) from--;
            while (to < blocks.size() && starts[to] - starts[piece.to()] < margins[1]) to++;
            reads.add(new Span(piece.partition(), piece.weight(), from, to));
        }
        List<Surroundings> around = Surroundings.of(handle, step, reads, starts, run);
        List<Stripe> stripes = new ArrayList<>();
        for (Span piece : pieces) {
            Span read = reads.get(stripes.size());
            long first = starts[piece.from()];
            stripes.add(new Stripe(
                    read, first - starts[read.from()], starts[piece.to()] - first, around.get(stripes.size())));
        }
        return new Stripes(
                handle, step, stripes, pieces.isEmpty() ? 1 : pieces.getLast().partition() + 1);
    }

    @Override
    public Reader open(TaskContext task) {
        Exchange exchange = task.query().get(handle);
        return (morsel, next) -> {
            Stripe stripe = (Stripe) morsel;
            boolean[] wanted = {true};
            Operator trimmed = new LimitStep(stripe.skipped, stripe.skipped + stripe.rows)
                    .limit(batch -> wanted[0] = next.push(batch));
            try (Operator window = step.open(task, trimmed, stripe.surroundings)) {
                ExchangeSource.push(stripe.read.blocks(exchange), window);
                window.finish();
            }
            return wanted[0];
        };
    }
}
