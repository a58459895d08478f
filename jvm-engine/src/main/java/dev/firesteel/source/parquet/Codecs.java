package dev.firesteel.source.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.source.MalformedFileException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/// Compresses and decompresses pages. Each library is called from a class of its own, so it loads only when used.
final class Codecs {
    private Codecs() {}

    /// Fills `out[to .. to + size)` with what `in[from .. from + length)` decompresses to.
    static void decompress(CompressionCodec codec, byte[] in, int from, int length, byte[] out, int to, int size)
            throws IOException {
        if (size == 0) return;
        long produced = switch (codec) {
            case UNCOMPRESSED -> {
                System.arraycopy(in, from, out, to, Math.min(length, size));
                yield length;
            }
            // Snappy takes the size of its output on trust, so that is checked first.
            case SNAPPY ->
                Snappy.uncompressedLength(in, from, length) == size ? Snappy.uncompress(in, from, length, out, to) : -1;
            case ZSTD -> Zstandard.decompress(in, from, length, out, to, size);
            case LZ4_RAW -> Lz4.block(in, from, length, out, to, size);
            case LZ4 -> Lz4.framesOrBlock(in, from, length, out, to, size);
            case GZIP -> drain(new GZIPInputStream(stream(in, from, length), 1 << 16), out, to, size);
            case BROTLI -> Brotli.decompress(stream(in, from, length), out, to, size);
            case LZO -> throw CommonErrors.notImplemented("Parquet files compressed with LZO");
        };
        if (produced != size) throw new MalformedFileException("a page is not valid " + codec + " data");
    }

    /// Appends the compressed form of `in` to `out`.
    static void compress(CompressionCodec codec, ByteSink in, ByteSink out) throws IOException {
        int length = in.size();
        // Room for the worst case of any block codec.
        int room = length + length / 6 + 128;
        out.reserve(room);
        switch (codec) {
            case UNCOMPRESSED -> in.writeTo(out);
            case SNAPPY -> out.extend(Snappy.compress(in.bytes(), 0, length, out.bytes(), out.size()));
            case ZSTD -> out.extend(Zstandard.compress(in.bytes(), length, out.bytes(), out.size(), room));
            case LZ4_RAW -> out.extend(Lz4.compress(in.bytes(), length, out.bytes(), out.size(), room));
            case GZIP -> {
                try (OutputStream gzip = new GZIPOutputStream(out, 1 << 16)) {
                    in.writeTo(gzip);
                }
            }
            case LZ4, BROTLI, LZO -> throw new IllegalArgumentException("unchecked codec: " + codec);
        }
    }

    private static InputStream stream(byte[] in, int from, int length) {
        return new ByteArrayInputStream(in, from, length);
    }

    /// Reads on to the end of the stream, which is where it checks its own checksum.
    private static int drain(InputStream stream, byte[] out, int to, int size) throws IOException {
        try (stream) {
            int produced = stream.readNBytes(out, to, size);
            return stream.read() < 0 ? produced : -1;
        }
    }

    private static final class Zstandard {
        static long decompress(byte[] in, int from, int length, byte[] out, int to, int size) {
            try {
                return Zstd.decompressByteArray(out, to, size, in, from, length);
            } catch (ZstdException e) {
                return -1;
            }
        }

        static int compress(byte[] in, int length, byte[] out, int to, int room) {
            return (int) Zstd.compressByteArray(out, to, room, in, 0, length, Zstd.defaultCompressionLevel());
        }
    }

    private static final class Brotli {
        static int decompress(InputStream in, byte[] out, int to, int size) throws IOException {
            return drain(new BrotliInputStream(in), out, to, size);
        }
    }

    private static final class Lz4 {
        private static final LZ4Factory FACTORY = LZ4Factory.fastestInstance();
        private static final int FRAME_HEADER = 8;

        static int block(byte[] in, int from, int length, byte[] out, int to, int size) {
            try {
                return FACTORY.safeDecompressor().decompress(in, from, length, out, to, size);
            } catch (LZ4Exception e) {
                return -1;
            }
        }

        /// Writers disagree on what `LZ4` means: blocks that follow their two sizes, as in Hadoop, or a bare block.
        static int framesOrBlock(byte[] in, int from, int length, byte[] out, int to, int size) {
            ByteBuffer frames = ByteBuffer.wrap(in, from, length);
            int produced = 0;
            while (frames.remaining() >= FRAME_HEADER) {
                int plain = frames.getInt();
                int packed = frames.getInt();
                if (plain < 0 || plain > size - produced || packed < 0 || packed > frames.remaining()) break;
                if (block(in, frames.position(), packed, out, to + produced, plain) != plain) break;
                frames.position(frames.position() + packed);
                produced += plain;
            }
            return produced == size ? size : block(in, from, length, out, to, size);
        }

        static int compress(byte[] in, int length, byte[] out, int to, int room) {
            return FACTORY.fastCompressor().compress(in, 0, length, out, to, room);
        }
    }
}
