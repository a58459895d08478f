package dev.firesteel.storage;

import dev.firesteel.shuffle.Compression;
import dev.firesteel.type.DataType;
import dev.firesteel.type.Layout;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A cached batch, whose columns are read one by one.
///
/// @param ranges of each column whose values order as words; else null
/// @param bytes what it takes where it is
public record Chunk(int rows, WordVector.@Nullable Range[] ranges, List<Supplier<Vector>> columns, long bytes) {
    static Chunk of(Batch batch, List<DataType> types) {
        WordVector.Range[] ranges = new WordVector.Range[types.size()];
        List<Supplier<Vector>> columns = new ArrayList<>();
        for (Vector column : batch.columns()) {
            DataType type = types.get(columns.size());
            if (type.layout() == Layout.WORD && !type.isFloating() && !type.isWide())
                ranges[columns.size()] = column.asWords().range();
            columns.add(() -> column);
        }
        return new Chunk(batch.size(), ranges, columns, batch.retainedBytes());
    }

    /// The same chunk, compressed.
    ///
    /// @param place keeps some bytes, and gives the way to get them back
    Chunk packed(Compression compression, Function<ByteBuffer, Supplier<byte[]>> place) {
        List<Supplier<Vector>> moved = new ArrayList<>();
        long total = 0;
        for (Supplier<Vector> column : columns) {
            ByteBuffer packed = compression.pack(new Batch(new Vector[] {column.get()}, rows));
            total += packed.remaining();
            Supplier<byte[]> stored = place.apply(packed);
            moved.add(() -> compression.unpack(stored.get()).column(0));
        }
        return new Chunk(rows, ranges, moved, total);
    }

    public Batch batch() {
        return new Batch(columns.stream().map(Supplier::get).toArray(Vector[]::new), rows);
    }
}
