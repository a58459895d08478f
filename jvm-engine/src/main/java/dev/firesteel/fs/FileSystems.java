package dev.firesteel.fs;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.ErrorClass;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Finds the storage that a path is on.
public final class FileSystems {
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):(?:/|(?<=^file:))");
    private static final ErrorClass INVALID_PATH = new ErrorClass(
            "INVALID_PATH", "42K03", ErrorClass.Kind.ILLEGAL_ARGUMENT, "'{path}' is not a path: {reason}.");
    private static final Pattern S3 = Pattern.compile("(?is)s3[an]?://([^/]+)((?:/.*)?)");
    private static final FileSystem LOCAL = new LocalFileSystem();

    private FileSystems() {}

    /// The one spelling of a path as a user typed it: absolute, without `.`, `..`, `file:` or a closing slash.
    public static String qualify(String typed) {
        Matcher object = S3.matcher(typed);
        if (object.matches()) {
            if (object.group(1).contains("@"))
                throw INVALID_PATH.with("path", "s3://...", "reason", "credentials belong in the settings");
            return "s3://" + object.group(1)
                    + object.group(2).replaceAll("/+", "/").replaceFirst("/$", "");
        }
        String local = typed;
        Matcher scheme = SCHEME.matcher(typed);
        if (scheme.lookingAt()) {
            if (!scheme.group(1).equalsIgnoreCase("file")) {
                throw CommonErrors.notImplemented("paths that start with " + scheme.group(1) + ":");
            }
            local = typed.substring("file:".length()).replaceFirst("^//localhost/", "/");
        }
        if (local.isBlank()) throw INVALID_PATH.with("path", typed, "reason", "it is empty");
        try {
            return Path.of(local).toAbsolutePath().normalize().toString();
        } catch (InvalidPathException e) {
            throw INVALID_PATH.with("path", typed, "reason", e.getReason());
        }
    }

    /// The storage of a qualified path.
    public static FileSystem of(String path) {
        if (path.startsWith("s3://")) return S3Settings.storageOf(path);
        if (!path.startsWith("/")) throw new IllegalArgumentException("unqualified path: " + path);
        return LOCAL;
    }

    public static String uri(String path) {
        return of(path).uri(path);
    }
}
