"""What groups do row by row: running results, windows, selections and users' functions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import pandas as pd
from firesteel.pandas import window
from firesteel.pandas._core import reductions, workers
from firesteel.pandas._core.fields import Field, equals, plain, truth
from firesteel.pandas._core.grouping import Grouping
from firesteel.pandas._core.rows import all_of, any_of
from firesteel.pandas._core.sequences import Neighbours
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._generic.base import frame_of, listed, series_of
from firesteel.pandas._generic.statistics import PAD, change, difference
from firesteel.pandas._generic.surface import lacking
from firesteel.sql import Column
from firesteel.sql import functions as F


@dataclass(eq=False, repr=False)
class GroupedRows:
    """`_positions` are the columns to compute with. `_bins` are those keys that are bins of time."""

    _groups: Grouping
    _positions: Sequence[int]
    _as_index: bool
    _group_keys: bool
    _bins: frozenset[int]
    _by_list: bool
    _is_selection: bool = False
    ndim: ClassVar[int]

    @property
    def _values(self) -> Table:
        return self._groups.table.pick(self._positions)

    @property
    def _whole(self) -> Table:
        """With the columns of the keys too, unless some columns were selected."""
        return self._values if self._is_selection else self._groups.table

    def _of(self, table: Table) -> Any:
        return (series_of if self.ndim == 1 else frame_of)(table)

    def _numbers(self, numeric_only: bool) -> Table:
        return self._of(self._values)._numbers(numeric_only)  # type: ignore[no-any-return]

    def _unbinned(self, table: Table) -> Table:
        return table.with_index(
            [plain(level) if at in self._bins else level for at, level in enumerate(table.index)], table.names
        )

    def _keyed(self, table: Table) -> Table:
        """The rows that are in a group, with their keys as the first levels of the index."""
        groups = self._groups
        return self._unbinned(
            table.with_index([*groups.keys, *table.index], [*groups.names, *table.names]).where(groups.belongs)
        )

    # A result for each row

    def _each(self, compute: Callable[[Neighbours, Field], Field], numeric_only: bool = False) -> Any:
        groups = self._groups
        return self._of(
            self._numbers(numeric_only).map(lambda field: groups.outside_missing(compute(groups.sequence, field)))
        )

    def _running(self, name: str, numeric_only: bool, skipna: bool) -> Any:
        return self._each(lambda neighbours, field: neighbours.running(field, name, skipna), numeric_only)

    def cumsum(self, numeric_only: bool = False, skipna: bool = True) -> Any:
        return self._running("sum", numeric_only, skipna)

    def cumprod(self, numeric_only: bool = False, skipna: bool = True) -> Any:
        return self._running("prod", numeric_only, skipna)

    def cummin(self, numeric_only: bool = False, skipna: bool = True) -> Any:
        return self._running("min", numeric_only, skipna)

    def cummax(self, numeric_only: bool = False, skipna: bool = True) -> Any:
        return self._running("max", numeric_only, skipna)

    def cumcount(self, ascending: bool = True) -> Any:
        groups = self._groups
        return series_of(
            groups.table.with_columns([groups.outside_missing(groups.sequence.count(ascending))], one_label(None))
        )

    def ngroup(self, ascending: bool = True) -> Any:
        found = self._groups.aggregate([], pd.Index([]))
        return series_of(
            self._groups.spread(found.with_columns([Neighbours(found.rows).count(ascending)], one_label(None)))
        )

    def shift(self, periods: int = 1, fill_value: Any = None) -> Any:
        return self._each(lambda neighbours, field: neighbours.shift(field, periods, fill_value))

    def diff(self, periods: int = 1) -> Any:
        return self._each(lambda neighbours, field: difference(self._values, neighbours, field, periods))

    def pct_change(self, periods: int = 1, fill_method: str | None = PAD) -> Any:
        return self._each(lambda neighbours, field: change(self._values, neighbours, field, periods, fill_method))

    def rank(self, method: str = "average", ascending: bool = True, na_option: str = "keep", pct: bool = False) -> Any:
        return self._each(lambda neighbours, field: neighbours.rank(field, method, ascending, na_option, pct))

    def ffill(self, limit: int | None = None) -> Any:
        return self._each(lambda neighbours, field: neighbours.fill(field, True, limit))

    def bfill(self, limit: int | None = None) -> Any:
        return self._each(lambda neighbours, field: neighbours.fill(field, False, limit))

    def fillna(self, value: Any = None, method: str | None = None, limit: int | None = None) -> Any:
        """With a value, or from the neighbours in the group."""
        if method is None and limit is not None:
            raise lacking("fillna of groups with a value and a limit")
        return (
            self._of(self._values).fillna(value)
            if method is None
            else (self.ffill if method in ("ffill", "pad") else self.bfill)(limit)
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

        return Rolling(self._of(self._values), self, window, min_periods, center, on, closed)

    def expanding(self, min_periods: int = 1) -> Any:
        return window.Expanding(self._of(self._values), self, min_periods)

    def ewm(self, *args: Any, **kwargs: Any) -> Any:
        return window.ExponentialMovingWindow(
            self._of(self._values), self, **self._of(self._values).ewm(*args, **kwargs)._options
        )

    def resample(self, rule: Any, **options: Any) -> Any:
        """As pandas' `resample` of groups. Each group has its own first and last bin."""
        return _Resampled(self, rule, options)

    # Some of the rows

    def _rows(self, condition: Column) -> Any:
        return self._of(self._whole.keeping(truth(self._groups.belongs & condition)))

    def head(self, n: int = 5) -> Any:
        neighbours = self._groups.sequence
        return self._rows(
            F.row_number().over(neighbours.rows.window(*neighbours.keys)) <= n
            if n >= 0
            else neighbours.position_from_end() >= -n
        )

    def tail(self, n: int = 5) -> Any:
        neighbours = self._groups.sequence
        return self._rows(neighbours.position_from_end() < n if n >= 0 else neighbours.position() >= -n)

    def nth(self, n: Any) -> Any:
        """The rows at these positions of their groups."""
        neighbours = self._groups.sequence
        return self._rows(
            any_of(
                neighbours.position() == at if at >= 0 else neighbours.position_from_end() == -1 - at
                for at in listed(n)
            )
        )

    def get_group(self, name: Any) -> Any:
        keys = self._groups.keys
        values = name if isinstance(name, tuple) and len(name) == len(keys) else (name,)
        rows = self._whole.where(all_of(map(equals, keys, values)))
        if len(values) != len(keys) or rows.rows.frame.isEmpty():
            raise KeyError(name)
        return self._of(rows)

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        for batch in self._groups.aggregate([], pd.Index([])).batches():
            for key in batch.index:
                yield (key,) if self._by_list and not isinstance(key, tuple) else key, self.get_group(key)

    @property
    def groups(self) -> dict[Any, Any]:
        return {key[0] if self._by_list and len(key) == 1 else key: group.index for key, group in self}

    # Users' functions

    def _trial(self, table: Table, function: Callable[[Any], Any]) -> list[tuple[Any, Any]]:
        """The function's inputs and results for a few groups, which are collected whole up to the limit of a sample."""
        groups, count = self._groups, len(self._groups.keys)
        keyed = table.with_index([*groups.keys, *table.index], [*groups.names, *table.names]).where(groups.belongs)
        firsts = keyed.sample().index.to_frame(index=False).iloc[:, :count].drop_duplicates().head(_TRIAL_GROUPS)
        wanted = any_of(all_of(map(equals, keyed.index, key)) for key in firsts.itertuples(index=False))
        rows = keyed.where(wanted).between(0, _TRIAL_ROWS).to_pandas()
        pairs = []
        for key, group in rows.groupby(level=list(range(count)), dropna=False, observed=True):
            group = group.droplevel(list(range(count)))
            object.__setattr__(group, "name", key[0] if isinstance(key, tuple) and count == 1 else key)
            pairs.append((group, function(group)))
        return pairs

    def _given(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Callable[[Any], Any]:
        """The function, for a group that comes as a frame."""
        if self.ndim == 2:
            return lambda group: function(group, *args, **kwargs)
        return lambda group: function(group.iloc[:, 0].rename(None).rename(group.name), *args, **kwargs)

    def _each_group(
        self, func: Callable[..., Any], args: Any, kwargs: Any, as_value: bool = False, table: Table | None = None
    ) -> Any:
        groups, table, given = self._groups, table or self._values, self._given(func, args, kwargs)
        trials = self._trial(table, given)
        results = [result for _, result in trials if result is not None]
        if not results:
            return self._of(self._keyed(table).between(0, 0))
        first, name = results[0], table.labels[0] if self.ndim == 1 else None
        is_rows = not as_value and isinstance(first, (pd.DataFrame, pd.Series))
        is_row = (
            is_rows
            and self.ndim == 2
            and first.ndim == 1
            and all(each.index.equals(first.index) for each in results)
            and not all(result.index.equals(group.index) for group, result in trials)
        )

        def call(group: Any) -> Any:
            result = given(group)
            return (
                result.to_frame().T.infer_objects() if is_row else result if is_rows else pd.Series([result], name=name)
            )

        like = pd.concat([call(group) for group, result in trials if result is not None])
        like = like.rename(name) if self.ndim == 1 and like.ndim == 1 else like
        members = replace(table, rows=groups.members().rows)
        if (
            is_rows
            and not is_row
            and not self._group_keys
            and all(result.index.equals(group.index) for group, result in trials)
        ):
            return (series_of if like.ndim == 1 else frame_of)(
                workers.transform_groups(members, groups.keys, call, like, members)
            )
        found = self._unbinned(workers.apply_to_groups(members, groups.keys, groups.names, call, like, groups.sort))
        result = (series_of if like.ndim == 1 else frame_of)(found)
        if is_rows and not is_row:
            return result if self._group_keys else result.droplevel(list(range(len(groups.keys))))
        result = result.droplevel(-1)
        return result if self._as_index else result.reset_index()

    def apply(self, func: Any, *args: Any, include_groups: bool = pd.__version__ < "3", **kwargs: Any) -> Any:
        if isinstance(func, str):
            return getattr(self, func)(*args, **kwargs)
        return self._each_group(func, args, kwargs, table=self._whole if include_groups else self._values)

    def transform(self, func: Any, *args: Any, **kwargs: Any) -> Any:
        groups, name = self._groups, reductions.name_of(func) or func
        if name in reductions.NAMES or name in ("idxmax", "idxmin"):
            keyed = replace(self, _as_index=True, _bins=frozenset(), _groups=replace(groups, observed=True))
            found = getattr(keyed, name)(*args, **kwargs)
            return found._of(groups.spread(found._table))
        if isinstance(name, str):
            return getattr(self, name)(*args, **kwargs)
        table = self._values

        def call(group: Any) -> Any:
            columns = [func(values, *args, **kwargs) for _, values in group.items()]
            series = [
                each.to_numpy() if isinstance(each, pd.Series) and not each.index.equals(group.index) else each
                for each in columns
            ]
            return pd.DataFrame(dict(enumerate(series)), group.index).set_axis(group.columns, axis=1)

        results = [result for _, result in self._trial(table, call)]
        if not results:
            return self._of(table)
        found = workers.transform_groups(
            replace(table, rows=groups.members().rows), groups.keys, call, pd.concat(results), table
        )
        return self._of(found.map(groups.outside_missing))

    def filter(self, func: Any, *args: Any, **kwargs: Any) -> Any:
        groups, table, given = self._groups, self._whole, self._given(func, args, kwargs)

        def call(group: Any) -> Any:
            if not pd.api.types.is_bool(verdict := given(group)):
                raise TypeError(f"filter function returned a {type(verdict).__name__}, but expected a scalar bool")
            return pd.Series(verdict, group.index)

        verdicts = workers.transform_groups(
            replace(table, rows=groups.members().rows), groups.keys, call, pd.Series([True]), table
        )
        return self._of(table.where(verdicts.columns[0].raw, verdicts.rows))

    def pipe(self, func: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        return func(self, *args, **kwargs)


_TRIAL_GROUPS, _TRIAL_ROWS = 10, 100_000


@dataclass(frozen=True)
class _Resampled:
    """pandas resamples each group, in the workers."""

    _owner: GroupedRows
    _rule: Any
    _options: dict[str, Any]
    _column: Any = None

    def __getitem__(self, column: Any) -> _Resampled:
        return replace(self, _column=column)

    def __getattr__(self, name: str) -> Any:
        rule, options, column = self._rule, self._options, self._column
        if not name.startswith("_") and name in self._owner._values.labels:
            return self[name]
        if name.startswith("_") or not hasattr(pd.api.typing.Resampler, name):
            raise AttributeError(f"'Resampler' object has no attribute {name!r}")

        def method(*args: Any, **kwargs: Any) -> Any:
            def call(group: Any) -> Any:
                bins = group.resample(rule, **options)
                return getattr(bins if column is None else bins[column], name)(*args, **kwargs)

            return self._owner._each_group(call, (), {})

        return method
