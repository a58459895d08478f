"""From rows to columns and back. The labels of new columns come from a query."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._combining.concat import concat
from firesteel.pandas._core import align
from firesteel.pandas._core.arithmetic import chosen
from firesteel.pandas._core.fields import Field, constant, constants, converted, equals, truth, unified
from firesteel.pandas._core.grouping import Grouping
from firesteel.pandas._core.kinds import Kind
from firesteel.pandas._core.rows import Key, Rows, all_of, any_of, fresh_name
from firesteel.pandas._core.table import Table, labels_of, one_label
from firesteel.pandas._generic.base import Base, frame_of, from_pandas, lazy, listed, series_of
from firesteel.pandas._generic.surface import lacking, like_function
from firesteel.sql import functions as F

MOST_COLUMNS = 10_000


def _new_labels(table: Table, keys: Sequence[Field], names: Sequence[Any], dropna: bool = False) -> Any:
    found = (
        Grouping.of(table, keys, names, dropna=dropna)
        .aggregate([], pd.Index([]))
        .between(0, MOST_COLUMNS + 1)
        .to_pandas()
        .index
    )
    if len(found) > MOST_COLUMNS:
        raise ValueError(
            f"The result would have more than {MOST_COLUMNS:,} columns. Keep the values as rows, with groupby."
        )
    return found


def unstacked(table: Table, level: Any, fill_value: Any, is_series: bool, known_unique: bool = False) -> Table:
    moved = [table.level(each) for each in listed(level)]
    staying = [at for at in range(len(table.index)) if at not in moved]
    if not known_unique and align.has_duplicates(table, table.index):
        raise ValueError("Index contains duplicate entries, cannot reshape")
    keys = [table.index[at] for at in moved]
    heads = _new_labels(table, keys, [table.names[at] for at in moved])
    tests = [all_of(map(equals, keys, head if len(keys) > 1 else [head])) for head in heads]
    groups = Grouping.of(table, [table.index[at] for at in staying], [table.names[at] for at in staying], dropna=False)
    cells = [
        field.holding(F.first(F.when(test, field.raw), ignorenulls=True)) for field in table.columns for test in tests
    ]
    present = [truth(F.bool_or(test)) for test in tests] if fill_value is not None else [groups.reducer.size()]
    wide = groups.aggregate(cells + present, pd.RangeIndex(len(cells) + len(present)))
    cells, present = list(wide.columns[: len(cells)]), list(wide.columns[len(cells) :])
    if fill_value is None:
        cells = [align.padded(cell, present[0].raw < len(heads)) for cell in cells]
    else:
        cells = [chosen(present[at % len(heads)].raw, cell, fill_value) for at, cell in enumerate(cells)]
    if is_series:
        return wide.with_columns(cells, heads)
    levels = [
        *(table.labels.get_level_values(at).repeat(len(heads)) for at in range(table.labels.nlevels)),
        *(heads.get_level_values(at)[np.tile(np.arange(len(heads)), len(table.labels))] for at in range(heads.nlevels)),
    ]
    return wide.with_columns(cells, pd.MultiIndex.from_arrays(levels))


def unstack(self: Any, level: Any = -1, fill_value: Any = None) -> Any:
    table = self._table
    if len(listed(level)) < len(table.index):
        return frame_of(unstacked(table, level, fill_value, is_series=False))
    columns = [each.rename(None) for each in self._columns()]
    return concat(columns, keys=list(table.labels), names=[*table.labels.names, *table.names])


def stack(self: Any, level: Any = -1, dropna: bool | None = None, future_stack: bool = pd.__version__ >= "3") -> Any:
    table = self._table
    options: dict[str, Any] = {"future_stack": True} if future_stack else {"dropna": False}
    guide: Any = (
        pd.DataFrame([np.arange(len(table.columns))], columns=table.labels).stack(level, **options).droplevel(0)
    )
    guide = guide.dropna(how="all")
    place, columns = fresh_name(), []
    for _, sources in (guide if guide.ndim == 2 else guide.to_frame()).items():
        alike = unified([table.columns[int(at)] for at in sources.dropna()])
        kind = alike[0].kind if sources.notna().all() else alike[0].kind.with_gaps()
        values = iter(converted(each, kind).raw for each in alike)
        columns.append(
            Field(F.get(F.array(*(F.lit(None) if pd.isna(at) else next(values) for at in sources)), F.col(place)), kind)
        )
    frame = table.rows.frame.select("*", F.explode(F.sequence(F.lit(0), F.lit(len(guide) - 1))).alias(place))
    levels = [constants(guide.index.get_level_values(at), F.col(place)) for at in range(guide.index.nlevels)]
    index = [replace(each, is_default=False) for each in table.index] + levels
    long = Table.of(
        Rows(frame, [*table.rows.order, Key(place)]),
        index,
        [*table.names, *guide.index.names],
        columns,
        guide.columns if guide.ndim == 2 else one_label(None),
    )
    if not future_stack and dropna is not False:
        long = long.where(any_of(each.raw.isNotNull() for each in long.columns))
    return (frame_of if guide.ndim == 2 else series_of)(long)


@like_function(pd.melt)
def melt(
    frame: Any,
    id_vars: Any = None,
    value_vars: Any = None,
    var_name: Any = None,
    value_name: Any = "value",
    ignore_index: bool = True,
) -> Any:
    """As pandas' `melt`."""
    table = frame._table
    labels = pd.melt(table.outline(), id_vars, value_vars, var_name, value_name).columns
    ids = (
        []
        if id_vars is None
        else frame._ranks(list(id_vars) if isinstance(id_vars, tuple) and table.labels.nlevels == 1 else id_vars)
    )
    values = (
        range(len(table.columns))
        if value_vars is None
        else frame._ranks(
            list(value_vars) if isinstance(value_vars, tuple) and table.labels.nlevels == 1 else value_vars
        )
    )
    parts = [
        table.with_columns(
            [
                *(table.columns[each] for each in ids),
                *map(constant, table.labels[at] if table.labels.nlevels > 1 else [table.labels[at]]),
                table.columns[at],
            ],
            labels,
        )
        for at in values
        if at not in ids
    ]
    return (
        frame_of(align.stacked(parts, labels, ignore_index))
        if parts
        else from_pandas(pd.melt(table.outline(), id_vars, value_vars, var_name, value_name))
    )


@like_function(pd.pivot)
def pivot(data: Any, index: Any = None, columns: Any = None, values: Any = None) -> Any:
    """As pandas' `pivot`."""
    if columns is None:
        raise TypeError("pivot() missing 1 required argument: 'columns'")
    keyed = data.set_index(
        [*([] if index is None else listed(index)), *listed(columns)], append=index is None, drop=values is None
    )
    return (keyed if values is None else keyed[values]).unstack(list(range(-len(listed(columns)), 0)))


@like_function(pd.pivot_table)
def pivot_table(
    data: Any,
    values: Any = None,
    index: Any = None,
    columns: Any = None,
    aggfunc: Any = "mean",
    fill_value: Any = None,
    margins: bool = False,
    margins_name: str = "All",
    observed: bool = pd.__version__ >= "3",
) -> Any:
    """As pandas' `pivot_table`."""
    down, across = ([] if each is None else listed(each) for each in (index, columns))
    if isinstance(aggfunc, list):
        tables = [
            pivot_table(data, values, index, columns, each, fill_value, margins, margins_name, observed)
            for each in aggfunc
        ]
        return concat(tables, axis=1, keys=[getattr(each, "__name__", each) for each in aggfunc])
    if margins:
        return _with_margins(data, values, down, across, aggfunc, fill_value, margins_name, observed)
    groups = data.groupby(down + across, observed=observed)
    cells = (groups if values is None else groups[listed(values)]).agg(aggfunc)
    cells = cells.dropna(how="all") if cells.ndim == 2 else cells
    if across and down:
        result = frame_of(
            unstacked(
                cells._table.kept(),
                list(range(len(down), len(down + across))),
                fill_value,
                cells.ndim == 1,
                known_unique=True,
            )
        )
    else:
        result = cells if cells.ndim == 2 else cells.to_frame()
    result = result.sort_index(axis=1)
    result = result if fill_value is None else result.fillna(fill_value)
    if values is not None and not pd.api.types.is_list_like(values) and across and down and cells.ndim == 2:
        result = result.droplevel(0, axis=1)
    result = result if down else result.transpose()
    return result.dropna(axis=1, how="all") if len(listed(values)) > 1 or values is None else result


def _with_margins(
    data: Any, values: Any, down: list[Any], across: list[Any], aggfunc: Any, fill_value: Any, name: str, observed: bool
) -> Any:
    if len(down) != 1 or len(across) != 1 or values is None or pd.api.types.is_list_like(values):
        raise lacking("margins for other than one index, one column and one value")
    cells = pivot_table(data, values, down, across, aggfunc, fill_value, observed=observed)._table.few(
        "pivot_table with margins"
    )
    complete = data.dropna(subset=[*down, *across, values])
    rows, columns = (
        complete.groupby(keys, observed=observed)[values].agg(aggfunc).to_pandas() for keys in (down, across)
    )
    cells = cells.set_axis(cells.columns.astype(object), axis=1).assign(**{name: rows})
    total = pd.DataFrame(
        [[*columns.reindex(cells.columns[:-1], fill_value=fill_value), complete[values].agg(aggfunc)]],
        pd.Index([name], name=down[0]),
        cells.columns,
    )
    return from_pandas(pd.concat([cells, total]))


@like_function(pd.crosstab)
def crosstab(
    index: Any, columns: Any, values: Any = None, aggfunc: Any = None, margins: bool = False, margins_name: str = "All"
) -> Any:
    """As pandas' `crosstab`, for series."""
    if (values is None) != (aggfunc is None):
        raise ValueError("values and aggfunc go together.")
    down, across = ([lazy(each) for each in (side if isinstance(side, list) else [side])] for side in (index, columns))
    data = concat(down + across, axis=1, ignore_index=True).assign(value=0 if values is None else values)
    result = pivot_table(
        data,
        "value",
        list(range(len(down))),
        list(range(len(down), len(down + across))),
        aggfunc or "count",
        None if aggfunc else 0,
        margins,
        margins_name,
    )
    names = [
        [f"{prefix}_{at}" if each.name is None else each.name for at, each in enumerate(side)]
        for prefix, side in (("row", down), ("col", across))
    ]
    return result.rename_axis(index=names[0], columns=names[1])


@like_function(pd.get_dummies)
def get_dummies(
    data: Any,
    prefix: Any = None,
    prefix_sep: str = "_",
    dummy_na: bool = False,
    columns: Any = None,
    drop_first: bool = False,
    dtype: Any = None,
) -> Any:
    """As pandas' `get_dummies`."""
    data = lazy(data) if isinstance(lazy(data), Base) else from_pandas(pd.Series(data))
    table, kind = data._table, Kind.of(dtype or bool)
    if data.ndim == 1 or columns is not None:
        encoded = [0] if data.ndim == 1 else data._ranks(columns)
    else:
        encoded = [at for at, field in enumerate(table.columns) if field.stated.dtype.kind == "O"]
    if isinstance(prefix, list) and len(prefix) != len(encoded):
        raise ValueError(f"There are {len(prefix)} prefixes for {len(encoded)} columns.")
    fields = [field for at, field in enumerate(table.columns) if at not in encoded]
    labels = [label for at, label in enumerate(table.labels) if at not in encoded]
    for number, at in enumerate(encoded):
        field = table.columns[at]
        values = (
            field.stated.dtype.categories
            if field.stated.family == "category"
            else _new_labels(table, [field], [None], dropna=True)
        )
        values = (values.insert(len(values), np.nan) if dummy_na else values)[drop_first:]
        start = (
            prefix[number]
            if isinstance(prefix, list)
            else prefix[table.labels[at]]
            if isinstance(prefix, dict)
            else prefix
            if prefix is not None or data.ndim == 1
            else table.labels[at]
        )
        fields += [converted(truth(equals(field, value)), kind) for value in values]
        labels += [value if start is None else f"{start}{prefix_sep}{value}" for value in values]
    return frame_of(table.with_columns(fields, labels_of(labels)))
