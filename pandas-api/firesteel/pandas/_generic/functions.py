"""`apply`, `map` and `transform`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._core import align, workers
from firesteel.pandas._core.applying import Call
from firesteel.pandas._core.fields import Field, in_batches
from firesteel.pandas._core.kinds import Kind
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._generic.base import Base, frame_of, from_pandas, lazy, series_of


def _sample(table: Table, field: Field) -> Any:
    return table.with_columns([field], one_label(None)).sample().iloc[:, 0]


def mapped(table: Table, field: Field, call: Call, na_action: str | None = None) -> Field:
    if na_action not in (None, "ignore"):
        raise ValueError(f"na_action must either be 'ignore' or None, {na_action} was passed")
    if field.stated.family == "category":
        return _recategorised(field, call)
    results = _sample(table, field).map(call, na_action)
    if len(results) and results.isna().all():
        results = _sample(table.where(field.raw.isNotNull()), field).map(call)
    return call.on_values(field, Kind.of_results(results), na_action)


def _recategorised(field: Field, mapper: Any) -> Field:
    dtype = field.stated.dtype
    results = pd.Series(pd.Categorical.from_codes(range(len(dtype.categories)), dtype=dtype)).map(mapper, "ignore")
    result = in_batches(
        lambda values: pd.Series(results.array.take(values.cat.codes, allow_fill=True)),
        [field],
        Kind.of_values(results),
    )
    return result.with_gaps(result.raw)


def looked_up(table: Table, field: Field, mapping: Any) -> Table:
    """Each value's item in a dict or a series."""
    if isinstance(mapping, dict) and hasattr(mapping, "__missing__"):
        return table.with_columns([mapped(table, field, Call(mapping.__getitem__))])
    if field.stated.family == "category" and not isinstance(mapping, Base):
        return table.with_columns([_recategorised(field, mapping)])
    items = (
        pd.Series(list(mapping.values()), pd.Index(list(mapping), tupleize_cols=False), None if mapping else "float64")
        if isinstance(mapping, dict)
        else mapping
    )
    if isinstance(items, pd.Series) and not items.index.is_unique:
        raise pd.errors.InvalidIndexError("Reindexing only valid with uniquely valued Index objects")
    found = align.reindexed(
        table.with_index([field], [None]), lazy(items)._table, known_unique=isinstance(items, pd.Series)
    )
    return table.with_columns(found.columns, rows=found.rows)


def side_by_side(results: dict[Any, Any]) -> Any:
    from firesteel.pandas._combining.concat import concat

    return concat(results, axis=1)


class SeriesFunctions(Base):
    def map(self, arg: Any, na_action: str | None = None) -> Any:
        table = self._table
        if not callable(arg):
            return series_of(looked_up(table, table.columns[0], arg))
        return series_of(table.map(lambda field: mapped(table, field, Call(arg), na_action)))

    def apply(self, func: Any, args: tuple[Any, ...] = (), **kwargs: Any) -> Any:
        if isinstance(func, (str, list, dict)):
            return self.aggregate(func, 0, *args, **kwargs)
        if isinstance(func, np.ufunc):
            return func(self, *args, **kwargs)
        table, call = self._table, Call(func, args, kwargs)
        first = table.between(0, 1).to_pandas().iloc[:, 0].astype(object)
        if len(first) and isinstance(call(first.iloc[0]), pd.Series):
            return self._by_row(lambda values: values.apply(call), sampled=True)
        return series_of(table.map(lambda field: mapped(table, field, call)))

    def transform(self, func: Any, axis: Any = 0, *args: Any, **kwargs: Any) -> Any:
        self._across(axis)
        if isinstance(func, (list, dict)):
            named = (
                func.items() if isinstance(func, dict) else [(getattr(each, "__name__", each), each) for each in func]
            )
            return side_by_side({name: self.transform(each, 0, *args, **kwargs) for name, each in named})
        if isinstance(func, str):
            result = (
                getattr(self, func)(*args, **kwargs)
                if hasattr(self, func)
                else getattr(np, func)(self, *args, **kwargs)
            )
        else:
            try:  # pandas tries the function on each value, and then on the whole
                result = self.apply(func, args, **kwargs)
            except (AttributeError, TypeError, ValueError):
                result = func(self, *args, **kwargs)
        if not isinstance(result, Base) or not align.same_labels(self._table, result._table):
            raise ValueError("Function did not transform")
        return result


class FrameFunctions(Base):
    def _columns(self) -> list[Any]:
        return [
            self._series(field, label) for label, field in zip(self._table.labels, self._table.columns, strict=True)
        ]

    def _assembled(self, results: list[Any]) -> Any:
        """From a result for each column."""
        labels = self._table.labels
        if not any(isinstance(each, (Base, pd.Series, np.ndarray)) for each in results):
            return from_pandas(pd.Series(results, labels, None if results else "float64"))
        columns = [each if isinstance(each, (Base, pd.Series)) else self._beside(each) for each in results]
        return side_by_side(dict(enumerate(columns))).set_axis(labels, axis=1)

    def _beside(self, values: Any) -> Any:
        table, field = self._one_field(self._table, values)
        return self._series(field, None, table)

    def map(self, func: Callable[..., Any], na_action: str | None = None, **kwargs: Any) -> Any:
        return self._map(lambda field: mapped(self._table, field, Call(func, (), kwargs), na_action))

    applymap = map

    def apply(
        self, func: Any, axis: Any = 0, result_type: str | None = None, args: tuple[Any, ...] = (), **kwargs: Any
    ) -> Any:
        """As pandas' `apply`. Down the columns, the function gets each as a lazy Series."""
        if isinstance(func, (str, list, dict)):
            return self.aggregate(func, axis, *args, **kwargs)
        if isinstance(func, np.ufunc):
            return func(self, *args, **kwargs)
        table, call = self._table, Call(func, args, kwargs)
        if not self._across(axis):
            return self._assembled([call(column) for column in self._columns()])

        def on_rows(rows: Any) -> Any:
            return rows.apply(call, axis=1, result_type=result_type)

        like = on_rows(table.sample())
        compiled = like.ndim == 1 and call.on_rows(table.columns, table.labels, Kind.of_results(like))
        if compiled:
            return self._series(compiled)
        return (series_of if like.ndim == 1 else frame_of)(workers.by_row(table, on_rows, like, with_index=True))

    def transform(self, func: Any, axis: Any = 0, *args: Any, **kwargs: Any) -> Any:
        if self._across(axis):
            return self._by_row(lambda rows: rows.transform(func, 1, *args, **kwargs), sampled=True)
        if isinstance(func, (list, dict)):
            wanted = func if isinstance(func, dict) else dict.fromkeys(self._table.labels, func)
            several = any(isinstance(each, list) for each in wanted.values())
            return side_by_side(
                {
                    label: self[label].transform(
                        [each] if several and not isinstance(each, list) else each, 0, *args, **kwargs
                    )
                    for label, each in wanted.items()
                }
            )
        results = [
            column.transform(func, 0, *args, **kwargs) if isinstance(func, str) else func(column, *args, **kwargs)
            for column in self._columns()
        ]
        if not all(isinstance(each, (Base, np.ndarray)) for each in results):
            raise ValueError("Function did not transform")
        return self._assembled(results)
