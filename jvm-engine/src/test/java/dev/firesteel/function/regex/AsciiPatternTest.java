package dev.firesteel.function.regex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// The JDK's matcher is the reference.
final class AsciiPatternTest {
    private static final List<String> CHARACTERS = List.of(
            "a",
            "a",
            "b",
            "B",
            "1",
            " ",
            ".",
            "\\.",
            "\\d",
            "\\w",
            "\\s",
            "\\S",
            "[ab]",
            "[^a]",
            "[a-c1]",
            "[\\]a]",
            "\\n",
            "]",
            "}",
            "é",
            "\\p{Alpha}",
            "\\x61",
            "[^]a]",
            "[a&&b]");
    private static final List<String> ANCHORS = List.of("^", "$", "\\b");
    private static final List<String> QUANTIFIERS =
            List.of("", "", "", "", "*", "+", "?", "*?", "+?", "??", "*+", "{2}", "{1,2}", "{2,}", "{0,2}?", "{0}");

    private final Random random = new Random(1);

    @Test
    void findsWhatTheJdkFinds() {
        int compared = 0;
        for (int round = 0; round < 6000; round++) {
            String pattern = pick(List.of("", "", "", "(?i)", "(?s)")) + alternatives(2);
            if (compare(pattern)) compared++;
        }
        assertTrue(compared > 3000, compared + " patterns were simple enough");
    }

    @Test
    void takesEverydayPatternsAndLeavesTheRest() {
        for (String pattern : List.of(
                "^(\\S+) \\S+ \\[([^\\]]+)\\] \"(GET|POST) (.*?)\"", "(?i)(?:\\d{1,3}\\.){3}(?<last>\\d+)$", ",\\s*")) {
            assertNotNull(StepCompiler.compile(pattern), pattern);
        }
        for (String pattern : List.of("(a)\\1", "a(?=b)", "(ab)*", "(?m)^a", "\\Qa*\\E", "[a[b]]", "a(?i)b")) {
            assertNull(StepCompiler.compile(pattern), pattern);
        }
    }

    private boolean compare(String pattern) {
        Matcher expected;
        try {
            expected = Pattern.compile(pattern).matcher("");
        } catch (PatternSyntaxException notAPattern) {
            return false;
        }
        int[] marks = new int[2 * expected.groupCount() + 2];
        AsciiPattern actual = AsciiPattern.of(pattern, marks);
        for (int round = 0; actual != null && round < 20; round++) {
            String text = several(8, () -> pick(List.of("a", "a", "b", "B", "1", " ", ".", "\n", "\r", "]")));
            int from = random.nextInt(text.length() + 1);
            // The text lies between others, as it does in a vector.
            byte[] bytes = ("a" + text + "a\n").getBytes(StandardCharsets.UTF_8);
            boolean found = expected.reset(text).find(from);
            String input = pattern + " in '" + text + "' from " + from;
            assertEquals(found, actual.find(bytes, 1, text.length() + 1, from + 1), input);
            for (int group = 0; found && group <= expected.groupCount(); group++) {
                assertEquals(expected.start(group), Math.max(marks[2 * group] - 1, -1), input);
                assertEquals(expected.end(group), Math.max(marks[2 * group + 1] - 1, -1), input);
            }
        }
        return actual != null;
    }

    private String alternatives(int depth) {
        String sequence = several(4, () -> item(depth));
        return random.nextInt(5) == 0 ? sequence + "|" + alternatives(depth) : sequence;
    }

    private String item(int depth) {
        int kind = random.nextInt(10);
        if (kind == 0) return pick(ANCHORS);
        if (kind > 3 || depth == 0) return pick(CHARACTERS) + pick(QUANTIFIERS);
        return pick(List.of("(", "(", "(?:")) + alternatives(depth - 1) + pick(List.of(")", ")", ")", ")?", "){2}"));
    }

    private String several(int most, Supplier<String> piece) {
        return Stream.generate(piece).limit(random.nextInt(most + 1)).collect(Collectors.joining());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
