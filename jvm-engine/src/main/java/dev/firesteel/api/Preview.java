package dev.firesteel.api;

import dev.firesteel.config.Settings;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The first rows of a frame as cells of text, each on one line.
///
/// @param more whether the frame has further rows
public record Preview(List<String> header, List<List<String>> rows, boolean more) {
    private static final String ELLIPSIS = "...";
    private static final String CONTROLS = "\n\r\t\f\b\013\007";
    private static final String ESCAPES = "nrtfbva";

    /// @param width where cells are cut; 0 for nowhere
    static Preview of(Dataset frame, int count, int width) {
        int wanted = Math.max(count, 0);
        LogicalPlan first = asText(
                new Limit(0, wanted + 1L, frame.plan()), frame.sparkSession().settings());
        List<List<@Nullable Object>> rows = frame.execution(first).rows();
        return new Preview(
                frame.columns().stream().map(Preview::escaped).toList(),
                rows.stream()
                        .limit(wanted)
                        .map(row -> row.stream()
                                .map(cell -> cut(escaped(String.valueOf(cell)), width))
                                .toList())
                        .toList(),
                rows.size() > wanted);
    }

    static LogicalPlan asText(LogicalPlan rows, Settings settings) {
        List<Assignment> cells = rows.output().stream()
                .map(column -> Assignment.fresh(column.name(), Casts.display(column, settings)))
                .toList();
        return new Project(cells, rows);
    }

    private static String escaped(String text) {
        String line = text;
        for (int control = 0; control < CONTROLS.length(); control++) {
            line = line.replace(CONTROLS.substring(control, control + 1), "\\" + ESCAPES.charAt(control));
        }
        return line;
    }

    private static String cut(String cell, int width) {
        if (width <= 0 || cell.length() <= width) return cell;
        String mark = width > ELLIPSIS.length() ? ELLIPSIS : "";
        int end = width - mark.length();
        // Half of a surrogate pair cannot be printed. Spark shows a question mark there too.
        boolean halved = Character.isHighSurrogate(cell.charAt(end - 1));
        return (halved ? cell.substring(0, end - 1) + "?" : cell.substring(0, end)) + mark;
    }
}
