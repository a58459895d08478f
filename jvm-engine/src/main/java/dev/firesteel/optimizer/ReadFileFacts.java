package dev.firesteel.optimizer;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.function.context.FileFacts;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Expand;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.PythonMap;
import dev.firesteel.plan.RecursiveUnion;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Shared;
import dev.firesteel.plan.Union;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Hands the facts of each row's file up from its scan to the node that asks for them.
final class ReadFileFacts {
    private static final Call MARKER = FileFacts.marker();

    private ReadFileFacts() {}

    static LogicalPlan apply(LogicalPlan node) {
        if (node.children().size() != 1
                || node.expressions().stream().noneMatch(value -> value.contains(MARKER::equals))) return node;
        Attribute facts = Attribute.fresh("_metadata", FileFacts.TYPE, true);
        LogicalPlan input = adding(facts, node.children().getFirst());
        if (input == null) return node;
        LogicalPlan reading = node.withChildren(List.of(input))
                .mapExpressions(value -> value.transformUp(part -> MARKER.equals(part) ? facts : part));
        return Project.keeping(node.output(), reading);
    }

    /// Null if the rows are not those of files.
    private static @Nullable LogicalPlan adding(Attribute facts, LogicalPlan plan) {
        if (plan instanceof Scan scan)
            return scan.table().hasFiles()
                    ? new Scan(
                            scan.table(),
                            LogicalPlan.concat(scan.columns(), List.of(Scan.FILE_FACTS)),
                            LogicalPlan.concat(scan.output(), List.of(facts)))
                    : null;
        if (plan instanceof Aggregate
                || plan instanceof Expand
                || plan instanceof PythonMap
                || plan instanceof Union
                || plan instanceof Shared
                || plan instanceof RecursiveUnion) return null;
        List<LogicalPlan> inputs = new ArrayList<>(plan.children());
        for (int at = 0; at < inputs.size(); at++) {
            if (!(adding(facts, inputs.get(at)) instanceof LogicalPlan input)) continue;
            inputs.set(at, input);
            LogicalPlan passing = plan instanceof Project project
                    ? new Project(LogicalPlan.concat(project.assignments(), List.of(Assignment.keep(facts))), input)
                    : plan.withChildren(inputs);
            return passing.output().contains(facts) ? passing : null;
        }
        return null;
    }
}
