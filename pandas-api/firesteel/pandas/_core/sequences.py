"""What depends on a row's neighbours, in the whole frame or in its group."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from firesteel.pandas._core.arithmetic import chosen
from firesteel.pandas._core.fields import Field, number, sortable
from firesteel.pandas._core.kinds import FLOAT, INT, Kind
from firesteel.pandas._core.reductions import Reducer
from firesteel.pandas._core.rows import Rows
from firesteel.sql import Column, Window, WindowSpec
from firesteel.sql import functions as F

START, END = Window.unboundedPreceding, Window.unboundedFollowing


@dataclass(frozen=True)
class Neighbours:
    rows: Rows
    keys: Sequence[Column] = ()

    def frame(self, first: int, last: int) -> WindowSpec:
        return self.rows.window(*self.keys).rowsBetween(first, last)

    def reducer(self, first: int, last: int) -> Reducer:
        return Reducer(self.position, self.frame(first, last))

    def position(self) -> Column:
        return F.count(F.lit(1)).over(self.frame(START, 0)) - 1

    def position_from_end(self) -> Column:
        return F.count(F.lit(1)).over(self.frame(0, END)) - 1

    def total(self, field: Field, name: str = "sum") -> Field:
        return self.reducer(START, END)(name, field)

    def shift(self, field: Field, periods: int = 1, fill_value: Any = None) -> Field:
        if periods == 0:
            return field
        window = self.rows.window(*self.keys)
        moved = F.lag(field.raw, periods).over(window)
        if fill_value is not None:
            return chosen(F.lag(F.lit(True), periods).over(window), field.holding(moved), fill_value)
        kind = field.stated.with_gaps()
        return Field(moved.cast(kind.storage), kind)

    def running(self, field: Field, name: str, skipna: bool = True) -> Field:
        """A missing value stays missing and, without `skipna`, so does everything after it."""
        if field.stated.family == "text" and name == "sum":
            raise TypeError("cumsum of strings is not supported.")
        total = self.reducer(START, 0)(name, field)
        whole = F.count(field.raw).over(self.frame(START, 0)) > self.position()
        return total.holding(F.when(field.raw.isNotNull() if skipna else whole, total.raw))

    def _nearest(self, values: Column, forward: bool, limit: int | None = None) -> Column:
        """The last value that is not null up to this row or, if not `forward`, the first from it on."""
        if forward:
            return F.last(values, ignorenulls=True).over(self.frame(START if limit is None else -limit, 0))
        return F.first(values, ignorenulls=True).over(self.frame(0, END if limit is None else limit))

    def fill(self, field: Field, forward: bool, limit: int | None = None) -> Field:
        if limit is not None and limit <= 0:
            raise ValueError("Limit must be greater than 0")
        return field.holding(self._nearest(field.raw, forward, limit))

    def interpolate(self, field: Field, at: Column, limit: int | None, direction: str, area: str | None) -> Field:
        """Linearly over `at`."""
        if field.kind.family != "float":
            return field
        known = F.when(field.raw.isNotNull(), at)
        before, after = (self._nearest(field.raw, way).cast("double") for way in (True, False))
        start, end = (self._nearest(known, way) for way in (True, False))
        slope = F.call_function("$pandas_float_divide", after - before, (end - start).cast("double"))
        inside = before.isNotNull() & after.isNotNull()
        value = F.when(inside, slope * (at - start).cast("double") + before).otherwise(F.coalesce(before, after))
        near = [self._nearest(field.raw, way, limit).isNotNull() for way in (True, False)]
        allowed = {"forward": near[0], "backward": near[1], "both": near[0] | near[1]}[direction]
        allowed &= {None: F.lit(True), "inside": inside, "outside": ~inside}[area]
        return number(F.coalesce(field.raw, F.when(allowed, value)), field.kind)

    def rank(
        self, field: Field, method: str = "average", ascending: bool = True, na_option: str = "keep", pct: bool = False
    ) -> Field:
        if na_option not in ("keep", "top", "bottom"):
            raise ValueError("na_option must be one of 'keep', 'top', or 'bottom'")
        if method not in ("average", "min", "max", "first", "dense"):
            raise ValueError(f"{method!r} is not a way to rank.")
        value = sortable(field).raw
        key = getattr(value, f"{'asc' if ascending else 'desc'}_nulls_{'first' if na_option == 'top' else 'last'}")()
        window = Window.partitionBy(*self.keys).orderBy(key, *(each.column for each in self.rows.order))
        so_far, rest = window.rowsBetween(START, 0), window.rowsBetween(0, END)
        place = F.count(F.lit(1)).over(so_far)
        # Only frames of rows are used, which the engine can compute on all threads.
        begins = F.lag(F.lit(1)).over(window).isNull() | ~F.lag(value).over(window).eqNullSafe(value)
        ends = F.lead(F.lit(1)).over(window).isNull() | ~F.lead(value).over(window).eqNullSafe(value)
        least, most = F.max(F.when(begins, place)).over(so_far), F.min(F.when(ends, place)).over(rest)
        dense = F.sum(begins.cast("long")).over(so_far)
        rank = {"average": (least + most) / 2, "min": least, "max": most, "first": place, "dense": dense}[method]
        counted = value.isNotNull() | (na_option != "keep")
        if pct:
            rank = F.try_divide(
                rank, F.count(F.when(counted & (begins | (method != "dense")), 1)).over(window.rowsBetween(START, END))
            )
        return number(
            F.when(counted, rank),
            Kind.of("Float64") if field.stated.is_masked and field.stated.is_number and method == "average" else FLOAT,
        )

    def repeats(self, keep: Any) -> Column:
        """Whether a row is not the one of its group that `keep` names."""
        if keep not in ("first", "last", False):
            raise ValueError('keep must be either "first", "last" or False')
        window = self.rows.window(*self.keys)
        earlier, later = F.lag(F.lit(1)).over(window).isNotNull(), F.lead(F.lit(1)).over(window).isNotNull()
        return earlier if keep == "first" else later if keep == "last" else earlier | later

    def count(self, ascending: bool = True) -> Field:
        return Field(self.position() if ascending else self.position_from_end(), INT)
