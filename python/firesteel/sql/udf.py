"""Python functions as Column expressions, and their registration for SQL."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from firesteel import _parcel
from firesteel._parcel import Calling
from firesteel.errors import PySparkTypeError
from firesteel.errors._arguments import expect, wrong_type
from firesteel.errors._missing import missing_method
from firesteel.errors._traceback import user_facing
from firesteel.sql._node import Node
from firesteel.sql.column import Column, to_column
from firesteel.sql.types import DataType, StringType
from firesteel.util import PythonEvalType

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.sql.session import SparkSession

__all__ = ["UDFRegistration", "UserDefinedFunction"]

#: For each kind of function that a Column can call: the engine's name for it, and its library.
_KINDS = {
    PythonEvalType.SQL_BATCHED_UDF: ("SCALAR", "python"),
    PythonEvalType.SQL_ARROW_BATCHED_UDF: ("SCALAR", "python"),
    PythonEvalType.SQL_SCALAR_PANDAS_UDF: ("SERIES", "pandas"),
    PythonEvalType.SQL_SCALAR_PANDAS_ITER_UDF: ("SERIES_ITERATOR", "pandas"),
    PythonEvalType.SQL_GROUPED_AGG_PANDAS_UDF: ("AGGREGATE", "pandas"),
    PythonEvalType.SQL_SCALAR_ARROW_UDF: ("SERIES", "arrow"),
    PythonEvalType.SQL_SCALAR_ARROW_ITER_UDF: ("SERIES_ITERATOR", "arrow"),
    PythonEvalType.SQL_GROUPED_AGG_ARROW_UDF: ("AGGREGATE", "arrow"),
}


def active_session() -> SparkSession:
    from firesteel.sql.session import SparkSession

    return SparkSession.getActiveSession() or SparkSession.builder.getOrCreate()


def parsed(data_type: DataType | str, session: SparkSession | None = None) -> DataType:
    """A type, or what its text spells."""
    if isinstance(data_type, DataType):
        return data_type
    result: DataType = (session or active_session())._jsession.parseType(data_type)
    return result


def _named(name: str, value: Column) -> Column:
    """The argument `name => value`."""
    return Column(Node("named", (value._node,), (name,)))


def arguments_of(args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Column]:
    return [*map(to_column, args), *(_named(name, to_column(value)) for name, value in kwargs.items())]


@user_facing
class UserDefinedFunction:
    """Made by `udf`, `pandas_udf` and `arrow_udf`. What it captures is fixed when it is first applied to columns."""

    def __init__(
        self,
        func: Callable[..., Any],
        returnType: DataType | str = StringType(),  # noqa: B008  (a type cannot be changed)
        name: str | None = None,
        evalType: int = PythonEvalType.SQL_BATCHED_UDF,
        deterministic: bool = True,
    ) -> None:
        if not callable(func):
            raise wrong_type("func", func, "callable")
        functools.update_wrapper(self, func, updated=())
        self.func = func
        self.evalType = evalType
        self.deterministic = deterministic
        self._name = name or _parcel.name_of(func)
        self._declared = expect("returnType", returnType, DataType, str)
        self._sent: Remote | None = None

    @functools.cached_property
    def returnType(self) -> DataType:
        """The type of its results."""
        return parsed(self._declared)

    def asNondeterministic(self) -> Self:
        """Say that two calls with the same arguments may differ, so that none is merged with another or moved."""
        self.deterministic = False
        self._sent = None
        return self

    def __call__(self, *args: Column | str, **kwargs: Column | str) -> Column:
        nodes = tuple(argument._node for argument in arguments_of(args, kwargs))
        return Column(Node("factory", nodes, (self._handle(active_session()),)))

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_sent": None}

    def _handle(self, session: SparkSession) -> Remote:
        if self.evalType not in _KINDS:
            raise PySparkTypeError(
                "A grouped map function is not called. Pass it to GroupedData.apply.", "INVALID_UDF_EVAL_TYPE"
            )
        if self._sent is None or self._sent._connection is not session.sparkContext._connection:
            kind, library = _KINDS[self.evalType]
            calling = Calling(library, parses_text=self.evalType == PythonEvalType.SQL_ARROW_BATCHED_UDF)
            self._sent = _parcel.send(
                session, self.func, self._name, kind, self.returnType, calling, self.deterministic
            )
        return self._sent


@user_facing
class UDFRegistration:
    """`spark.udf`."""

    def __init__(self, sparkSession: SparkSession) -> None:
        self.sparkSession = sparkSession

    def register(
        self, name: str, f: Callable[..., Any], returnType: DataType | str | None = None
    ) -> UserDefinedFunction:
        """Make a function callable from this session's SQL. A plain function gives strings unless told otherwise.

        Examples:
            >>> _ = spark.udf.register("twice", lambda n: 2 * n, "int")
            >>> spark.sql("SELECT twice(4) AS n").collect()
            [Row(n=8)]
        """
        if not isinstance(f, UserDefinedFunction):
            function = UserDefinedFunction(f, returnType or StringType(), name)
        elif returnType is None:
            function = UserDefinedFunction(f.func, f.returnType, name, f.evalType, f.deterministic)
        else:
            raise PySparkTypeError("A UDF has its return type already.", "CANNOT_SPECIFY_RETURN_TYPE_FOR_UDF")
        function._handle(self.sparkSession).register(self.sparkSession._jsession, name)
        return function

    registerJavaFunction = registerJavaUDAF = missing_method("functions written for Spark's Java classes")
