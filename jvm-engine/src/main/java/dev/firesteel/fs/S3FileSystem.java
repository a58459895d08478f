package dev.firesteel.fs;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/// The objects of one bucket. A folder is a prefix that some key has.
record S3FileSystem(S3Bucket bucket) implements FileSystem {
    /// A claim is renewed ten times within this. One that is older is that of a dead process.
    private static final Duration LEASE = Duration.ofMinutes(10);
    private static final ScheduledExecutorService RENEWALS = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());

    static FileSystem of(String bucket, Function<String, Optional<String>> setting) {
        return new S3FileSystem(S3Bucket.of(bucket, setting));
    }

    @Override
    public String uri(String path) {
        return path;
    }

    @Override
    public @Nullable FileStatus status(String path) throws IOException {
        boolean root = bucket.key(path).isEmpty();
        try {
            if (!root && head(path) instanceof HeadObjectResponse object)
                return file(path, object.contentLength(), object.lastModified());
        } catch (NoSuchFileException perhapsAFolder) {
            // That is looked for next.
        }
        int keys = bucket.send(
                        path,
                        client -> client.listObjectsV2(request -> request.bucket(bucket.name())
                                .prefix(prefix(path))
                                .maxKeys(1)))
                .contents()
                .size();
        return root || keys > 0 ? new FileStatus(path, 0, 0, true) : null;
    }

    @Override
    public List<FileStatus> list(String folder) throws IOException {
        List<FileStatus> entries = new ArrayList<>();
        String prefix = prefix(folder);
        return bucket.send(folder, client -> {
            for (ListObjectsV2Response page : client.listObjectsV2Paginator(
                    request -> request.bucket(bucket.name()).prefix(prefix).delimiter("/"))) {
                for (S3Object object : page.contents()) {
                    if (!object.key().equals(prefix))
                        entries.add(file(pathOf(object.key()), object.size(), object.lastModified()));
                }
                for (CommonPrefix below : page.commonPrefixes())
                    entries.add(new FileStatus(FilePaths.parent(pathOf(below.prefix())), 0, 0, true));
            }
            entries.sort(Comparator.comparing(FileStatus::path));
            return entries;
        });
    }

    @Override
    public InputFile open(String path) throws IOException {
        HeadObjectResponse object = head(path);
        return new S3Input(bucket, path, object.contentLength(), object.eTag());
    }

    @Override
    public OutputStream create(String path) {
        return new S3Output(bucket, path);
    }

    @Override
    public boolean publish(String path, byte[] content) throws IOException {
        try {
            bucket.send(
                    path,
                    client -> client.putObject(
                            request -> request.bucket(bucket.name())
                                    .key(bucket.key(path))
                                    .ifNoneMatch("*"),
                            RequestBody.fromBytes(content)));
            return true;
        } catch (FileAlreadyExistsException taken) {
            // The SDK may have sent it again after an answer was lost.
            return content.length > 0 && Arrays.equals(read(path), content);
        }
    }

    @Override
    public void createFolders(String path) {}

    @Override
    public void sync(String path) {}

    @Override
    public void move(String from, String to) throws IOException {
        S3Output.copy(bucket, from, head(from).contentLength(), to);
        deleteKey(bucket.key(from));
    }

    @Override
    public boolean movesFolders() {
        return false;
    }

    @Override
    public boolean exchange(String first, String second) {
        return false;
    }

    @Override
    public boolean canReplace(String path) {
        return false;
    }

    @Override
    public void delete(String path) throws IOException {
        List<String> keys = bucket.send(
                path,
                client -> client
                        .listObjectsV2Paginator(
                                request -> request.bucket(bucket.name()).prefix(bucket.key(path)))
                        .contents()
                        .stream()
                        .map(S3Object::key)
                        .toList());
        for (String key : keys) {
            if (key.equals(bucket.key(path)) || key.startsWith(prefix(path))) deleteKey(key);
        }
    }

    @Override
    public void deleteIfEmpty(String folder) {}

    @Override
    public String followLinks(String path) {
        return path;
    }

    @Override
    public @Nullable Closeable tryClaim(String path) throws IOException {
        if (!publish(path, new byte[0])) {
            FileStatus held = status(path);
            if (held == null
                    || Instant.EPOCH
                            .plus(held.modified(), ChronoUnit.MICROS)
                            .plus(LEASE)
                            .isAfter(Instant.now())) return null;
        }
        long period = LEASE.toSeconds() / 10;
        Future<?> renewal = RENEWALS.scheduleAtFixedRate(
                () -> {
                    try {
                        create(path).close();
                    } catch (IOException untilTheNextRenewal) {
                        // There are nine more before the lease ends.
                    }
                },
                period,
                period,
                TimeUnit.SECONDS);
        return () -> renewal.cancel(true);
    }

    private HeadObjectResponse head(String path) throws IOException {
        return bucket.send(
                path,
                client -> client.headObject(
                        request -> request.bucket(bucket.name()).key(bucket.key(path))));
    }

    private void deleteKey(String key) throws IOException {
        bucket.send(
                pathOf(key),
                client -> client.deleteObject(
                        request -> request.bucket(bucket.name()).key(key)));
    }

    private String prefix(String folder) {
        return bucket.key(FilePaths.child(folder, ""));
    }

    private String pathOf(String key) {
        return "s3://" + bucket.name() + "/" + key;
    }

    /// A listing and a request for one object give the time with different precision.
    private static FileStatus file(String path, long size, Instant modified) {
        return new FileStatus(path, size, TimeUnit.SECONDS.toMicros(modified.getEpochSecond()), false);
    }
}
