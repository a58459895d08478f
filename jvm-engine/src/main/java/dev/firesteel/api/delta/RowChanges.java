package dev.firesteel.api.delta;

import static java.util.Objects.requireNonNull;

import dev.firesteel.api.Column;
import dev.firesteel.api.Dataset;
import dev.firesteel.config.Keys;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.source.delta.Action;
import dev.firesteel.source.delta.DeltaErrors;
import dev.firesteel.sql.Quoting;
import dev.firesteel.sql.Statement;
import dev.firesteel.storage.StorageLevel;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// `DELETE`, `UPDATE` and `MERGE`. One query finds the files that have rows to change, and a second writes them anew.
record RowChanges(DeltaTable table, String alias, Transaction change) {
    private static final String FILE = "$file";
    private static final String ROW = "$row";
    private static final String CLAUSE = "$clause";

    RowChanges(DeltaTable table, String alias) {
        this(table, alias, new Transaction(table, true));
    }

    Dataset modify(Statement.Clause clause) {
        long affected = rewrite(clause);
        change.commit(clause.values() == null ? "DELETE" : "UPDATE", Map.of());
        return table.counts(List.of("num_affected_rows"), affected);
    }

    /// Returns how many rows meet the clause's condition.
    long rewrite(Statement.Clause clause) {
        Column condition = new Column(clause.condition());
        change.reads(rows -> rows.alias(alias).filter(condition));
        Dataset matching = rows(change.snapshot().files()).filter(condition);
        List<Action> touched = change.filesOf(matching.select(List.of(Column.call("input_file_name"))));
        Dataset kept = applying(List.of(clause), rows(touched), null, true);
        if (touched.isEmpty()) return 0;
        change.remove(touched, true);
        change.write(kept, table.options(), true);
        return rows(touched).filter(condition).count();
    }

    Dataset merge(Dataset source, Term on, List<Statement.Clause> clauses, boolean evolves) {
        if ((evolves || table.session.settings().get(Keys.DELTA_AUTO_MERGE))
                && clauses.stream()
                        .anyMatch(clause ->
                                clause.values() != null && clause.values().isEmpty())) {
            StructType merged = Schemas.merged(change.schema(), source.schema(), table.options());
            if (!merged.equals(change.schema()))
                change.define(
                        merged, change.partitionColumns(), change.snapshot().properties());
        }
        // The source is read several times, and must give the same rows each time.
        boolean keeps = source.addToCache(StorageLevel.MEMORY_AND_DISK());
        try {
            return merge(
                    source,
                    new Column(on),
                    match -> clauses.stream()
                            .filter(clause -> clause.match() == match)
                            .toList());
        } finally {
            if (keeps) source.unpersist();
        }
    }

    private Dataset merge(Dataset source, Column on, Function<Statement.Match, List<Statement.Clause>> clauses) {
        List<Statement.Clause> matched = clauses.apply(Statement.Match.BOTH);
        List<Statement.Clause> unmatched = clauses.apply(Statement.Match.TARGET_ONLY);
        change.reads(rows -> unmatched.isEmpty() ? rows.alias(alias).join(source, on, "semi") : rows);
        List<Action> all = change.snapshot().files();
        List<Action> touched = matched.isEmpty() ? List.of() : matchedFiles(source, on, matched);
        if (!unmatched.isEmpty()) touched = all;
        Dataset target = rows(touched);
        List<Dataset> parts = List.of(
                matched.isEmpty() ? target.join(source, on, "semi") : target.join(source, on, "inner"),
                target.join(source, on, "anti"),
                source.join(matched.isEmpty() ? rows(all) : target, on, "anti"));
        List<List<Statement.Clause>> actions = List.of(matched, unmatched, clauses.apply(Statement.Match.SOURCE_ONLY));
        Dataset result = IntStream.range(0, parts.size())
                .mapToObj(at -> applying(actions.get(at), parts.get(at), source, at < 2))
                .reduce((first, second) -> first.combine(Relation.SetOperator.UNION, true, second))
                .orElseThrow();
        change.remove(touched, true);
        change.write(result, table.options(), true);
        long[] counts = new long[3];
        for (int at = 0; at < parts.size(); at++) {
            if (actions.get(at).isEmpty()) continue;
            for (List<@Nullable Object> row : parts.get(at)
                    .groupBy(List.of(chosen(actions.get(at))))
                    .agg(List.of(Column.call("count", Column.lit(1))))
                    .collectRows()) {
                if (row.getFirst() instanceof Long clause && clause >= 0)
                    counts[at == 2 ? 2 : actions.get(at).get(clause.intValue()).values() == null ? 1 : 0] +=
                            (Long) requireNonNull(row.getLast());
            }
        }
        change.commit("MERGE", Map.of());
        return table.counts(
                List.of("num_affected_rows", "num_updated_rows", "num_deleted_rows", "num_inserted_rows"),
                LongStream.of(counts).sum(),
                counts[0],
                counts[1],
                counts[2]);
    }

    private List<Action> matchedFiles(Dataset source, Column on, List<Statement.Clause> matched) {
        Column file = new Column(Term.Column.of(FILE));
        Dataset pairs = rows(change.snapshot().files())
                .withColumns(
                        Map.of(FILE, Column.call("input_file_name"), ROW, Column.call("monotonically_increasing_id")))
                .join(source, on, "inner");
        Dataset matches = pairs.groupBy(List.of(file, new Column(Term.Column.of(ROW))))
                .agg(List.of(Column.call("count", Column.lit(1)).as("n")));
        List<List<@Nullable Object>> most = matches.groupBy(List.of(file))
                .agg(List.of(Column.call("max", Column.col("n"))))
                .collectRows();
        boolean deletesAll = matched.getFirst().values() == null
                && matched.getFirst().condition() instanceof Term.Literal(Boolean always, DataType _)
                && always;
        if (!deletesAll && most.stream().anyMatch(row -> !Long.valueOf(1).equals(row.getLast())))
            throw DeltaErrors.SEVERAL_MATCHES.with();
        return change.filesOf(table.session.frame(
                StructType.of(List.of(Atomic.STRING)),
                most.stream().map(row -> row.subList(0, 1)).toList()));
    }

    /// The table's columns after the first clause that applies to each row.
    ///
    /// @param keepsOthers whether a row to which none applies stays as it is, or is left out
    private Dataset applying(
            List<Statement.Clause> clauses, Dataset rows, @Nullable Dataset source, boolean keepsOthers) {
        Column clause = new Column(Term.Column.of(CLAUSE));
        List<Term> surviving =
                new ArrayList<>(List.of(Column.lit(keepsOthers ? -1 : -2).term()));
        List<Column> tests = new ArrayList<>();
        List<Map<List<String>, Term>> assignments = new ArrayList<>();
        for (int at = 0; at < clauses.size(); at++) {
            if (!(clauses.get(at).values() instanceof Map<List<String>, Term> given)) continue;
            surviving.add(Column.lit(at).term());
            tests.add(Column.call("=", clause, Column.lit(at)));
            assignments.add(given.isEmpty() && source != null ? allOf(source) : unqualified(given));
        }
        Dataset left =
                rows.withColumn(CLAUSE, chosen(clauses)).filter(new Column(new Term.In(clause.term(), surviving)));
        return left.select(change.schema().fields().stream()
                .map(field -> {
                    Term old = keepsOthers
                            ? Term.Column.of(alias, field.name())
                            : new Term.Literal(null, field.type().asNullable());
                    return Column.when(
                                    tests,
                                    assignments.stream()
                                            .map(values -> new Column(
                                                    assigned(left, List.of(field.name()), field.type(), old, values)))
                                            .toList(),
                                    new Column(old))
                            .as(field.name());
                })
                .toList());
    }

    /// The position of the first clause whose condition holds, or -1.
    private static Column chosen(List<Statement.Clause> clauses) {
        return Column.when(
                        clauses.stream()
                                .map(clause -> new Column(clause.condition()))
                                .toList(),
                        IntStream.range(0, clauses.size()).mapToObj(Column::lit).toList(),
                        Column.lit(-1))
                .as(CLAUSE);
    }

    /// The new value of a column, or of a field inside one.
    private Term assigned(Dataset rows, List<String> name, DataType type, Term old, Map<List<String>, Term> values) {
        List<String> folded = LogicalPlan.map(name, table.options()::fold);
        if (values.get(folded) instanceof Term value) {
            Expression typed =
                    rows.select(List.of(new Column(value))).plan().output().getFirst();
            if (!type.isNested()) Casts.assign(typed, type, String.join(".", name), table.session.settings());
            return Schemas.aligned(value, typed.type(), type, table.options());
        }
        boolean inside = values.keySet().stream()
                .anyMatch(key ->
                        key.size() > name.size() && key.subList(0, name.size()).equals(folded));
        if (!inside || !(type instanceof StructType struct)) return old;
        List<Term> fields = struct.fields().stream()
                .map(field -> assigned(
                        rows,
                        LogicalPlan.concat(name, List.of(field.name())),
                        field.type(),
                        new Term.Extract(old, new Term.Literal(field.name(), Atomic.STRING)),
                        values))
                .toList();
        return new Term.Cast(new Term.Call("struct", fields), type.asNullable(), false);
    }

    private Map<List<String>, Term> allOf(Dataset source) {
        Map<List<String>, Term> values = new HashMap<>();
        for (String name : change.schema().names()) {
            boolean evolving = !change.schema().equals(change.snapshot().schema());
            if (!evolving || table.options().indexOf(name, source.columns()) >= 0)
                values.put(
                        List.of(table.options().fold(name)),
                        source.col(Quoting.quoteName(name)).term());
        }
        return values;
    }

    /// The values by the folded names of columns and fields that the table has.
    private Map<List<String>, Term> unqualified(Map<List<String>, Term> given) {
        Map<List<String>, Term> values = new HashMap<>();
        given.forEach((written, value) -> {
            List<String> name = written.size() > 1 && written.getFirst().equalsIgnoreCase(alias)
                    ? written.subList(1, written.size())
                    : written;
            DataType type = change.schema();
            for (String part : name) {
                int at = type instanceof StructType struct ? table.options().indexOf(part, struct.names()) : -1;
                if (at < 0) throw DeltaErrors.BAD_ASSIGNMENT.with("name", Quoting.quoteName(written));
                type = type.fieldTypes().get(at);
            }
            values.put(LogicalPlan.map(name, table.options()::fold), value);
        });
        return values;
    }

    private Dataset rows(List<Action> files) {
        return table.rows(change.snapshot(), files, change.schema()).alias(alias);
    }
}
