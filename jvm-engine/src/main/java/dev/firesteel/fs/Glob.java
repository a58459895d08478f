package dev.firesteel.fs;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/// Patterns for paths, with `*`, `?`, `[a-z]`, `[^a]`, `{this,that}` and `\` to escape.
public final class Glob {
    private Glob() {}

    public static boolean isPattern(String path) {
        return path.chars().anyMatch(character -> "*?[{\\".indexOf(character) >= 0);
    }

    /// A test for one name of a path.
    ///
    /// @throws java.util.regex.PatternSyntaxException if a bracket is left open
    public static Predicate<String> forName(String pattern) {
        PathMatcher matcher =
                java.nio.file.FileSystems.getDefault().getPathMatcher("glob:" + pattern.replace("[^", "[!"));
        return name -> matcher.matches(Path.of(name));
    }

    /// What exists at the paths that a qualified pattern stands for.
    public static List<FileStatus> expand(String pattern) throws IOException {
        List<FileStatus> found = new ArrayList<>();
        for (String choice : choices(pattern))
            walk(choice, choice.indexOf('/', choice.startsWith("/") ? 0 : "s3://".length()) + 1, found);
        return found;
    }

    /// Matches the names of `pattern` from index `from` on. What comes before is a real path.
    private static void walk(String pattern, int from, List<FileStatus> found) throws IOException {
        FileSystem files = FileSystems.of(pattern);
        int slash = pattern.indexOf('/', from);
        int end = slash < 0 ? pattern.length() : slash;
        String name = pattern.substring(from, end);
        List<FileStatus> matches = new ArrayList<>();
        if (isPattern(name)) {
            Predicate<String> test = forName(name);
            for (FileStatus entry : files.list(pattern.substring(0, from))) {
                if (test.test(entry.name())) matches.add(entry);
            }
        } else {
            FileStatus entry = files.status(pattern.substring(0, end));
            if (entry != null) matches.add(entry);
        }
        for (FileStatus match : matches) {
            if (slash < 0) found.add(match);
            else if (match.folder())
                walk(match.path() + pattern.substring(end), match.path().length() + 1, found);
        }
    }

    /// The patterns that braces stand for. They are spelled out first, since a choice may span folders.
    private static List<String> choices(String pattern) {
        List<Integer> cuts = new ArrayList<>();
        int depth = 0;
        for (int at = 0; at < pattern.length(); at++) {
            char character = pattern.charAt(at);
            if (character == '\\') {
                at++;
            } else if (character == '{' ? depth++ == 0 : character == ',' && depth == 1) {
                cuts.add(at);
            } else if (character == '}' && depth > 0 && --depth == 0) {
                cuts.add(at);
                List<String> all = new ArrayList<>();
                for (int i = 1; i < cuts.size(); i++) {
                    String choice = pattern.substring(cuts.get(i - 1) + 1, cuts.get(i));
                    all.addAll(choices(pattern.substring(0, cuts.getFirst()) + choice + pattern.substring(at + 1)));
                }
                return all;
            }
        }
        return List.of(pattern);
    }
}
