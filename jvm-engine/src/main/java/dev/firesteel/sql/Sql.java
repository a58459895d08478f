package dev.firesteel.sql;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.grammar.SqlParser;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import java.util.List;
import java.util.Map;

/// Parses SQL. Text that is not valid raises a [QueryException] that shows the place.
public final class Sql {
    private static final Term.Parameters NO_PARAMETERS = new Term.Parameters(Map.of(), List.of());

    private Sql() {}

    /// A query or a command. Each `:name` or `?` is replaced by its value, which is never read as SQL.
    public static Statement statement(String text, Settings settings, Term.Parameters parameters) {
        if (text.contains("''") || text.contains("\"\"")) settings.requireDefault(Keys.LEGACY_QUOTES);
        Script script = Script.ofStatement(text, settings, parameters);
        return new Statements(script).of(script.parseStatement());
    }

    public static Statement statement(String text, Settings settings) {
        return statement(text, settings, NO_PARAMETERS);
    }

    /// An item of a select list: it may have an alias, or be a star.
    public static Term expression(String text, Settings settings) {
        Script script = new Script(text, settings, NO_PARAMETERS);
        return new Terms(script).item(script.parse(SqlParser::wholeExpression).selectItem());
    }

    public static DataType dataType(String text) {
        Script script = plain(text);
        return new Types(script).of(script.parse(SqlParser::wholeDataType).dataType());
    }

    /// `a INT, b STRING`, or the same as a struct type.
    public static StructType schema(String text) {
        DataType type = typeOrSchema(text);
        return type instanceof StructType struct ? struct : fields(text);
    }

    /// A type, or a list of fields.
    public static DataType typeOrSchema(String text) {
        return plain(text).startsWithField() ? fields(text) : dataType(text);
    }

    /// The parts of a possibly dotted name.
    public static List<String> name(String text) {
        Script script = plain(text);
        return new Terms(script).name(script.parse(SqlParser::wholeName).objectName());
    }

    private static StructType fields(String text) {
        Script script = plain(text);
        return new Types(script).struct(script.parse(SqlParser::wholeSchema).fields());
    }

    private static Script plain(String text) {
        return new Script(text, Settings.DEFAULTS, NO_PARAMETERS);
    }
}
