"""Groups: how they are made, and their aggregates. `_grouped_rows` and `_grouped_functions` have the rest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
from firesteel.pandas._combining.concat import concat
from firesteel.pandas._core import objects, reductions
from firesteel.pandas._core.bins import binned
from firesteel.pandas._core.fields import Field, may_lack
from firesteel.pandas._core.grouping import Grouping
from firesteel.pandas._core.table import Table, labels_of, one_label
from firesteel.pandas._generic.base import Base, frame_of, index_of, listed, series_of
from firesteel.pandas._generic.statistics import summary
from firesteel.pandas._generic.surface import like, no_attribute
from firesteel.pandas._grouped_functions import GroupedFunctions


def grouped(
    owner: Base, by: Any, level: Any, as_index: bool, sort: bool, group_keys: bool, observed: bool, dropna: bool
) -> Any:
    table = owner._table
    if by is None and level is None:
        raise TypeError("You have to supply one of 'by' and 'level'")
    wanted = [pd.Grouper(level=each) for each in listed(level)] if by is None else by if isinstance(by, list) else [by]
    if not wanted:
        raise ValueError("No group keys passed!")
    if by is not None and not all(_is_key(table, each, owner.ndim) for each in wanted) and len(wanted) == len(owner):
        wanted = [wanted]  # a value for each row
    keys: list[Field] = []
    names, bins = [], set()
    for each in wanted:
        table, key, name = _key(owner, table, each)
        if isinstance(each, pd.Grouper) and each.freq is not None:
            key = binned(table, key, each)
            bins.add(len(keys))
        keys.append(key)
        names.append(name)
    used = {key.name for key in keys} | {
        table.find(each.key).name for each in wanted if isinstance(each, pd.Grouper) and each.key is not None
    }
    values = [
        at
        for at, field in enumerate(table.columns)
        if owner.ndim == 1 or not (field.name in used and table.labels[at] in names)
    ]
    observed = len(keys) > 1 if bins else observed
    groups = Grouping.of(table, keys, names, sort or bool(bins), dropna, observed)
    return (SeriesGroupBy if owner.ndim == 1 else DataFrameGroupBy)(
        groups, values, as_index, group_keys, frozenset(bins), isinstance(by, list)
    )


def _is_key(table: Table, key: Any, ndim: int) -> bool:
    if callable(key) or isinstance(key, pd.Grouper) or (pd.api.types.is_list_like(key) and not isinstance(key, tuple)):
        return True
    return key in table.names or (ndim == 2 and key in table.labels)


def _key(owner: Base, table: Table, key: Any) -> tuple[Table, Field, Any]:
    if isinstance(key, pd.Grouper):
        if key.key is not None:
            return table, table.find(key.key), key.key
        at = table.level(key.level or 0)
        return table, table.index[at], table.names[at]
    if callable(key) or isinstance(key, dict):
        key = index_of(table.pick([])).map(key)
    if pd.api.types.is_list_like(key) and not isinstance(key, tuple):
        return *owner._one_field(table, key), getattr(key, "name", None)
    if owner.ndim == 1 and key not in table.names:
        raise KeyError(key)
    return table, table.index[table.level(key)] if owner.ndim == 1 else table.find(key), key


def _title(function: Any) -> Any:
    return function if isinstance(function, str) else getattr(function, "__name__", str(function))


class GroupBy(GroupedFunctions):
    """What `groupby` gives."""

    def _finished(self, table: Table, is_series: bool | None = None) -> Any:
        """A table with a row for each group, as the user gets it."""
        result = (series_of if (self.ndim == 1 if is_series is None else is_series) else frame_of)(
            self._unbinned(table)
        )
        return result if self._as_index else result.reset_index()

    def _aggregated(self, fields: Sequence[Field], labels: Any, functions: Sequence[str] = ()) -> Any:
        return self._finished(self._groups.aggregate(fields, labels, functions))

    def _reduce(self, name: str, numeric_only: bool = False, **options: Any) -> Any:
        table = self._of(self._values)._operable(name, numeric_only)
        fields = [self._groups.reducer(name, field, **options) for field in table.columns]
        owner = replace(self, _groups=replace(self._groups, table=replace(self._groups.table, rows=table.rows)))
        return owner._aggregated(fields, table.labels, [name if options.get("min_count", 0) <= 0 else ""] * len(fields))

    def size(self) -> Any:
        sizes = self._groups.aggregate(
            [self._groups.reducer.size()],
            one_label("size" if not self._as_index else self._values.labels[0] if self.ndim == 1 else None),
            ["size"],
        )
        return self._finished(sizes, is_series=True)

    def count(self) -> Any:
        return self._reduce("count")

    def nunique(self, dropna: bool = True) -> Any:
        return self._reduce("nunique", dropna=dropna)

    def sum(self, numeric_only: bool = False, min_count: int = 0, skipna: bool = True) -> Any:
        return self._reduce("sum", numeric_only, min_count=min_count, skipna=skipna)

    def prod(self, numeric_only: bool = False, min_count: int = 0, skipna: bool = True) -> Any:
        return self._reduce("prod", numeric_only, min_count=min_count, skipna=skipna)

    def min(self, numeric_only: bool = False, min_count: int = -1, skipna: bool = True) -> Any:
        return self._reduce("min", numeric_only, min_count=min_count, skipna=skipna)

    def max(self, numeric_only: bool = False, min_count: int = -1, skipna: bool = True) -> Any:
        return self._reduce("max", numeric_only, min_count=min_count, skipna=skipna)

    def first(self, numeric_only: bool = False, min_count: int = -1, skipna: bool = True) -> Any:
        return self._reduce("first", numeric_only, min_count=min_count, skipna=skipna)

    def last(self, numeric_only: bool = False, min_count: int = -1, skipna: bool = True) -> Any:
        return self._reduce("last", numeric_only, min_count=min_count, skipna=skipna)

    def mean(self, numeric_only: bool = False, skipna: bool = True) -> Any:
        return self._reduce("mean", numeric_only, skipna=skipna)

    def median(self, numeric_only: bool = False, skipna: bool = True) -> Any:
        return self._reduce("median", numeric_only, skipna=skipna)

    def skew(self, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._reduce("skew", numeric_only, skipna=skipna)

    def kurt(self, skipna: bool = True, numeric_only: bool = False) -> Any:
        """As pandas' `kurt`."""
        return self._reduce("kurt", numeric_only, skipna=skipna)

    def std(self, ddof: int = 1, numeric_only: bool = False, skipna: bool = True) -> Any:
        return self._reduce("std", numeric_only, ddof=ddof, skipna=skipna)

    def var(self, ddof: int = 1, numeric_only: bool = False, skipna: bool = True) -> Any:
        return self._reduce("var", numeric_only, ddof=ddof, skipna=skipna)

    def sem(self, ddof: int = 1, numeric_only: bool = False, skipna: bool = True) -> Any:
        return self._reduce("sem", numeric_only, ddof=ddof, skipna=skipna)

    def any(self, skipna: bool = True) -> Any:
        return self._reduce("any", skipna=skipna)

    def all(self, skipna: bool = True) -> Any:
        return self._reduce("all", skipna=skipna)

    def quantile(self, q: Any = 0.5, interpolation: str = "linear", numeric_only: bool = False) -> Any:
        if not pd.api.types.is_list_like(q):
            return self._reduce("quantile", numeric_only, q=q, interpolation=interpolation)
        table = self._numbers(numeric_only)
        fields = [self._groups.reducer.quantile(field, each, interpolation) for field in table.columns for each in q]
        labels = pd.Index(q) if self.ndim == 1 else pd.MultiIndex.from_product([table.labels, q])
        long = frame_of(self._groups.aggregate(fields, labels)).stack(future_stack=True)
        return self._finished(replace(long._table, labels=table.labels))

    def _label_of_extreme(self, greatest: bool, numeric_only: bool) -> Any:
        table = self._numbers(numeric_only)
        labels = index_of(table.pick([])).to_series()._table
        owner = replace(self, _groups=replace(self._groups, table=replace(self._groups.table, rows=labels.rows)))
        found = [owner._groups.reducer.at_extreme(field, labels.columns[0], greatest) for field in table.columns]
        return owner._aggregated([may_lack(each) for each in found], table.labels)

    def idxmax(self, numeric_only: bool = False) -> Any:
        return self._label_of_extreme(True, numeric_only)

    def idxmin(self, numeric_only: bool = False) -> Any:
        return self._label_of_extreme(False, numeric_only)

    def _table_of(self, cells: Sequence[tuple[Any, Any]], labels: Any, *args: Any, **kwargs: Any) -> Any:
        """A frame with a column for each cell: a column's position and a function. Reductions share one query."""
        groups, table = self._groups, self._groups.table
        names = [None if args or kwargs else reductions.name_of(function) for _, function in cells]
        ours = [at for at, name in enumerate(names) if name]

        def operand(at: int) -> Field:
            field = table.columns[cells[at][0]]
            return objects.as_numbers(table.rows.frame, field) if names[at] in reductions.OF_NUMBERS else field

        fields = [
            groups.reducer.size() if names[at] == "size" else groups.reducer(str(names[at]), operand(at)) for at in ours
        ]
        parts = (
            [frame_of(self._unbinned(groups.aggregate(fields, pd.Index(ours), [str(names[at]) for at in ours])))]
            if ours
            else []
        )
        for at, (column, function) in enumerate(cells):
            if not names[at]:
                one = SeriesGroupBy(groups, [column], True, True, self._bins, self._by_list)
                parts.append(
                    (
                        getattr(one, function)(*args, **kwargs)
                        if isinstance(function, str)
                        else one._each_group(function, args, kwargs, as_value=True)
                    ).rename(at)
                )
        result = (parts[0] if len(parts) == 1 and ours else concat(parts, axis=1))[list(range(len(cells)))].set_axis(
            labels, axis=1
        )
        return result if self._as_index else result.reset_index()

    def aggregate(self, func: Any = None, *args: Any, **kwargs: Any) -> Any:
        table, positions = self._groups.table, list(self._positions)
        if isinstance(func, str):
            return getattr(self, func)(*args, **kwargs)
        if func is None:
            if not kwargs or (
                self.ndim == 2
                and not all(isinstance(each, tuple) or hasattr(each, "aggfunc") for each in kwargs.values())
            ):
                raise TypeError("Must provide 'func' or tuples of '(column, aggfunc).")
            cells = [
                (positions[0], each) if self.ndim == 1 else (self._position(each[0]), each[1])
                for each in kwargs.values()
            ]
            return self._table_of(cells, labels_of(kwargs))
        if callable(func):
            result = self._table_of([(at, func) for at in positions], self._values.labels, *args, **kwargs)
            return result.iloc[:, 0].rename(self._values.labels[0]) if self.ndim == 1 and self._as_index else result
        if isinstance(func, dict) and self.ndim == 1:
            return self.aggregate(**func)
        wanted = (
            {self._position(label): each for label, each in func.items()}
            if isinstance(func, dict)
            else dict.fromkeys(positions, func)
        )
        if not any(map(pd.api.types.is_list_like, wanted.values())):
            return self._table_of(list(wanted.items()), table.labels[list(wanted)], *args, **kwargs)
        cells, labels = [], []
        for at, functions in wanted.items():
            titled = [
                each if isinstance(each, tuple) else (_title(each), each)
                for each in (functions if pd.api.types.is_list_like(functions) else [functions])
            ]
            lambdas = iter(range(len(titled))) if sum(title == "<lambda>" for title, _ in titled) > 1 else None
            for title, function in titled:
                cells.append((at, function))
                title = f"<lambda_{next(lambdas)}>" if lambdas and title == "<lambda>" else title
                labels.append(
                    title
                    if self.ndim == 1
                    else (*(table.labels[at] if table.labels.nlevels > 1 else [table.labels[at]]), title)
                )
        return self._table_of(cells, labels_of(labels), *args, **kwargs)

    agg = aggregate

    def _position(self, label: Any) -> int:
        if label not in self._groups.table.labels:
            raise KeyError(f"Column not found: {label}")
        return int(self._groups.table.guide().loc[label])

    def describe(self, percentiles: Sequence[float] | None = None) -> Any:
        table = self._values
        measured = [at for at, field in enumerate(table.columns) if field.stated.family in ("int", "float")]
        if not measured:
            return self.apply(lambda group: group.describe()).unstack()
        cells = {
            (table.labels[at], name): each
            for at in measured
            for name, each in summary(self._groups.reducer, table.columns[at], percentiles).items()
        }
        result = frame_of(
            self._groups.aggregate(list(cells.values()), labels_of(cells), [name for _, name in cells])
        ).astype("float64")
        return self._finished((result.droplevel(0, axis=1) if self.ndim == 1 else result)._table, is_series=False)

    def ohlc(self) -> Any:
        return self.aggregate([("open", "first"), ("high", "max"), ("low", "min"), ("close", "last")])

    def _counts(self, values: Table, normalize: bool, sort: bool, ascending: bool, dropna: bool) -> Any:
        members, count = self._groups.members(), len(self._groups.keys)
        keyed = frame_of(
            members.with_index(
                [*self._groups.keys, *values.columns], [*self._groups.names, *values.labels]
            ).with_columns(values.columns, values.labels)
        )
        levels = list(range(count + len(values.columns)))
        counts = (
            (keyed.dropna() if dropna else keyed)
            .groupby(level=levels, dropna=False, observed=self._groups.observed, sort=self._groups.sort)
            .size()
        )
        if sort:
            counts = counts.sort_values(ascending=ascending)
            if self._groups.sort:
                counts = counts.sort_index(level=levels[:count], sort_remaining=False)
        if normalize:
            counts = counts / counts.groupby(level=levels[:count], dropna=False, observed=True).transform("sum")
        return self._finished(counts.rename("proportion" if normalize else "count")._table, is_series=True)

    @property
    def ngroups(self) -> int:
        return self._groups.aggregate([], pd.Index([])).count()

    def __len__(self) -> int:
        return self.ngroups


@like(pd.api.typing.SeriesGroupBy)
class SeriesGroupBy(GroupBy):
    """The groups of a series."""

    ndim = 1

    def __getattr__(self, name: str) -> Any:
        raise no_attribute(self, pd.api.typing.SeriesGroupBy, name)

    def unique(self) -> Any:
        return self._each_group(lambda values: values.unique().tolist(), (), {}, as_value=True)

    def _top(self, n: int, ascending: bool) -> Any:
        table, count = self._gathered(self._values), len(self._groups.keys)
        (value,), order = table.columns, table.rows.order
        within = table.sorted([value], ascending)
        by_group = count if self._groups.sort else 1
        ordered = series_of(within.on(within.rows.frame, [*order[:by_group], *within.rows.order]))
        return ordered.groupby(level=list(range(count)), dropna=False, observed=True).head(n)

    def nlargest(self, n: int = 5) -> Any:
        return self._top(n, ascending=False)

    def nsmallest(self, n: int = 5) -> Any:
        return self._top(n, ascending=True)

    def value_counts(
        self, normalize: bool = False, sort: bool = True, ascending: bool = False, dropna: bool = True
    ) -> Any:
        return self._counts(self._values, normalize, sort, ascending, dropna)


@like(pd.api.typing.DataFrameGroupBy)
class DataFrameGroupBy(GroupBy):
    """The groups of a frame."""

    ndim = 2

    def __getitem__(self, key: Any) -> Any:
        several = pd.api.types.is_list_like(key) and not isinstance(key, tuple)
        positions = list(map(self._position, listed(key)))
        return (DataFrameGroupBy if several else SeriesGroupBy)(
            self._groups, positions, self._as_index, self._group_keys, self._bins, self._by_list, True
        )

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name in self._groups.table.labels:
            return self[name]
        raise no_attribute(self, pd.api.typing.DataFrameGroupBy, name)

    def value_counts(
        self,
        subset: Any = None,
        normalize: bool = False,
        sort: bool = True,
        ascending: bool = False,
        dropna: bool = True,
    ) -> Any:
        return self._counts(
            (self if subset is None else self[listed(subset)])._values, normalize, sort, ascending, dropna
        )

    def corr(self, method: Any = "pearson", min_periods: int = 1, numeric_only: bool = False) -> Any:
        return self.apply(lambda group: group.corr(method, min_periods, numeric_only), include_groups=False)

    def cov(self, min_periods: int | None = None, ddof: int = 1, numeric_only: bool = False) -> Any:
        return self.apply(lambda group: group.cov(min_periods, ddof, numeric_only), include_groups=False)
