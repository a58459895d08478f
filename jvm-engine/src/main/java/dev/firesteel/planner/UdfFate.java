package dev.firesteel.planner;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.function.python.UdfCompiler;
import dev.firesteel.plan.LogicalPlan;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Whether a scalar Python UDF was compiled.
///
/// @param obstacle why it was not; empty if it was
/// @param fallsBack whether a row that the compiled code cannot answer goes to Python
public record UdfFate(String name, String obstacle, boolean fallsBack) {
    /// Those of the UDFs in a plan that has not been optimized.
    public static List<UdfFate> in(LogicalPlan analyzed) {
        Map<List<String>, UdfFate> fates = new LinkedHashMap<>();
        Set<LogicalPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<LogicalPlan> open = new ArrayDeque<>(List.of(analyzed)); !open.isEmpty(); ) {
            LogicalPlan node = open.pop();
            if (seen.add(node)) open.addAll(node.dependencies());
            for (Expression expression : node.expressions()) {
                expression.forEach(part -> {
                    if (part instanceof Call call && call.kernel() instanceof UdfCompiler.Marker(String name))
                        fates.putIfAbsent(List.of(name, ""), new UdfFate(name, "", false));
                    if (part instanceof PythonCall call && call.function().kind() == PythonFunction.Kind.SCALAR) {
                        String name = call.function().name();
                        String remark = call.function().remark();
                        fates.put(List.of(name, remark), new UdfFate(name, remark, remark.isEmpty()));
                    }
                });
            }
        }
        return List.copyOf(fates.values());
    }

    public String sentence() {
        if (!obstacle.isEmpty()) return name + " is not compiled, because of " + obstacle;
        return name + " is compiled" + (fallsBack ? "; a row that the compiled code cannot answer goes to Python" : "");
    }
}
