package dev.firesteel.fs;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/// Writes an object, which appears when it is closed. A large one is uploaded in parts.
final class S3Output extends OutputStream {
    /// With S3's 10,000 parts, this allows for 160 GB.
    private static final int PART = 16 << 20;
    private static final long COPIED_PART = 1L << 30;

    private final S3Bucket bucket;
    private final String path;
    private final String key;
    private final List<CompletedPart> parts = new ArrayList<>();
    private final ByteArrayOutputStream waiting = new ByteArrayOutputStream();
    private @Nullable String upload;
    private boolean closed;

    S3Output(S3Bucket bucket, String path) {
        this.bucket = bucket;
        this.path = path;
        key = bucket.key(path);
    }

    /// Has S3 copy an object.
    static void copy(S3Bucket bucket, String from, long size, String to) throws IOException {
        if (size <= COPIED_PART) {
            bucket.send(
                    from,
                    client -> client.copyObject(request -> request.sourceBucket(bucket.name())
                            .sourceKey(bucket.key(from))
                            .destinationBucket(bucket.name())
                            .destinationKey(bucket.key(to))));
            return;
        }
        try (S3Output target = new S3Output(bucket, to)) {
            for (long start = 0; start < size; start += COPIED_PART) {
                String range = "bytes=" + start + "-" + (Math.min(size, start + COPIED_PART) - 1);
                target.addPart(client -> client.uploadPartCopy(request -> request.sourceBucket(bucket.name())
                                .sourceKey(bucket.key(from))
                                .copySourceRange(range)
                                .destinationBucket(bucket.name())
                                .destinationKey(target.key)
                                .uploadId(target.upload)
                                .partNumber(target.parts.size() + 1))
                        .copyPartResult()
                        .eTag());
            }
        }
    }

    @Override
    public void write(int oneByte) {
        waiting.write(oneByte);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        waiting.write(bytes, from, length);
        if (waiting.size() >= PART) sendWaiting();
    }

    @Override
    public void close() throws IOException {
        if (closed) return;
        if (upload != null && waiting.size() > 0) sendWaiting();
        closed = true;
        if (upload == null)
            bucket.send(
                    path,
                    client -> client.putObject(
                            request -> request.bucket(bucket.name()).key(key),
                            RequestBody.fromBytes(waiting.toByteArray())));
        else
            bucket.send(
                    path,
                    client -> client.completeMultipartUpload(request -> request.bucket(bucket.name())
                            .key(key)
                            .uploadId(upload)
                            .multipartUpload(whole -> whole.parts(parts))));
    }

    private void sendWaiting() throws IOException {
        addPart(client -> client.uploadPart(
                        request -> request.bucket(bucket.name())
                                .key(key)
                                .uploadId(upload)
                                .partNumber(parts.size() + 1),
                        RequestBody.fromBytes(waiting.toByteArray()))
                .eTag());
        waiting.reset();
    }

    /// A failure ends the upload, so that no object with a part missing can appear.
    private void addPart(S3Bucket.Request<String> part) throws IOException {
        closed = true;
        if (upload == null)
            upload = bucket.send(
                            path,
                            client -> client.createMultipartUpload(
                                    request -> request.bucket(bucket.name()).key(key)))
                    .uploadId();
        try {
            parts.add(CompletedPart.builder()
                    .partNumber(parts.size() + 1)
                    .eTag(bucket.send(path, part))
                    .build());
            closed = false;
        } finally {
            if (closed)
                bucket.send(
                        path,
                        client -> client.abortMultipartUpload(request ->
                                request.bucket(bucket.name()).key(key).uploadId(upload)));
        }
    }
}
