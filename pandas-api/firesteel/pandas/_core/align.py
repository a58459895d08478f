"""Brings the rows of two tables together, by keys or by labels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
from firesteel.pandas._core.fields import Field, comparable, converted, may_lack, sortable, truth
from firesteel.pandas._core.kinds import Kind, common
from firesteel.pandas._core.objects import identity, key_order
from firesteel.pandas._core.rows import Key, Rows, all_of, any_of, fresh_name
from firesteel.pandas._core.table import Table, named
from firesteel.pandas.config import get_option
from firesteel.sql import Column, DataFrame
from firesteel.sql import functions as F


@dataclass(frozen=True)
class Side:
    """One input of a join, under names of its own."""

    frame: DataFrame
    fields: list[Field]
    keys: list[Field]
    order: list[Key]
    #: Null in the rows that the join made up.
    present: Column

    @staticmethod
    def of(table: Table, keys: Sequence[Field]) -> Side:
        rows, keys = named(table.rows, keys)
        names = {name: fresh_name() for name in [*(field.name for field in (*table.fields, *keys)), *rows.keys]}
        frame = rows.frame.select(
            *(F.col(old).alias(new) for old, new in names.items()), F.lit(True).alias(mark := fresh_name())
        )
        return Side(
            frame,
            [field.named(names[field.name]) for field in table.fields],
            [key.named(names[key.name]) for key in keys],
            [key._replace(name=names[key.name]) for key in rows.order],
            F.col(mark),
        )


@dataclass(frozen=True)
class Joined:
    rows: Rows
    left: Side
    right: Side
    #: From whichever side has the row.
    keys: list[Field]


def padded(field: Field, absent: Column) -> Field:
    """A named field, in a frame where it is null in the rows that meet `absent`."""
    gappy = may_lack(field)
    return (
        replace(field, gaps=absent, is_default=False)
        if isinstance(gappy.gaps, Column)
        else replace(field, is_default=False)
    )


def _settled(rows: Rows, side: Side) -> Side:
    return replace(side, fields=named(rows, [padded(field, side.present.isNull()) for field in side.fields])[1])


def join(
    left: Table, right: Table, left_keys: Sequence[Field], right_keys: Sequence[Field], how: str, sort: bool = False
) -> Joined:
    """The rows come in pandas' order. Missing keys match each other."""
    pairs = [comparable(*pair) for pair in zip(left_keys, right_keys, strict=True)]
    first, second = Side.of(left, [pair[0] for pair in pairs]), Side.of(right, [pair[1] for pair in pairs])
    matches = all_of(
        identity(ours).eqNullSafe(identity(theirs)) for ours, theirs in zip(first.keys, second.keys, strict=True)
    )
    frame = first.frame.join(second.frame, matches, "inner" if how == "cross" else how)
    keys = []
    for ours, theirs, given, other in zip(first.keys, second.keys, left_keys, right_keys, strict=True):
        value = F.coalesce(ours.raw, theirs.raw) if how == "outer" else theirs.raw if how == "right" else ours.raw
        keys.append(
            Field(value, ours.stated, given.gaps or other.gaps, is_default=given.is_default and other.is_default)
        )
    rows, keys = named(Rows(frame, ()), keys)
    order = second.order + first.order if how == "right" else first.order + second.order
    rows, places = named(rows, key_order(rows.frame, keys, keys) if sort or how == "outer" else [])
    rows = Rows(rows.frame, [Key(place.name) for place in places] + order)
    return Joined(
        rows,
        _settled(rows, first) if how in ("right", "outer") else first,
        _settled(rows, second) if how in ("left", "outer") else second,
        keys,
    )


def _lookup_keys(left: Field, right: Field) -> tuple[Column, Column]:
    """An index of booleans does not find 1 for True, though one of objects does."""
    ours, theirs = comparable(left, right)
    has_booleans = "bool" in (left.stated.family, right.stated.family)
    return (ours.raw, theirs.raw) if has_booleans else (identity(ours), identity(theirs))


def _fetched(table: Table, other: Table, keys: Sequence[tuple[Field, Field]], is_total: bool) -> Table:
    """The columns of `other` beside the rows of `table`, each of which has at most one partner."""
    pairs = [_lookup_keys(*pair) for pair in keys]
    names, mark = [fresh_name() for _ in other.columns], fresh_name()
    values = {name: field.raw for name, field in zip(names, other.columns, strict=True)}
    rows = table.rows.looking_up(other.rows.frame, pairs, values | {mark: F.lit(True)})
    fields = [field.named(name) for name, field in zip(names, other.columns, strict=True)]
    return table.with_columns(
        fields if is_total else [padded(field, F.col(mark).isNull()) for field in fields], other.labels, rows
    )


def by_position(table: Table, other: Table) -> Table:
    """The columns of `other`, which has as many rows, beside those of `table`."""
    if table.rows.origin is other.rows.origin:
        return table.with_columns(other.columns, other.labels, table.rows.meeting(other.rows))
    ours, theirs = table.with_index([], []), other.with_index([], [])
    return _fetched(replace(table, rows=ours.rows), theirs, [(ours.index[0], theirs.index[0])], True)


def _share_rows(left: Table, right: Table) -> bool:
    return left.rows.origin is right.rows.origin and [each.name for each in left.index] == [
        each.name for each in right.index
    ]


def same_labels(left: Table, right: Table) -> bool:
    """Whether both indexes have the same labels in the same order."""
    if _share_rows(left, right):
        return True
    if len(left.index) != len(right.index):
        return False
    if left.counts_rows and right.counts_rows:
        return left.count() == right.count()
    return same_values(*(each.with_columns(each.index, pd.RangeIndex(len(each.index))) for each in (left, right)))


def same_values(left: Table, right: Table) -> bool:
    ours, theirs = left.with_index([], []), right.with_index([], [])
    both = join(ours, theirs, ours.index, theirs.index, "outer")
    pairs = map(comparable, both.left.fields, both.right.fields)
    return not both.rows.any(any_of(~first.raw.eqNullSafe(second.raw) for first, second in pairs))


def has_duplicates(table: Table, fields: Sequence[Field]) -> bool:
    counts = table.rows.frame.groupBy(*map(identity, fields)).agg(F.count(F.lit(1)).alias("rows"))
    return not counts.where(F.col("rows") > 1).isEmpty()


def is_monotonic(table: Table, fields: Sequence[Field]) -> bool:
    """Whether the fields never fall, and are never missing."""
    is_sorted = list(table.rows.order[: len(fields)]) == [Key(field.name) for field in fields]
    if is_sorted and fields[0].is_default:
        return True
    values = F.struct(*(sortable(field).raw for field in fields)) if len(fields) > 1 else sortable(fields[0]).raw
    falls = [] if is_sorted else [values < F.lag(values).over(table.rows.window())]
    return table.keeping(truth(any_of([*falls, *(field.raw.isNull() for field in fields)]))).rows.frame.isEmpty()


def _check_allowed() -> None:
    if not get_option("compute.ops_on_diff_frames"):
        raise ValueError(
            "These come from different frames, which the option compute.ops_on_diff_frames forbids to join."
        )


def reindexed(table: Table, other: Table, known_unique: bool = False) -> Table:
    """The columns of `other` at the labels of `table`, in rows that have the columns of both."""
    if _share_rows(table, other):
        return by_position(table, other)
    if not known_unique:
        _check_allowed()
    levels = list(table.index)
    if len(other.index) != len(levels):
        if None in other.names or not set(other.names) <= set(table.names):
            raise ValueError("The indexes have different levels, and no names by which to match them.")
        levels = [levels[table.level(name)] for name in other.names]
    if known_unique or other.index[0].is_default or not has_duplicates(other, other.index):
        return _fetched(table, other, list(zip(levels, other.index, strict=True)), False)
    if not same_labels(table, other):
        raise ValueError("cannot reindex on an axis with duplicate labels")
    return by_position(table, other)


def aligned(left: Table, right: Table, how: str = "outer") -> tuple[Table, Table]:
    """Both, on the same rows."""
    if not _share_rows(left, right):
        _check_allowed()
        if len(left.index) < len(right.index):
            return aligned(right, left, how)[::-1]
        if len(left.index) == len(right.index):
            if not same_labels(left, right):
                both = join(left, right, left.index, right.index, how)
                names = [ours if ours == theirs else None for ours, theirs in zip(left.names, right.names, strict=True)]
                first = Table.of(both.rows, both.keys, names, both.left.fields[len(names) :], left.labels)
                return first, first.with_columns(both.right.fields[len(names) :], right.labels)
            right = by_position(left, right)
    right = reindexed(left, right)
    return replace(left, rows=right.rows), right


def beside(table: Table, values: Any) -> Table:
    """A list, an array or another table as columns of the table's rows, by position."""
    if isinstance(values, Table):
        length = values.count()
    else:
        is_wide = getattr(values, "ndim", 1) == 2 or (isinstance(values, list) and len(table.columns) > 1)
        frame = pd.DataFrame(values) if is_wide else pd.Series(values).to_frame()
        length, values = len(frame), Table.from_pandas(frame.reset_index(drop=True))
    if length != (count := table.count()):
        raise ValueError(f"Length of values ({length}) does not match length of index ({count})")
    return by_position(table, values)


def stacked(tables: Sequence[Table], labels: Any, ignore_index: bool, widen: bool = True) -> Table:
    """End to end. A table that lacks one of `labels` has missing values there, for which `widen` changes the dtype."""
    if not ignore_index and len({len(table.index) for table in tables}) > 1:
        raise ValueError("The indexes have different numbers of levels. Pass ignore_index=True.")
    parts: list[list[Field | None]] = []
    for table in tables:
        positions = range(len(labels)) if table.labels.equals(labels) else table.labels.get_indexer(labels)
        parts.append(
            [*(() if ignore_index else table.index), *(table.columns[at] if at >= 0 else None for at in positions)]
        )
    kinds = [_kind_of(column, widen) for column in zip(*parts, strict=True)]
    names = [fresh_name() for _ in kinds]
    frames = [
        table.rows.in_order().select(
            *(
                (F.lit(None).cast(kind.storage) if field is None else converted(field, kind).raw).alias(name)
                for field, kind, name in zip(fields, kinds, names, strict=True)
            )
        )
        for table, fields in zip(tables, parts, strict=True)
    ]
    while len(frames) > 1:
        frames = [*map(DataFrame.union, frames[::2], frames[1::2]), *frames[len(frames) // 2 * 2 :]]
    fields = [Field(F.col(name), kind, name=name) for name, kind in zip(names, kinds, strict=True)]
    levels = len(fields) - len(labels)
    shared = [
        each[0] if len(set(each)) == 1 else None for each in zip(*(table.names for table in tables), strict=False)
    ]
    return Table.of(Rows.as_they_lie(frames[0]), fields[:levels], shared, fields[levels:], labels)


def _kind_of(column: Sequence[Field | None], widen: bool) -> Kind:
    kind = common([field.kind for field in column if field])
    return kind.with_gaps() if widen and None in column else kind
