"""The index and the column labels."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

import numpy as np

import pandas as pd
from firesteel.pandas._core import align, selection
from firesteel.pandas._core.arithmetic import chosen
from firesteel.pandas._core.fields import Field, equals, in_batches, truth
from firesteel.pandas._core.kinds import TEXT, Kind, common
from firesteel.pandas._core.rows import all_of, any_of
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._core.workers import by_value
from firesteel.pandas._generic.base import Base, Handle, frame_of, index_of, listed, local
from firesteel.pandas._generic.operators import widened
from firesteel.pandas._generic.surface import lacking
from firesteel.sql import functions as F

_UNSET: Any = object()


def table_of_labels(labels: Any) -> Table:
    """A table whose index is a list, a series or an index."""
    if not isinstance(labels, Handle):
        return Table.from_pandas(pd.DataFrame(index=labels if isinstance(labels, pd.Index) else pd.Index(labels)))
    table = labels._table
    return table.with_index(table.columns, table.labels).pick([]) if isinstance(labels, Base) else table


class Labels(Base):
    @property
    def index(self) -> Any:
        return index_of(self._table.pick([]))._owned_by(self)

    @index.setter
    def index(self, labels: Any) -> None:
        table, given = self._table, table_of_labels(labels)
        if given.rows.origin is not table.rows.origin and given.count() != table.count():
            raise ValueError(f"Length mismatch: there are {table.count()} rows, but {given.count()} labels")
        found = align.by_position(table, given.with_columns(given.index, pd.RangeIndex(len(given.index))))
        self._table = Table.of(found.rows, found.columns, given.names, table.columns, table.labels)

    @property
    def axes(self) -> list[Any]:
        return [self.index, self._table.labels][: self.ndim]

    def keys(self) -> Any:
        return self.axes[-1]

    def _either_axis(self, given: Any, axis: Any, index: Any, columns: Any, unset: Any = None) -> tuple[Any, Any]:
        """What is meant for the index, and what for the columns."""
        if given is unset:
            return index, columns
        if index is not unset or columns is not unset:
            raise TypeError("Give labels and an axis, or else `index` and `columns`.")
        return (unset, given) if self._across(axis) else (given, unset)

    def _relabelled(self, change: Callable[[Any], Any]) -> Self:
        """`change` selects or renames the labels of a pandas Series."""
        return self._of(self._table.guided(change(self._table.guide())))

    def set_axis(self, labels: Any, *, axis: Any = 0) -> Self:
        if self._across(axis):
            return self._relabelled(lambda guide: guide.set_axis(labels))
        result = self.copy()
        result.index = labels
        return result

    def _with_levels(self, positions: list[int]) -> Self:
        table = self._table
        return self._of(table.with_index([table.index[at] for at in positions], [table.names[at] for at in positions]))

    def reset_index(
        self,
        level: Any = None,
        *,
        drop: bool = False,
        col_level: Any = 0,
        col_fill: Any = "",
        names: Any = None,
        name: Any = _UNSET,
    ) -> Any:
        table = self._table
        moved = list(range(len(table.index))) if level is None else sorted(table.level(each) for each in listed(level))
        rest = self._with_levels([at for at in range(len(table.index)) if at not in moved])
        if drop:
            return rest
        outline = table.outline()
        if self.ndim == 1:
            outline = outline.set_axis(
                [name if name is not _UNSET else 0 if table.labels[0] is None else table.labels[0]], axis=1
            )
        labels = outline.reset_index(moved, col_level=col_level, col_fill=col_fill, names=names).columns
        return frame_of(
            rest._table.with_columns(
                [*(replace(table.index[at], is_default=False) for at in moved), *table.columns], labels
            )
        )

    def droplevel(self, level: Any, axis: Any = 0) -> Self:
        if self._across(axis):
            return self._relabelled(lambda guide: guide.droplevel(level))
        dropped = [
            self._table.level(each)
            for each in (level if isinstance(level, tuple) and level not in self._table.names else listed(level))
        ]
        if len(dropped) >= len(self._table.index):
            raise ValueError("At least one level must be left.")
        return self._with_levels([at for at in range(len(self._table.index)) if at not in dropped])

    def reorder_levels(self, order: Any, axis: Any = 0) -> Self:
        if self._across(axis):
            return self._relabelled(lambda guide: guide.reorder_levels(order))
        if len(order) != len(self._table.index):
            raise AssertionError("The order must name each level.")
        return self._with_levels([self._table.level(each) for each in order])

    def swaplevel(self, i: Any = -2, j: Any = -1, axis: Any = 0) -> Self:
        if self._across(axis):
            return self._relabelled(lambda guide: guide.swaplevel(i, j))
        first, second = self._table.level(i), self._table.level(j)
        return self._with_levels([{first: second, second: first}.get(at, at) for at in range(len(self._table.index))])

    def rename_axis(self, mapper: Any = _UNSET, *, index: Any = _UNSET, columns: Any = _UNSET, axis: Any = 0) -> Self:
        index, columns = self._either_axis(mapper, axis, index, columns, _UNSET)
        given = {key: value for key, value in {"index": index, "columns": columns}.items() if value is not _UNSET}
        outline = self._table.outline().rename_axis(**given)
        return self._of(replace(self._table, names=tuple(outline.index.names), labels=outline.columns))

    def _renamed(self, index: Any, columns: Any, level: Any, errors: str) -> Self:
        table = self._table
        if columns is not None:
            table = replace(table, labels=table.outline().rename(columns=columns, level=level, errors=errors).columns)
        if index is None:
            return self._of(table)
        mapper = local(index, "rename")
        chosen_levels = range(len(table.index)) if level is None else [table.level(level)]
        if errors == "raise" and not callable(mapper):
            absent = [
                old
                for old in dict(mapper)
                if not table.rows.any(any_of(equals(table.index[at], old) for at in chosen_levels))
            ]
            if absent:
                raise KeyError(f"{absent} not found in axis")
        return self._of(
            table.with_index(
                [_mapped(table, each, mapper) if at in chosen_levels else each for at, each in enumerate(table.index)],
                table.names,
            )
        )

    def _affixed(self, prefix: str, suffix: str, axis: Any) -> Self:
        if self.ndim == 2 and axis not in (0, "index"):
            return self._relabelled(lambda guide: guide.add_prefix(prefix).add_suffix(suffix))
        levels = [
            in_batches(lambda values: values.map(lambda label: f"{prefix}{label}{suffix}"), [each], TEXT)
            for each in self._table.index
        ]
        return self._of(self._table.with_index(levels, self._table.names))

    def add_prefix(self, prefix: str, axis: Any = None) -> Self:
        return self._affixed(prefix, "", axis)

    def add_suffix(self, suffix: str, axis: Any = None) -> Self:
        return self._affixed("", suffix, axis)

    def drop(
        self,
        labels: Any = None,
        *,
        axis: Any = 0,
        index: Any = None,
        columns: Any = None,
        level: Any = None,
        errors: str = "raise",
    ) -> Self:
        index, columns = self._either_axis(labels, axis, index, columns)
        if index is None and columns is None:
            raise ValueError("Need to specify at least one of 'labels', 'index' or 'columns'")
        table = self._table
        if columns is not None and self.ndim == 2:
            table = table.guided(table.guide().drop(columns, level=level, errors=errors))
        if index is None:
            return self._of(table)
        unwanted = table_of_labels(index if isinstance(index, Handle) else listed(index))
        levels = table.index[: len(unwanted.index)] if level is None else [table.index[table.level(level)]]
        if errors == "raise":
            selection.require_labels(table, levels, unwanted)
        return self._of(selection.unmatched(table, levels, unwanted, unwanted.index))

    def filter(self, items: Any = None, like: str | None = None, regex: str | None = None, axis: Any = None) -> Self:
        if sum(each is not None for each in (items, like, regex)) != 1:
            raise TypeError("Must pass exactly one of `items`, `like` and `regex`")
        table = self._table
        if self.ndim == 2 and axis not in (0, "index"):
            return self._relabelled(lambda guide: guide.filter(items, like, regex))
        if items is not None:
            return self._of(selection.matched(table, table_of_labels(list(items)), "inner"))
        tests = [
            by_value(
                table,
                level,
                lambda labels: labels.astype(str).str.contains(regex or like, regex=like is None).astype(bool),
            ).raw
            for level in table.index
        ]
        return self._of(table.keeping(truth(any_of(tests))))

    def reindex(
        self,
        labels: Any = None,
        *,
        index: Any = None,
        columns: Any = None,
        axis: Any = None,
        method: str | None = None,
        fill_value: Any = np.nan,
    ) -> Self:
        if labels is not None and axis is None and index is None:
            labels, index = None, labels
        index, columns = self._either_axis(labels, axis, index, columns)
        table = self._table
        if method is not None:
            raise lacking("reindex with a method")
        if index is not None:
            wanted = table_of_labels(index)
            if not isinstance(index, (Handle, pd.Index, pd.Series)) and len(wanted.names) == len(table.names):
                wanted = replace(wanted, names=table.names)
            marked = table.with_columns([*table.columns, truth(F.lit(True))], pd.RangeIndex(len(table.columns) + 1))
            found = align.reindexed(wanted, marked)
            *fields, mark = found.columns
            if not pd.isna(fill_value):
                fields = [
                    chosen(mark.raw.isNotNull(), replace(field, gaps=old.gaps), fill_value)
                    for field, old in zip(fields, table.columns, strict=True)
                ]
            table = found.with_columns(fields, table.labels)
        if columns is not None:
            table = widened(table, table.guide().reindex(columns).index, fill_value)
        return self._of(table)

    def reindex_like(self, other: Any) -> Self:
        return self.reindex(index=other.index, columns=other.columns if self.ndim == 2 else None)

    def _zoned(self, method: str, tz: Any, options: dict[str, Any]) -> Self:
        return self.set_axis(getattr(self.index, method)(tz, **options))

    def tz_localize(self, tz: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Self:
        return self._zoned("tz_localize", tz, {"ambiguous": ambiguous, "nonexistent": nonexistent})

    def tz_convert(self, tz: Any) -> Self:
        return self._zoned("tz_convert", tz, {})

    def xs(self, key: Any, axis: Any = 0, level: Any = None, drop_level: bool = True) -> Any:
        table = self._table
        if self._across(axis):
            found = table.guide().xs(key, level=level, drop_level=drop_level)
            return (
                self._of(table.guided(found))
                if isinstance(found, pd.Series)
                else self._series(table.columns[found], key)
            )
        keys = key if isinstance(key, tuple) else (key,)
        if level is None and len(keys) == len(table.index) and drop_level:
            return self.loc[key]
        levels = (
            list(range(len(keys)))
            if level is None
            else [table.level(each) for each in (level if isinstance(level, tuple) else listed(level))]
        )
        rows = table.where(all_of(equals(table.index[at], each) for at, each in zip(levels, keys, strict=True)))
        if rows.rows.frame.isEmpty():
            raise KeyError(key)
        return self._of(rows).droplevel(levels) if drop_level else self._of(rows)


def _mapped(table: Table, level: Field, mapper: Any) -> Field:
    def rename(labels: Any) -> Any:
        return pd.Series(pd.Series(0, pd.Index(labels)).rename(mapper).index)

    if callable(mapper):
        return by_value(table, level, rename, table.with_columns([level], one_label(None)).sample().iloc[:, 0])
    changes = {old: new for old, new in dict(mapper).items() if table.rows.any(equals(level, old))}
    if not changes:
        return level
    kinds = [Kind.of_values(pd.Series(list(changes.values())))]
    some_stay = table.rows.any(~any_of(equals(level, old) for old in changes))
    return in_batches(rename, [level], common(kinds + [level.kind] * some_stay))
