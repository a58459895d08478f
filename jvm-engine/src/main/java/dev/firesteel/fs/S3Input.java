package dev.firesteel.fs;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/// Reads one version of an object. Small reads share a request with what follows them, and large ones are fetched in
/// parts at the same time.
final class S3Input implements InputFile {
    private static final int LEAST = 2 << 20;
    private static final int PART = 8 << 20;
    private static final int ATTEMPTS = 3;

    private final S3Bucket bucket;
    private final String path;
    private final long size;
    private final String version;
    private byte[] held = {};
    private long heldStart;

    S3Input(S3Bucket bucket, String path, long size, String version) {
        this.bucket = bucket;
        this.path = path;
        this.size = size;
        this.version = version;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void read(long position, byte[] buffer, int at, int length) throws IOException {
        if (position < 0 || position + length > size) throw new EOFException("it ends too early");
        if (length >= LEAST) {
            fetchInParts(position, buffer, at, length);
        } else if (length > 0) {
            if (position < heldStart || position + length > heldStart + held.length) {
                heldStart = Math.max(0, Math.min(position, size - LEAST));
                held = new byte[(int) Math.min(LEAST, size)];
                fetch(heldStart, held, 0, held.length);
            }
            System.arraycopy(held, (int) (position - heldStart), buffer, at, length);
        }
    }

    private void fetchInParts(long position, byte[] buffer, int at, int length) throws IOException {
        List<Callable<Integer>> parts = IntStream.iterate(0, done -> done >= 0 && done < length, done -> done + PART)
                .<Callable<Integer>>mapToObj(
                        done -> () -> fetch(position + done, buffer, at + done, Math.min(PART, length - done)))
                .toList();
        try (ExecutorService threads = Executors.newFixedThreadPool(
                Math.min(8, parts.size()), Thread.ofVirtual().factory())) {
            for (Future<Integer> part : threads.invokeAll(parts)) part.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClosedByInterruptException();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    /// The SDK does not retry once it has handed over the body.
    private int fetch(long position, byte[] buffer, int at, int length) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try (InputStream body = bucket.send(
                    path,
                    client -> client.getObject(request -> request.bucket(bucket.name())
                            .key(bucket.key(path))
                            .ifMatch(version)
                            .range("bytes=" + position + "-" + (position + length - 1))))) {
                if (body.readNBytes(buffer, at, length) < length) throw new EOFException("the connection ended early");
                return length;
            } catch (FileAlreadyExistsException e) {
                throw new IOException("it was replaced while it was being read", e);
            } catch (EOFException | SocketException | SocketTimeoutException e) {
                if (attempt == ATTEMPTS) throw e;
            }
        }
    }

    @Override
    public void close() {}
}
