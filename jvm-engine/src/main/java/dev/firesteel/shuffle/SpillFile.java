package dev.firesteel.shuffle;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.zip.CRC32C;

/// A temporary file that threads append to and read at once. It is unlinked as it is opened, so its space returns when
/// it is closed or the process ends, even by `kill -9`.
public final class SpillFile implements AutoCloseable {
    private static final ErrorClass FAILED = new ErrorClass(
            "SPILL_FAILED",
            "58030",
            ErrorClass.Kind.EXECUTION,
            "Could not use temporary space in {folder}: {reason}. Free some space there, point \"spark.local.dir\" at"
                    + " another disk, or raise \"spark.driver.memory\".");

    private final Path folder;
    private final BooleanSupplier failsNext;
    private final FileChannel channel;
    private final AtomicLong end = new AtomicLong();

    SpillFile(Path folder, BooleanSupplier failsNext) {
        this.folder = folder;
        this.failsNext = failsNext;
        try {
            Path path = Files.createTempFile(Files.createDirectories(folder), "firesteel-", ".spill");
            channel = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /// Some bytes of a file.
    public record Extent(long start, int length, long checksum) {
        public byte[] checked(byte[] bytes) throws IOException {
            if (SpillFile.checksum(ByteBuffer.wrap(bytes)) != checksum)
                throw new IOException("what was read back is damaged");
            return bytes;
        }
    }

    /// For sending extents without a copy. It must not be closed or moved.
    public FileChannel channel() {
        return channel;
    }

    /// Writes the buffer's remaining bytes, and returns the way to read them again.
    public Supplier<byte[]> append(ByteBuffer bytes) {
        Extent extent = write(bytes);
        return () -> read(extent);
    }

    public Extent write(ByteBuffer bytes) {
        int length = bytes.remaining();
        long checksum = checksum(bytes.duplicate());
        long start = end.getAndAdd(length);
        try {
            injectFailure();
            while (bytes.hasRemaining()) channel.write(bytes, start + length - bytes.remaining());
        } catch (IOException e) {
            throw failure(e);
        }
        return new Extent(start, length, checksum);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public byte[] read(Extent extent) {
        ByteBuffer bytes = ByteBuffer.allocate(extent.length);
        try {
            injectFailure();
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, extent.start + bytes.position()) < 0)
                    throw new EOFException("the file ended early");
            }
            return extent.checked(bytes.array());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void injectFailure() throws IOException {
        if (failsNext.getAsBoolean()) throw new IOException("injected failure");
    }

    private static long checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return crc.getValue();
    }

    private QueryException failure(IOException cause) {
        String reason = cause.getClass() == IOException.class ? cause.getMessage() : cause.toString();
        return FAILED.with("folder", folder, "reason", reason).causedBy(cause);
    }
}
