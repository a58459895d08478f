package dev.firesteel.analyzer;

import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Attribute;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A plan, with what the next node needs in order to resolve names against it. Each is the identity of one DataFrame.
public final class Analyzed implements Relation.Resolved {
    /// It has the columns, the hidden ones, and perhaps more.
    final LogicalPlan wide;

    final List<Binding> columns;

    /// Those that `USING` has merged away, which only a name can reach.
    final List<Binding> hidden;

    /// The input of the last projection. A filter or a sort may still read its columns.
    final @Nullable Analyzed earlier;

    /// Set if that projection aggregated.
    final @Nullable Groups groups;

    final Lineage lineage;

    /// A DataFrame that reads `col.outer()`, and so can be analyzed only as a subquery.
    final @Nullable Pending pending;

    private @Nullable LogicalPlan exact;

    record Pending(Relation query, QueryException error) {}

    private Analyzed(
            LogicalPlan wide,
            List<Binding> columns,
            List<Binding> hidden,
            @Nullable Analyzed earlier,
            @Nullable Groups groups,
            Lineage lineage,
            @Nullable Pending pending) {
        this.wide = wide;
        this.columns = columns;
        this.hidden = hidden;
        this.earlier = earlier;
        this.groups = groups;
        this.lineage = lineage;
        this.pending = pending;
    }

    Analyzed(LogicalPlan wide, List<Binding> columns, List<Binding> hidden, Lineage lineage) {
        this(wide, columns, hidden, null, null, lineage, null);
    }

    public static Analyzed of(LogicalPlan plan) {
        return new Analyzed(plan, Binding.of(List.of(), plan.output()), List.of(), Lineage.NONE);
    }

    static Analyzed pending(Relation query, QueryException error) {
        return new Analyzed(
                InlineRows.ONE_ROW, List.of(), List.of(), null, null, Lineage.NONE, new Pending(query, error));
    }

    public LogicalPlan plan() {
        if (pending != null) throw pending.error;
        if (exact == null) {
            List<Attribute> visible = output();
            exact = same(wide.output(), visible) ? wide : Project.keeping(visible, wide);
        }
        return exact;
    }

    /// The plan that frames made from this one are built on. It may have further columns.
    public LogicalPlan widePlan() {
        return pending == null ? wide : plan();
    }

    public StructType schema() {
        return Attribute.schema(plan().output());
    }

    public boolean isPending() {
        return pending != null;
    }

    List<Attribute> output() {
        return Binding.columns(columns);
    }

    /// The same columns from a plan that passes them on, as a filter does.
    Analyzed passing(LogicalPlan plan) {
        return new Analyzed(plan, columns, hidden, earlier, groups, Lineage.of(this), null);
    }

    /// The same columns from a plan behind which no other can be reached.
    public Analyzed withPlan(LogicalPlan plan) {
        return deriving(plan, columns);
    }

    Analyzed deriving(LogicalPlan plan, List<Binding> results) {
        return new Analyzed(plan, results, List.of(), Lineage.of(this));
    }

    Analyzed projecting(LogicalPlan plan, List<Binding> results, @Nullable Groups aggregated) {
        return new Analyzed(plan, results, List.of(), this, aggregated, Lineage.of(this), null);
    }

    private static boolean same(List<Attribute> first, List<Attribute> second) {
        if (!first.equals(second)) return false;
        for (int at = 0; at < first.size(); at++) {
            if (!first.get(at).name().equals(second.get(at).name())) return false;
        }
        return true;
    }
}
