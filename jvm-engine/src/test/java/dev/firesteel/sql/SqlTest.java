package dev.firesteel.sql;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.firesteel.api.LargeStack;
import dev.firesteel.config.Settings;
import dev.firesteel.error.QueryException;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.grammar.SqlLexer;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeParser;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What SQL test files cannot show: the trees, the messages and the limits.
final class SqlTest {
    @Test
    void everyKeywordCanNameAColumnAndATable() {
        Set<String> startExpressions = Set.of("CASE", "DISTINCT", "FALSE", "NOT", "NULL", "SELECT", "TRUE", "WHEN");
        for (int type = 1; type < SqlLexer.OPEN_QUERY; type++) {
            String word = SqlLexer.VOCABULARY.getSymbolicName(type);
            assertEquals(new Term.Alias(Term.Column.of("a"), word), expression("a AS " + word));
            assertEquals(Term.Column.of(word, word), expression(word + "." + word));
            assertEquals(List.of(word), Sql.name(word));
            assertEquals(List.of(word, "b"), Sql.schema(word + " INT, b INT").names());
            if (!startExpressions.contains(word)) {
                assertEquals(
                        Term.Call.of("f", Term.Column.of(word), Term.Column.of(word)),
                        expression("f(%s, %s)".formatted(word, word)));
            }
        }
    }

    @Test
    void aSchemaIsFieldsOrAStruct() {
        StructType schema = new StructType(List.of(
                new StructField("a b", new ArrayType(new DecimalType(10, 2), true), false),
                new StructField("c", DayTimeType.FULL, true, "{\"comment\":\"it's\"}")));
        String fields = "`a b`: array<decimal(10, 2)> NOT NULL, c INTERVAL DAY TO SECOND COMMENT 'it\\'s'";
        assertEquals(schema, Sql.schema(fields));
        assertEquals(schema, Sql.schema("struct<" + fields + ">"));
        assertEquals(Atomic.LONG, TypeParser.get().typeOrSchema("long"));
    }

    @Test
    void aSyntaxErrorShowsItsLineWithACaret() {
        assertEquals("""
                [PARSE_SYNTAX_ERROR] Cannot read ')' here: expected an expression.
                Line 2, column 11:
                    WHERE a > ) AND b
                              ^
                 SQLSTATE: 42601""", failure("SELECT a FROM t\nWHERE a > ) AND b\nLIMIT 1").getMessage());
    }

    @Test
    void aSyntaxErrorSaysWhatWasExpected() {
        assertEquals("expected a statement, such as SELECT (did you mean SELECT?)", hint("SELCT 1"));
        assertEquals("expected a type", hint("SELECT CAST(1 AS 2)"));
        assertEquals("expected a name", hint("DROP TABLE 1"));
        assertEquals("expected END", hint("SELECT CASE WHEN a THEN b ELSE c"));
        assertEquals("this quote is never closed", hint("SELECT 'a"));
    }

    @Test
    void longListsAreFlat() {
        Statement union = statement(String.join(" UNION ALL ", Collections.nCopies(5_000, "SELECT 1")));
        assertEquals(
                5_000,
                ((Relation.SetOperation) ((Statement.Query) union).relation())
                        .inputs()
                        .size());
        assertEquals(
                50_001,
                ((Term.In) expression("a IN (" + "1, ".repeat(50_000) + "2)"))
                        .candidates()
                        .size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "- ", "f(", "(SELECT ", "CASE WHEN ", "* FROM (SELECT ", "a[", "1 + ", "NOT "})
    void nestingPastTheLimitIsRefused(String opening) {
        QueryException refusal = assertThrows(
                QueryException.class, () -> onLargeStack(() -> statement("SELECT " + opening.repeat(20_000) + "1")));
        assertEquals("FAILED_TO_PARSE_TOO_COMPLEX", refusal.errorClass().name());
    }

    private static void onLargeStack(Runnable work) throws Throwable {
        FutureTask<Boolean> task = new FutureTask<>(work, true);
        LargeStack.thread("parser", task).start();
        try {
            task.get();
        } catch (ExecutionException failure) {
            throw requireNonNull(failure.getCause());
        }
    }

    private static Term expression(String text) {
        return Sql.expression(text, Settings.DEFAULTS);
    }

    private static Statement statement(String text) {
        return Sql.statement(text, Settings.DEFAULTS);
    }

    private static QueryException failure(String text) {
        return assertThrows(QueryException.class, () -> statement(text));
    }

    private static @Nullable String hint(String text) {
        return failure(text).parameters().get("hint");
    }
}
