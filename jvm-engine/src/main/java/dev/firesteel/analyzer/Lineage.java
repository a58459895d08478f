package dev.firesteel.analyzer;

import dev.firesteel.expression.Attribute;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The frames that a frame was made from. It tells which side of a self-join `df["a"]` means.
///
/// @param renames whether a column was given another id anywhere on the way
record Lineage(List<Input> inputs, boolean renames) {
    static final Lineage NONE = new Lineage(List.of(), false);

    record Input(Analyzed frame, Map<Attribute, Attribute> renamed) {}

    static Lineage of(Analyzed input) {
        return new Lineage(List.of(new Input(input, Map.of())), input.lineage.renames);
    }

    static Lineage of(Analyzed left, Analyzed right, Map<Attribute, Attribute> renamed) {
        return new Lineage(
                List.of(new Input(left, Map.of()), new Input(right, renamed)),
                left.lineage.renames || right.lineage.renames || !renamed.isEmpty());
    }

    /// What a column of `origin` has become in `frame`: nothing if it does not descend from it, and several columns if
    /// it does in several ways.
    static Set<Attribute> trace(Analyzed frame, Analyzed origin, Attribute column) {
        return frame.lineage.renames ? trace(frame, origin, column, new IdentityHashMap<>()) : Set.of();
    }

    private static Set<Attribute> trace(
            Analyzed frame, Analyzed origin, Attribute column, IdentityHashMap<Analyzed, Set<Attribute>> known) {
        if (frame == origin) return Set.of(column);
        Set<Attribute> found = known.get(frame);
        if (found != null) return found;
        found = new LinkedHashSet<>();
        for (Input input : frame.lineage.inputs) {
            for (Attribute below : trace(input.frame, origin, column, known))
                found.add(input.renamed.getOrDefault(below, below));
        }
        known.put(frame, found);
        return found;
    }
}
