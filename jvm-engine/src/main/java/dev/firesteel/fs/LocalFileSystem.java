package dev.firesteel.fs;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// The files of this machine.
final class LocalFileSystem implements FileSystem {
    /// A process loses its lock on a file when it closes any handle on it, so it must not open what it has claimed.
    private final Set<String> claimed = ConcurrentHashMap.newKeySet();

    @Override
    public String uri(String path) {
        return "file://" + path;
    }

    @Override
    public @Nullable FileStatus status(String path) throws IOException {
        try {
            BasicFileAttributes found = Files.readAttributes(Path.of(path), BasicFileAttributes.class);
            long modified = found.lastModifiedTime().to(TimeUnit.MICROSECONDS);
            return new FileStatus(path, found.size(), modified, found.isDirectory());
        } catch (FileSystemException e) {
            boolean belowFile = !(e instanceof AccessDeniedException) && !Files.isDirectory(Path.of(path, ".."));
            if (e instanceof NoSuchFileException || belowFile) return null;
            throw e;
        }
    }

    @Override
    public List<FileStatus> list(String folder) throws IOException {
        List<FileStatus> entries = new ArrayList<>();
        for (String path : children(folder)) {
            FileStatus entry = status(path);
            // A link that leads nowhere is listed, so that reading it is an error and not a loss of rows.
            if (entry == null && Files.isSymbolicLink(Path.of(path))) entry = new FileStatus(path, 1, 0, false);
            if (entry != null) entries.add(entry);
        }
        return entries;
    }

    @Override
    public InputFile open(String path) throws IOException {
        FileChannel channel = FileChannel.open(Path.of(path));
        return new LocalFile(channel, channel.size());
    }

    @Override
    public OutputStream create(String path) throws IOException {
        createFolders(FilePaths.parent(path));
        return Files.newOutputStream(Path.of(path), CREATE_NEW, WRITE);
    }

    @Override
    public void createFolders(String path) throws IOException {
        if (!Files.isDirectory(Path.of(path))) Files.createDirectories(Path.of(path));
    }

    @Override
    public void sync(String path) throws IOException {
        try (FileChannel channel = FileChannel.open(Path.of(path))) {
            channel.force(false);
        }
    }

    @Override
    public void move(String from, String to) throws IOException {
        Files.move(Path.of(from), Path.of(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public boolean exchange(String first, String second) {
        return AtomicExchange.swap(first, second);
    }

    @Override
    public boolean canReplace(String path) throws IOException {
        Path parent = Path.of(path).getParent();
        return parent != null
                && Files.isWritable(parent)
                && !Path.of("").toAbsolutePath().startsWith(path)
                && Files.getAttribute(parent, "unix:dev").equals(Files.getAttribute(Path.of(path), "unix:dev"));
    }

    @Override
    public void delete(String path) throws IOException {
        try {
            if (Files.isDirectory(Path.of(path), LinkOption.NOFOLLOW_LINKS)) {
                for (String child : children(path)) delete(child);
            }
            Files.delete(Path.of(path));
        } catch (NoSuchFileException alreadyGone) {
            // That is what was asked for.
        }
    }

    @Override
    public void deleteIfEmpty(String folder) throws IOException {
        try {
            if (Files.isDirectory(Path.of(folder), LinkOption.NOFOLLOW_LINKS)) Files.deleteIfExists(Path.of(folder));
        } catch (DirectoryNotEmptyException inUse) {
            // It stays.
        }
    }

    @Override
    public String followLinks(String path) throws IOException {
        if (Files.exists(Path.of(path))) return Path.of(path).toRealPath().toString();
        return FilePaths.child(followLinks(FilePaths.parent(path)), FilePaths.name(path));
    }

    @Override
    public @Nullable Closeable tryClaim(String path) throws IOException {
        if (!claimed.add(path)) return null;
        FileChannel channel = null;
        boolean locked = false;
        try {
            channel = FileChannel.open(Path.of(path), CREATE, WRITE);
            locked = channel.tryLock() != null;
        } finally {
            if (!locked) release(path, channel);
        }
        FileChannel held = channel;
        return locked ? () -> release(path, held) : null;
    }

    private void release(String path, @Nullable FileChannel channel) throws IOException {
        try {
            if (channel != null) channel.close();
        } finally {
            claimed.remove(path);
        }
    }

    private static List<String> children(String folder) throws IOException {
        List<String> paths = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of(folder))) {
            for (Path entry : entries) paths.add(entry.toString());
        }
        Collections.sort(paths);
        return paths;
    }

    private record LocalFile(FileChannel channel, long size) implements InputFile {
        /// The JDK reads through a native buffer as large as the request. One of this size stays in the CPU's cache.
        private static final int MOST_AT_ONCE = 256 << 10;

        @Override
        public void read(long position, byte[] buffer, int at, int length) throws IOException {
            for (int done = 0; done < length; ) {
                ByteBuffer part = ByteBuffer.wrap(buffer, at + done, Math.min(length - done, MOST_AT_ONCE));
                int count = channel.read(part, position + done);
                if (count < 0) throw new EOFException("it ends at byte " + (position + done));
                done += count;
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }

    @Override
    public boolean publish(String path, byte[] content) throws IOException {
        String draft = FilePaths.child(FilePaths.parent(path), "." + UUID.randomUUID() + ".draft");
        try {
            try (OutputStream out = create(draft)) {
                out.write(content);
            }
            sync(draft);
            Files.createLink(Path.of(path), Path.of(draft));
            sync(FilePaths.parent(path));
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        } finally {
            delete(draft);
        }
    }
}
