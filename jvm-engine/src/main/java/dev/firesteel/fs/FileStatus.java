package dev.firesteel.fs;

/// A file or a folder, at one moment.
///
/// @param modified microseconds since 1970
public record FileStatus(String path, long size, long modified, boolean folder) {
    public String name() {
        return FilePaths.name(path);
    }
}
