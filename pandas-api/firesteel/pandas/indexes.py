"""Index, MultiIndex and DatetimeIndex: a table without columns."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Self

import numpy as np

import pandas as pd
from firesteel.pandas import datetimes
from firesteel.pandas._core import align, selection
from firesteel.pandas._core.arithmetic import ARITHMETIC, COMPARISONS, LOGIC
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._generic.base import Base, Handle, frame_of, from_pandas, index_of, listed, series_of
from firesteel.pandas._generic.display import Collecting, collecting
from firesteel.pandas._generic.labels import table_of_labels
from firesteel.pandas._generic.surface import like, no_attribute
from firesteel.pandas.categorical import CategoricalAccessor

_UNSET: Any = object()


def _of_values(values: Any) -> Any:
    """The index whose levels are the columns of a series or a frame."""
    return index_of(table_of_labels(values))


def _as_values(value: Any) -> Any:
    return value._values() if isinstance(value, Index) else value


class _Through:
    """An accessor of the labels as a series, whose results are indexes."""

    def __init__(self, accessor: Any) -> None:
        self._accessor = accessor

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._accessor, name)
        return _labelled(member) if not callable(member) else lambda *args, **kwargs: _labelled(member(*args, **kwargs))

    def __getitem__(self, key: Any) -> Any:
        return _labelled(self._accessor[key])


def _labelled(result: Any) -> Any:
    return _of_values(result) if isinstance(result, Base) and result.ndim == 1 else result


def _like_series(name: str, gives_labels: bool) -> Callable[..., Any]:
    def method(self: Index, *args: Any, **kwargs: Any) -> Any:
        result = getattr(self._values(), name)(*map(_as_values, args), **kwargs)
        return self._renamed_like(result) if gives_labels and isinstance(result, Base) else result

    method.__name__ = name
    return method


@like(pd.Index)
class Index(Collecting):
    """Lazy labels. Where pandas gives an array with an item for each label, this gives an Index.

    Examples:
        >>> ps.Index([3, 1, 3]).unique().sort_values()
        Index([1, 3], dtype='int64')
    """

    ndim = 1
    _owner: Any = None

    def __new__(cls, data: Any = None, dtype: Any = None, copy: bool = False, name: Any = None, **options: Any) -> Any:
        if not isinstance(data, Handle):
            model = (
                pd.DatetimeIndex
                if cls is DatetimeIndex
                else pd.CategoricalIndex
                if cls is CategoricalIndex
                else pd.Index
            )
            return from_pandas(model(data, dtype=dtype, name=name, **options))
        index = index_of(table_of_labels(data))
        dtype = dtype or ("category" if cls is CategoricalIndex else None)
        index = _of_values(datetimes.to_datetime(index._values())) if cls is DatetimeIndex else index
        index = index if dtype is None else index.astype(dtype)
        return index if name is None else index.rename(name)

    @classmethod
    def _of(cls, table: Table) -> Any:
        kind = table.index[0].stated
        by_kind = {"M": DatetimeIndex, "m": TimedeltaIndex}.get(
            kind.dtype.kind, CategoricalIndex if kind.family == "category" else Index
        )
        new = object.__new__(MultiIndex if len(table.index) > 1 else by_kind)
        new._table = table
        return new

    def _owned_by(self, owner: Base) -> Self:
        """Setting a name then renames the owner's index too."""
        self._owner = owner
        return self

    def _from_frame(self, frame: Any) -> Any:
        return frame.index

    def _values(self) -> Any:
        """The labels as a series, or as a frame of the levels, on the same rows."""
        table, levels = self._table, [replace(level, is_default=False) for level in self._table.index]
        if len(levels) > 1:
            return frame_of(table.with_columns(levels, pd.RangeIndex(len(levels))))
        return series_of(table.with_columns(levels, one_label(table.names[0])))

    def _renamed_like(self, values: Any) -> Any:
        index = _of_values(values)
        return index.set_names(self.names) if index.nlevels == self.nlevels > 1 else index

    def __getattr__(self, name: str) -> Any:
        raise no_attribute(self, getattr(pd, type(self).__name__), name)

    # Names and levels

    @property
    def names(self) -> Any:
        return self._table.outline().index.names

    @names.setter
    def names(self, names: Any) -> None:
        self._table = self.set_names(names)._table
        if self._owner is not None:
            self._owner._table = replace(self._owner._table, names=self._table.names)

    @property
    def name(self) -> Any:
        return self._table.outline().index.name

    @name.setter
    def name(self, name: Any) -> None:
        self.names = [name]

    def set_names(self, names: Any, *, level: Any = None) -> Any:
        return index_of(
            replace(self._table, names=tuple(self._table.outline().index.set_names(names, level=level).names))
        )

    def rename(self, name: Any) -> Any:
        return self.set_names(name if self.nlevels > 1 else [name])

    def copy(self, name: Any = None, deep: bool = False) -> Any:  # type: ignore[override]
        return index_of(self._table) if name is None else self.rename(name)

    @property
    def nlevels(self) -> int:
        return len(self._table.index)

    @property
    def dtype(self) -> Any:
        return self._table.index[0].kind.dtype if self.nlevels == 1 else np.dtype(object)

    @property
    def inferred_type(self) -> Any:
        return self._table.sample().index.inferred_type

    def get_level_values(self, level: Any) -> Any:
        at = self._table.level(level)
        return index_of(self._table.with_index([self._table.index[at]], [self._table.names[at]]))

    def droplevel(self, level: Any = 0) -> Any:
        return frame_of(self._table).droplevel(level).index

    def transpose(self) -> Any:
        """A copy, since there is only one axis."""
        return self.copy()

    T = property(transpose)

    # Out

    tolist = to_list = collecting("tolist")

    def to_series(self, index: Any = None, name: Any = None) -> Any:
        values = self._values() if self.nlevels == 1 else self._values().apply(tuple, axis=1)
        values = values if index is None else values.set_axis(index)
        return values if name is None else values.rename(name)

    def to_frame(self, index: bool = True, name: Any = _UNSET) -> Any:
        labels = self._table.outline().index.to_frame(**({} if name is _UNSET else {"name": name})).columns
        frame = frame_of(replace(self._values()._table, labels=labels))
        return frame if index else frame.reset_index(drop=True)

    def __iter__(self) -> Iterator[Any]:
        return (label for piece in self._pieces() for label in piece)

    def __contains__(self, label: Any) -> Any:
        return self._table.rows.any(selection.has_label(self._table, label))

    def __getitem__(self, key: Any) -> Any:
        if not pd.api.types.is_integer(key):
            return self._values().iloc[key].index
        return self._values().iloc[key : key + 1 or None].index.to_pandas()[0]

    def item(self) -> Any:
        return self[:2].to_pandas().item()

    def take(self, indices: Any) -> Any:
        return self[indices]

    # Questions

    @property
    def is_unique(self) -> Any:
        return self._table.index[0].is_default or not align.has_duplicates(self._table, self._table.index)

    @property
    def has_duplicates(self) -> Any:
        return not self.is_unique

    @property
    def hasnans(self) -> Any:
        return self._values().hasnans

    @property
    def is_monotonic_increasing(self) -> Any:
        return align.is_monotonic(self._table, self._table.index)

    @property
    def is_monotonic_decreasing(self) -> Any:
        return align.is_monotonic(self._table.reversed(), self._table.index)

    def equals(self, other: Any) -> Any:
        return isinstance(other, (Index, pd.Index)) and align.same_labels(self._table, table_of_labels(other))

    def identical(self, other: Any) -> Any:
        return self.equals(other) and self.names == other.names and self.dtype == other.dtype

    def min(self) -> Any:
        return self._values().min() if self.nlevels == 1 else self.sort_values()[0]

    def max(self) -> Any:
        return self._values().max() if self.nlevels == 1 else self.sort_values(ascending=False)[0]

    def nunique(self, dropna: bool = True) -> int:
        return len((self.dropna("all") if dropna else self).unique())

    def value_counts(
        self, normalize: bool = False, sort: bool = True, ascending: bool = False, dropna: bool = True
    ) -> Any:
        return (
            self._values()
            .value_counts(normalize=normalize, sort=sort, ascending=ascending, dropna=dropna)
            .rename_axis(self.names)
        )

    def asof(self, label: Any) -> Any:
        if not (self.is_monotonic_increasing or self.is_monotonic_decreasing):
            raise ValueError("index must be monotonic increasing or decreasing")
        bounds = (None, label) if self.is_monotonic_increasing else (label, None)
        found = self._table.where(selection.within(self._table, *bounds)).last(1).to_pandas().index
        return found[0] if len(found) else np.nan

    # Other labels

    def map(self, mapper: Any, na_action: Any = None) -> Any:
        return _of_values(self.to_series().map(mapper, na_action))

    def isin(self, values: Any, level: Any = None) -> Any:
        return _of_values((self if level is None else self.get_level_values(level)).to_series().isin(values)).rename(
            None
        )

    def unique(self, level: Any = None) -> Any:
        return (self if level is None else self.get_level_values(level)).drop_duplicates()

    def drop_duplicates(self, *, keep: Any = "first") -> Any:
        return self._renamed_like(self._values().drop_duplicates(keep=keep))

    def dropna(self, how: Any = "any") -> Any:
        return self._values().dropna(how=how).index

    def sort_values(self, *, ascending: Any = True, na_position: Any = "last") -> Any:
        return self._values().sort_index(ascending=ascending, na_position=na_position).index

    def drop(self, labels: Any, level: Any = None, errors: Any = "raise") -> Any:
        return self._values().drop(labels, level=level, errors=errors).index

    def repeat(self, repeats: Any) -> Any:
        return self.get_level_values(0)._values().set_axis(self).repeat(repeats).index

    def delete(self, loc: Any) -> Any:
        size = len(self)
        if not all(-size <= at < size for at in listed(loc)):
            raise IndexError(f"{loc} is out of bounds for {size} labels")
        table, position = self._table.numbered()
        return index_of(table.where(~position.isin([int(at) % size for at in listed(loc)])))

    def insert(self, loc: int, item: Any) -> Any:
        if abs(loc) > len(self):
            raise IndexError(f"{loc} is out of bounds for {len(self)} labels")
        return self[:loc].append([pd.Index([item]).set_names(self.names), self[loc:]])

    def append(self, other: Any) -> Any:
        tables = [self._table, *map(table_of_labels, other if isinstance(other, (list, tuple)) else [other])]
        return index_of(align.stacked(tables, self._table.labels, ignore_index=False))

    def _other(self, other: Any) -> Any:
        index = index_of(table_of_labels(other))
        return index if hasattr(other, "name") or index.nlevels != self.nlevels else index.set_names(self.names)

    def _matching(self, other: Any, how: Any, sort: Any) -> Any:
        theirs = self._other(other)._table
        kept = index_of(selection.unmatched(self._table, self._table.index, theirs, theirs.index, how)).unique()
        kept = kept.set_names(
            [own if own == other else None for own, other in zip(self.names, theirs.names, strict=True)]
        )
        return kept if sort is False else kept.sort_values()

    def intersection(self, other: Any, sort: Any = False) -> Any:
        return self._matching(other, "semi", sort)

    def difference(self, other: Any, sort: Any = None) -> Any:
        return self._matching(other, "anti", sort)

    def symmetric_difference(self, other: Any, result_name: Any = None, sort: Any = None) -> Any:
        both = self.difference(other, False).append(self._other(other).difference(self, False))
        both = both if result_name is None else both.rename(result_name)
        return both if sort is False else both.sort_values()

    def union(self, other: Any, sort: Any = None) -> Any:
        """As pandas' `union`: each label as often as the side that has it more often."""
        other = self._other(other)
        if sort is None and self.equals(other):
            return self.append(other[:0])
        counted = [
            each._values()
            .groupby(level=list(range(each.nlevels)), dropna=False, observed=True)
            .cumcount()
            .to_frame()
            .set_index(0, append=True)
            .index
            for each in (self, other)
        ]
        both = counted[0].append(counted[1]).unique().droplevel(-1)
        return both if sort is False else both.sort_values()

    @property
    def str(self) -> Any:
        return _Through(self._values().str)

    __hash__ = None  # type: ignore[assignment]


def _asking_pandas(name: str) -> Callable[..., Any]:
    def method(self: Index) -> Any:
        return getattr(self._table.sample().index, name)()

    return method


for _name in [
    "astype",
    "fillna",
    "isna",
    "isnull",
    "notna",
    "notnull",
    "duplicated",
    "where",
    "round",
    "diff",
    "__neg__",
    "__abs__",
    "__invert__",
]:
    setattr(Index, _name, _like_series(_name, gives_labels=True))
for _name in [
    *(f"__{side}{name}__" for name in ARITHMETIC + LOGIC for side in ("", "r")),
    *(f"__{name}__" for name in COMPARISONS),
]:
    setattr(Index, _name, _like_series(_name, gives_labels=True))
for _name in ["any", "all", "argmax", "argmin", "searchsorted", "factorize"]:
    setattr(Index, _name, _like_series(_name, gives_labels=False))
for _name in [
    "is_boolean",
    "is_categorical",
    "is_floating",
    "is_integer",
    "is_interval",
    "is_numeric",
    "is_object",
    "holds_integer",
]:
    setattr(Index, _name, _asking_pandas(_name))


def _made_by(name: str) -> Any:
    def make(*args: Any, **kwargs: Any) -> Any:
        return from_pandas(getattr(pd.MultiIndex, name)(*args, **kwargs))

    make.__doc__ = f"As pandas' `{name}`."
    return staticmethod(make)


@like(pd.MultiIndex)
class MultiIndex(Index):
    """Lazy labels with several levels."""

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return from_pandas(pd.MultiIndex(*args, **kwargs))

    from_tuples, from_arrays, from_product = map(_made_by, ["from_tuples", "from_arrays", "from_product"])

    @staticmethod
    def from_frame(df: Any, names: Any = None) -> Any:
        """As pandas' `from_frame`."""
        index = _of_values(df if isinstance(df, Base) else from_pandas(df))
        return index if names is None else index.set_names(names)

    @property
    def dtypes(self) -> Any:
        return pd.Series([level.kind.dtype for level in self._table.index], self._table.outline().index.dtypes.index)

    @property
    def levels(self) -> list[Any]:
        return [self.unique(at).dropna().sort_values() for at in range(self.nlevels)]

    @property
    def levshape(self) -> tuple[int, ...]:
        return tuple(self._values().nunique().tolist())

    def swaplevel(self, i: Any = -2, j: Any = -1) -> Any:
        return self._values().swaplevel(i, j).index

    def reorder_levels(self, order: Any) -> Any:
        return self._values().reorder_levels(order).index

    def equal_levels(self, other: Any) -> bool:
        return self.nlevels == other.nlevels and all(map(Index.equals, self.levels, other.levels))


def _of_accessor(accessor: str, name: str, is_method: bool) -> Any:
    def member(self: Index) -> Any:
        return getattr(_Through(getattr(self._values(), accessor)), name)

    return (lambda self, *args, **kwargs: member(self)(*args, **kwargs)) if is_method else property(member)


@like(pd.DatetimeIndex)
class DatetimeIndex(Index):
    """Lazy labels that are times. It has the members of `Series.dt`."""

    def indexer_between_time(
        self, start_time: Any, end_time: Any, include_start: bool = True, include_end: bool = True
    ) -> Any:
        table, place = selection.positions(self._table)
        inclusive = [["neither", "right"], ["left", "both"]][include_start][include_end]
        return _of_values(
            series_of(table.with_columns([place], one_label(None))).between_time(start_time, end_time, inclusive)
        )

    def indexer_at_time(self, time: Any) -> Any:
        return self.indexer_between_time(time, time)


class TimedeltaIndex(Index):
    """Lazy labels that are durations."""


class CategoricalIndex(Index):
    """Lazy labels that are categories. It has the members of `Series.cat`."""


for _class, _accessor in ((DatetimeIndex, "dt"), (TimedeltaIndex, "dt"), (CategoricalIndex, "cat")):
    _model = getattr(pd, _class.__name__)
    for _name in dir(datetimes.DatetimeMethods if _accessor == "dt" else CategoricalAccessor):
        if not _name.startswith("_") and hasattr(_model, _name):
            setattr(_class, _name, _of_accessor(_accessor, _name, callable(getattr(_model, _name))))
