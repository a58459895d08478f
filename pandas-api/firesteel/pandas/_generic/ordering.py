"""Rows chosen or moved by their place, their values or their labels."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

import pandas as pd
from firesteel.pandas._core import align, selection
from firesteel.pandas._core.fields import Field, truth
from firesteel.pandas._core.grouping import Grouping
from firesteel.pandas._core.kinds import FLOAT
from firesteel.pandas._core.objects import identity
from firesteel.pandas._core.rows import all_of, any_of
from firesteel.pandas._core.sequences import Neighbours
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._core.workers import by_value
from firesteel.pandas._generic.base import Base, index_of, listed
from firesteel.pandas._generic.surface import lacking
from firesteel.sql import Window
from firesteel.sql import functions as F


def without_repeats(table: Table, keys: Sequence[Field], keep: Any) -> Table:
    return table.keeping(truth(~Neighbours(table.rows, list(map(identity, keys))).repeats(keep)))


class Ordering(Base):
    def _renumbered(self, table: Table, ignore_index: bool) -> Self:
        return self._of(table.with_index([], []) if ignore_index else table)

    def _subset(self, labels: Any) -> list[Field]:
        table = self._table
        return list(table.columns) if labels is None else [table.columns[at] for at in self._ranks(labels)]

    def head(self, n: int = 5) -> Self:
        return self._of(selection.sliced(self._table, slice(n)))

    def tail(self, n: int = 5) -> Self:
        return self._of(selection.sliced(self._table, slice(-n, None) if n else slice(0)))

    def take(self, indices: Any, axis: Any = 0) -> Self:
        table = self._table
        return self._of(table.pick(indices) if self._across(axis) else selection.taken(table, indices))

    def _sorted(
        self,
        keys: Sequence[Field],
        ascending: Any,
        na_position: str,
        ignore_index: bool,
        key: Callable[[Any], Any] | None,
        names: Sequence[Any],
    ) -> Self:
        if na_position not in ("first", "last"):
            raise ValueError(f"invalid na_position: {na_position}")
        table, fields = self._table, []
        for field, name in zip(keys, names, strict=True):
            table, found = self._one_field(table, key(self._series(field, name))) if key else (table, field)
            fields.append(found)
        return self._renumbered(table.sorted(fields, ascending, na_position == "first"), ignore_index)

    def sort_values(
        self,
        by: Any = None,
        *,
        axis: Any = 0,
        ascending: Any = True,
        kind: str = "stable",
        na_position: str = "last",
        ignore_index: bool = False,
        key: Any = None,
    ) -> Self:
        """As pandas' `sort_values`. Every `kind` is stable."""
        self._only_down(axis, "sort_values")
        if by is None and self.ndim == 2:
            raise TypeError("sort_values() missing 1 required argument: 'by'")
        labels = listed(by) if self.ndim == 2 else list(self._table.labels)
        keys = [self._table.find(label) for label in labels] if self.ndim == 2 else self._table.columns
        return self._sorted(keys, ascending, na_position, ignore_index, key, labels)

    def sort_index(
        self,
        *,
        axis: Any = 0,
        level: Any = None,
        ascending: Any = True,
        kind: str = "stable",
        na_position: str = "last",
        sort_remaining: bool = True,
        ignore_index: bool = False,
        key: Any = None,
    ) -> Self:
        table = self._table
        if self._across(axis):
            return self._of(
                table.guided(
                    table.guide().sort_index(
                        level=level,
                        ascending=ascending,
                        na_position=na_position,
                        sort_remaining=sort_remaining,
                        key=key,
                    )
                )
            )
        chosen = [] if level is None else [table.level(each) for each in listed(level)]
        if level is None or (sort_remaining and not pd.api.types.is_list_like(ascending)):
            chosen += [at for at in range(len(table.index)) if at not in chosen]
        return self._sorted(
            [table.index[at] for at in chosen],
            ascending,
            na_position,
            ignore_index,
            key,
            [table.names[at] for at in chosen],
        )

    def _top(self, n: int, columns: Any, keep: str, ascending: bool) -> Self:
        if keep not in ("first", "last", "all"):
            raise ValueError('keep must be either "first", "last" or "all"')
        keys = self._subset(columns)
        if refused := [key for key in keys if not (key.stated.is_number or key.stated.is_temporal)]:
            raise TypeError(f"Cannot find the largest or smallest values of dtype {refused[0].stated.dtype}")
        table = (self._table.reversed() if keep == "last" else self._table).sorted(keys, ascending)
        if keep != "all":
            return self._of(table.between(0, max(n, 0)))
        return self._of(
            table.keeping(
                truth(F.rank().over(Window.orderBy(*(each.column for each in table.rows.order[: len(keys)]))) <= n)
            )
        )

    def nlargest(self, n: int = 5, columns: Any = None, keep: str = "first") -> Self:
        return self._top(n, columns, keep, ascending=False)

    def nsmallest(self, n: int = 5, columns: Any = None, keep: str = "first") -> Self:
        return self._top(n, columns, keep, ascending=True)

    def duplicated(self, subset: Any = None, keep: Any = "first") -> Any:
        repeats = Neighbours(self._table.rows, list(map(identity, self._subset(subset)))).repeats(keep)
        return self._series(truth(repeats), self._table.labels[0] if self.ndim == 1 else None)

    def drop_duplicates(self, subset: Any = None, *, keep: Any = "first", ignore_index: bool = False) -> Self:
        table, keys = self._table, self._subset(subset)
        if keep not in ("first", "last"):
            return self._renumbered(without_repeats(table, keys, keep), ignore_index)
        groups = Grouping.of(table, keys, [None] * len(keys), dropna=False)
        return self._renumbered(groups.ends(keep == "first"), ignore_index)

    def dropna(
        self,
        *,
        axis: Any = 0,
        how: str = "any",
        thresh: int | None = None,
        subset: Any = None,
        ignore_index: bool = False,
    ) -> Self:
        if how not in ("any", "all"):
            raise ValueError(f"invalid how option: {how}")
        table = self._table
        if self._across(axis):
            rows = table if subset is None else selection.labelled(table, listed(subset))
            size, *counts = rows.values(
                *(Field(F.count(each), FLOAT) for each in [F.lit(1), *(field.raw for field in table.columns)])
            )
            least = thresh if thresh is not None else size if how == "any" else 1
            return self._renumbered(table.pick(at for at, count in enumerate(counts) if count >= least), ignore_index)
        present = [field.raw.isNotNull() for field in self._subset(subset)]
        enough = (
            (all_of if how == "any" else any_of)(present)
            if thresh is None
            else F.size(F.filter(F.array(*present), lambda each: each)) >= thresh
        )
        return self._renumbered(table.where(enough), ignore_index)

    def sample(
        self,
        n: int | None = None,
        frac: float | None = None,
        replace: bool = False,
        random_state: int | None = None,
        axis: Any = None,
        ignore_index: bool = False,
    ) -> Self:
        """As pandas' `sample`. A seed repeats the choice, which is not the one that pandas makes."""
        table = self._table
        if self._across(axis):
            return self._of(table.guided(table.guide().sample(n, frac, replace, random_state=random_state)))
        if n is not None and frac is not None:
            raise ValueError("Please enter a value for `frac` OR `n`, not both")
        size = table.count()
        count = round(frac * size) if frac is not None else 1 if n is None else n
        if count < 0 or (count > size and not replace):
            raise ValueError(f"Cannot take a sample of {count} from {size} rows without replacement.")
        generator = np.random.default_rng(random_state)
        if replace:
            return self._renumbered(selection.taken(table, generator.integers(size, size=count)), ignore_index)
        table, position = table.numbered()
        lot = Field(
            F.xxhash64(position, F.lit(int(generator.integers(2**62)))), table.with_index([], []).index[0].stated
        )
        return self._renumbered(table.sorted([lot]).between(0, count), ignore_index)

    def truncate(self, before: Any = None, after: Any = None, axis: Any = None) -> Self:
        table = self._table
        if self._across(axis):
            return self._of(table.guided(table.guide().truncate(before, after)))
        if not (align.is_monotonic(table, table.index) or align.is_monotonic(table.reversed(), table.index)):
            raise ValueError("truncate requires a sorted index")
        if table.index[0].stated.family == "time":
            before, after = (None if each is None else pd.Timestamp(each) for each in (before, after))
        if before is not None and after is not None and before > after:
            raise ValueError(f"Truncate: {after} must be after {before}")
        return self._of(table.where(selection.within(table, before, after)))

    def _times(self) -> Field:
        if self._table.index[0].stated.dtype.kind != "M" or len(self._table.index) > 1:
            raise TypeError("Index must be DatetimeIndex")
        return self._table.index[0]

    def between_time(self, start_time: Any, end_time: Any, inclusive: Any = "both") -> Self:
        def test(times: Any) -> Any:
            places = pd.Series(np.arange(len(times)), pd.DatetimeIndex(times))
            return places.isin(places.between_time(start_time, end_time, inclusive))

        return self._of(self._table.keeping(by_value(self._table, self._times(), test)))

    def at_time(self, time: Any) -> Self:
        return self.between_time(time, time)

    def first(self, offset: Any) -> Self:
        """The rows within `offset` of the first one's time."""
        start = index_of(self._table.with_index([self._times()], [None]))[0]
        step = pd.tseries.frequencies.to_offset(offset)
        if not isinstance(step, (pd.offsets.Tick, pd.offsets.Day)):
            raise lacking("first with an offset of varying length")
        return self._of(
            self._table.where(
                selection.within(self._table, None, start + step) & ~selection.within(self._table, start + step, None)
            )
        )

    def last(self, offset: Any) -> Self:
        """The rows within `offset` of the last one's time."""
        end = index_of(self._table.with_index([self._times()], [None]))[-1]
        return self._of(
            self._table.where(~selection.within(self._table, None, end - pd.tseries.frequencies.to_offset(offset)))
        )

    def _valid_label(self, table: Table) -> Any:
        found = table.where(any_of(field.raw.isNotNull() for field in table.columns)).pick([]).between(0, 1).to_pandas()
        return found.index[0] if len(found) else None

    def first_valid_index(self) -> Any:
        return self._valid_label(self._table)

    def last_valid_index(self) -> Any:
        return self._valid_label(self._table.reversed())

    def explode(self, column: Any = None, ignore_index: bool = False) -> Self:
        table = self._table
        positions = [0] if self.ndim == 1 else self._ranks(column)
        return self._renumbered(
            selection.exploded(table, positions), ignore_index or (self.ndim == 1 and column is True)
        )

    def _modes(self, field: Field, dropna: bool) -> Table:
        groups = Grouping.of(self._table, [field], [None], dropna=dropna)
        counts = groups.aggregate([groups.reducer.size()], one_label(None))
        most = counts.keeping(
            truth(counts.columns[0].raw == Neighbours(counts.rows).total(counts.columns[0], "max").raw)
        )
        return Table.of(most.rows, [], [], most.index, one_label(None))
