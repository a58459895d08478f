package dev.firesteel.source.parquet;

import dev.firesteel.source.MalformedFileException;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.WordVector;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/// Chooses the decoder for a page that stores its values, not ids into a dictionary.
final class Encodings {
    private Encodings() {}

    static PageValues open(Encoding encoding, Cursor input, int count, Field.Leaf leaf) {
        Type type = leaf.type();
        if (encoding == Encoding.PLAIN) return plain(input, count, leaf);
        if (encoding == Encoding.BYTE_STREAM_SPLIT) return plain(joinStreams(input, count, leaf.width()), count, leaf);
        if (encoding == Encoding.RLE && type == Type.BOOLEAN) return new Decoded(booleanRuns(input, count));
        if (encoding == Encoding.DELTA_BINARY_PACKED && (type == Type.INT32 || type == Type.INT64)) {
            return new Decoded(
                    WordVector.of(type == Type.INT32 ? Deltas.ints(input, count) : Deltas.longs(input, count)));
        }
        if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && leaf.storesBytes()) {
            return new Decoded(Deltas.lengthsThenBytes(input, count));
        }
        if (encoding == Encoding.DELTA_BYTE_ARRAY && leaf.storesBytes()) {
            return new Decoded(Deltas.prefixesThenSuffixes(input, count));
        }
        throw new MalformedFileException(type + " values cannot have the encoding " + encoding);
    }

    static PageValues plain(Cursor input, int count, Field.Leaf leaf) {
        if (leaf.type() == Type.BYTE_ARRAY) return new PlainBytes(input);
        return leaf.storesBytes() ? new FixedBytes(input, count, leaf.width()) : new PlainNumbers(input, count, leaf);
    }

    /// Turns all first bytes, all second bytes and so on back into plain values.
    private static Cursor joinStreams(Cursor input, int count, int width) {
        byte[] streams = input.bytes();
        int base = input.skip((long) count * width);
        byte[] joined = new byte[count * width + LittleEndian.PADDING];
        for (int stream = 0; stream < width; stream++) {
            int from = base + stream * count;
            for (int i = 0; i < count; i++) joined[i * width + stream] = streams[from + i];
        }
        return new Cursor(joined, 0, count * width);
    }

    private static WordVector booleanRuns(Cursor input, int count) {
        int[] bits = new RunReader(input.split(input.readInt()), 1).read(0, count);
        long[] words = new long[count];
        for (int i = 0; i < count; i++) words[i] = bits[i];
        return WordVector.of(words);
    }

    /// A page that was decoded whole.
    private record Decoded(FlatVector values) implements PageValues {
        @Override
        public FlatVector read(int from, int count) {
            return values.gather(Rows.range(from, count), count);
        }

        @Override
        public FlatVector pick(int[] indexes, int count) {
            return values.gather(indexes, count);
        }
    }
}
