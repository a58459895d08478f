"""Rows by position and by label."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._core import align
from firesteel.pandas._core.arithmetic import binary
from firesteel.pandas._core.fields import Field, comparable, equals, in_batches
from firesteel.pandas._core.kinds import INT, OBJECT, TEXT, Kind
from firesteel.pandas._core.rows import Key, Rows, all_of, fresh_name
from firesteel.pandas._core.table import Table, named
from firesteel.sql import Column, types
from firesteel.sql import functions as F


def sliced(table: Table, span: slice) -> Table:
    """By position."""
    start, stop, step = span.start, span.stop, 1 if span.step is None else span.step
    if not all(each is None or pd.api.types.is_integer(each) for each in (start, stop, step)):
        raise TypeError(f"cannot do positional indexing with these indexers: {span}")
    if step == 0:
        raise ValueError("slice step cannot be zero")
    if step < 0:
        start, stop = (None if each is None else -1 - each for each in (start, stop))
        return sliced(table.reversed(), slice(start, stop, -step))
    if start is not None and start < 0 and stop is None:
        table = table.last(int(-start))
    elif start or stop is not None:
        if (start or 0) < 0 or (stop or 0) < 0:
            start, stop, _ = span.indices(table.count())
        table = table.between(int(start or 0), None if stop is None else int(stop))
    if step > 1:
        table, position = table.numbered()
        return table.where(position % step == 0)
    return table


def _of_labels(labels: Any) -> Table:
    return Table.from_pandas(pd.DataFrame(index=pd.Index(labels)))


def matched(table: Table, wanted: Table, how: str, levels: Sequence[Field] | None = None) -> Table:
    """The rows whose first levels have the labels of `wanted`, in its order."""
    both = align.join(wanted, table, wanted.index, levels or table.index[: len(wanted.index)], how)
    count = len(table.index)
    return Table.of(both.rows, both.right.fields[:count], table.names, both.right.fields[count:], table.labels)


def unmatched(
    table: Table, keys: Sequence[Field], other: Table, other_keys: Sequence[Field], how: str = "anti"
) -> Table:
    """The rows whose keys `other` lacks or, if `how` is "semi", has."""
    pairs = [comparable(*pair) for pair in zip(keys, other_keys, strict=True)]
    names = [fresh_name() for _ in pairs]
    theirs = other.rows.frame.select(*(pair[1].raw.alias(name) for pair, name in zip(pairs, names, strict=True)))
    rows, ours = named(table.rows, [pair[0] for pair in pairs])
    return table.on(
        rows.frame.join(
            theirs, all_of(key.raw.eqNullSafe(F.col(name)) for key, name in zip(ours, names, strict=True)), how
        )
    )


def require_labels(table: Table, levels: Sequence[Field], wanted: Table) -> None:
    absent = unmatched(wanted, wanted.index, table, levels).between(0, 5).to_pandas().index
    if len(absent):
        raise KeyError(f"{absent.tolist()} not in index")


def labelled(table: Table, labels: Any) -> Table:
    wanted = (
        labels
        if isinstance(labels, Table)
        else _of_labels(
            pd.to_datetime(labels) if table.index[0].stated.family == "time" and len(table.index) == 1 else labels
        )
    )
    require_labels(table, table.index[: len(wanted.index)], wanted)
    return matched(table, wanted, "inner")


def taken(table: Table, positions: Any) -> Table:
    places, size = np.asarray(positions, dtype="int64"), table.count()
    if len(places) and not -size <= places.min() <= places.max() < size:
        raise IndexError("positional indexers are out-of-bounds")
    counted = table.with_index([], [])
    return matched(
        replace(table, rows=counted.rows),
        _of_labels(np.where(places < 0, places + size, places)),
        "inner",
        counted.index,
    )


def period_of(level: Field, label: Any) -> tuple[Any, Any] | None:
    """The first and last moment of a label such as "2024-03", on an index of times or periods."""
    if level.stated.is_period and isinstance(label, str):
        return pd.Period(label).asfreq(level.stated.dtype.freq, "start"), pd.Period(label).asfreq(
            level.stated.dtype.freq, "end"
        )
    if level.stated.family != "time" or not isinstance(label, str):
        return None
    period, zone = pd.Period(label), pd.Timestamp(label).tz or getattr(level.stated.dtype, "tz", None)
    return (
        period.start_time.tz_localize(zone, ambiguous=True, nonexistent="shift_forward"),
        period.end_time.floor("us")
        .tz_localize(zone, ambiguous=False, nonexistent="shift_backward")
        .floor("us", ambiguous=False),
    )


def has_label(table: Table, label: Any) -> Column:
    """A tuple names the first levels of a MultiIndex."""
    parts = label if isinstance(label, tuple) and len(table.index) > 1 else (label,)
    if len(parts) > len(table.index):
        raise KeyError(label)
    return all_of(
        within(replace(table, index=(level,)), part, part) if period_of(level, part) else equals(level, part)
        for level, part in zip(table.index, parts, strict=False)
    )


def _beyond(table: Table, label: Any, above: bool) -> Column:
    """Whether a row's label is at least, or else at most, `label`."""
    parts = label if isinstance(label, tuple) and len(table.index) > 1 else (label,)
    result = None
    for level, part in reversed(list(zip(table.index, parts, strict=False))):
        period = period_of(level, part)
        bound = period[not above] if period else part
        strict, loose = (binary(table, name, level, bound).raw for name in (("gt", "ge") if above else ("lt", "le")))
        result = loose if result is None else strict | (loose & result)
    return F.lit(True) if result is None else result


def within(table: Table, low: Any, high: Any) -> Column:
    return all_of(_beyond(table, label, above) for label, above in ((low, True), (high, False)) if label is not None)


def in_span(table: Table, span: slice) -> tuple[Table, Column]:
    """Which rows a slice of labels takes, its step aside. Both ends count."""
    first, last = (span.stop, span.start) if (span.step or 1) < 0 else (span.start, span.stop)
    if (first is None and last is None) or align.is_monotonic(table, table.index):
        return table, within(table, first, last)
    if align.is_monotonic(table.reversed(), table.index):
        return table, within(table, last, first)
    table, position = table.numbered()
    conditions = []
    for label, is_first in ((first, True), (last, False)):
        if label is not None:
            count, low, high = (
                table.rows.frame.where(has_label(table, label))
                .agg(F.count(position), F.min(position), F.max(position))
                .collect()[0]
            )
            if not count or high - low >= count:
                raise KeyError(f"The index is not sorted, so a slice needs a label that stands in one place: {label!r}")
            conditions.append(position >= low if is_first else position <= high)
    return table, all_of(conditions)


def exploded(table: Table, positions: Sequence[int]) -> Table:
    """A row for each item of the lists in some columns, which have equal lengths. An empty list leaves a gap."""
    rows, lists = named(table.rows, [_as_list(table.columns[at]) for at in positions])
    if (
        rows.any(~all_of(F.size(each.raw).eqNullSafe(F.size(lists[0].raw)) for each in lists[1:]))
        if len(lists) > 1
        else False
    ):
        raise ValueError("columns must have matching element counts")
    place, item = fresh_name(), fresh_name()
    frame = rows.frame.select("*", F.posexplode_outer(lists[0].raw).alias(place, item))
    columns = list(table.columns)
    for at, each in zip(positions, lists, strict=True):
        assert isinstance(each.stated.storage, types.ArrayType)
        storage = each.stated.storage.elementType
        kind = Kind.of(OBJECT) if each.stated.pickled else TEXT if storage == TEXT.storage else Kind(OBJECT, storage)
        columns[at] = Field(F.col(item) if each is lists[0] else F.get(each.raw, F.col(place)), kind)
    return table.with_columns(columns, rows=Rows(frame, [*rows.order, Key(place)]))


def _as_list(field: Field) -> Field:
    if isinstance(field.stated.storage, types.ArrayType):
        return field
    if not field.stated.pickled:
        return Field(F.array(field.column), Kind(OBJECT, types.ArrayType(field.kind.storage)))
    items = Kind.of(OBJECT)

    def pickles(values: Any) -> Any:
        return values.map(
            lambda value: items.encode(
                pd.Series(list(value) if pd.api.types.is_list_like(value) else [value], dtype=OBJECT)
            ).to_pylist()
        )

    lists = in_batches(pickles, [field], Kind(OBJECT, types.ArrayType(types.BinaryType())))
    return replace(lists, stated=replace(lists.stated, pickled=True))


def repeated(table: Table, times: Column) -> Table:
    place = fresh_name()
    checked = F.when(times >= 0, times).otherwise(F.raise_error("repeats may not contain negative values"))
    frame = table.rows.frame.select(
        "*", F.posexplode(F.array_repeat(F.lit(0), checked.cast("int"))).alias(place, fresh_name())
    )
    return table.on(frame, [*table.rows.order, Key(place)])


def positions(table: Table) -> tuple[Table, Field]:
    table, position = table.numbered()
    return table, Field(position, INT)
