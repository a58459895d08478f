package dev.firesteel.function.regex;

import org.jspecify.annotations.Nullable;

/// One step of an [AsciiPattern], with the steps that follow it.
final class Step {
    enum Kind {
        /// From `least` to `most` characters of `members`, as many as will do.
        GREEDY,
        /// The same, as few as will do.
        LAZY,
        /// The same, as many as there are.
        POSSESSIVE,
        /// Notes the position in the slot `least`.
        MARK,
        /// Tries `next`, and then `otherwise`.
        CHOICE,
        /// `^`
        START,
        /// `$`, which also holds before a last line break.
        END,
        /// `\b`
        BOUNDARY,
        MATCH
    }

    static final int CHARACTERS = 128;

    private static final boolean[] NO_MEMBERS = {};

    final Kind kind;
    final boolean[] members;
    final int least;
    final int most;
    final Step next;
    final Step otherwise;
    /// The characters with which a match of this step and its successors can begin. Null if it may take none.
    final boolean @Nullable [] first;

    private Step(Kind kind, boolean[] members, int least, int most, @Nullable Step next, @Nullable Step otherwise) {
        this.kind = kind;
        this.members = members;
        this.least = least;
        this.most = most;
        this.next = next == null ? this : next;
        this.otherwise = otherwise == null ? this : otherwise;
        first = switch (kind) {
            case GREEDY, LAZY, POSSESSIVE -> least > 0 ? members : union(members, this.next.first);
            case MARK, START, BOUNDARY -> this.next.first;
            case CHOICE -> union(this.next.first, this.otherwise.first);
            case END, MATCH -> null;
        };
    }

    static Step match() {
        return new Step(Kind.MATCH, NO_MEMBERS, 0, 0, null, null);
    }

    static Step anchor(Kind kind, Step next) {
        return new Step(kind, NO_MEMBERS, 0, 0, next, null);
    }

    static Step mark(int slot, Step next) {
        return new Step(Kind.MARK, NO_MEMBERS, slot, 0, next, null);
    }

    static Step choice(Step preferred, Step otherwise) {
        return new Step(Kind.CHOICE, NO_MEMBERS, 0, 0, preferred, otherwise);
    }

    /// A run that could never gain by giving characters back becomes possessive.
    static Step run(Kind kind, boolean[] members, int least, int most, Step next) {
        boolean keepsAll =
                least == most || (kind == Kind.GREEDY && (next.alwaysMatches() || !next.mayStartIn(members)));
        return new Step(keepsAll ? Kind.POSSESSIVE : kind, members, least, most, next, null);
    }

    /// The first step from here on that is not a mark.
    Step pastMarks() {
        return kind == Kind.MARK ? next.pastMarks() : this;
    }

    private boolean alwaysMatches() {
        return pastMarks().kind == Kind.MATCH;
    }

    private boolean mayStartIn(boolean[] characters) {
        for (int character = 0; character < CHARACTERS; character++) {
            if (characters[character] && (first == null || first[character])) return true;
        }
        return false;
    }

    private static boolean @Nullable [] union(boolean @Nullable [] some, boolean @Nullable [] others) {
        if (some == null || others == null) return null;
        boolean[] both = some.clone();
        for (int character = 0; character < CHARACTERS; character++) both[character] |= others[character];
        return both;
    }
}
