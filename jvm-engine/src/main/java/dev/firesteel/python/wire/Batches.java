package dev.firesteel.python.wire;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/// The payload of a frame of rows.
///
/// A long says which stream the rows belong to, and two ints give the numbers of rows and of columns. Each column has
/// two more, its [Encoding] and its length, and then its bytes, padded to a multiple of eight. Both sides know each
/// stream's types beforehand.
public final class Batches {
    private Batches() {}

    public static void write(Outbox out, int stream, Batch batch, List<DataType> types, Encoding encoding) {
        out.room(16).putLong(stream).putInt(batch.size()).putInt(batch.width());
        for (int column = 0; column < batch.width(); column++) {
            int start = out.room(8).putInt(encoding.ordinal()).putInt(0).position();
            switch (encoding) {
                case PICKLE -> PickleWriter.writeColumn(out, batch.column(column), types.get(column));
                case ARROW -> ArrowWriter.writeColumn(out, batch.column(column), types.get(column));
            }
            out.align();
            out.room(0).putInt(start - 4, out.position() - start);
        }
    }

    public static int stream(ByteBuffer payload) {
        return (int) payload.getLong(0);
    }

    public static Batch read(ByteBuffer payload, List<DataType> types) {
        int rows = payload.position(Long.BYTES).getInt();
        Vector[] columns = new Vector[payload.getInt()];
        for (int column = 0; column < columns.length; column++) {
            Encoding encoding = Encoding.values()[payload.getInt()];
            int length = payload.getInt();
            ByteBuffer bytes = payload.slice(payload.position(), length).order(ByteOrder.LITTLE_ENDIAN);
            columns[column] = switch (encoding) {
                case PICKLE -> new PickleReader(bytes).column(types.get(column), rows);
                case ARROW -> new ArrowReader(bytes).column(types.get(column));
            };
            payload.position(payload.position() + length);
        }
        return new Batch(columns, rows);
    }
}
