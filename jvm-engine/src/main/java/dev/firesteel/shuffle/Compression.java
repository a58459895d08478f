package dev.firesteel.shuffle;

import com.github.luben.zstd.Zstd;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;

/// The values of `spark.io.compression.codec`.
public enum Compression {
    LZ4,
    SNAPPY,
    ZSTD;

    private static final int ZSTD_LEVEL = 1;

    public static Compression of(Settings settings) {
        return valueOf(settings.get(Keys.SPILL_CODEC).toUpperCase(Locale.ROOT));
    }

    /// The batch as bytes, which start with their length before compression.
    @SuppressWarnings("ByteBufferBackingArray") // the buffer wraps a whole array
    public ByteBuffer pack(Batch batch) {
        ByteBuffer plain = BatchCodec.encode(batch);
        byte[] source = plain.array();
        int length = plain.position();
        // Snappy's bound is the loosest of the three.
        byte[] target = new byte[Rows.checkedSize(length + length / 6 + 1024L)];
        int at = Integer.BYTES;
        try {
            int written = switch (this) {
                case LZ4 -> LZ4Factory.fastestInstance().fastCompressor().compress(source, 0, length, target, at);
                case SNAPPY -> Snappy.compress(source, 0, length, target, at);
                case ZSTD ->
                    (int) Zstd.compressByteArray(target, at, target.length - at, source, 0, length, ZSTD_LEVEL);
            };
            return ByteBuffer.wrap(target, 0, at + written).putInt(0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Batch unpack(byte[] packed) {
        byte[] plain = new byte[ByteBuffer.wrap(packed).getInt()];
        int at = Integer.BYTES;
        int length = packed.length - at;
        try {
            switch (this) {
                case LZ4 -> LZ4Factory.fastestInstance().safeDecompressor().decompress(packed, at, length, plain, 0);
                case SNAPPY -> Snappy.uncompress(packed, at, length, plain, 0);
                case ZSTD -> Zstd.decompressByteArray(plain, 0, plain.length, packed, at, length);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return BatchCodec.decode(plain);
    }
}
