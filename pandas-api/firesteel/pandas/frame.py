"""DataFrame."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import Any, Self

import numpy as np

import pandas as pd
from firesteel import sql
from firesteel.pandas._combining import merging, reshaping
from firesteel.pandas._combining.concat import concat
from firesteel.pandas._core import align
from firesteel.pandas._core.correlation import covariances
from firesteel.pandas._core.table import Table
from firesteel.pandas._generic import expressions
from firesteel.pandas._generic.base import Base, Handle, from_pandas, lazy, listed, local, series_of
from firesteel.pandas._generic.common import Frame
from firesteel.pandas._generic.display import collecting, shown
from firesteel.pandas._generic.functions import FrameFunctions
from firesteel.pandas._generic.surface import like, no_attribute
from firesteel.pandas._io import spark
from firesteel.pandas.accessors import Batches, SparkFrameMethods
from firesteel.pandas.indexing import is_mask


def _extended(labels: Any, label: Any) -> Any:
    return (
        labels.insert(len(labels), label) if len(labels) else pd.Index([label], name=labels.name, tupleize_cols=False)
    )


@like(pd.DataFrame)
class DataFrame(FrameFunctions, Frame):
    """A lazy table with an index, whose rows keep their order.

    Examples:
        >>> sales = ps.DataFrame({"shop": ["b", "a", "b"], "sold": [3, 5, 4]})
        >>> sales.groupby("shop")["sold"].agg(["sum", "mean"]).to_dict("index")
        {'a': {'sum': 5, 'mean': 5.0}, 'b': {'sum': 7, 'mean': 3.5}}
    """

    ndim = 2

    def __init__(
        self, data: Any = None, index: Any = None, columns: Any = None, dtype: Any = None, copy: Any = None
    ) -> None:
        if isinstance(data, dict) and any(isinstance(each, Base) for each in data.values()):
            lazy_ones = concat(
                {label: each for label, each in data.items() if isinstance(lazy(each), Base)}, axis=1, sort=True
            )
            data = lazy_ones._assigned((label, each) for label, each in data.items() if label not in lazy_ones)[
                list(data)
            ]
        if not isinstance(data, (Base, sql.DataFrame)):
            given = index.to_pandas() if isinstance(index, Handle) else index
            self._table = Table.from_pandas(pd.DataFrame(data, given, columns, dtype))
            return
        frame: Any = (
            spark.from_spark(data) if isinstance(data, sql.DataFrame) else data.to_frame() if data.ndim == 1 else data
        )
        frame = frame.reindex(index=index, columns=columns)
        self._table = (frame if dtype is None else frame.astype(dtype))._table

    @staticmethod
    def from_dict(*args: Any, **kwargs: Any) -> Any:
        """As pandas' `from_dict`."""
        return from_pandas(pd.DataFrame.from_dict(*args, **kwargs))

    @staticmethod
    def from_records(*args: Any, **kwargs: Any) -> Any:
        """As pandas' `from_records`."""
        return from_pandas(pd.DataFrame.from_records(*args, **kwargs))

    # Columns

    @property
    def columns(self) -> Any:
        # Their names can be set in place, which must not reach the frames that share them.
        self._table = replace(self._table, labels=self._table.labels.copy())
        return self._table.labels

    @columns.setter
    def columns(self, labels: Any) -> None:
        self._table = self.set_axis(labels, axis=1)._table

    @property
    def dtypes(self) -> Any:
        return pd.Series([field.kind.dtype for field in self._table.columns], self.columns, object)

    def __getattr__(self, name: str) -> Any:
        if name != "_table" and name in self._table.labels:
            return self[name]
        raise no_attribute(self, pd.DataFrame, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name != "_table" and not hasattr(type(self), name) and name in self._table.labels:
            self[name] = value
        else:
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return [
            *super().__dir__(),
            *(label for label in self.columns if isinstance(label, str) and label.isidentifier()),
        ]

    def __iter__(self) -> Iterator[Any]:
        yield from self.columns

    def __contains__(self, label: Any) -> Any:
        return label in self.columns

    def _rows_by(self, key: slice) -> Any:
        return (
            self.iloc if all(end is None or pd.api.types.is_integer(end) for end in (key.start, key.stop)) else self.loc
        )

    def __getitem__(self, key: Any) -> Any:
        key = lazy(key(self) if callable(key) else key)
        if isinstance(key, slice):
            return self._rows_by(key)[key]
        if isinstance(key, DataFrame):
            return self.where(key)
        if is_mask(key):
            return self.loc[key]
        table = self._table
        found = table.guide().loc[local(key, "Selecting columns")]
        if (
            isinstance(found, pd.Series)
            and not pd.api.types.is_list_like(key)
            and found.index.tolist() in ([""], [("",) * found.index.nlevels])
        ):
            found = found.iloc[0]
        return (
            self._of(table.guided(found)) if isinstance(found, pd.Series) else self._series(table.columns[found], key)
        )

    def __setitem__(self, key: Any, value: Any) -> None:
        if isinstance(key, slice):
            self._rows_by(key)[key] = value
        elif isinstance(lazy(key), DataFrame):
            self._table = self.mask(key, value)._table
        elif is_mask(key):
            self.loc[key] = value
        elif not pd.api.types.is_list_like(key) or isinstance(key, tuple):
            self._table = self._assigned([(key, value)])._table
        else:
            value = lazy(value)
            parts = (
                value._columns()
                if isinstance(value, DataFrame)
                else list(np.asarray(value).T)
                if np.ndim(value) == 2
                else value
                if np.ndim(value)
                else [value] * len(key)
            )
            if len(parts) != len(key):
                raise ValueError("Columns must be same length as key")
            self._table = self._assigned(zip(key, parts, strict=True))._table

    def _assigned(self, items: Any) -> Self:
        result = self
        for label, value in items:
            value = value(result) if callable(value) else value
            table = result._table
            if not table.columns and pd.api.types.is_list_like(value) and table.rows.frame.isEmpty():
                table = (
                    lazy(value) if isinstance(lazy(value), Base) else from_pandas(pd.Series(value))
                )._table.with_columns([], table.labels)
            table, field = result._one_field(table, value)
            if label in table.labels:
                targets = set(listed(table.guide().loc[label]))
                result = self._of(
                    table.with_columns([field if at in targets else each for at, each in enumerate(table.columns)])
                )
            else:
                result = self._of(
                    table.with_columns(
                        [*table.columns, replace(field, is_default=False)], _extended(table.labels, label)
                    )
                )
        return result

    def assign(self, **kwargs: Any) -> Self:
        return self._assigned(kwargs.items())

    def __delitem__(self, label: Any) -> None:
        self._table = self.drop(columns=[label])._table

    def pop(self, item: Any) -> Any:
        column = self[item]
        del self[item]
        return column

    def insert(self, loc: int, column: Any, value: Any, allow_duplicates: bool = False) -> None:
        if column in self.columns and not allow_duplicates:
            raise ValueError(f"cannot insert {column}, already exists")
        if not 0 <= loc <= len(self.columns):
            raise IndexError(f"loc must be an integer between 0 and {len(self.columns)}")
        table, field = self._one_field(self._table, value)
        self._table = table.with_columns(
            [*table.columns[:loc], field, *table.columns[loc:]], table.labels.insert(loc, column)
        )

    def rename(
        self,
        mapper: Any = None,
        *,
        index: Any = None,
        columns: Any = None,
        axis: Any = None,
        level: Any = None,
        errors: str = "ignore",
    ) -> Self:
        index, columns = self._either_axis(mapper, axis, index, columns)
        if index is None and columns is None:
            raise TypeError("must pass an index to rename")
        return self._renamed(index, columns, level, errors)

    def select_dtypes(self, include: Any = None, exclude: Any = None) -> Self:
        table = self._table
        empty = pd.DataFrame({at: pd.Series([], dtype=field.kind.dtype) for at, field in enumerate(table.columns)})
        return self._of(table.pick(map(int, empty.select_dtypes(include, exclude).columns)))

    def set_index(self, keys: Any, *, drop: bool = True, append: bool = False, verify_integrity: bool = False) -> Self:
        table, dropped = self._table, []
        levels, names = (list(table.index), list(table.names)) if append else ([], [])
        for key in keys if isinstance(keys, list) else [keys]:
            if pd.api.types.is_list_like(key) and not isinstance(key, tuple):
                table, level = self._one_field(table, key.to_numpy() if isinstance(key, pd.Series) else key)
            elif key not in table.labels:
                raise KeyError(f"None of {[key]} are in the columns")
            else:
                level = table.find(key)
                dropped.append(key)
            levels.append(level)
            names.append(
                getattr(key, "name", None) if pd.api.types.is_list_like(key) and not isinstance(key, tuple) else key
            )
        table = table.with_index(levels, names)
        if verify_integrity and align.has_duplicates(table, table.index):
            raise ValueError("Index has duplicate keys")
        return self._of(table).drop(columns=dropped if drop else [])

    def items(self) -> Iterator[tuple[Any, Any]]:
        return zip(self.columns, self._columns(), strict=True)

    # Rows

    def iterrows(self) -> Iterator[tuple[Any, Any]]:
        return (row for piece in self._pieces() for row in piece.iterrows())

    def itertuples(self, index: bool = True, name: str | None = "Pandas") -> Iterator[Any]:
        return (row for piece in self._pieces() for row in piece.itertuples(index, name))

    def query(self, expr: str, *, local_dict: Any = None, global_dict: Any = None) -> Any:
        mask = expressions.evaluate(self, expr, expressions.variables(local_dict, global_dict))
        if not is_mask(mask):
            raise ValueError(f"The query {expr!r} is not a condition.")
        return self.loc[mask]

    def eval(self, expr: str, *, local_dict: Any = None, global_dict: Any = None) -> Any:
        return expressions.evaluate(self, expr, expressions.variables(local_dict, global_dict))

    # Statistics

    def value_counts(
        self,
        subset: Any = None,
        normalize: bool = False,
        sort: bool = True,
        ascending: bool = False,
        dropna: bool = True,
    ) -> Any:
        return self._counts(
            self._subset(subset),
            list(self.columns) if subset is None else listed(subset),
            normalize,
            sort,
            ascending,
            dropna,
        )

    def mode(self, axis: Any = 0, numeric_only: bool = False, dropna: bool = True) -> Any:
        self._only_down(axis, "mode")
        table = self._numbers(numeric_only)
        return concat([series_of(self._modes(field, dropna)) for field in table.columns], axis=1).set_axis(
            table.labels, axis=1
        )

    def _matrix(self, numeric_only: bool, min_periods: int | None, ddof: int | None, method: str = "pearson") -> Any:
        table = self._numbers(numeric_only)
        places = list(combinations_with_replacement(range(len(table.columns)), 2))
        values = covariances(
            table, [(table.columns[i], table.columns[j]) for i, j in places], min_periods, ddof, method
        )
        matrix = np.empty((len(table.columns),) * 2)
        for (i, j), value in zip(places, values, strict=True):
            matrix[i, j] = matrix[j, i] = value
        return from_pandas(pd.DataFrame(matrix, table.labels, table.labels))

    def cov(self, min_periods: int | None = None, ddof: int = 1, numeric_only: bool = False) -> Any:
        return self._matrix(numeric_only, min_periods, ddof)

    def corr(self, method: str = "pearson", min_periods: int = 1, numeric_only: bool = False) -> Any:
        return self._matrix(numeric_only, min_periods, None, method)

    def corrwith(
        self, other: Any, axis: Any = 0, drop: bool = False, method: str = "pearson", numeric_only: bool = False
    ) -> Any:
        self._only_down(axis, "corrwith")
        other = lazy(other)
        table, theirs = align.aligned(self._numbers(numeric_only), other._numbers(numeric_only), "inner")
        labels = table.labels if other.ndim == 1 else table.labels.intersection(theirs.labels)
        pairs = [(table.find(label), theirs.columns[0] if other.ndim == 1 else theirs.find(label)) for label in labels]
        result = pd.Series(covariances(table, pairs, None, None, method), labels, "float64")
        return from_pandas(
            result
            if drop or other.ndim == 1
            else result.reindex(labels.append(table.labels.union(theirs.labels).difference(labels)))
        )

    def dot(self, other: Any) -> Any:
        weights = local(other, "dot")
        return self._by_row(lambda rows: rows.dot(weights))

    __matmul__ = dot

    # Other shapes

    merge, join = merging.merge, merging.join
    melt, stack, unstack = reshaping.melt, reshaping.stack, reshaping.unstack
    pivot, pivot_table = reshaping.pivot, reshaping.pivot_table

    def transpose(self) -> Any:
        """As pandas' `transpose`, for at most `compute.max_rows` rows."""
        return from_pandas(self._table.few("transpose").transpose())

    T = property(transpose)

    def swapaxes(self, i: Any, j: Any) -> Any:
        """A copy for the same axis twice, else the transpose."""
        return self.copy() if self._across(i) == self._across(j) else self.transpose()

    # Out

    to_records, to_html, to_feather, to_stata = map(collecting, ["to_records", "to_html", "to_feather", "to_stata"])
    to_spark = spark.to_spark
    spark = property(SparkFrameMethods)
    pandas_on_spark = property(Batches)

    def _repr_html_(self) -> str:
        return shown(self, lambda frame: frame._repr_html_())

    def boxplot(self, column: Any = None, **kwargs: Any) -> Any:
        """As `plot.box`."""
        return self.plot.box(column=column, **kwargs)

    def info(self, buf: Any = None) -> None:
        counts = self.count().to_pandas()
        rows = pd.DataFrame(
            {
                "Column": self.columns,
                "Non-Null Count": [f"{count} non-null" for count in counts],
                "Dtype": self.dtypes.to_numpy(),
            }
        )
        kinds = self.dtypes.astype(str).value_counts().sort_index()
        lines = [
            type(self),
            f"Index: {len(self)} entries",
            f"Data columns (total {len(rows)} columns):",
            rows.to_string(),
        ]
        print(
            *lines,
            "dtypes: " + ", ".join(f"{kind}({count})" for kind, count in kinds.items()),
            sep="\n",
            file=buf or sys.stdout,
        )


class CachedDataFrame(DataFrame):
    """What `spark.cache()` gives. As a context manager it drops its cache at the end."""

    _cached: sql.DataFrame

    def _holding(self, cached: sql.DataFrame) -> Self:
        object.__setattr__(self, "_cached", cached)
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._cached.unpersist()
