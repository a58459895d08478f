package dev.firesteel.source.text;

import dev.firesteel.config.Format;
import dev.firesteel.config.Options;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.fs.InputFile;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.source.FileErrors;
import dev.firesteel.source.MalformedFileException;
import dev.firesteel.source.MeteredFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.io.input.ReaderInputStream;

/// A window that moves over a file's text, as UTF-8 without a byte-order mark. Vectors point into its buffers, so each
/// is filled once and never changed.
final class TextInput implements Closeable {
    static final int MAX_RECORD = 256 << 20;
    private static final int WINDOW = 512 << 10;
    private static final byte[] MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);
    private static final Format<Charset> CHARSET =
            new Format<>("a character set such as UTF-8 or windows-1252", Charset::forName);
    private static final ErrorClass MALFORMED = new ErrorClass(
            "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION",
            "22023",
            ErrorClass.Kind.EXECUTION,
            "{path}, line {line}: {reason}.{advice}");

    byte[] bytes = {};
    /// The first byte that is not consumed yet.
    int position;
    int limit;
    /// Whether nothing follows `limit`.
    boolean ended;

    private final FileStatus file;
    private final Options options;
    private final InputFile source;
    private final InputStream stream;
    private final long wanted;
    private long base;
    private long fetched;

    /// @param start an offset in the file, which must be 0 unless it [#isPlain]
    /// @param end about where reading will stop
    TextInput(FileStatus file, long start, long end, Options options, Metrics metrics) throws IOException {
        this.file = file;
        this.options = options;
        source = MeteredFile.open(file, metrics);
        wanted = isPlain(file, options) ? Math.min(end, file.size()) : end;
        base = fetched = start;
        try {
            InputStream decoded = file.size() == 0 ? raw() : TextCodec.of(file).decode(raw());
            Charset charset = charset(options);
            stream = charset.equals(StandardCharsets.UTF_8)
                    ? decoded
                    : ReaderInputStream.builder()
                            .setReader(new InputStreamReader(decoded, charset.newDecoder()))
                            .setCharset(StandardCharsets.UTF_8)
                            .get();
            fill();
        } catch (IOException | RuntimeException e) {
            source.close();
            throw e;
        }
        if (start == 0 && Arrays.equals(bytes, 0, Math.min(limit, MARK.length), MARK, 0, MARK.length))
            position = MARK.length;
    }

    static Charset charset(Options options) {
        return options.find(options.has("charset") ? "charset" : "encoding", CHARSET)
                .orElse(StandardCharsets.UTF_8);
    }

    /// Whether the file's bytes are its text, so that reading can begin anywhere.
    static boolean isPlain(FileStatus file, Options options) {
        return TextCodec.of(file) == TextCodec.NONE && charset(options).equals(StandardCharsets.UTF_8);
    }

    /// The offset in the text of a place in the buffer.
    long offset(int at) {
        return base + at;
    }

    /// Whether there is text left before an offset. It may move to a new buffer.
    boolean hasMore(long end) throws IOException {
        if (position == limit && !ended && offset(position) < end) fill();
        return position < limit && offset(position) < end;
    }

    /// Moves to a new buffer, which begins with what is not consumed yet.
    void fill() throws IOException {
        if (Thread.currentThread().isInterrupted()) throw CommonErrors.cancelled();
        int kept = limit - position;
        if (kept >= MAX_RECORD)
            throw malformed(
                    position, "a record is over the limit of " + (MAX_RECORD >> 20) + " MB", " A quote may be open.");
        byte[] next = new byte[kept + Math.max(kept, Math.clamp(wanted - offset(limit), 0, WINDOW) + 1024)];
        System.arraycopy(bytes, position, next, 0, kept);
        base += position;
        bytes = next;
        position = 0;
        try {
            limit = kept + stream.readNBytes(next, kept, next.length - kept);
        } catch (CharacterCodingException e) {
            throw new MalformedFileException(
                    "it is not " + charset(options) + " text. Name its character set in the option `encoding`");
        }
        ended = limit < next.length;
    }

    /// Refuses a range of the buffer that is not UTF-8.
    void checkText(int from, int to) {
        int bad = Utf8.firstMalformed(bytes, from, to);
        if (bad >= 0)
            throw malformed(
                    bad,
                    "the byte 0x%02X is not UTF-8".formatted(bytes[bad]),
                    " Name the file's character set in the option `encoding`, such as windows-1252 or UTF-16.");
    }

    /// An error about the line at a place in the buffer.
    ///
    /// @param advice whole sentences, each after a space
    QueryException malformed(int at, String reason, String advice) {
        long end = offset(at);
        long line = 1;
        try (TextInput again = new TextInput(file, 0, end, options, new Metrics())) {
            for (byte previous = 0; again.hasMore(end); previous = again.bytes[again.position++]) {
                byte next = again.bytes[again.position];
                if (next == '\r' || (next == '\n' && previous != '\r')) line++;
            }
        } catch (IOException e) {
            return FileErrors.unreadable(file.path(), e);
        }
        return MALFORMED.with("path", FileSystems.uri(file.path()), "line", line, "reason", reason, "advice", advice);
    }

    @Override
    public void close() throws IOException {
        try (source) {
            stream.close();
        }
    }

    private InputStream raw() {
        return new InputStream() {
            @Override
            public int read(byte[] buffer, int at, int length) throws IOException {
                int count = (int) Math.min(length, source.size() - fetched);
                if (count <= 0) return length == 0 ? 0 : -1;
                source.read(fetched, buffer, at, count);
                fetched += count;
                return count;
            }

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int available() {
                return Math.clamp(source.size() - fetched, 0, Integer.MAX_VALUE);
            }
        };
    }
}
