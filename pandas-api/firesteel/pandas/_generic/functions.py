"""`apply`, `map` and `transform`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._core import align, trials, workers
from firesteel.pandas._core.applying import Call
from firesteel.pandas._core.fields import Field, in_batches, may_lack
from firesteel.pandas._core.kinds import Kind
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._generic.base import Base, frame_of, from_pandas, lazy, series_of


def _sample(table: Table, field: Field) -> Any:
    return table.with_columns([field], one_label(None)).sample().iloc[:, 0]


def _in_turn(table: Table, compute: Callable[[Any], Any]) -> Any:
    """For a function that is not pure: it is called once for each row, in order, in this process."""
    pieces = [compute(batch) for batch in table.batches()]
    results = pd.concat([piece.astype(object) for piece in pieces]).infer_objects() if len(pieces) > 1 else pieces[0]
    return align.by_position(table, Table.from_pandas(workers.as_frame(results.reset_index(drop=True))))


def mapped(table: Table, call: Call, na_action: str | None = None) -> Table:
    """The function's result for each value."""
    if na_action not in (None, "ignore"):
        raise ValueError(f"na_action must either be 'ignore' or None, {na_action} was passed")

    def run(function: Call, values: Any) -> Any:
        return values.map(function, na_action)

    results = []
    for field in table.columns:
        if field.stated.family == "category":
            results.append(_recategorised(table, field, call, na_action))
            continue
        trial = trials.tried(call, run, _sample(table, field))
        if not trial.is_pure:
            found = _in_turn(table.with_columns([field], one_label(None)), lambda rows: run(call, rows.iloc[:, 0]))
            table = replace(table, rows=found.rows)
            results += found.columns
            continue
        like = trial.result
        if len(like) and like.isna().all():
            like = run(trial.function, _sample(table.where(field.raw.isNotNull()), field))
        results.append(call.on_values(field, Kind.of_results(like), na_action))
    return table.with_columns(results)


def _recategorised(table: Table, field: Field, mapper: Any, na_action: Any) -> Field:
    """The mapper sees each category once, and last the missing value, whose code is -1."""
    dtype = field.stated.dtype
    sees_gap = na_action is None and table.rows.any(field.raw.isNull())
    codes = [*range(len(dtype.categories)), *[-1] * sees_gap]
    results = pd.Series(pd.Categorical.from_codes(codes, dtype=dtype)).map(mapper, na_action)
    result = in_batches(
        lambda values: pd.Series(results.array.take(values.cat.codes, allow_fill=not sees_gap)),
        [field],
        Kind.of_values(results),
    )
    return may_lack(result)


def looked_up(table: Table, field: Field, mapping: Any, na_action: str | None = None) -> Table:
    """Each value's item in a dict or a series."""
    if isinstance(mapping, dict) and hasattr(mapping, "__missing__"):
        return mapped(table.with_columns([field]), Call(mapping.__getitem__), na_action)
    if field.stated.family == "category" and not isinstance(mapping, Base):
        return table.with_columns([_recategorised(table, field, mapping, na_action)])
    items = (
        pd.Series(list(mapping.values()), pd.Index(list(mapping), tupleize_cols=False), None if mapping else "float64")
        if isinstance(mapping, dict)
        else mapping
    )
    if isinstance(items, pd.Series) and not items.index.is_unique:
        raise pd.errors.InvalidIndexError("Reindexing only valid with uniquely valued Index objects")
    if na_action == "ignore":
        items = items[items.index.notna()]
    found = align.reindexed(
        table.with_index([field], [None]), lazy(items)._table, known_unique=isinstance(items, pd.Series)
    )
    return table.with_columns(found.columns, rows=found.rows)


def _by_rows(table: Table, call: Call, run: Callable[[Call, Any], Any]) -> Any:
    """`run` applies the function to a pandas frame, and gives a value or a row for each of its rows."""
    trial = trials.tried(call, run, table.sample())
    like = trial.result
    of = series_of if like.ndim == 1 else frame_of
    if not trial.is_pure:
        return of(_in_turn(table, partial(run, call)))
    if like.ndim == 1 and (compiled := call.on_rows(table.columns, table.labels, Kind.of_results(like))):
        return of(table.with_columns([compiled], one_label(None)))
    return of(workers.by_row(table, partial(run, call), like, with_index=True))


def side_by_side(results: dict[Any, Any], sort: bool = False) -> Any:
    from firesteel.pandas._combining.concat import concat

    return concat(results, axis=1, sort=sort)


class SeriesFunctions(Base):
    def map(self, arg: Any, na_action: str | None = None) -> Any:
        table = self._table
        if not callable(arg):
            return series_of(looked_up(table, table.columns[0], arg, na_action))
        return series_of(mapped(table, Call(arg), na_action))

    def apply(self, func: Any, args: tuple[Any, ...] = (), **kwargs: Any) -> Any:
        if isinstance(func, (str, list, dict)):
            return self.aggregate(func, 0, *args, **kwargs)
        if isinstance(func, np.ufunc):
            return func(self, *args, **kwargs)
        table, call = self._table, Call(func, args, kwargs)
        first = table.between(0, 1).to_pandas().iloc[:, 0].astype(object)
        if len(first) and isinstance(
            trials.tried(call, lambda copy, values: copy(values.iloc[0]), first).result, pd.Series
        ):
            return _by_rows(table, call, lambda function, rows: rows.iloc[:, 0].apply(function))
        skips_gaps = pd.__version__ < "3" and table.columns[0].stated.family == "category"
        return series_of(mapped(table, call, "ignore" if skips_gaps else None))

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
        results = [self._listed(each) if isinstance(each, (list, tuple)) else each for each in results]
        if not any(isinstance(each, (Base, pd.Series, np.ndarray)) for each in results):
            return from_pandas(pd.Series(results, labels, None if results else "float64"))
        columns = [each if isinstance(each, (Base, pd.Series)) else self._beside(each) for each in results]
        return side_by_side(dict(enumerate(columns)), sort=True).set_axis(labels, axis=1)

    def _listed(self, values: Any) -> Any:
        """A list as long as the frame gets its index."""
        return self._beside(list(values)) if len(values) == len(self) else pd.Series(values)

    def _beside(self, values: Any) -> Any:
        table, field = self._one_field(self._table, values)
        return self._series(field, None, table)

    def map(self, func: Callable[..., Any], na_action: str | None = None, **kwargs: Any) -> Any:
        return self._of(mapped(self._table, Call(func, (), kwargs), na_action))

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
        return _by_rows(table, call, lambda function, rows: rows.apply(function, axis=1, result_type=result_type))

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
