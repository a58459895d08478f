package dev.firesteel.config;

import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Every setting that has an effect on Firesteel.
public final class Keys {
    private static final Map<String, Setting<?>> ALL = new LinkedHashMap<>();

    // The application

    public static final Setting<String> APP_NAME =
            fixed("spark.app.name", "firesteel", Format.TEXT, "The application's name.");
    public static final Setting<String> MASTER = fixed(
            "spark.master",
            "local[*]",
            Format.TEXT,
            "`local[n]` runs on n threads, `local[*]` on one a core; `ray` and `local-cluster[...]` on a [cluster](cluster.md).");

    public static final Setting<Long> DRIVER_MEMORY = fixed(
            "spark.driver.memory",
            null,
            Format.MEBIBYTES,
            "The engine's heap. By default, 60% of the memory of the machine or its cgroup.");
    public static final Setting<String> JAVA_OPTIONS = fixed(
            "spark.driver.extraJavaOptions", null, Format.TEXT, "Flags for the JVM, which win over Firesteel's own.");
    public static final Setting<String> DEFAULT_JAVA_OPTIONS = fixed(
            "spark.driver.defaultJavaOptions", null, Format.TEXT, "Flags for the JVM that come before the extra ones.");
    public static final Setting<String> FILES =
            fixed("spark.files", null, Format.TEXT, "Files for `SparkFiles.get`, with commas between them.");
    public static final Setting<String> ARCHIVES =
            fixed("spark.archives", null, Format.TEXT, "Zip and tar files that `addArchive` is called with at start.");
    public static final Setting<String> PYTHON_FILES = fixed(
            "spark.submit.pyFiles",
            null,
            Format.TEXT,
            "Modules and zip files that `addPyFile` is called with at start.");
    public static final Setting<String> JARS = fixed(
            "spark.jars",
            null,
            Format.TEXT,
            "The jars that `firesteel submit` puts on a Java application's class path.");
    public static final Setting<String> KRYO_CLASSES = fixed(
            "spark.kryo.classesToRegister",
            null,
            Format.TEXT,
            "What `registerKryoClasses` lists. It is not needed, since tasks hold no classes of an application's.");
    public static final Setting<Integer> RDD_PARTITIONS = fixed(
            "spark.default.parallelism",
            null,
            Format.POSITIVE,
            "How many partitions an RDD has after a shuffle. By default, as many as before.");
    public static final Setting<Boolean> EAGER_DISPLAY = setting(
            "spark.sql.repl.eagerEval.enabled",
            "false",
            Format.BOOLEAN,
            "Whether a notebook shows a frame's rows, and not just its columns.");
    public static final Setting<Integer> EAGER_ROWS =
            setting("spark.sql.repl.eagerEval.maxNumRows", "20", Format.POSITIVE, "How many rows it shows.");
    public static final Setting<Integer> EAGER_WIDTH =
            setting("spark.sql.repl.eagerEval.truncate", "20", Format.INTEGER, "Where it cuts cells.");
    public static final Setting<Integer> PLOT_ROWS = setting(
            "spark.sql.pyspark.plotting.max_rows",
            "1000",
            Format.POSITIVE,
            "The most rows that `display` shows, and that a chart draws one by one.");

    // The cluster

    public static final Setting<Integer> EXECUTORS = fixed(
            "spark.executor.instances",
            null,
            Format.POSITIVE,
            "How many executors a cluster runs. By default, as many as fit.");
    public static final Setting<Integer> EXECUTOR_CORES = fixed(
            "spark.executor.cores",
            null,
            Format.POSITIVE,
            "The tasks that an executor runs at once. By default, the CPUs of the smallest node.");
    public static final Setting<Long> EXECUTOR_MEMORY = fixed(
            "spark.executor.memory",
            null,
            Format.MEBIBYTES,
            "An executor's heap. By default, 60% of its share of its node's memory.");
    public static final Setting<Long> EXECUTOR_OVERHEAD = fixed(
            "spark.executor.memoryOverhead",
            null,
            Format.MEBIBYTES,
            "What Ray reserves beside the heap. By default a tenth of it, and at least 384 MB.");
    public static final Setting<String> EXECUTOR_JAVA_OPTIONS =
            fixed("spark.executor.extraJavaOptions", null, Format.TEXT, "Flags for the executors' JVMs.");
    public static final Setting<Duration> CLUSTER_PATIENCE = fixed(
            "spark.scheduler.maxRegisteredResourcesWaitingTime",
            "60s",
            Format.DURATION,
            "How long the driver waits for Ray and for executors.");
    public static final Setting<Duration> NETWORK_TIMEOUT = fixed(
            "spark.network.timeout", "30s", Format.DURATION, "After so long a silence, an executor counts as lost.");
    public static final Setting<Integer> TASK_FAILURES = setting(
            "spark.task.maxFailures",
            "4",
            Format.POSITIVE,
            "How often a task may fail on a cluster before its query does.");
    public static final Setting<Long> BYTES_IN_FLIGHT = setting(
            "spark.reducer.maxSizeInFlight", "48m", Format.MEBIBYTES, "How much of an exchange a task fetches ahead.");
    public static final Setting<Boolean> SPECULATION = setting(
            "spark.speculation", "false", Format.BOOLEAN, "Whether a slow task is started again on another executor.");
    public static final Setting<Double> SPECULATION_QUANTILE = setting(
            "spark.speculation.quantile", "0.9", Format.FRACTION, "The part of the tasks that must have ended first.");
    public static final Setting<Double> SPECULATION_MULTIPLIER =
            setting("spark.speculation.multiplier", "3", Format.NUMBER, "A task is slow at so many times the median.");

    // SQL semantics

    public static final Setting<Boolean> LEGACY_ARRAY_INSERT = setting(
            "spark.sql.legacy.negativeIndexInArrayInsert", "false", Format.BOOLEAN, "Only the default is supported.");
    public static final Setting<Boolean> LEGACY_PERCENTILE = setting(
            "spark.sql.legacy.percentileDiscCalculation", "false", Format.BOOLEAN, "Only the default is supported.");
    public static final Setting<Boolean> LEGACY_QUOTES = setting(
            "spark.sql.legacy.consecutiveStringLiterals.enabled",
            "false",
            Format.BOOLEAN,
            "Only the default is supported.");

    public static final Setting<Boolean> ANSI = setting(
            "spark.sql.ansi.enabled", "true", Format.BOOLEAN, "Whether overflow and bad casts are errors or nulls.");
    public static final Setting<ZoneId> TIME_ZONE = setting(
            "spark.sql.session.timeZone",
            ZoneId.systemDefault().getId(),
            Format.ZONE,
            "The zone in which timestamps are read and shown. By default, the machine's.");
    public static final Setting<Boolean> CASE_SENSITIVE =
            setting("spark.sql.caseSensitive", "false", Format.BOOLEAN, "Whether case matters in column names.");

    public static final Setting<Boolean> ALLOW_PRECISION_LOSS = setting(
            "spark.sql.decimalOperations.allowPrecisionLoss",
            "true",
            Format.BOOLEAN,
            "Whether a decimal result of more than 38 digits gives up digits after the point rather than before it.");
    public static final Setting<Boolean> LAST_KEY_WINS = setting(
            "spark.sql.mapKeyDedupPolicy",
            "EXCEPTION",
            new Format<>("EXCEPTION or LAST_WIN", text -> switch (text.trim().toUpperCase(Locale.ROOT)) {
                case "EXCEPTION" -> false;
                case "LAST_WIN" -> true;
                default -> throw new IllegalArgumentException(text);
            }),
            "Whether a key that a new map gets twice is an error (`EXCEPTION`) or keeps its last value (`LAST_WIN`).");
    // DataFrames

    public static final Setting<Boolean> BASE64_IN_LINES = setting(
            "spark.sql.chunkBase64String.enabled",
            "true",
            Format.BOOLEAN,
            "Whether `base64` breaks its text into lines of 76 characters.");
    public static final Setting<Boolean> JAVA_CHARSETS = setting(
            "spark.sql.legacy.javaCharsets",
            "false",
            Format.BOOLEAN,
            "Whether `encode` and `decode` take every character set that Java has.");
    public static final Setting<Boolean> REPLACE_BAD_CHARACTERS = setting(
            "spark.sql.legacy.codingErrorAction",
            "false",
            Format.BOOLEAN,
            "Whether `encode` and `decode` replace what they cannot convert, and do not fail.");
    public static final Setting<String> TIMESTAMP_TYPE = setting(
            "spark.sql.timestampType",
            "TIMESTAMP_LTZ",
            Format.oneOf("TIMESTAMP_LTZ", "TIMESTAMP_NTZ"),
            "The type that is inferred for Python's datetimes.");
    public static final Setting<Boolean> GROUP_BY_ALIASES = setting(
            "spark.sql.groupByAliases",
            "true",
            Format.BOOLEAN,
            "Whether GROUP BY may name an alias of the select list.");
    public static final Setting<Boolean> GROUP_BY_ORDINAL = setting(
            "spark.sql.groupByOrdinal",
            "true",
            Format.BOOLEAN,
            "Whether an integer in GROUP BY is a position in the select list.");
    public static final Setting<Boolean> ORDER_BY_ORDINAL = setting(
            "spark.sql.orderByOrdinal",
            "true",
            Format.BOOLEAN,
            "Whether an integer in ORDER BY is a position in the select list.");
    public static final Setting<Boolean> LEGACY_HAVING = setting(
            "spark.sql.legacy.parser.havingWithoutGroupByAsWhere",
            "false",
            Format.BOOLEAN,
            "Only the default is implemented: otherwise, queries with HAVING and no GROUP BY are refused.");
    public static final Setting<Boolean> LEGACY_SET_PRECEDENCE = setting(
            "spark.sql.legacy.setopsPrecedence.enabled",
            "false",
            Format.BOOLEAN,
            "Only the default is implemented: otherwise, queries with INTERSECT are refused.");
    public static final Setting<Boolean> LEGACY_EMPTY_IN = setting(
            "spark.sql.legacy.nullInEmptyListBehavior",
            "false",
            Format.BOOLEAN,
            "Only the default is implemented: otherwise, IN subqueries are refused.");
    public static final Setting<Boolean> LEGACY_EXISTS_COUNT = setting(
            "spark.sql.optimizer.decorrelateExistsSubqueryLegacyIncorrectCountHandling.enabled",
            "false",
            Format.BOOLEAN,
            "Only the default is implemented: otherwise, correlated subqueries are refused.");
    public static final Setting<Boolean> LEGACY_SCALAR_COUNT = setting(
            "spark.sql.optimizer.decorrelateSubqueryLegacyIncorrectCountHandling.enabled",
            "false",
            Format.BOOLEAN,
            "Only the default is implemented: otherwise, correlated subqueries are refused.");
    public static final Setting<Boolean> LEGACY_SCALAR_GROUPS = setting(
            "spark.sql.legacy.scalarSubqueryAllowGroupByNonEqualityCorrelatedPredicate",
            "false",
            Format.BOOLEAN,
            "Only the default is implemented: otherwise, correlated subqueries are refused.");
    public static final Setting<Boolean> SINGLE_JOIN = setting(
            "spark.sql.optimizer.scalarSubqueryUseSingleJoin",
            "true",
            Format.BOOLEAN,
            "Only the default is implemented: otherwise, correlated subqueries that aggregate are refused.");
    public static final Setting<Boolean> OUTER_MAPS = setting(
            "spark.sql.optimizer.pullOutNestedDataOuterRefExpressions.enabled",
            "true",
            Format.BOOLEAN,
            "Only the default is implemented: otherwise, subqueries that read an outer map are refused.");
    public static final Setting<String> CTE_PRECEDENCE = setting(
            "spark.sql.legacy.ctePrecedencePolicy",
            "CORRECTED",
            Format.oneOf("CORRECTED", "EXCEPTION", "LEGACY"),
            "Whether an inner WITH may define a name again. LEGACY is not implemented.");
    public static final Setting<Integer> RECURSION_LIMIT = setting(
            "spark.sql.cteRecursionLevelLimit",
            "100",
            Format.INTEGER,
            "How many rounds a recursive query may run; -1 for any number.");
    public static final Setting<Integer> PIVOT_MAX_VALUES = setting(
            "spark.sql.pivotMaxValues", "10000", Format.POSITIVE, "The most values that `pivot` may find by itself.");
    public static final Setting<Integer> TRANSPOSE_MAX_VALUES = setting(
            "spark.sql.transposeMaxValues",
            "500",
            Format.POSITIVE,
            "The most rows that `transpose` turns into columns.");

    public static final Setting<String> WAREHOUSE = fixed(
            "spark.sql.warehouse.dir",
            "spark-warehouse",
            Format.TEXT,
            "The folder that holds the catalog and the files of its tables.");

    // Optimizer

    // Files
    public static final Setting<String> DEFAULT_FORMAT =
            setting("spark.sql.sources.default", "parquet", Format.TEXT, "The file format used when none is named.");
    public static final Setting<Long> MAX_PARTITION_BYTES = setting(
            "spark.sql.files.maxPartitionBytes", "134217728b", Format.BYTES, "The most bytes of files in a partition.");
    public static final Setting<Long> FILE_OPEN_COST = setting(
            "spark.sql.files.openCostInBytes",
            "4194304b",
            Format.BYTES,
            "What a file counts for besides its size, when files are grouped into partitions.");
    public static final Setting<Boolean> IGNORE_CORRUPT_FILES = setting(
            "spark.sql.files.ignoreCorruptFiles",
            "false",
            Format.BOOLEAN,
            "Whether a damaged file is skipped from the damage on.");
    public static final Setting<Boolean> IGNORE_MISSING_FILES = setting(
            "spark.sql.files.ignoreMissingFiles",
            "false",
            Format.BOOLEAN,
            "Whether a file that has gone since it was listed is skipped.");
    public static final Setting<Integer> MAX_RECORDS_PER_FILE = setting(
            "spark.sql.files.maxRecordsPerFile",
            "0",
            Format.INTEGER,
            "The most rows in a written file; 0 for no limit.");
    public static final Setting<String> PARTITION_OVERWRITE_MODE = setting(
            "spark.sql.sources.partitionOverwriteMode",
            "STATIC",
            Format.oneOf("STATIC", "DYNAMIC"),
            "Whether an overwrite replaces all partition folders, or only those that it has rows for.");
    public static final Setting<Boolean> INFER_PARTITION_TYPES = setting(
            "spark.sql.sources.partitionColumnTypeInference.enabled",
            "true",
            Format.BOOLEAN,
            "Whether values in folder names may be numbers, dates and timestamps, or stay strings.");
    public static final Setting<Boolean> DELTA_AUTO_MERGE = setting(
            "spark.databricks.delta.schema.autoMerge.enabled",
            "false",
            Format.BOOLEAN,
            "Whether writes and merges add their new columns to a Delta table.");
    public static final Setting<Boolean> DELTA_RETENTION_CHECK = setting(
            "spark.databricks.delta.retentionDurationCheck.enabled",
            "true",
            Format.BOOLEAN,
            "Whether `VACUUM` refuses a retention shorter than the table's own.");
    public static final Setting<String> CORRUPT_RECORD_COLUMN = setting(
            "spark.sql.columnNameOfCorruptRecord",
            "_corrupt_record",
            Format.TEXT,
            "The column that receives malformed CSV and JSON records.");
    public static final Setting<Boolean> JSON_IGNORE_NULL_FIELDS = setting(
            "spark.sql.jsonGenerator.ignoreNullFields",
            "true",
            Format.BOOLEAN,
            "Whether null fields are left out of written JSON.");
    public static final Setting<Boolean> PARQUET_MERGE_SCHEMA = setting(
            "spark.sql.parquet.mergeSchema",
            "false",
            Format.BOOLEAN,
            "Whether the schema comes from all Parquet files, or from the first.");
    public static final Setting<Boolean> PARQUET_BINARY_AS_STRING = setting(
            "spark.sql.parquet.binaryAsString",
            "false",
            Format.BOOLEAN,
            "Whether Parquet's plain byte arrays are read as strings.");
    public static final Setting<Boolean> PARQUET_INFER_NTZ = setting(
            "spark.sql.parquet.inferTimestampNTZ.enabled",
            "true",
            Format.BOOLEAN,
            "Whether Parquet timestamps without a zone are read as TIMESTAMP_NTZ.");
    public static final Setting<Boolean> PARQUET_NANOS_AS_LONG = setting(
            "spark.sql.legacy.parquet.nanosAsLong",
            "false",
            Format.BOOLEAN,
            "Whether Parquet timestamps in nanoseconds are read as BIGINT.");
    public static final Setting<String> PARQUET_DATE_REBASE = setting(
            "spark.sql.parquet.datetimeRebaseModeInRead",
            "CORRECTED",
            Format.oneOf("CORRECTED", "LEGACY", "EXCEPTION"),
            "The calendar of old dates, in Parquet files that do not name theirs.");
    public static final Setting<String> PARQUET_INT96_REBASE = setting(
            "spark.sql.parquet.int96RebaseModeInRead",
            "CORRECTED",
            PARQUET_DATE_REBASE.format(),
            "The same for INT96 timestamps.");
    public static final Setting<String> PARQUET_CODEC = setting(
            "spark.sql.parquet.compression.codec",
            "snappy",
            Format.oneOf("none", "uncompressed", "snappy", "gzip", "zstd", "lz4", "lz4_raw"),
            "How written Parquet files are compressed.");
    public static final Setting<String> PARQUET_TIMESTAMP_TYPE = setting(
            "spark.sql.parquet.outputTimestampType",
            "TIMESTAMP_MICROS",
            Format.oneOf("TIMESTAMP_MICROS", "TIMESTAMP_MILLIS", "INT96"),
            "How timestamps are stored in written Parquet files.");

    // Python
    public static final Setting<Boolean> ARROW_CONVERSION = setting(
            "spark.sql.execution.arrow.pyspark.enabled",
            "false",
            Format.BOOLEAN,
            "Whether `toPandas` and `createDataFrame` choose types as Arrow does. They are equally fast either way.");
    public static final Setting<Integer> ARROW_BATCH_ROWS = setting(
            "spark.sql.execution.arrow.maxRecordsPerBatch",
            "65536",
            Format.INTEGER,
            "The most rows that a pandas or Arrow function is given at once; 0 for as many as fit in a batch's bytes.");
    public static final Setting<Long> PYTHON_BATCH_BYTES = setting(
            "spark.sql.execution.arrow.maxBytesPerBatch",
            "32m",
            Format.BYTES.where("a size above 0", bytes -> bytes > 0),
            "A batch for a Python function ends once it holds this much.");
    public static final Setting<Integer> PICKLE_BATCH_ROWS = setting(
            "spark.sql.execution.python.udf.maxRecordsPerBatch",
            "10000",
            Format.POSITIVE,
            "The most rows that cross at once to a function of Python objects.");
    public static final Setting<Boolean> COMPILE_UDFS = setting(
            "firesteel.udf.compile",
            "true",
            Format.BOOLEAN,
            "Whether simple Python UDFs are compiled to the engine's own expressions.");
    public static final Setting<Boolean> ARROW_UDFS = setting(
            "spark.sql.execution.pythonUDF.arrow.enabled",
            "false",
            Format.BOOLEAN,
            "The default of `useArrow` in `udf`.");
    public static final Setting<Boolean> ARROW_UDTFS = setting(
            "spark.sql.execution.pythonUDTF.arrow.enabled",
            "false",
            Format.BOOLEAN,
            "The default of `useArrow` in `udtf`.");
    public static final Setting<Boolean> RESULT_COLUMNS_BY_NAME = setting(
            "spark.sql.legacy.execution.pandas.groupedMap.assignColumnsByName",
            "true",
            Format.BOOLEAN,
            "Whether the named columns that a function returns are matched with its schema by name, or by position.");
    public static final Setting<Boolean> DICTS_AS_STRUCTS = setting(
            "spark.sql.pyspark.inferNestedDictAsStruct.enabled",
            "false",
            Format.BOOLEAN,
            "Whether `createDataFrame` takes a nested dictionary for a struct, or for a map.");
    public static final Setting<String> UDF_PROFILER = setting(
            "spark.sql.pyspark.udf.profiler",
            null,
            Format.oneOf("perf"),
            "`perf` records where Python functions spend their time, for `spark.profile`.");
    public static final Setting<Long> PYTHON_MEMORY = setting(
            "spark.executor.pyspark.memory",
            null,
            Format.MEBIBYTES,
            "The memory for Python workers, of which each may take one core's share. Unset, there is no limit.");
    public static final Setting<Boolean> REUSE_WORKERS = setting(
            "spark.python.worker.reuse", "true", Format.BOOLEAN, "Whether a Python worker serves more than one task.");

    // Execution

    public static final Setting<Integer> SHUFFLE_PARTITIONS = setting(
            "spark.sql.shuffle.partitions",
            "200",
            new Format<>(
                    "a whole number above 0, or auto",
                    text -> text.trim().equalsIgnoreCase("auto")
                            ? Integer.MAX_VALUE
                            : Format.POSITIVE.parser().apply(text)),
            "The most partitions that a join, aggregation or sort leaves. `auto` lifts the ceiling.");
    public static final Setting<Long> BROADCAST_THRESHOLD = setting(
            "spark.sql.autoBroadcastJoinThreshold",
            "10485760b",
            Format.BYTES,
            "When set, the largest join side that is shared whole; -1 for none. Unset, any side that fits is shared.");

    public static final Setting<Boolean> PREFER_SORT_MERGE = setting(
            "spark.sql.join.preferSortMergeJoin",
            "false",
            Format.BOOLEAN,
            "Whether a join that is not broadcast sorts and merges its sides, and does not hash them.");
    public static final Setting<Boolean> RUNTIME_FILTERS = setting(
            "spark.sql.optimizer.runtime.bloomFilter.enabled",
            "true",
            Format.BOOLEAN,
            "Whether the keys of a join's smaller side filter the scans of its other side.");
    public static final Setting<Boolean> ADAPTIVE = setting(
            "spark.sql.adaptive.enabled",
            "true",
            Format.BOOLEAN,
            "Whether each stage is planned from the true sizes of its inputs.");
    public static final Setting<Boolean> COALESCE_PARTITIONS = setting(
            "spark.sql.adaptive.coalescePartitions.enabled",
            "true",
            Format.BOOLEAN,
            "Whether small partitions are merged after an exchange.");
    public static final Setting<Long> ADVISORY_PARTITION_SIZE = setting(
            "spark.sql.adaptive.advisoryPartitionSizeInBytes",
            "64m",
            Format.BYTES,
            "The size up to which they are merged.");
    public static final Setting<Long> MIN_PARTITION_SIZE = setting(
            "spark.sql.adaptive.coalescePartitions.minPartitionSize",
            "1m",
            Format.BYTES,
            "The size below which they are merged even if that leaves threads idle.");
    public static final Setting<Boolean> PARALLELISM_FIRST = setting(
            "spark.sql.adaptive.coalescePartitions.parallelismFirst",
            "true",
            Format.BOOLEAN,
            "Whether merging leaves a partition for each thread.");
    public static final Setting<Long> ADAPTIVE_BROADCAST_THRESHOLD = setting(
            "spark.sql.adaptive.autoBroadcastJoinThreshold",
            null,
            Format.BYTES,
            "Stands in for `spark.sql.autoBroadcastJoinThreshold` once a side's true size is known.");
    public static final Setting<Boolean> SKEW_JOIN = setting(
            "spark.sql.adaptive.skewJoin.enabled",
            "true",
            Format.BOOLEAN,
            "Whether a join's skewed partitions are split among threads.");
    public static final Setting<Double> SKEW_FACTOR = setting(
            "spark.sql.adaptive.skewJoin.skewedPartitionFactor",
            "5.0",
            Format.NUMBER,
            "How many times the median size a partition must have to count as skewed.");
    public static final Setting<Long> SKEW_THRESHOLD = setting(
            "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes",
            "4m",
            Format.BYTES,
            "How large it must be as well.");

    // Memory
    public static final Setting<String> LOCAL_DIR = fixed(
            "spark.local.dir",
            null,
            Format.TEXT,
            "Folders for spilled rows, with commas between them. By default, the system's temporary folder.");
    public static final Setting<String> SPILL_CODEC = setting(
            "spark.io.compression.codec",
            "lz4",
            Format.oneOf("lz4", "snappy", "zstd"),
            "How spilled and serialized rows are compressed.");
    public static final Setting<Long> MAX_RESULT_SIZE = setting(
            "spark.driver.maxResultSize",
            "0",
            Format.BYTES,
            "The largest result that `collect` or `toPandas` takes; 0 for any.");
    public static final Setting<Long> QUERY_MEMORY = setting(
            "firesteel.memory.queryLimit",
            null,
            Format.BYTES,
            "The most memory that one query holds before it spills. By default, whatever the executor has.");
    public static final Setting<Boolean> OPTIMIZE = setting(
            "firesteel.test.optimize", "true", Format.BOOLEAN, "For tests: false runs each query as it was written.");
    public static final Setting<Integer> REFUSE_RESERVATION = setting(
            "firesteel.test.refuseReservation",
            "0",
            Format.INTEGER,
            "For tests: which of each query's requests for memory is refused, counting from 1.");
    public static final Setting<Integer> FAIL_SPILL = setting(
            "firesteel.test.failSpill",
            "0",
            Format.INTEGER,
            "For tests: which of each query's reads and writes of spilled rows fails, counting from 1.");
    public static final Setting<Boolean> CHECK_TASKS = fixed(
            "firesteel.test.checkTasks",
            "false",
            Format.BOOLEAN,
            "For tests: whether each task is serialized before it runs, and each query is checked for leaks.");

    public static final Setting<Double> MEMORY_FRACTION = setting(
            "spark.memory.fraction",
            "0.6",
            Format.FRACTION,
            "The part of the heap, less 300 MB, that execution and the cache share.");
    public static final Setting<Double> STORAGE_FRACTION = setting(
            "spark.memory.storageFraction",
            "0.5",
            Format.FRACTION,
            "The part of that memory from which execution cannot evict the cache.");
    public static final Setting<Boolean> OFF_HEAP = fixed(
            "spark.memory.offHeap.enabled",
            "false",
            Format.BOOLEAN,
            "Whether native memory holds OFF_HEAP blocks, and exchanged rows before they go to disk.");
    public static final Setting<Long> OFF_HEAP_SIZE =
            fixed("spark.memory.offHeap.size", "0", Format.BYTES, "How much native memory that may be.");

    // Monitoring

    public static final Setting<Boolean> UI =
            fixed("spark.ui.enabled", "true", Format.BOOLEAN, "Whether the web UI and the REST API are served.");
    public static final Setting<Integer> UI_PORT = fixed(
            "spark.ui.port",
            "4040",
            Format.INTEGER.where("a port from 0 to 65535", port -> port >= 0 && port <= 65_535),
            "The first port that is tried. 0 takes any free one.");
    public static final Setting<Integer> PORT_RETRIES =
            fixed("spark.port.maxRetries", "100", Format.INTEGER, "How many later ports are tried.");
    public static final Setting<String> UI_ADDRESS = fixed(
            "firesteel.ui.address",
            "127.0.0.1",
            Format.TEXT,
            "The address on which the UI listens. It asks for no password.");
    public static final Setting<String> UI_HOSTS = fixed(
            "firesteel.ui.allowedHosts",
            null,
            Format.TEXT,
            "Other names under which browsers may ask for it, with commas between them.");
    public static final Setting<Boolean> UI_CANCELS =
            fixed("spark.ui.killEnabled", "true", Format.BOOLEAN, "Whether the UI can cancel jobs.");
    public static final Setting<Integer> RETAINED_JOBS = fixed(
            "spark.ui.retainedJobs",
            "1000",
            Format.POSITIVE,
            "How many ended jobs are kept, with their stages and plans.");
    public static final Setting<Integer> RETAINED_TASKS = fixed(
            "spark.ui.retainedTasks",
            "100000",
            Format.POSITIVE,
            "How many tasks are listed in all. Older jobs keep only their sums.");
    public static final Setting<Boolean> PROGRESS_BAR = fixed(
            "spark.ui.showConsoleProgress",
            "true",
            Format.BOOLEAN,
            "Whether a slow action shows a bar in a terminal or a notebook.");
    public static final Setting<Boolean> EVENT_LOG = fixed(
            "spark.eventLog.enabled", "false", Format.BOOLEAN, "Whether the run is logged for `firesteel history`.");
    public static final Setting<String> EVENT_LOG_DIR =
            fixed("spark.eventLog.dir", "spark-events", Format.TEXT, "The folder of those logs.");
    public static final Setting<Pattern> REDACTION = fixed(
            "spark.redaction.regex",
            "(?i)secret|passw|token|credential|(access|account|api|private)[._]?key|://[^/@]+:[^/@]+@",
            new Format<>("a regular expression", Pattern::compile),
            "What marks a setting or a line of code as secret.");

    private Keys() {}

    public static Optional<Setting<?>> find(String key) {
        return Optional.ofNullable(ALL.get(key));
    }

    public static List<Setting<?>> all() {
        return List.copyOf(ALL.values());
    }

    private static <T> Setting<T> setting(String key, @Nullable String initial, Format<T> format, String description) {
        return declare(new Setting<>(key, initial, format, false, description));
    }

    private static <T> Setting<T> fixed(String key, @Nullable String initial, Format<T> format, String description) {
        return declare(new Setting<>(key, initial, format, true, description));
    }

    private static <T> Setting<T> declare(Setting<T> setting) {
        ALL.put(setting.key(), setting);
        return setting;
    }
}
