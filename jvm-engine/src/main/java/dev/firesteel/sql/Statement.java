package dev.firesteel.sql;

import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.StructField;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A query or a command, as it was written. A name is a list of its dotted parts, and an empty one means the current
/// catalog or database. A pattern holds `*` for any text and `|` between alternatives.
public sealed interface Statement {
    record Query(Relation relation) implements Statement {}

    /// @param mode as `DataFrame.explain` names it
    record Explain(String mode, Statement statement) implements Statement {}

    /// @param partition the value of each column in `PARTITION (...)` that has one
    /// @param columns the columns that the query fills; none for all
    record Insert(
            List<String> table,
            boolean overwrite,
            Map<String, Term> partition,
            List<String> columns,
            boolean byName,
            Relation query)
            implements Statement {}

    /// What a `CREATE` does where the name is taken, and for `REPLACE TABLE`, where it is not.
    enum IfExists {
        FAIL,
        KEEP,
        REPLACE,
        MUST_REPLACE
    }

    /// The clauses that may follow the name in a `CREATE`.
    record Clauses(
            @Nullable String format,
            Map<String, String> options,
            @Nullable String location,
            List<String> partitionBy,
            @Nullable String comment,
            Map<String, String> properties) {}

    /// A query with its text, which a lasting view keeps.
    ///
    /// @param text null if the query has parameters
    record Body(Relation query, @Nullable String text) {}

    /// Commands on the session's settings.
    sealed interface OnSettings extends Statement {}

    /// `SET key=value`; without a value it shows the key's, and without a key every one that is set.
    record SetValue(@Nullable String key, @Nullable String value) implements OnSettings {}

    /// `SET -v`.
    record ListSettings() implements OnSettings {}

    record Reset(@Nullable String key) implements OnSettings {}

    /// Commands on a catalog or a database.
    sealed interface OnNamespace extends Statement {}

    record Namespace(List<String> name, boolean isCatalog) {}

    record CreateNamespace(Namespace namespace, boolean ifNotExists, Clauses clauses) implements OnNamespace {}

    record DropNamespace(Namespace namespace, boolean ifExists, boolean cascade) implements OnNamespace {}

    /// Sets what is not null, and adds `properties`.
    record AlterNamespace(
            Namespace namespace,
            @Nullable String comment,
            @Nullable String location,
            Map<String, String> properties) implements OnNamespace {}

    record Use(Namespace namespace) implements OnNamespace {}

    /// Commands that define a table or a view.
    sealed interface OnRelation extends Statement {}

    /// @param columns none where `query`, `like` or the files give them
    record CreateTable(
            List<String> name,
            IfExists ifExists,
            List<StructField> columns,
            Clauses clauses,
            @Nullable Relation query,
            @Nullable List<String> like)
            implements OnRelation {}

    /// How long a view lives.
    enum Scope {
        LASTING,
        SESSION,
        GLOBAL
    }

    /// @param columns their names and comments; their types count only in a view of files
    /// @param body null for a temporary view of the files that `clauses` name
    record CreateView(
            List<String> name,
            Scope scope,
            IfExists ifExists,
            List<StructField> columns,
            Clauses clauses,
            @Nullable Body body)
            implements OnRelation {}

    record Drop(List<String> name, boolean view, boolean ifExists) implements OnRelation {}

    record Alter(List<String> name, boolean view, Change change) implements OnRelation {}

    record Truncate(List<String> table, Map<String, Term> partition) implements OnRelation {}

    /// `REFRESH TABLE`, and the commands that find a table's partitions.
    record Refresh(List<String> table) implements OnRelation {}

    /// `ANALYZE TABLE name`, or with `everyTable`, `ANALYZE TABLES IN name`.
    ///
    /// @param columns null for all
    record Analyze(
            List<String> name,
            boolean everyTable,
            boolean scan,
            @Nullable List<String> columns) implements OnRelation {}

    /// What an [Alter] does.
    sealed interface Change {}

    record Rename(List<String> name) implements Change {}

    record Redefine(Body body) implements Change {}

    record SetProperties(Map<String, String> properties) implements Change {}

    record UnsetProperties(List<String> keys) implements Change {}

    record SetLocation(String location) implements Change {}

    record AddColumns(List<StructField> columns) implements Change {}

    /// The comment of a column, or without one, of the table.
    record SetComment(@Nullable String column, @Nullable String comment) implements Change {}

    /// `ADD PARTITION` or `DROP PARTITION`. `lenient` is `IF NOT EXISTS` or `IF EXISTS`.
    record ChangePartitions(boolean add, List<Map<String, Term>> partitions, boolean lenient) implements Change {}

    /// Commands on the cache.
    sealed interface OnCache extends Statement {}

    record Cache(
            List<String> name,
            boolean lazy,
            Map<String, String> options,
            @Nullable Body body) implements OnCache {}

    record Uncache(List<String> name, boolean ifExists) implements OnCache {}

    record ClearCache() implements OnCache {}

    /// Commands that list things.
    sealed interface Show extends Statement {}

    record ShowCatalogs(String pattern) implements Show {}

    record ShowDatabases(List<String> catalog, String pattern) implements Show {}

    record ShowCurrent() implements Show {}

    record ShowRelations(List<String> database, boolean onlyViews, String pattern) implements Show {}

    record ShowColumns(List<String> table) implements Show {}

    record ShowPartitions(List<String> table, Map<String, Term> partition) implements Show {}

    record ShowProperties(List<String> table, @Nullable String key) implements Show {}

    record ShowFunctions(boolean builtIn, boolean registered, String pattern) implements Show {}

    /// Commands that tell about one thing.
    sealed interface Describe extends Statement {}

    record DescribeNamespace(Namespace namespace, boolean extended) implements Describe {}

    record DescribeRelation(
            List<String> name, boolean extended, @Nullable String column) implements Describe {}

    record DescribeQuery(Relation query) implements Describe {}

    record DescribeFunction(String name) implements Describe {}

    /// `SHOW CREATE TABLE`.
    record DescribeDefinition(List<String> name) implements Describe {}

    /// Commands that only a Delta table takes. A table at a path is named `delta.path`.
    sealed interface OnDelta extends Statement {
        List<String> table();
    }

    /// Which rows a clause of `MERGE` is for.
    enum Match {
        BOTH,
        SOURCE_ONLY,
        TARGET_ONLY
    }

    /// @param values by the dotted names of columns; empty for all of the source's, and null to delete the row
    record Clause(Match match, Term condition, @Nullable Map<List<String>, Term> values) {}

    /// `UPDATE` or `DELETE`.
    record Modify(List<String> table, String alias, Clause change) implements OnDelta {}

    record Merge(
            List<String> table, String alias, Relation source, Term condition, List<Clause> clauses, boolean evolves)
            implements OnDelta {}

    record Optimize(List<String> table, Term partitions, List<String> clusterBy) implements OnDelta {}

    /// @param hours null for the table's own retention
    record Vacuum(List<String> table, @Nullable Double hours, boolean dryRun) implements OnDelta {}

    /// @param moment `@v` and a version, or `@t` and a time. The same, as a last part of its name, reads a table's
    /// past.
    record Restore(List<String> table, String moment) implements OnDelta {}

    record History(List<String> table, int limit) implements OnDelta {}

    record Detail(List<String> table) implements OnDelta {}
}
