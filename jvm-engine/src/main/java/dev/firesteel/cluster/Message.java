package dev.firesteel.cluster;

import dev.firesteel.config.Settings;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Task;
import dev.firesteel.operator.exchange.Division;
import dev.firesteel.operator.exchange.Exchange;
import dev.firesteel.operator.join.JoinSpec;
import dev.firesteel.shuffle.SpillFile;
import dev.firesteel.storage.CachedRows;
import dev.firesteel.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What the driver and the executors ask of each other. Whatever may nest deeply is held as bytes, to be read on a
/// thread with a large stack.
sealed interface Message {
    /// Where a process serves its blocks.
    record Address(String id, String host, int port) {
        static Address parse(String text) {
            String[] parts = text.split(" ", -1);
            return new Address(parts[0], parts[1], Integer.parseInt(parts[2]));
        }

        String text() {
            return id + " " + host + " " + port;
        }
    }

    // Of the driver

    /// Is answered with the application's settings.
    record Hello() implements Message {}

    record Ready(Address address, int cores) implements Message {}

    /// Is answered with the bytes of a [Stage].
    record GetStage(int query, int stage) implements Message {}

    /// Is answered with the bytes of an [Index], a [Broadcast] or a [CachedRows.Shape].
    record GetShared(int query, int handle) implements Message {}

    /// Is answered with the next bytes of a file in the folder that Python's workers share.
    record GetFile(String name, long offset) implements Message {}

    // Of an executor

    /// Is answered with an [Outcome].
    ///
    /// @param epoch rises whenever blocks of the query have moved
    record Launch(int query, int stage, int index, int attempt, long id, int epoch) implements Message {}

    record Kill(int query, long attempt) implements Message {}

    record Release(int query, List<Integer> handles) implements Message {}

    record EndQuery(int query) implements Message {}

    record Gone(Address executor) implements Message {}

    /// Is answered with a [Backend.ExecutorStatus].
    record GetStatus() implements Message {}

    /// Is answered with an [ExecutorSample].
    record GetSample() implements Message {}

    /// Is answered with a list of [Held]. They stay until the query ends.
    record ListPieces(int query, long cache) implements Message {}

    /// Is answered with the piece's batches, packed.
    record GetPiece(long cache, int piece) implements Message {}

    record CopyPiece(CachedRows.Shape cache, int piece, Address from) implements Message {}

    record DropCache(long cache) implements Message {}

    // Of either

    /// Is answered with the bytes, straight from the file.
    record GetBlock(int file, SpillFile.Extent extent) implements Message {}

    // What the answers hold

    /// @param output how the rows that come out are kept, if they are
    /// @param files the size and time of each file that Python's workers share
    record Stage(
            List<Task> tasks,
            @Nullable Division output,
            int outputNode,
            Settings settings,
            Map<String, String> s3,
            Map<String, String> files) {}

    /// A block of a stage's output.
    ///
    /// @param packed its bytes, if they are so few that they travel with this
    record Stored(Address holder, int file, SpillFile.Extent extent, int rows, long bytes, byte @Nullable [] packed) {
        boolean holdsSameAs(Stored other) {
            return rows == other.rows
                    && extent.length() == other.extent.length()
                    && extent.checksum() == other.extent.checksum();
        }
    }

    record Index(List<DataType> types, int[] partStarts, List<Stored> blocks) {}

    record Broadcast(JoinSpec spec, Handle<Exchange> rows) {}

    record Held(int piece, long rows, long bytes) {}

    /// How an attempt ended.
    sealed interface Outcome {}

    /// @param parts the blocks of each; none if there were no rows
    record Done(List<List<Stored>> parts, Metrics totals, Map<Integer, Metrics> operators, List<byte[]> effects)
            implements Outcome {}

    record Failed(ErrorClass errorClass, Map<String, String> parameters) implements Outcome {
        QueryException error() {
            return errorClass.with(parameters.entrySet().stream()
                    .flatMap(each -> Stream.of(each.getKey(), each.getValue()))
                    .toArray());
        }
    }

    /// An input could not be fetched.
    ///
    /// @param file the stage that wrote it; negative if no stage can write it again
    record Missing(Address holder, int file) implements Outcome {}
}
