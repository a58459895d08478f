"""What differs between a function of pandas' objects and one of PyArrow's."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from firesteel.worker.failures import WrongResult

if TYPE_CHECKING:
    import pyarrow as pa

    from firesteel.sql import types
    from firesteel.sql._transfer.wire import Encoded
    from firesteel.worker.function import Function
    from firesteel.worker.task import Task

#: Gives what lies between a start and an end.
Slices = Callable[[int, int], Any]


class Library(ABC):
    """Makes a function's arguments from the engine's arrays, and the engine's columns from its results.

    A table is a frame in pandas, and a record batch in Arrow unless it is a `whole` group.
    """

    def __init__(self, task: Task) -> None:
        self._clock = task.clock
        self._by_name: bool = task.request["columnsByName"]

    @abstractmethod
    def argument(self, array: pa.Array, data_type: types.DataType, place: int) -> Any:
        """A column, as the argument at `place` of a call."""

    @abstractmethod
    def column_slices(self, arrays: Sequence[pa.Array], schema: types.StructType) -> Slices:
        """For each range of rows, a list of columns."""

    @abstractmethod
    def table_slices(self, arrays: Sequence[pa.Array], schema: types.StructType, whole: bool = False) -> Slices:
        """For each range of rows, a table that may be changed without harm to those of other ranges."""

    @abstractmethod
    def keys(self, arrays: Sequence[pa.Array], schema: types.StructType) -> Callable[[int], tuple[Any, ...]]:
        """For each row, its values as a group's key."""

    @abstractmethod
    def encode_column(self, result: Any, data_type: types.DataType) -> tuple[int, Encoded]:
        """A column that a function gave, and its length."""

    @abstractmethod
    def encode_values(self, values: list[Any], data_type: types.DataType) -> Encoded:
        """The results of an aggregate."""

    @abstractmethod
    def take_apart(self, result: Any) -> tuple[int, list[Any], list[Any]]:
        """The length, the labels and the columns of a table that a function gave, safe from its later changes."""

    @abstractmethod
    def can_join(self, first: list[Any], second: list[Any]) -> bool:
        """Whether two tables' columns can be put end to end without a change to any value."""

    @abstractmethod
    def encode_joined(self, pieces: Sequence[Any], field: types.StructField) -> Encoded:
        """One column of several such tables."""

    def positions(self, labels: list[Any], schema: types.StructType, spare: bool = False) -> list[int]:
        """Where among a result's columns each field is: by name if they have names. With `spare` there may be more."""
        names = schema.names
        if labels != names and self._by_name and any(isinstance(label, str) for label in labels):
            missing = [name for name in names if name not in labels]
            extra = [label for label in labels if labels.count(label) > 1 or not (spare or label in names)]
            if missing or extra:
                raise WrongResult("RESULT_COLUMN_NAMES_MISMATCH", _mismatch(names, missing, extra))
            return [labels.index(name) for name in names]
        if len(labels) < len(names) or (len(labels) > len(names) and not spare):
            complaint = f"must give the {len(names)} columns {names}, but gave {len(labels)}."
            raise WrongResult("RESULT_COLUMN_SCHEMA_MISMATCH", complaint)
        return list(range(len(names)))


def library_of(function: Function, task: Task) -> Library:
    from firesteel.worker.with_arrow import Arrow
    from firesteel.worker.with_pandas import Pandas

    return (Pandas if function.calling.library == "pandas" else Arrow)(task)


def _mismatch(names: list[str], missing: list[str], extra: list[Any]) -> str:
    faults = [f"{word}: {labels}." for word, labels in (("Missing", missing), ("Unexpected", extra)) if labels]
    return " ".join([f"must give the columns {names}.", *faults])
