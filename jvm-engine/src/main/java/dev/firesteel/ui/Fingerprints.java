package dev.firesteel.ui;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.operator.RangeTable;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.LogicalText;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Table;
import dev.firesteel.source.DataFile;
import dev.firesteel.source.FileTable;
import dev.firesteel.type.StructField;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/// Recognizes a computation from one query to the next, though each numbers and prunes its columns in its own way.
final class Fingerprints {
    private static final Pattern COLUMN_NUMBER = Pattern.compile("#\\d+");

    private final IdentityHashMap<LogicalPlan, Integer> known = new IdentityHashMap<>();

    int of(LogicalPlan node) {
        Integer print = known.get(node);
        if (print == null) {
            print = compute(node);
            known.put(node, print);
        }
        return print;
    }

    private int compute(LogicalPlan node) {
        return switch (node) {
            case Scan scan -> of(scan.table());
            case Project project -> {
                List<Expression> computed = Assignment.values(project.assignments().stream()
                        .filter(each -> !each.isKept())
                        .toList());
                yield computed.isEmpty() ? of(project.child()) : Objects.hash(byName(computed), of(project.child()));
            }
            default ->
                Objects.hash(
                        COLUMN_NUMBER.matcher(LogicalText.label(node)).replaceAll(""),
                        byName(node.expressions()),
                        node.children().stream().map(this::of).toList());
        };
    }

    private static int of(Table table) {
        return switch (table) {
            case FileTable files ->
                files.files().stream().map(DataFile::status).toList().hashCode();
            case RangeTable range -> range.hashCode();
            default -> System.identityHashCode(table);
        };
    }

    private static int byName(List<? extends Expression> expressions) {
        return expressions.stream()
                .map(expression -> expression.transformUp(part -> part instanceof Attribute column
                        ? new Attribute(0, column.name(), column.type(), true, StructField.NO_METADATA)
                        : part))
                .toList()
                .toString()
                .hashCode();
    }
}
