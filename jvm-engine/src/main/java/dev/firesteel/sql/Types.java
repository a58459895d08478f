package dev.firesteel.sql;

import dev.firesteel.catalog.ColumnMetadata;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.sql.grammar.SqlParser;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Data types and lists of fields.
final class Types {
    private final Script script;

    Types(Script script) {
        this.script = script;
    }

    DataType of(SqlParser.DataTypeContext node) {
        return switch (node) {
            case SqlParser.ArrayTypeContext array -> {
                if (array.dataType() == null) throw script.error(SyntaxErrors.INCOMPLETE_ARRAY, node);
                yield new ArrayType(of(array.dataType()), true);
            }
            case SqlParser.MapTypeContext map -> {
                if (map.dataType().isEmpty()) throw script.error(SyntaxErrors.INCOMPLETE_MAP, node);
                yield new MapType(of(map.dataType(0)), of(map.dataType(1)), true);
            }
            case SqlParser.StructTypeContext struct -> {
                if (struct.getChildCount() == 1) throw script.error(SyntaxErrors.INCOMPLETE_STRUCT, node);
                yield struct.fields() == null ? new StructType(List.of()) : struct(struct.fields());
            }
            case SqlParser.IntervalTypeContext interval ->
                Intervals.type(interval.TIME_UNIT())
                        .orElseThrow(() ->
                                script.syntaxError(node.stop, "expected units such as YEAR TO MONTH or DAY TO SECOND"));
            default -> named((SqlParser.NamedTypeContext) node);
        };
    }

    StructType struct(SqlParser.FieldsContext node) {
        return new StructType(node.field().stream()
                .map(field ->
                        field(field.identifier(), field.dataType(), field.NOT().isEmpty(), field.text()))
                .toList());
    }

    /// A column of a table, whose metadata also keeps its default and the length of a CHAR or VARCHAR.
    StructField column(SqlParser.ColumnContext node) {
        StructField column =
                field(node.identifier(), node.dataType(), node.NOT().isEmpty(), node.text());
        if (!node.value().isEmpty())
            column = ColumnMetadata.with(
                    column, ColumnMetadata.DEFAULT, Script.written(node.value().getLast()));
        if (column.type() == Atomic.STRING
                && node.dataType() instanceof SqlParser.NamedTypeContext named
                && named.OPEN() != null) {
            String kind = Script.upperCase(named.start).equals("VARCHAR") ? "varchar" : "char";
            column = ColumnMetadata.with(
                    column,
                    ColumnMetadata.DECLARED_TYPE,
                    kind + "(" + sizes(named).getFirst() + ")");
        }
        return column;
    }

    private StructField field(
            SqlParser.IdentifierContext name,
            SqlParser.DataTypeContext type,
            boolean nullable,
            List<SqlParser.TextContext> comments) {
        StructField field = new StructField(Quoting.identifier(name), of(type), nullable);
        return comments.isEmpty()
                ? field
                : ColumnMetadata.with(field, ColumnMetadata.COMMENT, script.text(comments.getLast()));
    }

    private DataType named(SqlParser.NamedTypeContext node) {
        if (node.COLLATE() != null) checkCollation(node.identifier());
        String name = Script.upperCase(node.start);
        List<Integer> sizes = sizes(node);
        DataType type = switch (name) {
            case "DECIMAL", "DEC", "NUMERIC" ->
                sizes.size() > 2
                        ? null
                        : new Literals(script)
                                .decimalType(
                                        sizes.isEmpty() ? 10 : sizes.getFirst(),
                                        sizes.size() == 2 ? sizes.getLast() : 0,
                                        node.start);
            case "CHAR", "CHARACTER", "VARCHAR" -> {
                if (sizes.isEmpty()) throw script.error(SyntaxErrors.MISSING_SIZE, node, "type", name);
                yield sizes.size() == 1 ? Atomic.STRING : null;
            }
            case "TIME", "GEOMETRY", "GEOGRAPHY" -> throw CommonErrors.notImplemented("the " + name + " type");
            default -> sizes.isEmpty() ? atomic(name) : null;
        };
        if (type == null) throw script.error(SyntaxErrors.UNKNOWN_TYPE, node, "typeName", Script.written(node));
        return type;
    }

    private List<Integer> sizes(SqlParser.NamedTypeContext node) {
        return node.INTEGER().stream()
                .map(size -> new Literals(script).count(size.getSymbol()))
                .toList();
    }

    /// Strings compare by their bytes, which is the collation UTF8_BINARY.
    static void checkCollation(SqlParser.IdentifierContext name) {
        if (!Quoting.identifier(name).equalsIgnoreCase("UTF8_BINARY")) throw CommonErrors.notImplemented("collations");
    }

    private static @Nullable Atomic atomic(String name) {
        return switch (name) {
            case "VOID" -> Atomic.NULL;
            case "BOOLEAN" -> Atomic.BOOLEAN;
            case "TINYINT", "BYTE" -> Atomic.BYTE;
            case "SMALLINT", "SHORT" -> Atomic.SHORT;
            case "INT", "INTEGER" -> Atomic.INT;
            case "BIGINT", "LONG" -> Atomic.LONG;
            case "FLOAT", "REAL" -> Atomic.FLOAT;
            case "DOUBLE" -> Atomic.DOUBLE;
            case "STRING" -> Atomic.STRING;
            case "BINARY" -> Atomic.BINARY;
            case "DATE" -> Atomic.DATE;
            case "TIMESTAMP", "TIMESTAMP_LTZ" -> Atomic.TIMESTAMP;
            case "TIMESTAMP_NTZ" -> Atomic.TIMESTAMP_NTZ;
            case "INTERVAL" -> Atomic.CALENDAR_INTERVAL;
            case "VARIANT" -> Atomic.VARIANT;
            default -> null;
        };
    }
}
