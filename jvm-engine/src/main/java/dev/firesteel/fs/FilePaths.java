package dev.firesteel.fs;

/// Takes qualified paths apart and puts them together.
public final class FilePaths {
    private FilePaths() {}

    public static String child(String folder, String relative) {
        return folder.endsWith("/") ? folder + relative : folder + "/" + relative;
    }

    public static String parent(String path) {
        return path.substring(0, Math.max(1, path.lastIndexOf('/')));
    }

    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /// Whether `path` is somewhere below `folder`.
    public static boolean isInside(String path, String folder) {
        return path.startsWith(child(folder, ""));
    }

    /// What follows `folder` in a path below it.
    public static String relative(String path, String folder) {
        return path.substring(child(folder, "").length());
    }
}
