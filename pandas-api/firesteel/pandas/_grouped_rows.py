"""What groups do row by row: running results, windows and selections."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import pandas as pd
from firesteel.pandas import window
from firesteel.pandas._core.arithmetic import chosen
from firesteel.pandas._core.fields import Field, equals, plain, truth
from firesteel.pandas._core.grouping import Grouping
from firesteel.pandas._core.kinds import INT
from firesteel.pandas._core.rows import all_of, any_of
from firesteel.pandas._core.sequences import Neighbours
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._generic.base import frame_of, listed, series_of
from firesteel.pandas._generic.statistics import PAD, change, difference
from firesteel.pandas._generic.surface import lacking
from firesteel.sql import Column, Window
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

    def _gathered(self, table: Table) -> Table:
        """`_keyed`, one group after the other."""
        keyed = self._keyed(table)
        keys = keyed.index[: len(self._groups.keys)]
        if self._groups.sort:
            return keyed.sorted(keys)
        keyed, position = keyed.numbered()
        return keyed.sorted([Field(F.min(position).over(Window.partitionBy(*(key.raw for key in keys))), INT)])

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
        if fill_value is None:
            return self._each(lambda neighbours, field: neighbours.shift(field, periods))
        groups = self._groups
        moved = self._values.map(lambda field: groups.sequence.shift(field, periods, fill_value))
        return self._of(moved.map(lambda field: chosen(groups.belongs, field, fill_value)))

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
