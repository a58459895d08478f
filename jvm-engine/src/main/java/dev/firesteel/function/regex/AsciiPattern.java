package dev.firesteel.function.regex;

import dev.firesteel.function.string.Utf8;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A backtracking matcher for ASCII bytes, which finds just what `java.util.regex` would. It belongs to one thread.
final class AsciiPattern {
    private final Step start;
    private final Step firstTest;
    /// The byte with which every match begins, or -1.
    private final int soleFirst;

    private final int[] marks;
    private byte[] bytes = {};
    private int from;
    private int to;

    private AsciiPattern(Step start, int[] marks) {
        this.start = start;
        this.marks = marks;
        firstTest = start.pastMarks();
        boolean[] first = start.first;
        int[] firsts = IntStream.range(0, Step.CHARACTERS)
                .filter(character -> first == null || first[character])
                .toArray();
        soleFirst = firsts.length == 1 ? firsts[0] : -1;
    }

    /// Null if the pattern needs more than [StepCompiler] knows.
    ///
    /// @param marks where [#find] leaves the start and the end of each group, or -1 for one that took no part
    static @Nullable AsciiPattern of(String pattern, int[] marks) {
        Step start = StepCompiler.compile(pattern);
        return start == null ? null : new AsciiPattern(start, marks);
    }

    /// Looks in `text[textStart .. textEnd)` for the first match that begins at `searchStart` or later.
    boolean find(byte[] text, int textStart, int textEnd, int searchStart) {
        bytes = text;
        from = textStart;
        to = textEnd;
        for (int slot = 2; slot < marks.length; slot++) marks[slot] = -1;
        for (int at = nextCandidate(searchStart); at >= 0; at = nextCandidate(afterFailureAt(at))) {
            if (matches(start, at)) {
                marks[0] = at;
                return true;
            }
        }
        return false;
    }

    private int nextCandidate(int earliest) {
        if (firstTest.kind == Step.Kind.START) return earliest == from ? from : -1;
        if (soleFirst >= 0) return Utf8.indexOf(bytes, earliest, to, (byte) soleFirst);
        boolean[] first = start.first;
        if (first == null) return earliest <= to ? earliest : -1;
        for (int at = earliest; at < to; at++) {
            if (first[bytes[at]]) return at;
        }
        return -1;
    }

    /// If an unbounded run failed from one start, it fails from every later start inside the same run.
    private int afterFailureAt(int at) {
        return firstTest.most == Integer.MAX_VALUE ? runEnd(firstTest, at) + 1 : at + 1;
    }

    private boolean matches(Step first, int position) {
        int at = position;
        for (Step step = first; ; step = step.next) {
            switch (step.kind) {
                case POSSESSIVE -> {
                    int end = runEnd(step, at);
                    if (end - at < step.least) return false;
                    at = end;
                }
                case GREEDY -> {
                    for (int end = runEnd(step, at); end - at >= step.least; end--) {
                        if (mayMatch(step.next, end) && matches(step.next, end)) return true;
                    }
                    return false;
                }
                case LAZY -> {
                    for (int end = at; ; end++) {
                        if (end - at >= step.least && mayMatch(step.next, end) && matches(step.next, end)) return true;
                        if (end == to || end - at == step.most || !step.members[bytes[end]]) return false;
                    }
                }
                case MARK -> marks[step.least] = at;
                case CHOICE -> {
                    return choose(step, at);
                }
                case START -> {
                    if (at != from) return false;
                }
                case END -> {
                    if (!isEnd(at)) return false;
                }
                case BOUNDARY -> {
                    if (isWord(at - 1) == isWord(at)) return false;
                }
                case MATCH -> {
                    marks[1] = at;
                    return true;
                }
            }
        }
    }

    /// Only here can a match go round a mark that a failed attempt has set, so only here are marks put back.
    private boolean choose(Step choice, int at) {
        int[] before = marks.length > 2 ? marks.clone() : marks;
        if (mayMatch(choice.next, at) && matches(choice.next, at)) return true;
        System.arraycopy(before, 2, marks, 2, marks.length - 2);
        if (mayMatch(choice.otherwise, at) && matches(choice.otherwise, at)) return true;
        System.arraycopy(before, 2, marks, 2, marks.length - 2);
        return false;
    }

    private boolean mayMatch(Step step, int at) {
        return step.first == null || (at < to && step.first[bytes[at]]);
    }

    private int runEnd(Step run, int at) {
        byte[] text = bytes;
        boolean[] members = run.members;
        int limit = at + Math.min(run.most, to - at);
        int end = at;
        while (end < limit && members[text[end]]) end++;
        return end;
    }

    private boolean isEnd(int at) {
        return switch (to - at) {
            case 0 -> true;
            case 1 -> bytes[at] == '\r' || (bytes[at] == '\n' && (at == from || bytes[at - 1] != '\r'));
            case 2 -> bytes[at] == '\r' && bytes[at + 1] == '\n';
            default -> false;
        };
    }

    private boolean isWord(int at) {
        return at >= from && at < to && (bytes[at] == '_' || Character.isLetterOrDigit(bytes[at]));
    }
}
