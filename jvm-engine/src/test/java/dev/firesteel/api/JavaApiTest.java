package dev.firesteel.api;

import static dev.firesteel.api.functions.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.firesteel.error.QueryException;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.Sql;
import dev.firesteel.storage.StorageLevel;
import dev.firesteel.type.StructType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The signatures that only Java applications call. What they stand for is tested through SQL and Python.
final class JavaApiTest {
    private static final SparkSession SPARK =
            SparkSession.builder().master("local[2]").getOrCreate();
    private static final Dataset VISITS = SPARK.createDataFrame(
            List.of(
                    RowFactory.create(1, "Bergen", 820.5, LocalDate.of(2030, 3, 1)),
                    RowFactory.create(2, "Cadiz", null, LocalDate.of(2030, 4, 30)),
                    RowFactory.create(3, "Bergen", 95.0, java.sql.Date.valueOf("2030-05-04"))),
            "id INT, port STRING, tonnes DOUBLE, day DATE");

    @AfterAll
    static void stop() {
        SPARK.stop();
        SPARK.stop();
        assertThrows(QueryException.class, SparkSession::active);
    }

    private static void assertRows(String expected, Dataset frame) {
        assertEquals(expected, frame.collectAsList().stream().map(Row::toString).collect(Collectors.joining()));
    }

    private static void assertRefused(String reason, Runnable work) {
        String message = assertThrows(QueryException.class, work::run).getMessage();
        assertTrue(message.contains(reason), message);
    }

    @Test
    void everyClassOfValueComesBackAsItWentIn() {
        Row row = RowFactory.create(
                true,
                (byte) -1,
                (short) 2,
                3,
                4L,
                0.1f,
                0.1,
                new BigDecimal("12345678901234567890.50"),
                "é",
                new byte[] {1},
                LocalDate.of(1500, 1, 2),
                Instant.parse("1969-12-31T23:59:59.999999Z"),
                LocalDateTime.of(9999, 1, 2, 3, 4),
                Period.of(1, 2, 0),
                Duration.ofMillis(-1500),
                Arrays.asList(1, null),
                Map.of("k", RowFactory.create(5L)),
                null);
        Dataset frame = SPARK.createDataFrame(Collections.nCopies(5000, row), """
                a BOOLEAN, b BYTE, c SHORT, d INT, e LONG, f FLOAT, g DOUBLE, h DECIMAL(30,2), i STRING, j BINARY, k DATE,
                l TIMESTAMP, m TIMESTAMP_NTZ, n INTERVAL YEAR TO MONTH, o INTERVAL DAY TO SECOND, p ARRAY<INT>,
                q MAP<STRING, STRUCT<x: LONG>>, r INT""");
        assertEquals(Collections.nCopies(5000, row), frame.collectAsList());
        assertEquals("é", frame.first().getAs("i"));
        assertRefused("ROW_VALUE_IS_NULL", () -> frame.first().getInt(17));
        for (int index = 0; index < 15; index++)
            assertEquals(
                    RowFactory.create(row.get(index)),
                    SPARK.range(1).select(lit(row.get(index))).first());
    }

    @Test
    void aRowThatDoesNotFitIsRefused() {
        Map<String, Row> unfit = Map.of(
                "a INT", RowFactory.create(1L << 40),
                "a DECIMAL(3,2)", RowFactory.create(BigDecimal.TEN),
                "a INT NOT NULL", RowFactory.create((Object) null),
                "a ARRAY<INT>", RowFactory.create(List.of("1")));
        unfit.forEach((ddl, row) -> assertRefused("A value of `a`", () -> SPARK.createDataFrame(List.of(row), ddl)));
        assertRefused("A row must be", () -> SPARK.createDataFrame(List.of(RowFactory.create(1, 2)), "a INT"));
    }

    @Test
    void columnsMeanWhatTheirSqlMeans() {
        Column id = col("id");
        Column port = col("port");
        Column day = col("day");
        Column tonnes = col("tonnes");
        WindowSpec byPort = Window.partitionBy("port").orderBy(id.desc());
        List<Map.Entry<String, Column>> pairs = List.of(
                Map.entry(
                        "((id + 1) * 3 - 2) % 4 / 8",
                        id.plus(1).multiply(3).minus(2).mod(4).divide(8)),
                Map.entry("(id & 2 | 4) ^ 1", id.bitwiseAND(2).bitwiseOR(4).bitwiseXOR(1)),
                Map.entry(
                        "array(id < 2, id <= 2, id > 2, id >= 2, id = 2, id != 2)",
                        array(id.lt(2), id.leq(2), id.gt(2), id.geq(2), id.equalTo(2), id.notEqual(2))),
                Map.entry(
                        "id BETWEEN 2 AND 3 AND NOT tonnes <=> NULL OR id IN (1, 9)",
                        id.between(2, 3).and(not(tonnes.eqNullSafe(null))).or(id.isin(1, 9))),
                Map.entry(
                        "array(port LIKE 'B%', port RLIKE 'z$', endswith(port, 'n'))",
                        array(port.like("B%"), port.rlike("z$"), port.endsWith("n"))),
                Map.entry(
                        "CASE id WHEN 1 THEN 'a' WHEN 2 THEN port ELSE 'c' END",
                        when(id.equalTo(1), "a").when(id.equalTo(2), port).otherwise("c")),
                Map.entry(
                        "concat_ws('-', lpad(port, 7, '*'), split(port, 'e')[0], substr(port, 2, 3))",
                        concat_ws("-", lpad(port, 7, "*"), split(port, "e").getItem(0), port.substr(2, 3))),
                Map.entry("date_trunc('month', date_add(day, 1))", date_trunc("month", date_add(day, 1))),
                Map.entry("datediff(day, DATE '2030-01-01')", datediff(day, lit(LocalDate.of(2030, 1, 1)))),
                Map.entry(
                        "round(pow(ln(tonnes), 2D), 1)::string",
                        round(pow(log(tonnes), 2), 1).cast("string")),
                Map.entry(
                        "lag(id, 1, -1) OVER (PARTITION BY port ORDER BY id DESC)",
                        lag(id, 1, -1).over(byPort)),
                Map.entry(
                        "sum(id) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING)",
                        sum(id).over(Window.orderBy("id").rowsBetween(-1, Window.unboundedFollowing()))));
        for (Map.Entry<String, Column> pair : pairs) {
            assertEquals(
                    VISITS.selectExpr("id", pair.getKey()).orderBy("id").collectAsList(),
                    VISITS.select(id, pair.getValue()).orderBy("id").collectAsList(),
                    pair.getKey());
        }
        assertRefused("must be a when", () -> id.otherwise(1));
    }

    @Test
    void eachFunctionIsOneThatTheEngineHas() throws ReflectiveOperationException {
        Map<Class<?>, Object> samples = Map.of(
                Column.class,
                col("id"),
                Column[].class,
                new Column[0],
                String.class,
                "id",
                int.class,
                1,
                long.class,
                1L,
                double.class,
                1.0,
                Object.class,
                1,
                Dataset.class,
                VISITS);
        List<String> called = new ArrayList<>();
        for (Method method : functions.class.getMethods()) {
            if (!Modifier.isStatic(method.getModifiers()) || method.getName().equals("call_function")) continue;
            Object[] arguments =
                    Stream.of(method.getParameterTypes()).map(samples::get).toArray();
            if (method.invoke(null, arguments) instanceof Column column && column.term() instanceof Term.Call call)
                called.add(call.name());
        }
        assertTrue(called.size() > 100);
        called.removeIf(name -> FunctionRegistry.kindOf(name) != null);
        assertEquals(List.of(), called);
    }

    @Test
    void framesAreGroupedJoinedAndCombined() {
        assertRows("[3,2,915.5]", VISITS.agg(count("*"), countDistinct("port"), sum("tonnes")));
        assertRows("[Bergen,4][Cadiz,2]", VISITS.groupBy("port").sum("id").sort("port"));
        assertRows(
                "[4,2]",
                VISITS.groupBy().pivot("port", List.of("Bergen", "Cadiz")).sum("id"));
        Dataset lands = SPARK.sql("SELECT :port AS port, 'Norway' AS land", Map.of("port", "Bergen"));
        assertRows(
                "[1,Norway][2,null][3,Norway]",
                VISITS.join(broadcast(lands), "port", "left")
                        .select("id", "land")
                        .sort("id"));
        Dataset ports = VISITS.select("port");
        assertEquals(
                List.of(6L, 2L, 3L, 1L, 2L, 9L),
                Stream.of(
                                ports.union(ports),
                                ports.intersect(ports),
                                ports.intersectAll(ports),
                                ports.except(lands.drop("land")),
                                ports.exceptAll(lands.drop("land")),
                                ports.crossJoin(ports))
                        .map(Dataset::count)
                        .toList());
        assertRows("[1][3]", VISITS.na().drop().select("id"));
        assertRows("[0.0]", VISITS.na().fill(0).where("id = 2").select("tonnes"));
    }

    @Test
    void filesAreWrittenAndReadWithTheLastOfEachOption(@TempDir Path folder) {
        String path = folder.resolve("visits").toString();
        VISITS.write()
                .option("SEP", "|")
                .option("sep", ";")
                .option("header", true)
                .partitionBy("port")
                .csv(path);
        assertRefused("PATH_ALREADY_EXISTS", () -> VISITS.write().csv(path));
        StructType schema = new StructType()
                .add("id", DataTypes.IntegerType)
                .add("tonnes", DataTypes.DoubleType)
                .add("day", DataTypes.DateType);
        Dataset read = SPARK.read()
                .schema(schema)
                .options(Map.of("sep", ";", "header", true))
                .csv(path);
        assertEquals(
                VISITS.collectAsList(),
                read.select("id", "port", "tonnes", "day").sort("id").collectAsList());
        assertEquals(
                StorageLevel.DISK_ONLY(),
                read.persist(StorageLevel.DISK_ONLY()).cache().storageLevel());
    }

    @Test
    void aSchemaIsDrawnAsSparkDrawsIt() {
        assertEquals("""
                root
                 |-- a: map (nullable = true)
                 |    |-- key: integer
                 |    |-- value: array (valueContainsNull = true)
                 |    |    |-- element: struct (containsNull = true)
                 |    |    |    |-- b: long (nullable = false)
                 |-- c: decimal(5,2) (nullable = true)
                """, SchemaText.of(Sql.schema("a MAP<INT, ARRAY<STRUCT<b: LONG NOT NULL>>>, c DECIMAL(5,2)")));
    }

    @Test
    void kryoClassesAddUp() {
        SparkConf conf = new SparkConf().registerKryoClasses(UUID.class).registerKryoClasses(BitSet.class, UUID.class);
        assertEquals("java.util.UUID,java.util.BitSet", conf.get("spark.kryo.classesToRegister"));
    }
}
