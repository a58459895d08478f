"""The handle on a table that frames, series and indexes are."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, Self

import pandas as pd
from firesteel.pandas._core import align, objects, workers
from firesteel.pandas._core.fields import Field, constant
from firesteel.pandas._core.reductions import OF_NUMBERS
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._generic.surface import lacking

if TYPE_CHECKING:
    from firesteel.pandas.frame import DataFrame
    from firesteel.pandas.series import Series


def listed(value: Any) -> list[Any]:
    """A tuple is one label."""
    return list(value) if pd.api.types.is_list_like(value) and not isinstance(value, tuple) else [value]


def frame_of(table: Table) -> DataFrame:
    from firesteel.pandas.frame import DataFrame

    return DataFrame._of(table)


def series_of(table: Table) -> Series:
    from firesteel.pandas.series import Series

    return Series._of(table)


def index_of(table: Table) -> Any:
    from firesteel.pandas.indexes import Index

    return Index._of(table)


def from_pandas(pobj: Any) -> Any:
    """The lazy twin of a pandas DataFrame, Series or Index.

    Examples:
        >>> ps.from_pandas(pd.Series([3, 4])).sum().item()
        7
    """
    if isinstance(pobj, pd.Index):
        return index_of(Table.from_pandas(pd.DataFrame(index=pobj)))
    if not isinstance(pobj, (pd.Series, pd.DataFrame)):
        raise TypeError(f"Expected a pandas DataFrame, Series or Index, not {type(pobj).__name__}.")
    return (series_of if pobj.ndim == 1 else frame_of)(Table.from_pandas(workers.as_frame(pobj)))


def lazy(value: Any) -> Any:
    return from_pandas(value) if isinstance(value, (pd.Series, pd.DataFrame)) else value


def local(value: Any, purpose: str) -> Any:
    """A short series, such as one with a value for each column, as pandas' own."""
    if not isinstance(value, Handle):
        return value
    return value._from_frame(value._table.few(purpose))


class Handle:
    _table: Table
    ndim: ClassVar[int]
    # Makes NumPy and pandas leave `array + ours` to us.
    __array_priority__ = 2000
    __pandas_priority__ = 5000

    if TYPE_CHECKING:  # each public class has both

        def __getattr__(self, name: str) -> Any: ...

        def __getitem__(self, key: Any) -> Any: ...

    @classmethod
    def _of(cls, table: Table) -> Self:
        new = object.__new__(cls)
        new._table = table
        return new

    def _from_frame(self, frame: Any) -> Any:
        """The pandas object for a pandas frame of the table."""
        return frame if self.ndim == 2 else frame.iloc[:, 0].rename(None).rename(self._table.labels[0])

    def to_pandas(self) -> Any:
        """All of it, in memory."""
        return self._from_frame(self._table.to_pandas())

    def __class_getitem__(cls, hint: Any) -> Any:
        """PySpark's type hints, such as `ps.Series[float]`, are not needed."""
        return cls

    def __len__(self) -> int:
        return self._table.count()

    def __bool__(self) -> bool:
        raise ValueError(f"The truth value of a {type(self).__name__} is ambiguous. Use empty, any() or all().")

    def __reduce__(self) -> Any:
        raise TypeError(
            f"A lazy {type(self).__name__} cannot be pickled or used inside "
            "a function that workers run. Use to_pandas()."
        )

    def copy(self, deep: bool = True) -> Self:
        return self._of(self._table)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()


class Base(Handle):
    """A frame or a series."""

    def _map(self, function: Callable[[Field], Field]) -> Self:
        return self._of(self._table.map(function))

    def _series(self, field: Field, name: Any = None, table: Table | None = None) -> Series:
        return series_of((table or self._table).with_columns([field], one_label(name)))

    def _across(self, axis: Any) -> bool:
        """Whether `axis` means the columns."""
        if axis in (0, "index", "rows", None) or (self.ndim == 2 and axis in (1, "columns")):
            return axis in (1, "columns")
        raise ValueError(f"No axis named {axis} for object type {type(self).__name__}")

    def _only_down(self, axis: Any, method: str) -> None:
        if self._across(axis):
            raise lacking(f"{method} along the columns")

    def _by_row(self, function: Callable[[Any], Any], sampled: bool = False) -> Any:
        """Has pandas compute a result for each row.

        `sampled` is for a user's function, whose result can be learnt only from real rows, and which may read labels.
        """
        is_series, name = self.ndim == 1, self._table.labels[0] if self.ndim == 1 else None

        def call(frame: Any) -> Any:
            return function(frame.iloc[:, 0].rename(None).rename(name) if is_series else frame)

        like = call(self._table.sample() if sampled else self._table.example())
        return (series_of if like.ndim == 1 else frame_of)(workers.by_row(self._table, call, like, sampled))

    def _in_pandas(self, method: str, /, *args: Any, **kwargs: Any) -> Any:
        """Calls pandas' method of that name, which must treat each row by itself."""
        return self._by_row(lambda rows: getattr(rows, method)(*args, **kwargs))

    def _numbers(self, numeric_only: bool = True) -> Table:
        table = self._table
        if not numeric_only or self.ndim == 1:
            return table
        return table.pick(
            at for at, field in enumerate(table.columns) if pd.api.types.is_numeric_dtype(field.stated.dtype)
        )

    def _operable(self, name: str, numeric_only: bool) -> Table:
        """The columns for a reduction. Objects that are all numbers become numbers."""
        table = self._numbers(numeric_only)
        return table.map(lambda field: objects.as_numbers(table.rows.frame, field)) if name in OF_NUMBERS else table

    def _ranks(self, labels: Any) -> list[int]:
        """The positions of the columns that have these labels."""
        return list(self._table.guide().loc[listed(labels)])

    def _operands(self, table: Table, other: Any, across: bool = False) -> tuple[Table, Sequence[Any]]:
        """For each column of `table`, a field or a scalar that `other` gives it, and the table with those fields."""
        other = other(self) if callable(other) else other
        width = len(table.columns)
        if isinstance(other, dict) or (across and isinstance(other, (pd.Series, Handle)) and other.ndim == 1):
            by_label = local(other, "Matching a Series with the columns")
            return table, [by_label.get(label) for label in table.labels]
        other = lazy(other)
        if isinstance(other, Base):
            found = align.reindexed(table, other._table)
            if other.ndim == 1:
                return replace(table, rows=found.rows), found.columns * width
            positions = range(width) if found.labels.equals(table.labels) else found.labels.get_indexer(table.labels)
            return replace(table, rows=found.rows), [found.columns[at] if at >= 0 else None for at in positions]
        if isinstance(other, Handle):
            found = align.by_position(table, other._table.with_columns(other._table.index[:1], one_label(None)))
            return replace(table, rows=found.rows), found.columns * width
        if not pd.api.types.is_list_like(other):
            return table, [other] * width
        if across and getattr(other, "ndim", 1) == 1 and not pd.api.types.is_list_like(next(iter(other), None)):
            if len(other) != width:
                raise ValueError(f"There are {width} columns, but {len(other)} values.")
            return table, list(other)
        found = align.beside(table, pd.DataFrame(other) if self.ndim == 2 and width > 1 else other)
        return replace(table, rows=found.rows), found.columns * (width // len(found.columns))

    def _one_field(self, table: Table, value: Any) -> tuple[Table, Field]:
        """A value for each row of `table`, and the table on rows that have it."""
        if isinstance(value, Handle) and value.ndim == 2:
            if len(value._table.columns) != 1:
                raise ValueError("Cannot set a DataFrame with several columns to a single column")
            value = series_of(value._table)
        value = pd.Series(value) if isinstance(value, dict) else value
        one, (found,) = self._operands(table.with_columns(table.index[:1], one_label(None)), value)
        return replace(table, rows=one.rows), found if isinstance(found, Field) else constant(found)
