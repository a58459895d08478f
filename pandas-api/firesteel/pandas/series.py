"""Series."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Self

import numpy as np

import pandas as pd
from firesteel.pandas._combining import reshaping
from firesteel.pandas._combining.binning import cut
from firesteel.pandas._core import align, selection
from firesteel.pandas._core.correlation import covariances
from firesteel.pandas._core.fields import Field
from firesteel.pandas._core.table import one_label
from firesteel.pandas._generic.base import Base, Handle, frame_of, from_pandas, lazy
from firesteel.pandas._generic.common import Frame
from firesteel.pandas._generic.display import collecting
from firesteel.pandas._generic.functions import SeriesFunctions, side_by_side
from firesteel.pandas._generic.surface import like, no_attribute
from firesteel.pandas.accessors import Batches, SparkSeriesMethods
from firesteel.pandas.categorical import CategoricalAccessor
from firesteel.pandas.datetimes import DatetimeMethods
from firesteel.pandas.strings import StringMethods

_UNSET: Any = object()


@like(pd.Series)
class Series(SeriesFunctions, Frame):
    """A lazy column of values with an index.

    Examples:
        >>> ps.Series([1.0, None, 4.0]).ffill().cumsum()
        0    1.0
        1    2.0
        2    6.0
        dtype: float64
    """

    ndim = 1

    def __init__(
        self, data: Any = None, index: Any = None, dtype: Any = None, name: Any = None, copy: Any = None
    ) -> None:
        if not isinstance(data, Handle):
            given = index.to_pandas() if isinstance(index, Handle) else index
            self._table = from_pandas(pd.Series(data, given, dtype, name))._table
            return
        series: Any = data if isinstance(data, Series) else data.to_series().reset_index(drop=True)
        if index is not None:
            series = series.reindex(index) if isinstance(data, Series) else series.set_axis(index)
        series = series if dtype is None else series.astype(dtype)
        self._table = (series if name is None else series.rename(name))._table

    def __getattr__(self, name: str) -> Any:
        if isinstance(member := getattr(type(self), name, None), property):
            return member.__get__(self)  # raises its own error again
        raise no_attribute(self, pd.Series, name)

    @property
    def _field(self) -> Field:
        return self._table.columns[0]

    @property
    def name(self) -> Any:
        return self._table.labels[0]

    @name.setter
    def name(self, name: Any) -> None:
        if not pd.api.types.is_hashable(name):
            raise TypeError("Series.name must be a hashable type")
        self._table = replace(self._table, labels=one_label(name))

    @property
    def dtype(self) -> Any:
        return self._field.kind.dtype

    dtypes = dtype

    def transpose(self) -> Self:
        return self.copy()

    T = property(transpose)

    def swapaxes(self, i: Any, j: Any) -> Self:
        """A copy, since there is only one axis."""
        self._across(i), self._across(j)
        return self.copy()

    def rename(self, index: Any = None, *, level: Any = None, errors: Any = "ignore") -> Self:
        if callable(index) or pd.api.types.is_dict_like(index):
            return self._renamed(index, None, level, errors)
        result = self.copy()
        result.name = index
        return result

    def to_frame(self, name: Any = _UNSET) -> Any:
        label = name if name is not _UNSET else self.name
        return frame_of(
            replace(self._table, labels=pd.RangeIndex(1) if label is None and name is _UNSET else pd.Index([label]))
        )

    to_dataframe = to_frame
    tolist = to_list = collecting("tolist")

    # Items

    def __getitem__(self, key: Any) -> Any:
        return self._indexer(key)[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._indexer(key)[key] = value

    def _indexer(self, key: Any) -> Any:
        ends = (
            (key.start, key.stop)
            if isinstance(key, slice)
            else [key]
            if pd.__version__ < "3" and self._table.index[0].stated.family in ("text", "time")
            else ["label"]
        )
        return self.iloc if all(end is None or pd.api.types.is_integer(end) for end in ends) else self.loc

    def __contains__(self, label: Any) -> Any:
        return self._table.rows.any(selection.has_label(self._table, label))

    def __iter__(self) -> Iterator[Any]:
        return (value for piece in self._pieces() for value in piece)

    def items(self) -> Iterator[tuple[Any, Any]]:
        return (item for piece in self._pieces() for item in piece.items())

    def item(self) -> Any:
        return self.head(2).to_pandas().item()

    def pop(self, item: Any) -> Any:
        value = self.loc[item]
        self._table = self.drop(item)._table
        return value

    def asof(self, where: Any) -> Any:
        if not align.is_monotonic(self._table, self._table.index):
            raise ValueError("asof requires a sorted index")
        if pd.api.types.is_list_like(where):
            return from_pandas(pd.Series([self.asof(label) for label in where], where, name=self.name))
        last = (
            self._table.where(self._field.raw.isNotNull() & selection.within(self._table, None, where))
            .last(1)
            .to_pandas()
        )
        return last.iloc[0, 0] if len(last) else np.nan

    # Values

    def between(self, left: Any, right: Any, inclusive: Any = "both") -> Any:
        if inclusive not in ("both", "left", "right", "neither"):
            raise ValueError("Inclusive has to be either string of 'both', 'left', 'right', or 'neither'.")
        above = self._compare("ge" if inclusive in ("both", "left") else "gt", left)
        return above & self._compare("le" if inclusive in ("both", "right") else "lt", right)

    def case_when(self, caselist: list[tuple[Any, Any]]) -> Self:
        result = self
        for condition, value in reversed(caselist):
            result = result.mask(*(each(self) if callable(each) else each for each in (condition, value)))
        return result

    def divmod(self, other: Any) -> tuple[Any, Any]:
        return self.__divmod__(other)

    def rdivmod(self, other: Any) -> tuple[Any, Any]:
        return self.__rdivmod__(other)

    def repeat(self, repeats: Any) -> Self:
        table, times = self._one_field(self._table, repeats)
        if times.stated.family != "int":
            raise TypeError("repeats must be integers")
        return self._of(selection.repeated(table, times.raw))

    def compare(self, other: Any, keep_shape: bool = False, keep_equal: bool = False) -> Any:
        differs = self._compare("ne", other) & (self.notna() | lazy(other).notna())
        both = side_by_side({"self": self, "other": lazy(other)})
        both = both if keep_equal else both.where(differs)
        return both if keep_shape else both[differs]

    def unique(self) -> Series:
        """The values in the order in which they first appear, as a lazy Series."""
        return _Distinct._of(self.drop_duplicates(ignore_index=True)._table)

    def value_counts(
        self, normalize: bool = False, sort: bool = True, ascending: bool = False, bins: Any = None, dropna: bool = True
    ) -> Any:
        if bins is not None:
            return cut(self, bins, include_lowest=True).rename(None).value_counts(normalize, sort, ascending)
        return self._counts([self._field], [self.name], normalize, sort, ascending, dropna)

    def mode(self, dropna: bool = True) -> Self:
        return self._of(replace(self._modes(self._field, dropna), labels=self._table.labels))

    def factorize(self, sort: bool = False, use_na_sentinel: bool = True) -> tuple[Any, Any]:
        groups = self.groupby(self, sort=sort, dropna=use_na_sentinel, observed=True)
        return groups.ngroup().fillna(-1).astype("int64"), groups.size().index.rename(None).to_pandas()

    @property
    def is_unique(self) -> bool:
        return not align.has_duplicates(self._table, self._table.columns)

    @property
    def hasnans(self) -> bool:
        return self._table.rows.any(self._field.raw.isNull())

    @property
    def is_monotonic_increasing(self) -> bool:
        return align.is_monotonic(self._table, self._table.columns)

    @property
    def is_monotonic_decreasing(self) -> bool:
        return align.is_monotonic(self._table.reversed(), self._table.columns)

    # Positions

    def argmax(self, axis: Any = None, skipna: bool = True) -> Any:
        return self._position_of("idxmax", skipna)

    def argmin(self, axis: Any = None, skipna: bool = True) -> Any:
        return self._position_of("idxmin", skipna)

    def _position_of(self, name: Any, skipna: bool) -> Any:
        found = self.reset_index(drop=True)._label_of_extreme(name, 0, skipna, False)
        return -1 if pd.isna(found) else found

    def argsort(self, kind: Any = "stable") -> Any:
        if self.hasnans and pd.__version__ < "3":
            return self.dropna().argsort().reindex(self.index, fill_value=-1)
        ordered = self.reset_index(drop=True).sort_values()._table
        return self._of(
            align.by_position(self._table, ordered.with_columns([replace(ordered.index[0], is_default=False)]))
        )

    def searchsorted(self, value: Any, side: Any = "left") -> Any:
        if side not in ("left", "right"):
            raise ValueError(f"side must be 'left' or 'right', not {side!r}")
        if pd.api.types.is_list_like(value):
            return np.array([self.searchsorted(each, side) for each in value], "int64")
        return self._compare("lt" if side == "left" else "le", value).sum()

    # With another

    def _covariance(self, other: Any, min_periods: int | None, ddof: int | None, method: Any = "pearson") -> Any:
        table, theirs = align.aligned(self._table, lazy(other)._table, "inner")
        return covariances(table, [(table.columns[0], theirs.columns[0])], min_periods, ddof, method)[0]

    def cov(self, other: Any, min_periods: int | None = None, ddof: int = 1) -> Any:
        return self._covariance(other, min_periods, ddof)

    def corr(self, other: Any, method: Any = "pearson", min_periods: int | None = None) -> Any:
        return self._covariance(other, min_periods, None, method)

    def autocorr(self, lag: int = 1) -> Any:
        return self.corr(self.shift(lag))

    def dot(self, other: Any) -> Any:
        other = lazy(other)
        if isinstance(other, Base) and not len(self) == len(other) == len(self.index.intersection(other.index)):
            raise ValueError("matrices are not aligned")
        return (other.mul(self, axis=0) if getattr(other, "ndim", 1) == 2 else self * other).sum(skipna=False)

    __matmul__ = dot

    def unstack(self, level: Any = -1, fill_value: Any = None) -> Any:
        if len(self._table.index) < 2:
            raise ValueError("index must be a MultiIndex to unstack")
        return frame_of(reshaping.unstacked(self._table, level, fill_value, is_series=True))

    spark = property(SparkSeriesMethods)
    pandas_on_spark = property(Batches)
    dt = property(DatetimeMethods)
    cat = property(CategoricalAccessor)
    str = property(StringMethods)


class _Distinct(Series):
    """What `unique` gives. In pandas that is an array, whose `in` asks for a value and not for a label."""

    def __contains__(self, value: Any) -> Any:
        return bool(self.isin([value]).any())

    def __getitem__(self, key: Any) -> Any:
        return self.iloc[key]
