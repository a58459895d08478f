package dev.firesteel.sql;

import dev.firesteel.config.Keys;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.grammar.SqlParser;
import dev.firesteel.type.DayTimeType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Statements. Those that define tables and views are left to [Definitions].
final class Statements {
    private static final Pattern SETTING = Pattern.compile("(`[^`]+`|[\\w.:-]+)(?:\\s*=\\s*(.*))?", Pattern.DOTALL);

    private final Script script;
    private final Terms terms;
    private final Queries queries;
    private final Definitions definitions;

    Statements(Script script) {
        this.script = script;
        terms = new Terms(script);
        queries = new Queries(script);
        definitions = new Definitions(script, terms, queries);
    }

    Statement of(SqlParser.StatementContext node) {
        if (node instanceof SqlParser.DataStatementContext data) return data(data);
        if (node.getRuleContext(SqlParser.DeltaTableContext.class, 0) != null)
            return new Modifications(script, terms, queries).upkeep(node);
        SqlParser.ObjectNameContext written = node.getRuleContext(SqlParser.ObjectNameContext.class, 0);
        List<String> name = written == null ? List.of() : terms.name(written);
        Statement.Namespace namespace = new Statement.Namespace(name, node.getToken(SqlParser.CATALOG, 0) != null);
        return switch (node.start.getType()) {
            case SqlParser.SHOW -> show(node, name);
            case SqlParser.DESCRIBE, SqlParser.DESC -> describe(node, namespace);
            default -> command(node, name, namespace);
        };
    }

    private Statement data(SqlParser.DataStatementContext node) {
        if (node.modification() != null)
            return new Modifications(script, terms, queries).of(node.modification(), node.with());
        SqlParser.InsertContext insert = node.insert();
        if (insert == null) return new Statement.Query(queries.with(node.with(), queries.body(node.queryBody())));
        return new Statement.Insert(
                terms.name(insert.objectName()),
                insert.OVERWRITE() != null,
                definitions.partition(insert.partition()),
                Quoting.identifiers(insert.names()),
                insert.NAME() != null,
                queries.with(node.with(), queries.of(insert.query())));
    }

    private Statement command(SqlParser.StatementContext node, List<String> name, Statement.Namespace namespace) {
        return switch (node) {
            case SqlParser.CreateRelationContext create -> definitions.create(create);
            case SqlParser.ReplaceTableContext replace ->
                definitions.table(replace.tableDefinition(), Statement.IfExists.MUST_REPLACE);
            case SqlParser.AlterRelationContext alter
            when alter.change() instanceof SqlParser.RecoverPartitionsContext -> new Statement.Refresh(name);
            case SqlParser.AlterRelationContext alter ->
                new Statement.Alter(name, alter.VIEW() != null, definitions.change(alter.change()));
            case SqlParser.DropRelationContext drop ->
                new Statement.Drop(name, drop.VIEW() != null, drop.ifExists() != null);
            case SqlParser.CreateNamespaceContext create ->
                new Statement.CreateNamespace(
                        namespace, create.ifNotExists() != null, definitions.namespaceClauses(create.attribute()));
            case SqlParser.DropNamespaceContext drop ->
                new Statement.DropNamespace(namespace, drop.ifExists() != null, drop.CASCADE() != null);
            case SqlParser.AlterNamespaceContext alter ->
                new Statement.AlterNamespace(
                        namespace, null, text(alter.text()), definitions.properties(alter.properties()));
            case SqlParser.CommentContext comment
            when comment.TABLE() != null ->
                new Statement.Alter(name, false, new Statement.SetComment(null, text(comment.text())));
            case SqlParser.CommentContext comment ->
                new Statement.AlterNamespace(
                        namespace, Objects.requireNonNullElse(text(comment.text()), ""), null, Map.of());
            case SqlParser.TruncateContext truncate ->
                new Statement.Truncate(name, definitions.partition(truncate.partition()));
            case SqlParser.RefreshContext _ -> new Statement.Refresh(name);
            case SqlParser.AnalyzeContext analyze ->
                new Statement.Analyze(
                        analyze.TABLES() != null ? within(analyze.within()) : name,
                        analyze.TABLES() != null,
                        analyze.NOSCAN() == null,
                        analyze.ALL() != null ? null : Quoting.identifiers(analyze.identifier()));
            case SqlParser.UseContext use
            when use.STRING() != null ->
                new Statement.Use(
                        new Statement.Namespace(List.of(Quoting.string(use.STRING())), namespace.isCatalog()));
            case SqlParser.UseContext _ -> new Statement.Use(namespace);
            case SqlParser.ExplainContext explain ->
                new Statement.Explain(
                        explain.kind == null ? "simple" : explain.kind.getText().toLowerCase(Locale.ROOT),
                        of(explain.statement()));
            case SqlParser.CacheContext cache ->
                new Statement.Cache(
                        name,
                        cache.LAZY() != null,
                        definitions.properties(cache.properties()),
                        cache.query() == null ? null : definitions.body(cache.query()));
            case SqlParser.UncacheContext uncache -> new Statement.Uncache(name, uncache.ifExists() != null);
            case SqlParser.ClearCacheContext _ -> new Statement.ClearCache();
            case SqlParser.SetTimeZoneContext zone -> new Statement.SetValue(Keys.TIME_ZONE.key(), zone(zone));
            default -> setting((SqlParser.SettingContext) node);
        };
    }

    private Statement show(SqlParser.StatementContext node, List<String> name) {
        SqlParser.PatternContext written = node.getRuleContext(SqlParser.PatternContext.class, 0);
        String pattern = written == null ? "*" : script.text(written.text());
        return switch (node) {
            case SqlParser.ShowCatalogsContext _ -> new Statement.ShowCatalogs(pattern);
            case SqlParser.ShowDatabasesContext show -> new Statement.ShowDatabases(within(show.within()), pattern);
            case SqlParser.ShowRelationsContext show ->
                new Statement.ShowRelations(within(show.within()), show.VIEWS() != null, pattern);
            case SqlParser.ShowColumnsContext show ->
                new Statement.ShowColumns(
                        show.within().size() == 1
                                ? within(show.within(0))
                                : Stream.concat(
                                                within(show.within(1)).stream(),
                                                Stream.of(within(show.within(0)).getLast()))
                                        .toList());
            case SqlParser.ShowPartitionsContext show ->
                new Statement.ShowPartitions(name, definitions.partition(show.partition()));
            case SqlParser.ShowPropertiesContext show ->
                new Statement.ShowProperties(
                        name, show.propertyKey() == null ? null : Definitions.key(show.propertyKey()));
            case SqlParser.ShowCreateContext _ -> new Statement.DescribeDefinition(name);
            case SqlParser.ShowFunctionsContext show ->
                new Statement.ShowFunctions(
                        show.USER() == null,
                        show.SYSTEM() == null,
                        show.identifier() == null ? pattern : Quoting.identifier(show.identifier()));
            default -> new Statement.ShowCurrent();
        };
    }

    private Statement describe(SqlParser.StatementContext node, Statement.Namespace named) {
        boolean extended =
                node.getToken(SqlParser.EXTENDED, 0) != null || node.getToken(SqlParser.FORMATTED, 0) != null;
        return switch (node) {
            case SqlParser.DescribeRelationContext relation ->
                new Statement.DescribeRelation(
                        named.name(),
                        extended,
                        relation.identifier() == null ? null : Quoting.identifier(relation.identifier()));
            case SqlParser.DescribeQueryContext query ->
                new Statement.DescribeQuery(
                        query.QUERY() != null
                                ? queries.of(query.query())
                                : queries.with(query.with(), queries.select(query.select())));
            case SqlParser.DescribeFunctionContext function ->
                new Statement.DescribeFunction(Quoting.identifier(function.identifier()));
            default -> new Statement.DescribeNamespace(named, extended);
        };
    }

    private List<String> within(SqlParser.@Nullable WithinContext node) {
        return node == null ? List.of() : terms.name(node.objectName());
    }

    private @Nullable String text(SqlParser.@Nullable TextContext node) {
        return node == null ? null : script.text(node);
    }

    private String zone(SqlParser.SetTimeZoneContext node) {
        if (node.LOCAL() != null) return ZoneId.systemDefault().getId();
        if (node.text() != null) return script.text(node.text());
        if (new Intervals(script).literal(node.interval()) instanceof Term.Literal(Long micros, DayTimeType _)
                && micros % 1_000_000 == 0
                && Math.abs(micros / 1_000_000) <= ZoneOffset.MAX.getTotalSeconds()) {
            return ZoneOffset.ofTotalSeconds((int) (micros / 1_000_000)).getId();
        }
        throw script.error(
                SyntaxErrors.INTERVAL, node.interval(), "message", "An offset is whole seconds, up to 18 hours");
    }

    private Statement setting(SqlParser.SettingContext node) {
        String text = node.SETTING().getText().replaceFirst("[\\s;]+$", "").strip();
        boolean reset = node.RESET() != null;
        if (text.isEmpty()) return reset ? new Statement.Reset(null) : new Statement.SetValue(null, null);
        if (text.equals("-v") && !reset) return new Statement.ListSettings();
        Matcher parts = SETTING.matcher(text);
        if (!parts.matches() || (reset && parts.group(2) != null)) throw script.error(SyntaxErrors.SET, node);
        String key = Quoting.identifier(parts.group(1));
        if (reset) return new Statement.Reset(key);
        String value = parts.group(2);
        return new Statement.SetValue(key, value != null && value.matches("`.*`") ? Quoting.identifier(value) : value);
    }
}
