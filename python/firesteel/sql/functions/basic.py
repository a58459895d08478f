"""Columns, constants, sort keys and other building blocks."""

from __future__ import annotations

from typing import Any

from firesteel.errors._arguments import expect
from firesteel.sql._node import Node
from firesteel.sql.column import Column, ColumnOrName, literal, to_column
from firesteel.sql.dataframe import DataFrame
from firesteel.sql.functions._call import call

__all__ = [
    "asc",
    "asc_nulls_first",
    "asc_nulls_last",
    "broadcast",
    "call_function",
    "call_udf",
    "col",
    "column",
    "current_catalog",
    "current_database",
    "current_schema",
    "current_user",
    "desc",
    "desc_nulls_first",
    "desc_nulls_last",
    "expr",
    "input_file_block_length",
    "input_file_block_start",
    "input_file_name",
    "lit",
    "monotonically_increasing_id",
    "session_user",
    "spark_partition_id",
    "typeof",
    "user",
    "uuid",
    "version",
]


def col(col: str) -> Column:
    """The column of this name. Dots lead into structs, and backticks protect a name that has one.

    Examples:
        >>> spark.range(1).select(F.col("id") + 1).first()[0]
        1
    """
    return to_column(col)


column = col


def lit(col: Any) -> Column:
    """A constant: None, a number, text, bytes, a date or time, a NumPy value, or a list of these.

    Examples:
        >>> spark.range(1).select(F.lit([4, 5])).first()[0]
        [4, 5]
    """
    return literal(col)


def expr(str: str) -> Column:
    """An expression written in SQL.

    Examples:
        >>> spark.range(1).select(F.expr("id + 6 * 7")).first()[0]
        42
    """
    return Column(Node("sql", (), (str,)))


def call_function(funcName: str, *cols: ColumnOrName) -> Column:
    """Any function, built in or registered, by its name in SQL.

    Examples:
        >>> spark.range(1).select(F.call_function("upper", F.lit("pier"))).first()[0]
        'PIER'
    """
    return call(funcName, *map(to_column, cols))


def spark_partition_id() -> Column:
    """The number of the partition that a row is in.

    Examples:
        >>> [row[0] for row in spark.range(4, numPartitions=2).select(F.spark_partition_id()).collect()]
        [0, 0, 1, 1]
    """
    return call("spark_partition_id")


def monotonically_increasing_id() -> Column:
    """A number that grows from row to row, with a jump at each new partition.

    Examples:
        >>> [row[0] for row in spark.range(2, numPartitions=1).select(F.monotonically_increasing_id()).collect()]
        [0, 1]
    """
    return call("monotonically_increasing_id")


def asc(col: ColumnOrName) -> Column:
    """A sort key: smallest first, after the nulls.

    Examples:
        >>> [row.value for row in spark.createDataFrame([2, None, 1], "int").sort(F.asc("value")).collect()]
        [None, 1, 2]
    """
    return to_column(col).asc()


def asc_nulls_first(col: ColumnOrName) -> Column:
    """A sort key: the same as `asc`.

    Examples:
        >>> [row.value for row in spark.createDataFrame([2, None, 1], "int").sort(F.asc_nulls_first("value")).collect()]
        [None, 1, 2]
    """
    return to_column(col).asc_nulls_first()


def asc_nulls_last(col: ColumnOrName) -> Column:
    """A sort key: smallest first, and nulls at the end.

    Examples:
        >>> [row.value for row in spark.createDataFrame([2, None, 1], "int").sort(F.asc_nulls_last("value")).collect()]
        [1, 2, None]
    """
    return to_column(col).asc_nulls_last()


def desc(col: ColumnOrName) -> Column:
    """A sort key: largest first, and nulls at the end.

    Examples:
        >>> [row.value for row in spark.createDataFrame([2, None, 1], "int").sort(F.desc("value")).collect()]
        [2, 1, None]
    """
    return to_column(col).desc()


def desc_nulls_first(col: ColumnOrName) -> Column:
    """A sort key: largest first, after the nulls.

    Examples:
        >>> [row[0] for row in spark.createDataFrame([2, None, 1], "int").sort(F.desc_nulls_first("value")).collect()]
        [None, 2, 1]
    """
    return to_column(col).desc_nulls_first()


def desc_nulls_last(col: ColumnOrName) -> Column:
    """A sort key: the same as `desc`.

    Examples:
        >>> [row.value for row in spark.createDataFrame([2, None, 1], "int").sort(F.desc_nulls_last("value")).collect()]
        [2, 1, None]
    """
    return to_column(col).desc_nulls_last()


def broadcast(df: DataFrame) -> DataFrame:
    """Mark the side of a join that is small enough to share whole.

    Examples:
        >>> spark.range(9).join(F.broadcast(spark.range(2)), "id").count()
        2
    """
    return expect("df", df, DataFrame).hint("broadcast")


def call_udf(udfName: str, *cols: ColumnOrName) -> Column:
    """Calls a function that was registered under `udfName`.

    Examples:
        >>> spark.range(1).select(F.call_udf("upper", F.lit("pier"))).first()[0]
        'PIER'
    """
    return call(udfName, *cols)


def typeof(col: ColumnOrName) -> Column:
    """The name of the value's type.

    Examples:
        >>> spark.range(1).select(F.typeof(F.lit([4]))).first()[0]
        'array<int>'
    """
    return call("typeof", col)


def current_catalog() -> Column:
    """The name of the session's catalog.

    Examples:
        >>> spark.range(1).select(F.current_catalog()).first()[0]
        'spark_catalog'
    """
    return call("current_catalog")


def current_database() -> Column:
    """The name of the session's database.

    Examples:
        >>> spark.range(1).select(F.current_database()).first()[0]
        'default'
    """
    return call("current_database")


def current_schema() -> Column:
    """The same as `current_database`.

    Examples:
        >>> spark.range(1).select(F.current_schema()).first()[0]
        'default'
    """
    return call("current_schema")


def current_user() -> Column:
    """The name of the user who runs the program.

    Examples:
        >>> spark.range(1).select(F.current_user()).dtypes
        [('current_user()', 'string')]
    """
    return call("current_user")


def user() -> Column:
    """The same as `current_user`.

    Examples:
        >>> spark.range(1).select(F.user() == F.current_user()).first()[0]
        True
    """
    return call("user")


def session_user() -> Column:
    """The same as `current_user`.

    Examples:
        >>> spark.range(1).select(F.session_user() == F.current_user()).first()[0]
        True
    """
    return call("session_user")


def version() -> Column:
    """The release of Spark that Firesteel follows, and a word for the build.

    Examples:
        >>> spark.range(1).select(F.version()).first()[0].split()[0]
        '4.1.2'
    """
    return call("version")


def input_file_name() -> Column:
    """The URI of the file that a row was read from, or an empty string.

    Examples:
        >>> spark.range(1).select(F.input_file_name()).first()[0]
        ''
    """
    return call("input_file_name")


def input_file_block_start() -> Column:
    """Where in its file the part that holds a row begins, or -1.

    Examples:
        >>> spark.range(1).select(F.input_file_block_start()).first()[0]
        -1
    """
    return call("input_file_block_start")


def input_file_block_length() -> Column:
    """How long the part of its file is that holds a row, or -1.

    Examples:
        >>> spark.range(1).select(F.input_file_block_length()).first()[0]
        -1
    """
    return call("input_file_block_length")


def uuid(seed: Column | int | None = None) -> Column:
    """A random UUID for each row. A seed repeats them, but does not give PySpark's.

    Examples:
        >>> spark.range(9).select(F.uuid()).distinct().count()
        9
    """
    return call("uuid", seed)
