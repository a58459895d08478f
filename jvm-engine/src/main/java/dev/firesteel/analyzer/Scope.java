package dev.firesteel.analyzer;

import dev.firesteel.config.Settings;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Attribute;
import dev.firesteel.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The columns that the names in an expression can mean, in the order in which they are tried.
///
/// @param before come ahead of the input's: the parameters of lambdas, innermost first
/// @param after come behind the input's: the earlier items of a select list
/// @param reachesBack whether columns that a projection has dropped still count
/// @param inAggregates what holds within the arguments of an aggregate instead
record Scope(
        Settings settings,
        Analyzed input,
        List<List<Binding>> before,
        List<Binding> after,
        boolean reachesBack,
        @Nullable Scope inAggregates) {
    /// A column, and the part of a dotted name that it was found at. Later parts name fields.
    record Match(Binding binding, int part) {}

    static Scope of(Settings settings, Analyzed input) {
        return new Scope(settings, input, List.of(), List.of(), false, null);
    }

    Scope preferring(List<Attribute> columns) {
        return new Scope(
                settings,
                input,
                LogicalPlan.concat(List.of(Binding.of(List.of(), columns)), before),
                after,
                reachesBack,
                inAggregates);
    }

    Scope orElse(List<Attribute> columns) {
        return new Scope(settings, input, before, Binding.of(List.of(), columns), reachesBack, inAggregates);
    }

    Scope withinAggregates(Scope other) {
        return new Scope(settings, input, before, after, reachesBack, other);
    }

    Scope reachingBack() {
        Analyzed grouped = input.groups == null ? null : input.earlier;
        return new Scope(settings, input, before, after, true, grouped == null ? null : of(settings, grouped));
    }

    @Nullable
    Match find(List<String> name) {
        for (List<Binding> layer : layers()) {
            Match match = findIn(layer, name);
            if (match != null) return match;
        }
        return null;
    }

    /// The column with this id, as it is here.
    @Nullable
    Binding find(Attribute column) {
        for (List<Binding> layer : layers()) {
            for (Binding binding : layer) {
                if (binding.column().equals(column)) return binding;
            }
        }
        return null;
    }

    /// What a column that was taken from a DataFrame can mean here.
    List<Binding> find(Analyzed origin, Attribute column) {
        Set<Attribute> traced = Lineage.trace(input, origin, column);
        List<Binding> found = new ArrayList<>();
        for (Attribute candidate : traced.isEmpty() ? Set.of(column) : traced) {
            Binding binding = find(candidate);
            if (binding != null) found.add(binding);
        }
        return found;
    }

    QueryException unknown(List<String> name) {
        List<String> known = input.columns.stream()
                .map(binding -> NameErrors.quote(
                        name.size() > 1
                                ? binding.fullName()
                                : List.of(binding.column().name())))
                .toList();
        return NameErrors.unknownColumn(name, known);
    }

    private List<List<Binding>> layers() {
        List<List<Binding>> layers = new ArrayList<>(before);
        for (Analyzed frame = input; frame != null; frame = frame.earlier) {
            layers.add(frame.columns);
            layers.add(frame.hidden);
            if (!reachesBack || (frame != input && frame.groups != null)) break;
            if (input.groups != null && frame != input) break;
        }
        layers.add(after);
        return layers;
    }

    private @Nullable Match findIn(List<Binding> layer, List<String> name) {
        for (int part = Math.min(name.size() - 1, 3); part >= 0; part--) {
            Map<Attribute, Binding> found = null;
            for (Binding binding : layer) {
                if (settings.sameName(binding.column().name(), name.get(part))
                        && binding.isIn(name.subList(0, part), settings)) {
                    if (found == null) found = new LinkedHashMap<>();
                    found.putIfAbsent(binding.column(), binding);
                }
            }
            if (found == null) continue;
            if (found.size() > 1
                    && reachesBack
                    && layer == input.columns
                    && input.earlier != null
                    && input.groups == null) {
                // In a sort, a name that an alias repeats means the input's column.
                Map<Attribute, Binding> passed = new LinkedHashMap<>(found);
                passed.keySet().retainAll(input.earlier.output());
                if (passed.size() == 1) found = passed;
            }
            if (found.size() == 1) return new Match(found.values().iterator().next(), part);
            if (layer == after)
                throw NameErrors.AMBIGUOUS_ALIAS.with("name", NameErrors.quote(name), "n", found.size());
            String meanings = found.values().stream()
                    .map(each -> NameErrors.quote(each.fullName()))
                    .collect(Collectors.joining(", "));
            throw NameErrors.AMBIGUOUS_COLUMN.with("name", NameErrors.quote(name), "referenceNames", meanings);
        }
        return null;
    }
}
