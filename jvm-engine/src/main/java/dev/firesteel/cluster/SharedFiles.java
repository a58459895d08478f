package dev.firesteel.cluster;

import dev.firesteel.operator.Services;
import dev.firesteel.python.worker.SharedFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;

/// Keeps an executor's [SharedFolder] the same as the driver's: added files and modules, broadcasts, large functions.
final class SharedFiles {
    private static final int CHUNK_BYTES = 4 << 20;

    private final Map<String, String> present = new HashMap<>();
    private int latestStage;

    /// A version for each file's path.
    static Map<String, String> list(Services services) {
        Path root = SharedFolder.of(services).path();
        Map<String, String> versions = new HashMap<>();
        try {
            Files.walkFileTree(root, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes about) {
                    if (about.isRegularFile() && !file.toString().endsWith(".pyc"))
                        versions.put(root.relativize(file).toString(), about.size() + " " + about.lastModifiedTime());
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException removedMeanwhile) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return versions;
    }

    /// Fewer bytes than a chunk's are the last. A file that has been removed is empty.
    static byte[] read(Services services, Message.GetFile request) {
        Path root = SharedFolder.of(services).path();
        Path file = root.resolve(request.name()).normalize();
        if (!file.startsWith(root)) throw new IllegalArgumentException("not a shared file: " + request.name());
        try (InputStream bytes = Files.newInputStream(file)) {
            bytes.skipNBytes(request.offset());
            return bytes.readNBytes(CHUNK_BYTES);
        } catch (NoSuchFileException _) {
            return new byte[0];
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// @param stage the one that listed them, after it got its number. Only the latest knows what is no longer needed.
    synchronized void update(Map<String, String> versions, int stage, Services services, Peer driver) {
        Path root = SharedFolder.of(services).path();
        latestStage = Math.max(latestStage, stage);
        if (stage == latestStage)
            present.keySet()
                    .removeIf(name -> !versions.containsKey(name)
                            && root.resolve(name).toFile().delete());
        versions.forEach((name, version) -> {
            if (version.equals(present.get(name))) return;
            try {
                Path draft = Files.createTempFile(root, "draft", "");
                byte[] chunk;
                do {
                    chunk = driver.ask(new Message.GetFile(name, Files.size(draft)), byte[].class)
                            .join();
                    Files.write(draft, chunk, StandardOpenOption.APPEND);
                } while (chunk.length == CHUNK_BYTES);
                Files.createDirectories(root.resolve(name).getParent());
                Files.move(draft, root.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            present.put(name, version);
        });
    }
}
