"""`concat`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
from firesteel.pandas._core import align, selection
from firesteel.pandas._core.fields import Field, constant
from firesteel.pandas._core.grouping import Grouping
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._generic.base import Base, frame_of, lazy, series_of
from firesteel.pandas._generic.surface import like_function


@like_function(pd.concat)
def concat(
    objs: Any,
    axis: Any = 0,
    join: str = "outer",
    ignore_index: bool = False,
    keys: Any = None,
    names: Any = None,
    sort: bool = False,
) -> Any:
    """As pandas' `concat`.

    Examples:
        >>> ps.concat([ps.Series([1]), ps.Series([2])], ignore_index=True).to_dict()
        {0: 1, 1: 2}
    """
    if isinstance(objs, (Base, pd.Series, pd.DataFrame, str)):
        raise TypeError("The first argument must be several frames or series.")
    if isinstance(objs, Mapping):
        keys = list(objs) if keys is None else keys
        objs = [objs[key] for key in keys]
    parts = [lazy(each) for each in objs if each is not None]
    if refused := [each for each in parts if not isinstance(each, Base)]:
        raise TypeError(f"cannot concatenate object of type '{type(refused[0])}'")
    if keys is None and axis not in (1, "columns"):  # as in pandas, a frame with nothing in it changes no dtype
        parts = [each for each in parts if each._table.columns or len(each)] or parts
    outlines = [each._from_frame(each._table.outline()) for each in parts]
    across = axis in (1, "columns")
    plain = [each.reset_index(drop=True) for each in outlines] if across else outlines
    like = pd.concat(plain, axis=axis, join=join, ignore_index=ignore_index, keys=keys, names=names, sort=sort)  # type: ignore[call-overload]
    tables = [each._table if each.ndim == like.ndim or across else each.to_frame()._table for each in parts]
    if across:
        return frame_of(_side_by_side(tables, like.columns, join, sort))
    labels = like.columns if like.ndim == 2 else one_label(like.name)
    if like.ndim == 1:
        tables = [replace(table, labels=labels) for table in tables]
    if keys is not None and not ignore_index:
        tables = [
            table.with_index([*map(constant, key if isinstance(key, tuple) else [key]), *table.index], like.index.names)
            for key, table in zip(keys, tables, strict=True)
        ]
    return (frame_of if like.ndim == 2 else series_of)(align.stacked(tables, labels, ignore_index))


def _side_by_side(tables: Sequence[Table], labels: Any, join: str, sort: bool) -> Table:
    result = tables[0].pick([])
    is_aligned = all(align.same_labels(result, table) for table in tables[1:])
    if not is_aligned and join == "inner":
        for table in tables[1:]:
            result = selection.unmatched(result, result.index, table, table.index, "semi")
    elif not is_aligned:
        result = align.stacked([table.pick([]) for table in tables], result.labels, ignore_index=False)
        result = Grouping.of(result, result.index, result.names, dropna=False).ends(first=True)
    if not is_aligned and (sort or (join == "outer" and result.index[0].stated.family == "time")):
        result = result.sorted(result.index)
    columns: list[Field] = []
    for table in tables:
        result = (align.by_position if is_aligned else align.reindexed)(result, table)
        columns += result.columns
    names = [each[0] if len(set(each)) == 1 else None for each in zip(*(table.names for table in tables), strict=False)]
    return Table.of(result.rows, result.index, names, columns, labels)
