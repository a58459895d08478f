"""`merge`, `join` and `merge_asof`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
from firesteel.pandas._core import align, selection
from firesteel.pandas._core.fields import Field, comparable
from firesteel.pandas._core.kinds import INT, Kind
from firesteel.pandas._core.rows import Key, Rows, fresh_name
from firesteel.pandas._core.sequences import Neighbours
from firesteel.pandas._core.table import Table, labels_of
from firesteel.pandas._generic.base import Base, frame_of, lazy, listed
from firesteel.pandas._generic.surface import lacking, like_function
from firesteel.sql import functions as F

_UNIQUE = {
    "1:1": "lr",
    "one_to_one": "lr",
    "1:m": "l",
    "one_to_many": "l",
    "m:1": "r",
    "many_to_one": "r",
    "m:m": "",
    "many_to_many": "",
}


@dataclass(frozen=True)
class _Input:
    """One side. `labels` names the keys, unless they are the index."""

    table: Table
    keys: list[Field]
    labels: list[Any] | None

    @staticmethod
    def of(frame: Any, on: Any, use_index: bool) -> _Input:
        table = frame._table
        if use_index:
            return _Input(table, list(table.index), None)
        if on is None:
            raise pd.errors.MergeError(
                "Each side needs keys: pass `on`, or `left_on` or `left_index` and their twin for the right."
            )
        keys, labels = [], []
        for key in on if isinstance(on, list) else [on]:
            is_values = pd.api.types.is_list_like(key) and not isinstance(key, tuple)
            table, field = frame._one_field(table, key) if is_values else (table, table.find(key))
            keys.append(field)
            labels.append(object() if is_values else key)
        return _Input(table, keys, labels)


def _frame(value: Any) -> Any:
    value = lazy(value)
    if not isinstance(value, Base):
        raise TypeError(f"Can only merge Series or DataFrame objects, a {type(value)} was passed")
    if value.ndim == 1 and value._table.labels[0] is None:
        raise ValueError("Cannot merge a Series without a name")
    return value if value.ndim == 2 else value.to_frame()


def _inputs(
    left: Any, right: Any, on: Any, left_on: Any, right_on: Any, left_index: bool, right_index: bool
) -> tuple[_Input, _Input]:
    left, right = _frame(left), _frame(right)
    if on is not None and (left_on is not None or right_on is not None or left_index or right_index):
        raise pd.errors.MergeError("Pass `on`, or keys for each side, but not both.")
    if on is None and left_on is None and right_on is None and not (left_index or right_index):
        on = list(left.columns.intersection(right.columns))
        if not on:
            raise pd.errors.MergeError("No common columns to perform merge on.")
    first, second = (
        _Input.of(left, left_on if on is None else on, left_index),
        _Input.of(right, right_on if on is None else on, right_index),
    )
    if len(first.keys) != len(second.keys):
        raise ValueError("The two sides have different numbers of keys.")
    for ours, theirs in zip(first.keys, second.keys, strict=True):
        families = {ours.stated.family, theirs.stated.family}
        zones = {hasattr(each.stated.dtype, "tz") for each in (ours, theirs)}
        if (len(families) > 1 and families & {"text", "time", "duration"} and not families & {"category", "other"}) or (
            families == {"time"} and len(zones) > 1
        ):
            raise ValueError(f"You are trying to merge on {ours.stated.dtype} and {theirs.stated.dtype} columns.")
    return first, second


def _shared(first: _Input, second: _Input) -> list[Any]:
    """The keys that both sides call alike, of which the result has one."""
    return [ours for ours, theirs in zip(first.labels or [], second.labels or [], strict=False) if ours == theirs]


def _labels(left: Any, right: Any, suffixes: Sequence[str | None]) -> Any:
    both = left.intersection(right)
    if len(both) and not any(suffixes):
        raise ValueError(f"columns overlap but no suffix specified: {both}")
    sides = [
        [f"{label}{suffix}" if label in both and suffix else label for label in side]
        for side, suffix in zip((left, right), suffixes, strict=True)
    ]
    return labels_of(sides[0] + sides[1]) if len(both) else left.append(right)


@like_function(pd.merge)
def merge(
    left: Any,
    right: Any,
    how: str = "inner",
    on: Any = None,
    left_on: Any = None,
    right_on: Any = None,
    left_index: bool = False,
    right_index: bool = False,
    sort: bool = False,
    suffixes: Sequence[str | None] = ("_x", "_y"),
    indicator: Any = False,
    validate: str | None = None,
) -> Any:
    """As pandas' `merge`, the order of the rows included."""
    if how not in ("inner", "left", "right", "outer", "full", "cross"):
        invalid = ValueError(f"{how!r} is not a valid way to merge.")
        raise lacking(f"the merge {how}") if how in ("left_anti", "right_anti") else invalid
    first, second = _inputs(left, right, [] if how == "cross" else on, left_on, right_on, left_index, right_index)
    if validate is not None and validate not in _UNIQUE:
        raise ValueError(f"{validate!r} is not a valid argument of validate.")
    for name, side in (("left", first), ("right", second)):
        if name[0] in _UNIQUE.get(validate or "", "") and align.has_duplicates(side.table, side.keys):
            raise pd.errors.MergeError(f"Merge keys are not unique in {name} dataset; not a {validate} merge")
    both = align.join(first.table, second.table, first.keys, second.keys, "outer" if how == "full" else how, sort)
    ours, theirs = both.left.fields[len(first.table.index) :], both.right.fields[len(second.table.index) :]
    shared = _shared(first, second)
    keys = dict(zip(first.labels or second.labels or [], both.keys, strict=False))
    if first.labels is None:
        theirs = [keys.get(label, field) for label, field in zip(second.table.labels, theirs, strict=True)]
    else:
        ours = [
            keys[label]
            if label in keys
            and (label in shared or second.labels is None)
            and not (how in ("left", "inner") and field.stated.is_number and keys[label].stated.is_number)
            else field
            for label, field in zip(first.table.labels, ours, strict=True)
        ]
    kept = [
        at for at, label in enumerate(second.table.labels) if label not in shared or label not in first.table.labels
    ]
    columns, labels = (
        [*ours, *(theirs[at] for at in kept)],
        _labels(first.table.labels, second.table.labels[kept], suffixes),
    )
    for label in reversed(
        [label for label in shared if label in labels and label not in first.table.labels]
    ):  # a level on the left
        at = labels.get_loc(label)
        columns, labels = [keys[label], *columns[:at], *columns[at + 1 :]], labels.delete(at).insert(0, label)
    if indicator:
        source = F.when(both.right.present.isNull(), 0).when(both.left.present.isNull(), 1).otherwise(2)
        columns.append(Field(source, Kind.of(pd.CategoricalDtype(["left_only", "right_only", "both"]))))
        labels = labels.insert(len(labels), "_merge" if indicator is True else indicator)
    if left_index and right_index:
        index, names = (
            both.keys,
            [
                own if own == other or how == "left" else other if how == "right" else None
                for own, other in zip(first.table.names, second.table.names, strict=True)
            ],
        )
    elif left_index or right_index:
        joined, table = (both.left, first.table) if right_index else (both.right, second.table)
        index, names = joined.fields[: len(table.index)], list(table.names)
    else:
        names = [label for label in shared if label not in labels]
        index = [keys[name] for name in names]
    return frame_of(Table.of(both.rows, index, names, [replace(each, is_default=False) for each in columns], labels))


def join(
    self: Any,
    other: Any,
    on: Any = None,
    how: str = "left",
    lsuffix: str = "",
    rsuffix: str = "",
    sort: bool = False,
    validate: str | None = None,
) -> Any:
    if isinstance(other, list):
        for each in other:
            self = join(self, each, on, how, lsuffix, rsuffix, sort, validate)
        return self
    keyed = how != "cross"
    return merge(
        self, other, how, None, on, None, keyed and on is None, keyed, sort, (lsuffix, rsuffix), validate=validate
    )


@like_function(pd.merge_asof)
def merge_asof(
    left: Any,
    right: Any,
    on: Any = None,
    left_on: Any = None,
    right_on: Any = None,
    left_index: bool = False,
    right_index: bool = False,
    by: Any = None,
    left_by: Any = None,
    right_by: Any = None,
    suffixes: Sequence[str | None] = ("_x", "_y"),
    tolerance: Any = None,
    allow_exact_matches: bool = True,
    direction: str = "backward",
) -> Any:
    """As pandas' `merge_asof`. The inputs need not be sorted."""
    if direction not in ("backward", "forward", "nearest"):
        raise pd.errors.MergeError(f"direction invalid: {direction}")
    first, second = _inputs(left, right, on, left_on, right_on, left_index, right_index)
    left_by, right_by = (
        listed(each) if each is not None else [] for each in ((left_by, right_by) if by is None else (by, by))
    )
    if len(first.keys) != 1 or len(left_by) != len(right_by):
        raise pd.errors.MergeError("merge_asof takes one key, and as many `by` columns on each side.")
    for side in (first, second):
        if side.table.rows.any(side.keys[0].raw.isNull()):
            raise ValueError("Merge keys contain null values")
    (table, ours), (other, theirs) = selection.positions(first.table), selection.positions(second.table)
    groups = [comparable(table.find(own), other.find(label)) for own, label in zip(left_by, right_by, strict=True)]
    clocks = [each.ticks if each.stated.is_temporal else each.raw for each in comparable(first.keys[0], second.keys[0])]
    names = [f"by{at}" for at in range(len(groups))]
    frames = [
        each.rows.frame.select(*(pair[at].raw for pair in groups), clocks[at], F.lit(bool(at)), place.raw).toDF(
            *names, "clock", "is_right", "place"
        )
        for at, (each, place) in enumerate([(table, ours), (other, theirs)])
    ]
    partners = frames[0].union(frames[1])
    ways = [way for way in ("backward", "forward") if direction in (way, "nearest")]
    for way in ways:
        looks_back = way == "backward"
        neighbours = Neighbours(
            Rows(partners, [Key("clock"), Key("is_right", looks_back != allow_exact_matches), Key("place")]),
            list(map(F.col, names)),
        )
        partners = partners.withColumns(
            {
                f"{way}_{name}": neighbours.fill(Field(F.when(F.col("is_right"), F.col(name)), INT), looks_back).raw
                for name in ("clock", "place")
            }
        )
    distances = [F.abs(F.col("clock") - F.col(f"{way}_clock")) for way in ways]
    nearest = F.when(distances[-1].isNull() | (distances[0] <= distances[-1]), F.col(f"{ways[0]}_place")).otherwise(
        F.col(f"{ways[-1]}_place")
    )
    if tolerance is not None:
        most = pd.Timedelta(tolerance) // pd.Timedelta(1, "us") if first.keys[0].stated.is_temporal else tolerance
        nearest = F.when(F.least(distances[0], distances[-1]) <= most, nearest)
    rows = table.rows.looking_up(
        partners.where(~F.col("is_right")), [(ours.raw, F.col("place"))], {(partner := fresh_name()): nearest}
    )
    shared = [*_shared(first, second), *(own for own, label in zip(left_by, right_by, strict=True) if own == label)]
    other = other.pick(at for at, label in enumerate(other.labels) if label not in shared)
    found = align.reindexed(
        replace(table, rows=rows).with_index([Field(F.col(partner), INT)], [None]),
        other.with_index([theirs], [None]),
        known_unique=True,
    )
    result = table.with_columns(
        [*table.columns, *found.columns], _labels(table.labels, other.labels, suffixes), found.rows
    )
    return frame_of(result if left_index or right_index else result.with_index([], []))
