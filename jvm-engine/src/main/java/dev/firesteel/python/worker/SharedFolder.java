package dev.firesteel.python.worker;

import dev.firesteel.operator.Services;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/// A folder that only this user can enter, for the workers' sockets and for what the driver leaves them: added files,
/// broadcast values and large functions. Workers are told where it is, and know its contents only by name.
public final class SharedFolder implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Path path;
    private final AtomicLong names = new AtomicLong();

    /// A name in the folder, whose file is removed once nothing refers to this object.
    public static final class File {
        private final Path path;

        private File(Path path) {
            this.path = path;
            CLEANER.register(this, () -> remove(path));
        }

        public String path() {
            return path.toString();
        }
    }

    private SharedFolder() {
        try {
            path = Files.createTempDirectory("firesteel-python-");
        } catch (IOException failure) {
            throw WorkerErrors.cannotStart("its temporary folder could not be made: " + failure)
                    .causedBy(failure);
        }
    }

    public static SharedFolder of(Services services) {
        return services.get(SharedFolder.class, SharedFolder::new);
    }

    /// Keeps `needed`, such as a function's files, for as long as anything refers to `owner`.
    @SuppressWarnings("ReachabilityFenceUsage") // the action holds `needed` until it has run
    public static void keep(Object owner, Object needed) {
        CLEANER.register(owner, () -> Reference.reachabilityFence(needed));
    }

    public Path path() {
        return path;
    }

    public String location() {
        return path.toString();
    }

    public File newFile() {
        return new File(unusedPath());
    }

    Path unusedPath() {
        return path.resolve(Long.toString(names.incrementAndGet()));
    }

    @Override
    public void close() {
        remove(path);
    }

    private static void remove(Path root) {
        try (Stream<Path> found = Files.walk(root)) {
            for (Path each : found.toList().reversed()) Files.deleteIfExists(each);
        } catch (NoSuchFileException removedAlready) {
            // by `Broadcast.destroy`, or by the daemon as it ended
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
