package dev.firesteel.analyzer;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/// A column as names can reach it.
///
/// @param qualifier its table's name, any tail of which may stand before its own
record Binding(List<String> qualifier, Attribute column) {
    static List<Binding> of(List<String> qualifier, List<Attribute> columns) {
        List<Binding> bindings = new ArrayList<>(columns.size());
        for (Attribute column : columns) bindings.add(new Binding(qualifier, column));
        return bindings;
    }

    static List<Attribute> columns(List<Binding> bindings) {
        List<Attribute> columns = new ArrayList<>(bindings.size());
        for (Binding binding : bindings) columns.add(binding.column);
        return columns;
    }

    boolean isIn(List<String> table, Settings settings) {
        int skipped = qualifier.size() - table.size();
        for (int at = 0; skipped >= 0 && at < table.size(); at++) {
            if (!settings.sameName(qualifier.get(skipped + at), table.get(at))) return false;
        }
        return skipped >= 0;
    }

    List<String> fullName() {
        return LogicalPlan.concat(qualifier, List.of(column.name()));
    }
}
