"""The assertions themselves. Many test suites import them from this module."""

from __future__ import annotations

import difflib
import sys
from typing import Any

from firesteel.errors import PySparkAssertionError
from firesteel.errors._arguments import wrong_type
from firesteel.sql import DataFrame, Row, SparkSession
from firesteel.sql.types import ArrayType, DataType, MapType, StructField, StructType
from firesteel.testing._rows import Tolerance, paired, report


def assertSchemaEqual(
    actual: StructType,
    expected: StructType,
    ignoreNullable: bool = True,
    ignoreColumnOrder: bool = False,
    ignoreColumnName: bool = False,
) -> None:
    """Fail unless two schemas have the same names and types. `ignoreNullable` leaves out the metadata as well.

    Examples:
        >>> assertSchemaEqual(spark.range(1).schema, StructType().add("id", "long"))
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    compared = []
    for name, schema in (("actual", actual), ("expected", expected)):
        if not isinstance(schema, StructType):
            raise wrong_type(name, schema, "struct")
        fields = sorted(schema, key=lambda field: field.name) if ignoreColumnOrder else schema.fields
        if ignoreColumnName:
            fields = [StructField(str(at), each.dataType, each.nullable) for at, each in enumerate(fields)]
        compared.append([StructField(each.name, _bare(each.dataType)) for each in fields] if ignoreNullable else fields)
    if compared[0] != compared[1]:
        lines = [[f"{field!r} {field.metadata or ''}".rstrip() for field in each] for each in compared]
        changes = "\n".join(line for line in difflib.ndiff(lines[0], lines[1]) if not line.startswith("?"))
        raise PySparkAssertionError(
            f"The schemas differ (- actual, + expected):\n{changes}", "DIFFERENT_SCHEMA", {"error_msg": changes}
        )


def _bare(data_type: DataType) -> DataType:
    """The type with nulls allowed, and no metadata, at every depth."""
    if isinstance(data_type, StructType):
        return StructType(StructField(field.name, _bare(field.dataType)) for field in data_type)
    if isinstance(data_type, ArrayType):
        return ArrayType(_bare(data_type.elementType))
    if isinstance(data_type, MapType):
        return MapType(_bare(data_type.keyType), _bare(data_type.valueType))
    return data_type


def assertDataFrameEqual(
    actual: Any,
    expected: Any,
    checkRowOrder: bool = False,
    rtol: float = 1e-5,
    atol: float = 1e-8,
    ignoreNullable: bool = True,
    ignoreColumnOrder: bool = False,
    ignoreColumnName: bool = False,
    ignoreColumnType: bool = False,
    maxErrors: int | None = None,
    showOnlyDiff: bool = False,
    includeDiffRows: bool = False,
) -> None:
    """Fail unless two frames, pandas frames or lists of rows hold the same rows, in any order unless `checkRowOrder`.

    Floats and decimals may differ by `atol + rtol * abs(expected)`, and NaN equals only NaN. Where both sides are
    frames, so must their schemas; `ignoreColumnType` compares the values as text instead. The message lists up to
    `maxErrors` pairs that differ, and with `includeDiffRows` the error's `data` holds them.

    Examples:
        >>> assertDataFrameEqual(spark.range(2).select(F.col("id") / 3), [Row(third=0.333333), Row(third=0.0)])
    """
    __tracebackhide__ = True
    if actual is None and expected is None:
        return
    sides = [
        _aligned(_comparable(name, side), ignoreColumnOrder, ignoreColumnType)
        for name, side in (("actual", actual), ("expected", expected))
    ]
    if isinstance(sides[0], DataFrame) and isinstance(sides[1], DataFrame):
        assertSchemaEqual(sides[0].schema, sides[1].schema, ignoreNullable, ignoreColumnName=ignoreColumnName)
    got, wanted = (side.collect() if isinstance(side, DataFrame) else side for side in sides)
    pairs = paired(got, wanted, Tolerance(rtol, atol), checkRowOrder)
    if different := [(pair.actual, pair.expected) for pair in pairs if not pair.equal]:
        listing = report(pairs, showOnlyDiff, maxErrors)
        error = PySparkAssertionError(
            f"{len(different)} of {len(pairs)} rows differ (- actual, + expected):\n{listing}",
            "DIFFERENT_ROWS",
            {"error_msg": listing},
        )
        error.data = different[:maxErrors] if includeDiffRows else None
        raise error


def _comparable(name: str, value: Any) -> DataFrame | list[Row]:
    if isinstance(value, (DataFrame, list)):
        return value
    if "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame):
        return SparkSession.active().createDataFrame(value)
    raise PySparkAssertionError(
        f"`{name}` must be a DataFrame, a pandas frame or a list of rows, not {type(value).__name__}.",
        "INVALID_TYPE_DF_EQUALITY_ARG",
        {"arg_name": name, "actual_type": type(value).__name__},
    )


def _aligned(side: DataFrame | list[Row], by_name: bool, as_text: bool) -> DataFrame | list[Row]:
    if not isinstance(side, DataFrame):
        return [Row(**dict(sorted(row.asDict().items()))) for row in side] if by_name else side
    columns = [(name, side._ordinal(at)) for at, name in enumerate(side.columns, 1)]
    if by_name:
        columns.sort(key=lambda column: column[0])
    return side.select([column.cast("string").alias(name) if as_text else column for name, column in columns])
