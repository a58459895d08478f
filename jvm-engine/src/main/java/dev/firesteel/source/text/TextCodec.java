package dev.firesteel.source.text;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.firesteel.config.Format;
import dev.firesteel.config.Options;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.fs.FileStatus;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/// How a file of text is compressed, which its name tells.
enum TextCodec {
    NONE(""),
    GZIP(".gz"),
    ZSTD(".zst"),
    BZIP2(".bz2"),
    DEFLATE(".deflate");

    private static final int BUFFER = 1 << 16;

    final String extension;

    TextCodec(String extension) {
        this.extension = extension;
    }

    static TextCodec of(FileStatus file) {
        String name = file.name().toLowerCase(Locale.ROOT);
        if (Stream.of(".snappy", ".lz4", ".zip", ".xz").anyMatch(name::endsWith))
            throw CommonErrors.notImplemented("text that is compressed as " + file.name() + " is");
        return Stream.of(GZIP, ZSTD, BZIP2, DEFLATE)
                .filter(codec -> name.endsWith(codec.extension))
                .findFirst()
                .orElse(NONE);
    }

    static TextCodec of(Options options) {
        Format<String> names = Format.oneOf("NONE", "UNCOMPRESSED", "GZIP", "ZSTD", "BZIP2", "DEFLATE");
        String name = options.find(options.has("codec") ? "codec" : "compression", names)
                .orElse("NONE");
        return name.equals("UNCOMPRESSED") ? NONE : valueOf(name);
    }

    InputStream decode(InputStream in) throws IOException {
        return switch (this) {
            case NONE -> in;
            case GZIP -> new GZIPInputStream(new BufferedInputStream(in, BUFFER), BUFFER);
            case ZSTD -> new ZstdInputStreamNoFinalizer(in);
            case BZIP2 -> new BZip2CompressorInputStream(new BufferedInputStream(in, BUFFER), true);
            case DEFLATE -> new InflaterInputStream(new BufferedInputStream(in, BUFFER));
        };
    }

    OutputStream encode(OutputStream out) throws IOException {
        return switch (this) {
            case NONE -> out;
            case GZIP -> new GZIPOutputStream(out, BUFFER);
            case ZSTD -> new ZstdOutputStreamNoFinalizer(out);
            case BZIP2 -> new BZip2CompressorOutputStream(new BufferedOutputStream(out, BUFFER));
            case DEFLATE -> new DeflaterOutputStream(new BufferedOutputStream(out, BUFFER));
        };
    }
}
