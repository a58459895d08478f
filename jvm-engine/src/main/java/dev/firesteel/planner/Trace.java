package dev.firesteel.planner;

import dev.firesteel.metrics.Metrics;
import dev.firesteel.metrics.Profile;
import dev.firesteel.plan.LogicalPlan;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/// What became of a plan's nodes in one run.
public final class Trace {
    private final IdentityHashMap<LogicalPlan, Integer> numbers = new IdentityHashMap<>();
    private final IdentityHashMap<LogicalPlan, JoinChoice> joins = new IdentityHashMap<>();
    private final IdentityHashMap<LogicalPlan, String> notes = new IdentityHashMap<>();
    private final Profile profile;

    public Trace(Profile profile) {
        this.profile = profile;
    }

    public Profile profile() {
        return profile;
    }

    /// The number under which a node's counts are kept.
    synchronized int number(LogicalPlan node) {
        return numbers.computeIfAbsent(node, _ -> numbers.size());
    }

    /// Null if the node was not run on its own.
    public synchronized @Nullable Metrics metrics(LogicalPlan node) {
        Integer number = numbers.get(node);
        return number == null ? null : profile.operator(number);
    }

    /// Null if the node was not run on its own.
    public synchronized @Nullable Integer numberOf(LogicalPlan node) {
        return numbers.get(node);
    }

    synchronized void chose(LogicalPlan join, JoinChoice choice) {
        joins.put(join, choice);
    }

    synchronized @Nullable JoinChoice choice(LogicalPlan join) {
        return joins.get(join);
    }

    synchronized void note(LogicalPlan node, String text) {
        notes.put(node, text);
    }

    synchronized @Nullable String note(LogicalPlan node) {
        return notes.get(node);
    }
}
