"""Reductions, and running results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._core import reductions
from firesteel.pandas._core.arithmetic import binary
from firesteel.pandas._core.fields import Field, plain
from firesteel.pandas._core.grouping import Grouping, with_places
from firesteel.pandas._core.kinds import Kind
from firesteel.pandas._core.reductions import Reducer
from firesteel.pandas._core.sequences import Neighbours
from firesteel.pandas._core.table import Table, decoded, one_label
from firesteel.pandas._generic.base import Base, from_pandas, listed
from firesteel.pandas._generic.surface import lacking


def difference(table: Table, neighbours: Neighbours, field: Field, periods: int) -> Field:
    """Integers are subtracted before they become floats."""
    if field.stated.family == "bool":
        earlier = neighbours.shift(field, periods)
        return earlier.holding(field.raw != earlier.raw)
    earlier = neighbours.shift(field, periods)
    if field.stated.family == "int" and not field.stated.is_masked:
        exact = neighbours.shift(Field(field.raw, Kind.of("Int64")), periods).raw
        return earlier.holding((field.raw.cast("long") - exact).cast("double"))
    return binary(table, "sub", field, earlier)


def change(table: Table, neighbours: Neighbours, field: Field, periods: int, fill_method: str | None) -> Field:
    if fill_method is not None:
        field = neighbours.fill(field, fill_method in ("pad", "ffill"))
    return binary(table, "sub", binary(table, "truediv", field, neighbours.shift(field, periods)), 1)


#: pandas 2 fills gaps before it computes changes.
PAD = "pad" if pd.__version__ < "3" else None


def summary(reducer: Reducer, field: Field, percentiles: Sequence[float] | None) -> dict[str, Field]:
    """The rows of `describe` for numbers or times."""
    names = pd.Series([0.0]).describe(None if percentiles is None else list(percentiles)).index
    fields = {
        name: reducer.quantile(field, float(name[:-1]) / 100) if name.endswith("%") else reducer(name, field)
        for name in names
    }
    return {name: each for name, each in fields.items() if name != "std" or field.stated.family != "time"}


class Statistics(Base):
    def _collected(self, table: Table, aggregate: Callable[[Reducer, Field], Field], name: Any = None) -> Any:
        """A scalar for a series, and a series for a frame."""
        table, reducer = with_places(table)
        if not table.columns:
            return from_pandas(pd.Series([], index=table.labels, dtype="float64"))
        parts = decoded(table.rows.frame, [aggregate(reducer, field) for field in table.columns])
        if self.ndim == 1:
            value = parts[0].iloc[0]
            return np.nan if value is None else value
        if len({part.dtype == "bool" for part in parts}) > 1:
            parts = [part.astype(object) for part in parts]
        return from_pandas(pd.concat(parts).set_axis(table.labels).rename(name))

    def _reduce(self, name: str, axis: Any, numeric_only: bool, **options: Any) -> Any:
        table = self._numbers(numeric_only)
        if self._across(axis):
            return self._of(table)._in_pandas(name, axis=1, **options)
        if axis is None and self.ndim == 2 and name not in ("sum", "prod", "std", "var", "sem"):
            return self._of(table).stack()._reduce(name, 0, False, **options)
        table = self._operable(name, numeric_only)
        return self._collected(table, lambda reducer, field: reducer(name, field, **options))

    def count(self, axis: Any = 0, numeric_only: bool = False) -> Any:
        return self._reduce("count", axis, numeric_only)

    def nunique(self, axis: Any = 0, dropna: bool = True, approx: bool = False, rsd: float = 0.05) -> Any:
        """As pandas' `nunique`. The count is exact, and so within any `rsd` that `approx` allows."""
        return self._reduce("nunique", axis, False, dropna=dropna)

    def sum(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, min_count: int = 0) -> Any:
        return self._reduce("sum", axis, numeric_only, skipna=skipna, min_count=min_count)

    def prod(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, min_count: int = 0) -> Any:
        return self._reduce("prod", axis, numeric_only, skipna=skipna, min_count=min_count)

    def min(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._reduce("min", axis, numeric_only, skipna=skipna)

    def max(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._reduce("max", axis, numeric_only, skipna=skipna)

    def mean(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._reduce("mean", axis, numeric_only, skipna=skipna)

    def median(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._reduce("median", axis, numeric_only, skipna=skipna)

    def skew(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._reduce("skew", axis, numeric_only, skipna=skipna)

    def kurt(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._reduce("kurt", axis, numeric_only, skipna=skipna)

    product, kurtosis = prod, kurt

    def std(self, axis: Any = 0, skipna: bool = True, ddof: int = 1, numeric_only: bool = False) -> Any:
        return self._reduce("std", axis, numeric_only, skipna=skipna, ddof=ddof)

    def var(self, axis: Any = 0, skipna: bool = True, ddof: int = 1, numeric_only: bool = False) -> Any:
        return self._reduce("var", axis, numeric_only, skipna=skipna, ddof=ddof)

    def sem(self, axis: Any = 0, skipna: bool = True, ddof: int = 1, numeric_only: bool = False) -> Any:
        return self._reduce("sem", axis, numeric_only, skipna=skipna, ddof=ddof)

    def _truth(self, name: str, axis: Any, bool_only: bool, skipna: bool) -> Any:
        table = self._table
        kept = table.pick(at for at, field in enumerate(table.columns) if not bool_only or field.kind.dtype.kind == "b")
        result = self._of(kept)._reduce(name, axis or 0, False, skipna=skipna)
        return (
            getattr(result, name)()
            if axis is None and self.ndim == 2
            else result
            if kept.columns
            else result.astype(bool)
        )

    def any(self, axis: Any = 0, bool_only: bool = False, skipna: bool = True) -> Any:
        return self._truth("any", axis, bool_only, skipna)

    def all(self, axis: Any = 0, bool_only: bool = False, skipna: bool = True) -> Any:
        return self._truth("all", axis, bool_only, skipna)

    def _tabulated(self, table: Table, rows: Sequence[Any], aggregate: Callable[[Reducer, Field, Any], Field]) -> Any:
        """A row for each of `rows`, from one query."""
        table, reducer = with_places(table)
        parts = decoded(table.rows.frame, [aggregate(reducer, field, row) for field in table.columns for row in rows])
        columns = [pd.concat(parts[at : at + len(rows)], ignore_index=True) for at in range(0, len(parts), len(rows))]
        return self._from_frame(pd.concat(columns, axis=1).set_axis(table.labels, axis=1).set_axis(rows))

    def quantile(self, q: Any = 0.5, axis: Any = 0, numeric_only: bool = False, interpolation: str = "linear") -> Any:
        table = self._numbers(numeric_only)
        if not pd.api.types.is_list_like(q):
            if self._across(axis):
                return self._of(table)._in_pandas("quantile", q, axis=1, interpolation=interpolation)
            return self._collected(table, lambda reducer, field: reducer.quantile(field, q, interpolation), q)
        self._only_down(axis, "quantile for several values")
        return from_pandas(
            self._tabulated(
                table,
                pd.Index(q, dtype="float64"),
                lambda reducer, field, each: reducer.quantile(field, each, interpolation),
            )
        )

    def aggregate(self, func: Any = None, axis: Any = 0, *args: Any, **kwargs: Any) -> Any:
        if self._across(axis):
            return self._in_pandas("aggregate", func, 1, *args, **kwargs)
        if func is None:
            if self.ndim == 1:
                return self.aggregate(kwargs)
            cells = [
                pd.DataFrame({column: [self[column].aggregate(each)]}, [name])
                for name, (column, each) in kwargs.items()
            ]
            return from_pandas(pd.concat(cells))
        if isinstance(func, dict):
            if self.ndim == 1:
                return from_pandas(self.aggregate(list(func.values())).to_pandas().set_axis(list(func)))
            several = any(map(pd.api.types.is_list_like, func.values()))
            results = {label: self[label].aggregate(listed(each) if several else each) for label, each in func.items()}
            return from_pandas(
                pd.concat({label: each.to_pandas() for label, each in results.items()}, axis=1)
                if several
                else pd.Series(results)
            )
        if not pd.api.types.is_list_like(func):
            name = reductions.name_of(func) or func
            return (
                getattr(self, name)(*args, **kwargs)
                if isinstance(name, str)
                else self.apply(name, *args, **kwargs)
                if self.ndim == 2
                else name(self, *args, **kwargs)
            )
        names = [reductions.name_of(each) for each in func]
        titles = [each if isinstance(each, str) else each.__name__ for each in func]
        if None not in names:
            return from_pandas(
                self._tabulated(self._table, names, lambda reducer, field, name: reducer(name, field)).set_axis(titles)
            )
        each_one = [self.aggregate(each) for each in func]
        return from_pandas(
            pd.Series(each_one, titles, name=self._table.labels[0])
            if self.ndim == 1
            else pd.DataFrame([each.to_pandas() for each in each_one], titles)
        )

    agg = aggregate

    def describe(self, percentiles: Sequence[float] | None = None, include: Any = None, exclude: Any = None) -> Any:
        table = self._table
        if not table.columns:
            raise ValueError("Cannot describe a DataFrame without columns")

        def is_measured(field: Field) -> bool:
            return field.stated.family in ("int", "float", "time", "duration")

        if self.ndim == 2 and (include, exclude) == (None, None):
            table = table.pick(
                [at for at, field in enumerate(table.columns) if is_measured(field)] or range(len(table.columns))
            )
        elif self.ndim == 2 and include != "all":
            table = self.select_dtypes(include, exclude)._table
        table, reducer = with_places(table)
        rows = [summary(reducer, field, percentiles) if is_measured(field) else {} for field in table.columns]
        values = iter(table.values(*(each for row in rows for each in row.values())) if any(rows) else [])
        columns = [
            pd.Series([next(values) for _ in row], list(row), "float64" if field.stated.is_number else object)
            if row
            else _frequencies(table, field)
            for field, row in zip(table.columns, rows, strict=True)
        ]
        titles = list(dict.fromkeys(title for column in sorted(columns, key=len) for title in column.index))
        return from_pandas(
            self._from_frame(
                pd.concat([column.reindex(titles) for column in columns], axis=1).set_axis(table.labels, axis=1)
            )
        )

    def _label_of_extreme(self, name: str, axis: Any, skipna: bool, numeric_only: bool) -> Any:
        table = self._numbers(numeric_only)
        if self._across(axis):
            return self._of(table)._in_pandas(name, axis=1, skipna=skipna)
        table, reducer = with_places(table)
        labels = []
        for field in table.columns:
            present, rows, *label = table.values(
                reducer.count(field),
                reducer.size(),
                *(reducer.at_extreme(field, level, name == "idxmax") for level in table.index),
            )
            if not rows or ((not present or (present < rows and not skipna)) and pd.__version__ >= "3"):
                raise ValueError(f"{name} has no answer where there are no values, or missing ones are not skipped.")
            labels.append(
                np.nan
                if not present or (present < rows and not skipna)
                else tuple(label)
                if len(label) > 1
                else label[0]
            )
        return labels[0] if self.ndim == 1 else from_pandas(pd.Series(labels, table.labels))

    def idxmax(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._label_of_extreme("idxmax", axis, skipna, numeric_only)

    def idxmin(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._label_of_extreme("idxmin", axis, skipna, numeric_only)

    def _counts(
        self, keys: Sequence[Field], names: Sequence[Any], normalize: bool, sort: bool, ascending: bool, dropna: bool
    ) -> Any:
        by_key = (self.ndim == 2 and pd.__version__ < "3") or keys[0].stated.family == "category"
        groups = Grouping.of(self._table, keys, names, sort=by_key, dropna=dropna, observed=self.ndim == 2)
        counts = groups.aggregate([groups.reducer.size()], one_label("proportion" if normalize else "count"), ["size"])
        if sort:
            counts = counts.sorted(counts.columns, ascending)
        if normalize:
            counts = counts.map(lambda field: binary(counts, "truediv", field, Neighbours(counts.rows).total(field)))
        return self._series(counts.columns[0], counts.labels[0], counts)

    # A result for each row

    def _sequentially(self, name: str, axis: Any, compute: Callable[[Neighbours, Field], Field], **options: Any) -> Any:
        if self._across(axis):
            return self._in_pandas(name, axis=1, **options)
        return self._map(lambda field: compute(Neighbours(self._table.rows), field))

    def _running(self, name: str, axis: Any, skipna: bool) -> Any:
        return self._sequentially(
            f"cum{name}", axis, lambda neighbours, field: neighbours.running(field, name, skipna), skipna=skipna
        )

    def cumsum(self, axis: Any = 0, skipna: bool = True) -> Any:
        return self._running("sum", axis, skipna)

    def cumprod(self, axis: Any = 0, skipna: bool = True) -> Any:
        return self._running("prod", axis, skipna)

    def cummin(self, axis: Any = 0, skipna: bool = True) -> Any:
        return self._running("min", axis, skipna)

    def cummax(self, axis: Any = 0, skipna: bool = True) -> Any:
        return self._running("max", axis, skipna)

    def shift(self, periods: int = 1, freq: Any = None, axis: Any = 0, fill_value: Any = None) -> Any:
        if not pd.api.types.is_integer(periods):
            raise TypeError(f"Periods must be integer, but {periods} is {type(periods)}.")
        if freq is not None:
            table = self._table
            return self._of(
                table.with_index(
                    [binary(table, "add", table.index[0], pd.tseries.frequencies.to_offset(freq) * periods)],
                    table.names,
                )
            )
        options = {"periods": periods} | ({} if fill_value is None else {"fill_value": fill_value})
        return self._sequentially(
            "shift", axis, lambda neighbours, field: neighbours.shift(field, periods, fill_value), **options
        )

    def diff(self, periods: int = 1, axis: Any = 0) -> Any:
        return self._sequentially(
            "diff", axis, lambda neighbours, field: difference(self._table, neighbours, field, periods), periods=periods
        )

    def pct_change(self, periods: int = 1, fill_method: str | None = PAD, axis: Any = 0) -> Any:
        if self._across(axis):
            return self._in_pandas("pct_change", periods, fill_method, axis=1)
        return self._map(lambda field: change(self._table, Neighbours(self._table.rows), field, periods, fill_method))

    def rank(
        self,
        axis: Any = 0,
        method: str = "average",
        numeric_only: bool = False,
        na_option: str = "keep",
        ascending: bool = True,
        pct: bool = False,
    ) -> Any:
        options: dict[str, Any] = {"method": method, "na_option": na_option, "ascending": ascending, "pct": pct}
        return self._of(self._numbers(numeric_only))._sequentially(
            "rank", axis, lambda neighbours, field: neighbours.rank(field, **options), **options
        )

    def rolling(
        self,
        window: Any,
        min_periods: int | None = None,
        center: bool = False,
        on: Any = None,
        closed: str | None = None,
    ) -> Any:
        from firesteel.pandas.window import Rolling

        return Rolling(self, None, window, min_periods, center, on, closed)

    def expanding(self, min_periods: int = 1) -> Any:
        from firesteel.pandas.window import Expanding

        return Expanding(self, None, min_periods)

    def ewm(
        self,
        com: Any = None,
        span: Any = None,
        halflife: Any = None,
        alpha: Any = None,
        min_periods: int = 0,
        adjust: bool = True,
        ignore_na: bool = False,
    ) -> Any:
        from firesteel.pandas.window import ExponentialMovingWindow

        return ExponentialMovingWindow(
            self,
            None,
            com=com,
            span=span,
            halflife=halflife,
            alpha=alpha,
            min_periods=min_periods,
            adjust=adjust,
            ignore_na=ignore_na,
        )

    def groupby(
        self,
        by: Any = None,
        level: Any = None,
        as_index: bool = True,
        sort: bool = True,
        group_keys: bool = True,
        observed: bool = pd.__version__ >= "3",
        dropna: bool = True,
    ) -> Any:
        from firesteel.pandas.groupby import grouped

        return grouped(self, by, level, as_index, sort, group_keys, observed, dropna)

    def resample(
        self,
        rule: Any,
        closed: str | None = None,
        label: str | None = None,
        on: Any = None,
        origin: Any = "start_day",
        offset: Any = None,
    ) -> Any:
        from firesteel.pandas.resample import Resampler

        if len(self._table.index) > 1 and on is None:
            raise lacking("resample over a MultiIndex")
        return Resampler(
            self.groupby(pd.Grouper(key=on, freq=rule, closed=closed, label=label, origin=origin, offset=offset))
        )


def _frequencies(table: Table, field: Field) -> Any:
    """The rows of `describe` for anything but numbers and times."""
    groups = Grouping.of(table, [plain(field)], [None], sort=False)
    counts, reducer = with_places(groups.aggregate([groups.reducer.size()], one_label(None)))
    (size,) = counts.columns
    values = counts.values(
        reducer.sum(size), reducer.size(), reducer.at_extreme(size, counts.index[0], True), reducer.max(size)
    )
    return pd.Series(values, ["count", "unique", "top", "freq"], object)
