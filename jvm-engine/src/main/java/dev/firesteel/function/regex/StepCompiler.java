package dev.firesteel.function.regex;

import java.util.Collections;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads a valid pattern into [Step]s, if it keeps to: characters and classes under any quantifier, groups that are
/// optional or repeated a few times, alternatives, `^`, `$`, `\b`, and the flags `i` and `s` at the start.
final class StepCompiler {
    /// Bounds the depth to which matching recurses.
    private static final int MOST_STEPS = 500;
    private static final int MOST_GROUP_REPEATS = 9;

    private static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");
    private static final Pattern GROUP = Pattern.compile("\\((?!\\?)|\\(\\?:|\\(\\?<\\w+>");
    private static final Pattern QUANTIFIER = Pattern.compile("(?:([*+?])|\\{(\\d{1,6})(,(\\d{1,6})?)?})([?+]?)");
    /// Whatever stands for exactly one character. A class may not be nested, nor hold a quotation.
    private static final Pattern CHARACTER = Pattern.compile("""
            [^\\\\\\[()|^$*+?{] | \\\\ (?: [dDsSwWhHvVtnrf] | \\p{Punct} | \\x20 | [pP]\\{\\w+} | x\\p{XDigit}{2} )
            | \\[ \\^?+ (?: [^\\\\\\[\\]] | \\\\[^Qc] )++ ]""", Pattern.COMMENTS);

    /// A part of the pattern, which makes its steps once it is given those that follow.
    private record Part(int steps, UnaryOperator<Step> before) {
        static final Part NOTHING = new Part(0, next -> next);

        Part then(Part other) {
            return new Part(steps + other.steps, next -> before.apply(other.before.apply(next)));
        }

        Part or(Part other) {
            return new Part(steps + other.steps + 1, next -> Step.choice(before.apply(next), other.before.apply(next)));
        }
    }

    private record Quantifier(int least, int most, Step.Kind kind) {}

    private final String pattern;
    private final String flags;
    private int at;
    private int groups;
    private boolean supported = true;

    private StepCompiler(String pattern) {
        this.pattern = pattern;
        Matcher leading = take(FLAGS);
        flags = leading == null ? "" : leading.group();
    }

    /// The first step, or null for a pattern that needs more. Group `n` is marked in the slots `2n` and `2n + 1`.
    static @Nullable Step compile(String pattern) {
        if (pattern.length() > 4 * MOST_STEPS) return null;
        StepCompiler compiler = new StepCompiler(pattern);
        Part whole = compiler.alternatives();
        return compiler.supported ? whole.before.apply(Step.match()) : null;
    }

    private Part alternatives() {
        Part sequence = Part.NOTHING;
        while (supported && at < pattern.length() && pattern.charAt(at) != '|' && pattern.charAt(at) != ')') {
            sequence = bounded(sequence.then(item()));
        }
        return supported && take("|") ? bounded(sequence.or(alternatives())) : sequence;
    }

    private Part item() {
        if (take("^")) return anchor(Step.Kind.START);
        if (take("$")) return anchor(Step.Kind.END);
        if (take("\\b")) return anchor(Step.Kind.BOUNDARY);
        Matcher opening = take(GROUP);
        if (opening != null) return repeated(group(!opening.group().equals("(?:")));
        Matcher character = take(CHARACTER);
        if (character == null) return unsupported();
        boolean[] members = membersOf(character.group());
        Quantifier count = quantifier();
        return new Part(1, next -> Step.run(count.kind, members, count.least, count.most, next));
    }

    private static Part anchor(Step.Kind kind) {
        return new Part(1, next -> Step.anchor(kind, next));
    }

    private Part group(boolean capturing) {
        int slot = capturing ? 2 * ++groups : 0;
        Part body = alternatives();
        take(")");
        return capturing ? mark(slot).then(body).then(mark(slot + 1)) : body;
    }

    private static Part mark(int slot) {
        return new Part(1, next -> Step.mark(slot, next));
    }

    /// The JDK has rules of its own for a repeated group that may match nothing, so those are left to it.
    private Part repeated(Part group) {
        Quantifier count = quantifier();
        if (count.least == 1 && count.most == 1 && count.kind != Step.Kind.POSSESSIVE) return group;
        if (count.kind != Step.Kind.GREEDY) return unsupported();
        if (count.least == 0 && count.most == 1) return group.or(Part.NOTHING);
        boolean mayBeEmpty = !supported || group.before.apply(Step.match()).first == null;
        if (count.least != count.most || count.most > MOST_GROUP_REPEATS || mayBeEmpty) return unsupported();
        return Collections.nCopies(count.most, group).stream().reduce(Part.NOTHING, Part::then);
    }

    private Quantifier quantifier() {
        Matcher found = take(QUANTIFIER);
        if (found == null) return new Quantifier(1, 1, Step.Kind.GREEDY);
        Step.Kind kind = switch (found.group(5)) {
            case "?" -> Step.Kind.LAZY;
            case "+" -> Step.Kind.POSSESSIVE;
            default -> Step.Kind.GREEDY;
        };
        String sign = found.group(1);
        if (sign != null)
            return new Quantifier(sign.equals("+") ? 1 : 0, sign.equals("?") ? 1 : Integer.MAX_VALUE, kind);
        int least = Integer.parseInt(found.group(2));
        if (found.group(3) == null) return new Quantifier(least, least, kind);
        return new Quantifier(
                least, found.group(4) == null ? Integer.MAX_VALUE : Integer.parseInt(found.group(4)), kind);
    }

    /// Asks the JDK about each character, so that the two matchers cannot differ on what a class holds.
    private boolean[] membersOf(String oneCharacter) {
        Matcher test = Pattern.compile(flags + oneCharacter).matcher("");
        boolean[] members = new boolean[Step.CHARACTERS];
        for (int character = 0; character < members.length; character++) {
            members[character] = test.reset(Character.toString(character)).matches();
        }
        return members;
    }

    private Part bounded(Part part) {
        return part.steps > MOST_STEPS ? unsupported() : part;
    }

    private Part unsupported() {
        supported = false;
        return Part.NOTHING;
    }

    private boolean take(String token) {
        if (!pattern.startsWith(token, at)) return false;
        at += token.length();
        return true;
    }

    private @Nullable Matcher take(Pattern token) {
        Matcher found = token.matcher(pattern).region(at, pattern.length());
        if (!found.lookingAt()) return null;
        at = found.end();
        return found;
    }
}
