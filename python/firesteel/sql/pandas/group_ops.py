"""Python functions of whole groups."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from firesteel import _parcel
from firesteel.errors import PySparkTypeError, PySparkValueError
from firesteel.errors._traceback import user_facing
from firesteel.sql import _hints
from firesteel.sql.types import StructType
from firesteel.util import PythonEvalType

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.sql.dataframe import DataFrame
    from firesteel.sql.group import GroupedData


def send_table_function(
    frame: DataFrame, function: Any, schema: StructType | str, kind: str, calling: _parcel.Calling
) -> Remote:
    """The engine's handle on a function that gives rows of `schema`."""
    from firesteel.sql.udf import parsed

    result = parsed(schema, frame.sparkSession)
    if not isinstance(result, StructType):
        raise PySparkTypeError(f"The schema must name columns, as in 'value {result.simpleString()}'.", "NOT_STRUCT")
    return _parcel.send(frame.sparkSession, function, _parcel.name_of(function), kind, result, calling)


def _apply(sides: list[GroupedData], function: Callable[..., Any], schema: StructType | str, library: str) -> DataFrame:
    count = _hints.required_count(function)
    if count > len(sides) + 1:
        raise PySparkValueError(
            f"The function must take {len(sides)} table(s), with or without a key before them, not {count} arguments.",
            "INVALID_PANDAS_UDF",
        )
    iterates = len(sides) == 1 and _hints.iterates(function, max(count, 1) - 1)
    frame = sides[0]._df
    handle = send_table_function(
        frame, function, schema, "GROUPS", _parcel.Calling(library, count > len(sides), iterates)
    )
    return frame._derive(handle.mapGroups([side._jgd for side in sides]))


@user_facing
class PandasGroupedOpsMixin:
    """Part of `GroupedData`."""

    def applyInPandas(self, func: Callable[..., Any], schema: StructType | str) -> DataFrame:
        """The frames that `func` gives for each group: a frame or an iterator of them, which the key may precede.

        Examples:
            >>> groups = spark.range(4).groupBy(F.col("id") > 0)
            >>> groups.applyInPandas(lambda group: group.tail(1), "id long").sort("id").collect()
            [Row(id=0), Row(id=3)]
        """
        return _apply([cast("GroupedData", self)], func, schema, "pandas")

    def applyInArrow(self, func: Callable[..., Any], schema: StructType | str) -> DataFrame:
        """As `applyInPandas`, with PyArrow tables or iterators of record batches."""
        return _apply([cast("GroupedData", self)], func, schema, "arrow")

    def apply(self, udf: Any) -> DataFrame:
        """As `applyInPandas`, with a `pandas_udf` of the kind `GROUPED_MAP`."""
        if getattr(udf, "evalType", None) != PythonEvalType.SQL_GROUPED_MAP_PANDAS_UDF:
            raise PySparkTypeError("`apply` takes a pandas_udf of the kind GROUPED_MAP.", "INVALID_UDF_EVAL_TYPE")
        return self.applyInPandas(udf.func, udf.returnType)

    def cogroup(self, other: GroupedData) -> PandasCogroupedOps:
        """Pair each group with the one of `other` that has the same key."""
        return PandasCogroupedOps(cast("GroupedData", self), other)


@user_facing
class PandasCogroupedOps:
    """Pairs of groups. Where only one side has a key, the other's table is empty."""

    def __init__(self, gd1: GroupedData, gd2: GroupedData) -> None:
        self._sides = [gd1, gd2]

    def applyInPandas(self, func: Callable[..., Any], schema: StructType | str) -> DataFrame:
        """The frames that `func` gives for each pair. It takes two frames, and may take the key first."""
        return _apply(self._sides, func, schema, "pandas")

    def applyInArrow(self, func: Callable[..., Any], schema: StructType | str) -> DataFrame:
        """As `applyInPandas`, with PyArrow tables."""
        return _apply(self._sides, func, schema, "arrow")
