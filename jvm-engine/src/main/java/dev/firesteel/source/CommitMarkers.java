package dev.firesteel.source;

import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystems;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The files that unfinished writes hide from readers.
///
/// A write that cannot swap a whole folder notes its progress in that folder's `_commits`. `ID.pending` lists the files
/// that it is moving in, which do not count yet. Once `ID.committed` is there they do, and the files that it lists no
/// longer count. A marker is a line with its version, and then one URL-encoded relative path a line.
public final class CommitMarkers {
    public static final String FOLDER = "_commits";
    public static final String PENDING = ".pending";
    public static final String COMMITTED = ".committed";
    private static final String VERSION = "firesteel commit 1";

    /// The markers that were found in each folder that was looked at.
    private final Map<String, List<String>> found = new HashMap<>();

    private final Set<String> hidden = new HashSet<>();

    /// The content of a marker.
    public static byte[] format(List<String> relativePaths) {
        StringBuilder text = new StringBuilder(VERSION);
        for (String path : relativePaths) text.append('\n').append(URLEncoder.encode(path, StandardCharsets.UTF_8));
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    /// The files that a marker lists.
    public static List<String> parse(String marker) throws IOException {
        String folder = FilePaths.parent(FilePaths.parent(marker));
        List<String> lines = new String(FileSystems.of(marker).read(marker), StandardCharsets.UTF_8)
                .lines()
                .toList();
        if (lines.isEmpty() || !lines.getFirst().equals(VERSION)) {
            throw new IOException(marker + " is not a commit marker that this version knows");
        }
        List<String> paths = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String relative = URLDecoder.decode(line, StandardCharsets.UTF_8);
            if (("/" + relative + "/").contains("/../"))
                throw new IOException(marker + " names a file outside its folder");
            paths.add(FilePaths.child(folder, relative));
        }
        return paths;
    }

    /// The paths of a folder's markers.
    public static List<String> list(String folder) throws IOException {
        String area = FilePaths.child(folder, FOLDER);
        List<String> markers = new ArrayList<>();
        try {
            if (FileSystems.of(area).status(area) == null) return markers;
            for (FileStatus entry : FileSystems.of(area).list(area)) {
                if (entry.path().endsWith(PENDING) || entry.path().endsWith(COMMITTED)) markers.add(entry.path());
            }
        } catch (NoSuchFileException justFinished) {
            // There are no markers, then.
        }
        return markers;
    }

    void read(String folder) throws IOException {
        if (found.containsKey(folder)) return;
        List<String> markers = list(folder);
        found.put(folder, markers);
        for (String marker : markers) {
            String write = marker.substring(0, marker.lastIndexOf('.'));
            if (marker.endsWith(COMMITTED) || !markers.contains(write + COMMITTED)) hidden.addAll(parse(marker));
        }
    }

    /// Reads the markers of the tables that a file or a partition folder may be part of.
    void readAbove(String path) throws IOException {
        FileStatus status = FileSystems.of(path).status(path);
        boolean inside =
                (status != null && !status.folder()) || FilePaths.name(path).contains("=");
        for (String folder = path; inside; inside = FilePaths.name(folder).contains("=")) {
            folder = FilePaths.parent(folder);
            read(folder);
        }
    }

    boolean hides(String path) {
        return hidden.contains(path);
    }

    /// Whether no write has moved on since its markers were read.
    boolean areCurrent() throws IOException {
        for (Map.Entry<String, List<String>> entry : found.entrySet()) {
            if (!list(entry.getKey()).equals(entry.getValue())) return false;
        }
        return true;
    }
}
