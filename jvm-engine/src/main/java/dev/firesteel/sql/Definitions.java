package dev.firesteel.sql;

import dev.firesteel.catalog.ColumnMetadata;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.QueryException;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.Statement.IfExists;
import dev.firesteel.sql.grammar.SqlParser;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.Trees;
import org.jspecify.annotations.Nullable;

/// `CREATE` and `ALTER` of tables and views, and their clauses.
final class Definitions {
    private static final Set<Integer> OF_TABLES = Set.of(
            SqlParser.USING,
            SqlParser.OPTIONS,
            SqlParser.LOCATION,
            SqlParser.PARTITIONED,
            SqlParser.COMMENT,
            SqlParser.TBLPROPERTIES);
    private static final Set<Integer> OF_VIEWS = Set.of(SqlParser.COMMENT, SqlParser.TBLPROPERTIES);
    private static final Set<Integer> OF_FILE_VIEWS = Set.of(SqlParser.USING, SqlParser.OPTIONS);
    private static final Set<Integer> OF_NAMESPACES =
            Set.of(SqlParser.COMMENT, SqlParser.LOCATION, SqlParser.DBPROPERTIES, SqlParser.PROPERTIES);

    private final Script script;
    private final Terms terms;
    private final Queries queries;
    private final Types types;

    Definitions(Script script, Terms terms, Queries queries) {
        this.script = script;
        this.terms = terms;
        this.queries = queries;
        types = new Types(script);
    }

    Statement create(SqlParser.CreateRelationContext node) {
        IfExists ifExists = node.REPLACE() != null ? IfExists.REPLACE : IfExists.FAIL;
        Statement.Scope scope = node.GLOBAL() != null
                ? Statement.Scope.GLOBAL
                : node.TEMP() != null || node.TEMPORARY() != null ? Statement.Scope.SESSION : Statement.Scope.LASTING;
        if (node.view() != null) return view(node.view(), scope, ifExists);
        Statement.CreateTable table = table(node.tableDefinition(), ifExists);
        if (node.EXTERNAL() != null && table.clauses().location() == null)
            throw invalid(node, "An EXTERNAL table needs a LOCATION");
        if (scope == Statement.Scope.LASTING) return table;
        if (table.query() != null || table.clauses().format() == null)
            throw invalid(node, "Only a view can be TEMPORARY");
        return new Statement.CreateView(table.name(), scope, ifExists, table.columns(), table.clauses(), null);
    }

    Statement.CreateTable table(SqlParser.TableDefinitionContext node, IfExists ifExists) {
        List<StructField> columns = new ArrayList<>(node.columns() == null ? List.of() : columns(node.columns()));
        node.attribute().stream()
                .flatMap(attribute -> attribute.partitionColumn().stream())
                .filter(column -> column.column() != null)
                .forEach(column -> columns.add(types.column(column.column())));
        if (node.query() != null && (!columns.isEmpty() || node.LIKE() != null)) {
            throw invalid(node, "A table takes its columns from a list or from a query, not from both");
        }
        return new Statement.CreateTable(
                terms.name(node.objectName(0)),
                ifExists(ifExists, node.ifNotExists()),
                columns,
                clauses(node.attribute(), OF_TABLES),
                node.query() == null ? null : queries.of(node.query()),
                node.LIKE() == null ? null : terms.name(node.objectName(1)));
    }

    private Statement view(SqlParser.ViewContext node, Statement.Scope scope, IfExists ifExists) {
        boolean ofFiles = node.query() == null;
        Statement.Clauses clauses = clauses(node.attribute(), ofFiles ? OF_FILE_VIEWS : OF_VIEWS);
        if (ofFiles && (scope == Statement.Scope.LASTING || clauses.format() == null)) {
            throw script.syntaxError(node.stop, "expected AS and a query after it");
        }
        if (scope != Statement.Scope.LASTING && node.ifNotExists() != null) {
            throw invalid(node, "A temporary view takes OR REPLACE, not IF NOT EXISTS");
        }
        List<StructField> columns = node.viewColumn().stream()
                .map(column -> viewColumn(column, ofFiles))
                .toList();
        return new Statement.CreateView(
                terms.name(node.objectName()),
                scope,
                ifExists(ifExists, node.ifNotExists()),
                columns,
                clauses,
                ofFiles ? null : body(node.query()));
    }

    private StructField viewColumn(SqlParser.ViewColumnContext node, boolean typed) {
        if (typed != (node.dataType() != null))
            throw script.syntaxError(node.stop, typed ? "expected a type after it" : "expected ',' or ')'");
        StructField column = new StructField(
                Quoting.identifier(node.identifier()), typed ? types.of(node.dataType()) : Atomic.NULL, true);
        return node.text() == null
                ? column
                : ColumnMetadata.with(column, ColumnMetadata.COMMENT, script.text(node.text()));
    }

    private IfExists ifExists(IfExists otherwise, SqlParser.@Nullable IfNotExistsContext node) {
        if (node == null) return otherwise;
        if (otherwise != IfExists.FAIL) throw invalid(node, "Choose between REPLACE and IF NOT EXISTS");
        return IfExists.KEEP;
    }

    Statement.Body body(SqlParser.QueryContext node) {
        boolean hasParameters =
                !Trees.findAllRuleNodes(node, SqlParser.RULE_parameter).isEmpty();
        return new Statement.Body(queries.of(node), hasParameters ? null : Script.written(node));
    }

    private List<StructField> columns(SqlParser.ColumnsContext node) {
        return node.column().stream().map(types::column).toList();
    }

    Statement.Change change(SqlParser.ChangeContext node) {
        return switch (node) {
            case SqlParser.RenameContext rename -> new Statement.Rename(terms.name(rename.objectName()));
            case SqlParser.RedefineContext view -> new Statement.Redefine(body(view.query()));
            case SqlParser.SetPropertiesContext set -> new Statement.SetProperties(properties(set.properties()));
            case SqlParser.UnsetPropertiesContext unset ->
                new Statement.UnsetProperties(
                        unset.propertyKey().stream().map(Definitions::key).toList());
            case SqlParser.SetLocationContext set -> new Statement.SetLocation(script.text(set.text()));
            case SqlParser.AddColumnsContext add -> new Statement.AddColumns(columns(add.columns()));
            case SqlParser.CommentColumnContext comment ->
                new Statement.SetComment(Quoting.identifier(comment.identifier()), script.text(comment.text()));
            case SqlParser.ChangePartitionsContext change ->
                new Statement.ChangePartitions(
                        change.ADD() != null,
                        change.partition().stream().map(this::partition).toList(),
                        change.ifExists() != null || change.ifNotExists() != null);
            default -> throw script.error(SyntaxErrors.RESHAPED_COLUMNS, node);
        };
    }

    Statement.Clauses namespaceClauses(List<SqlParser.AttributeContext> nodes) {
        return clauses(nodes, OF_NAMESPACES);
    }

    private Statement.Clauses clauses(List<SqlParser.AttributeContext> nodes, Set<Integer> allowed) {
        String format = null;
        String location = null;
        String comment = null;
        List<String> partitionBy = List.of();
        Map<String, String> options = Map.of();
        Map<String, String> properties = Map.of();
        Set<Integer> seen = new HashSet<>();
        for (SqlParser.AttributeContext node : nodes) {
            int kind = node.STORED() != null ? SqlParser.USING : node.kind.getType();
            if (kind == SqlParser.CLUSTER || kind == SqlParser.CLUSTERED)
                throw CommonErrors.notImplemented("bucketed and clustered tables");
            if (!allowed.contains(kind)) throw script.syntaxError(node.kind, "this statement has no such clause");
            if (!seen.add(kind))
                throw script.error(SyntaxErrors.REPEATED_CLAUSE, node, "clauseName", Script.upperCase(node.kind));
            switch (kind) {
                case SqlParser.USING ->
                    format = node.STORED() != null
                            ? Quoting.identifier(node.identifier())
                            : String.join(".", terms.name(node.objectName()));
                case SqlParser.LOCATION -> location = script.text(node.text());
                case SqlParser.COMMENT -> comment = script.text(node.text());
                case SqlParser.OPTIONS -> options = properties(node.properties());
                case SqlParser.PARTITIONED ->
                    partitionBy = node.partitionColumn().stream()
                            .map(Quoting::identifier)
                            .toList();
                default -> properties = properties(node.properties());
            }
        }
        return new Statement.Clauses(format, options, location, partitionBy, comment, properties);
    }

    Map<String, String> properties(SqlParser.@Nullable PropertiesContext node) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (node == null) return properties;
        for (SqlParser.PropertyContext property : node.property()) {
            String value = property.word != null
                    ? property.word.getText().toLowerCase(Locale.ROOT)
                    : script.text(property.text());
            putOnce(properties, key(property.propertyKey()), value, property);
        }
        return properties;
    }

    static String key(SqlParser.PropertyKeyContext node) {
        return node.STRING() != null
                ? Quoting.string(node.STRING())
                : String.join(".", Quoting.identifiers(node.identifier()));
    }

    /// The columns of `PARTITION (...)` that are given a value.
    Map<String, Term> partition(SqlParser.@Nullable PartitionContext node) {
        Map<String, Term> values = new LinkedHashMap<>();
        if (node == null) return values;
        for (SqlParser.PartitionValueContext column : node.partitionValue()) {
            if (column.operand() != null)
                putOnce(values, Quoting.identifier(column.identifier()), terms.of(column.operand()), column);
        }
        return values;
    }

    private <T> void putOnce(Map<String, T> entries, String key, T value, ParserRuleContext node) {
        if (entries.put(key, value) != null) throw script.error(SyntaxErrors.REPEATED_KEY, node, "keyColumn", key);
    }

    private QueryException invalid(ParserRuleContext node, String message) {
        return script.error(SyntaxErrors.INVALID, node, "message", message);
    }
}
