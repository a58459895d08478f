"""Python classes that give tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from firesteel import _parcel
from firesteel._parcel import Calling
from firesteel.errors import PySparkAttributeError, PySparkTypeError
from firesteel.errors._traceback import user_facing
from firesteel.sql._node import Node
from firesteel.sql.column import Column
from firesteel.sql.dataframe import DataFrame
from firesteel.sql.table_arg import TableArg
from firesteel.sql.types import DataType, StructType
from firesteel.sql.udf import active_session, arguments_of, parsed

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.sql.session import SparkSession

__all__ = [
    "AnalyzeArgument",
    "AnalyzeResult",
    "OrderingColumn",
    "PartitioningColumn",
    "SelectedColumn",
    "SkipRestOfInputTableException",
    "UDTFRegistration",
]


@dataclass(frozen=True)
class AnalyzeArgument:
    """What `analyze` is told of an argument. `value` is None unless it is a constant."""

    dataType: DataType
    value: Any
    isTable: bool
    isConstantExpression: bool


@dataclass(frozen=True)
class PartitioningColumn:
    """An expression, in SQL, by which the input table is grouped."""

    name: str


@dataclass(frozen=True)
class OrderingColumn:
    """An expression, in SQL, by which each group is sorted."""

    name: str
    ascending: bool = True
    overrideNullsFirst: bool | None = None


@dataclass(frozen=True)
class SelectedColumn:
    """An expression, in SQL, that the rows of the input table are to have."""

    name: str
    alias: str = ""


@dataclass
class AnalyzeResult:
    """The answer of `analyze`: the columns of the result, and how the input table is to be arranged."""

    schema: StructType
    withSinglePartition: bool = False
    partitionBy: Sequence[PartitioningColumn] = ()
    orderBy: Sequence[OrderingColumn] = ()
    select: Sequence[SelectedColumn] = ()


class SkipRestOfInputTableException(Exception):
    """Raised by `eval` to go straight on to `terminate`."""


@user_facing
class UserDefinedTableFunction:
    """Made by `udtf` and `arrow_udtf`. Calling it gives a DataFrame."""

    def __init__(
        self, func: type, returnType: StructType | str | None, name: str | None = None, arrow: bool = False
    ) -> None:
        if not isinstance(func, type):
            raise PySparkTypeError(f"A table function is a class, not {func!r}.", "INVALID_UDTF_HANDLER_TYPE")
        if not hasattr(func, "eval"):
            raise PySparkAttributeError(f"{func.__name__} needs a method `eval`.", "INVALID_UDTF_NO_EVAL")
        if (returnType is None) != hasattr(func, "analyze"):
            raise PySparkAttributeError(
                f"{func.__name__} needs either a returnType or a static method `analyze`, and not both.",
                "INVALID_UDTF_RETURN_TYPE" if returnType is None else "INVALID_UDTF_BOTH_RETURN_TYPE_AND_ANALYZE",
            )
        self.func = func
        self.deterministic = False
        self._declared = returnType
        self._name = name or func.__name__
        self._arrow = arrow

    @property
    def returnType(self) -> StructType | None:
        """The columns of its results, unless `analyze` decides them."""
        schema = None if self._declared is None else parsed(self._declared)
        if schema is not None and not isinstance(schema, StructType):
            raise PySparkTypeError(
                f"{self._name} gives rows, so its returnType names columns.", "UDTF_RETURN_TYPE_MISMATCH"
            )
        return schema

    def asDeterministic(self) -> Self:
        """Say that equal arguments always give equal rows."""
        self.deterministic = True
        return self

    def __call__(self, *args: Any, **kwargs: Any) -> DataFrame:
        session = active_session()
        given = arguments_of(tuple(map(_as_column, args)), {name: _as_column(each) for name, each in kwargs.items()})
        return DataFrame(self._handle(session, self._name).table(given), session)

    def _handle(self, session: SparkSession, name: str) -> Remote:
        kind, calling = ("BATCH_TABLE", Calling("arrow")) if self._arrow else ("TABLE", Calling())
        return _parcel.send(
            session, (self.func, None), name, kind, self.returnType or StructType(), calling, self.deterministic
        )


def _as_column(argument: Any) -> Any:
    table = TableArg(argument) if isinstance(argument, DataFrame) else argument
    if not isinstance(table, TableArg):
        return argument
    keys = tuple(key._node for key in (*table._partition_by, *table._order_by))
    return Column(Node("table", keys, (table._frame, table._single, len(table._partition_by))))


@user_facing
class UDTFRegistration:
    """`spark.udtf`."""

    def __init__(self, sparkSession: SparkSession) -> None:
        self.sparkSession = sparkSession

    def register(self, name: str, f: UserDefinedTableFunction) -> UserDefinedTableFunction:
        """Make a table function callable in this session's `FROM` clauses."""
        if not isinstance(f, UserDefinedTableFunction):
            raise PySparkTypeError(f"Only what `udtf` returns can be registered as {name}.", "CANNOT_REGISTER_UDTF")
        f._handle(self.sparkSession, name).register(self.sparkSession._jsession, name)
        return f
