"""Makers of functions from Python code. Each also works as a decorator."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from firesteel.errors import PySparkTypeError
from firesteel.errors._arguments import not_allowed
from firesteel.sql._hints import library_of, shape_of
from firesteel.sql.types import DataType, StringType, StructType
from firesteel.sql.udf import UserDefinedFunction
from firesteel.sql.udtf import (
    AnalyzeArgument,
    AnalyzeResult,
    OrderingColumn,
    PartitioningColumn,
    SelectedColumn,
    SkipRestOfInputTableException,
    UserDefinedTableFunction,
)
from firesteel.util import PythonEvalType

__all__ = [
    "AnalyzeArgument",
    "AnalyzeResult",
    "ArrowUDFType",
    "OrderingColumn",
    "PandasUDFType",
    "PartitioningColumn",
    "SelectedColumn",
    "SkipRestOfInputTableException",
    "UserDefinedFunction",
    "UserDefinedTableFunction",
    "arrow_udf",
    "arrow_udtf",
    "pandas_udf",
    "udf",
    "udtf",
]


class PandasUDFType:
    """The kinds of `pandas_udf`, for a function without type hints."""

    SCALAR = PythonEvalType.SQL_SCALAR_PANDAS_UDF
    SCALAR_ITER = PythonEvalType.SQL_SCALAR_PANDAS_ITER_UDF
    GROUPED_AGG = PythonEvalType.SQL_GROUPED_AGG_PANDAS_UDF
    GROUPED_MAP = PythonEvalType.SQL_GROUPED_MAP_PANDAS_UDF


class ArrowUDFType:
    """The kinds of `arrow_udf`, for a function without type hints."""

    SCALAR = PythonEvalType.SQL_SCALAR_ARROW_UDF
    SCALAR_ITER = PythonEvalType.SQL_SCALAR_ARROW_ITER_UDF
    GROUPED_AGG = PythonEvalType.SQL_GROUPED_AGG_ARROW_UDF


def udf(f: Any = None, returnType: DataType | str = StringType(), *, useArrow: bool | None = None) -> Any:  # noqa: B008
    """A function that is called for each row. With `useArrow`, a string result is read as the declared type.

    One whose parameters are all declared as pandas or PyArrow columns becomes a `pandas_udf` or an `arrow_udf`.

    Examples:
        >>> spark.range(2).select(F.udf(lambda n: n + 0.5, "double")("id").alias("mid")).collect()
        [Row(mid=0.5), Row(mid=1.5)]
    """
    if f is None or isinstance(f, (str, DataType)):
        return partial(udf, returnType=returnType if f is None else f, useArrow=useArrow)
    if useArrow is None and (library := library_of(f)):
        return (pandas_udf if library == "pandas" else arrow_udf)(f, returnType)
    if useArrow is None:
        from firesteel.sql.session import SparkSession

        session = SparkSession.getActiveSession()
        useArrow = bool(session and session._jsession.conversions()["arrowUdfs"])
    kind = PythonEvalType.SQL_ARROW_BATCHED_UDF if useArrow else PythonEvalType.SQL_BATCHED_UDF
    return UserDefinedFunction(f, returnType, evalType=kind)


def pandas_udf(f: Any = None, returnType: Any = None, functionType: int | None = None) -> Any:
    """A function of pandas Series. Its type hints say whether it maps them, maps an iterator of them, or aggregates.

    Examples:
        >>> spark.range(2).select(F.pandas_udf(lambda ids: ids * 10, "long")("id").alias("tens")).collect()
        [Row(tens=0), Row(tens=10)]
    """
    return _of_columns(PandasUDFType, f, returnType, functionType)


def arrow_udf(f: Any = None, returnType: Any = None, functionType: int | None = None) -> Any:
    """As `pandas_udf`, for a function of PyArrow arrays.

    Examples:
        >>> spark.range(1).select(F.arrow_udf(lambda ids: ids.cast("string"), "string")("id").alias("n")).collect()
        [Row(n='0')]
    """
    return _of_columns(ArrowUDFType, f, returnType, functionType)


def _of_columns(kinds: type, function: Any, result: Any, kind: int | None) -> Any:
    if function is None or isinstance(function, (str, DataType)):
        if isinstance(result, int):
            result, kind = None, result
        return lambda given: _of_columns(kinds, given, result if function is None else function, kind)
    if result is None:
        raise PySparkTypeError("The function needs a returnType.", "CANNOT_BE_NONE", {"arg_name": "returnType"})
    allowed = [value for name, value in vars(kinds).items() if name.isupper()]
    if kind is not None and kind not in allowed:
        raise not_allowed("functionType", kind, allowed)
    return UserDefinedFunction(function, result, evalType=kind or getattr(kinds, shape_of(function)))


def udtf(cls: type | None = None, *, returnType: StructType | str | None = None, useArrow: bool | None = None) -> Any:
    """A table function: a class whose `eval` yields any number of rows for each of the input.

    `useArrow` changes nothing, since the rows are Python objects either way and cross as fast.

    Examples:
        >>> class Halves:
        ...     def eval(self, n):
        ...         yield from [(n // 2,), (n - n // 2,)]
        >>> F.udtf(Halves, returnType="part int")(F.lit(5)).collect()
        [Row(part=2), Row(part=3)]
    """
    return _table_function(cls, returnType, arrow=False)


def arrow_udtf(cls: type | None = None, *, returnType: StructType | str | None = None) -> Any:
    """A table function whose `eval` takes PyArrow arrays or record batches, and yields tables."""
    return _table_function(cls, returnType, arrow=True)


def _table_function(cls: type | None, result: StructType | str | None, arrow: bool) -> Any:
    make: Callable[[type], Any] = partial(UserDefinedTableFunction, returnType=result, arrow=arrow)
    return make if cls is None else make(cls)
