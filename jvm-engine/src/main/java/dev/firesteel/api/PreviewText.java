package dev.firesteel.api;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Lays out a [Preview] as `show` prints it.
final class PreviewText {
    private static final int NARROWEST = 3;
    /// The blocks of Hangul, CJK and full-width forms, whose characters fill two cells of a terminal.
    private static final Pattern WIDE = Pattern.compile(
            "[\\u1100-\\u115F\\u2E80-\\uA4CF\\uAC00-\\uD7A3\\uF900-\\uFAFF\\uFE10-\\uFE19\\uFE30-\\uFE6F"
                    + "\\uFF00-\\uFF60\\uFFE0-\\uFFE6]");

    private PreviewText() {}

    static String table(Preview preview, boolean alignRight) {
        int[] widths = IntStream.range(0, preview.header().size())
                .map(column -> widest(Stream.concat(Stream.of(preview.header()), preview.rows().stream())
                        .map(row -> row.get(column))))
                .toArray();
        String rule = Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("+", "+", "+\n"));
        StringBuilder text = new StringBuilder(rule)
                .append(line(preview.header(), widths, alignRight))
                .append(rule);
        for (List<String> row : preview.rows()) text.append(line(row, widths, alignRight));
        return text + rule + footer(preview);
    }

    /// A block for each row, with a line for each column.
    static String records(Preview preview) {
        if (preview.rows().isEmpty()) return "(0 rows)";
        int nameWidth = widest(preview.header().stream());
        int cellWidth = widest(preview.rows().stream().flatMap(List::stream));
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < preview.rows().size(); row++) {
            String title = "-RECORD " + row;
            text.append(title)
                    .repeat('-', Math.max(0, nameWidth + cellWidth + 5 - title.length()))
                    .append('\n');
            for (int column = 0; column < preview.header().size(); column++) {
                String name = padded(preview.header().get(column), nameWidth, false);
                String cell = padded(preview.rows().get(row).get(column), cellWidth, false);
                text.append(' ').append(name).append(" | ").append(cell).append(" \n");
            }
        }
        return text + footer(preview);
    }

    private static String line(List<String> cells, int[] widths, boolean alignRight) {
        return IntStream.range(0, widths.length)
                .mapToObj(column -> padded(cells.get(column), widths[column], alignRight))
                .collect(Collectors.joining("|", "|", "|\n"));
    }

    private static String footer(Preview preview) {
        int shown = preview.rows().size();
        return preview.more() ? "only showing top " + shown + (shown == 1 ? " row" : " rows") : "";
    }

    private static String padded(String cell, int width, boolean alignRight) {
        String padding = " ".repeat(width - width(cell));
        return alignRight ? padding + cell : cell + padding;
    }

    private static int widest(Stream<String> cells) {
        return cells.mapToInt(PreviewText::width).reduce(NARROWEST, Math::max);
    }

    private static int width(String cell) {
        int width = cell.length();
        for (Matcher wide = WIDE.matcher(cell); wide.find(); ) width++;
        return width;
    }
}
