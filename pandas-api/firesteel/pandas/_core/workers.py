"""Has pandas itself compute, in the workers: on batches of rows, or on whole groups."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

import pandas as pd
from firesteel.pandas._core.fields import Field, in_batches, may_lack
from firesteel.pandas._core.grouping import Grouping
from firesteel.pandas._core.kinds import INT, Kind
from firesteel.pandas._core.rows import Key, Rows, fresh_name
from firesteel.pandas._core.table import Table, named, one_label, pandas_frame, pandas_index, parts_of
from firesteel.sql import Column, DataFrame, _transfer, types
from firesteel.sql import functions as F

Function = Callable[[Any], Any]


def as_frame(result: Any) -> Any:
    if isinstance(result, pd.Series):
        return pandas_frame([result.reset_index(drop=True)], one_label(result.name), result.index)
    return result


def _reader(table: Table, with_index: bool) -> Callable[[Sequence[pa.Array]], Any]:
    """Makes a pandas frame of the arrays of a table's fields. It holds no plan, so it can be pickled."""
    levels = len(table.index) * with_index
    kinds = [field.kind for field in table.fields[len(table.index) - levels :]]
    names, labels = table.names, table.labels

    def read(arrays: Sequence[pa.Array]) -> Any:
        parts = [kind.decode(array) for kind, array in zip(kinds, arrays, strict=True)]
        index = pandas_index(parts[:levels], names) if levels else pd.RangeIndex(len(parts[0]))
        return pandas_frame(parts[levels:], labels, index)

    return read


def _encoded(kinds: Sequence[Kind], parts: Sequence[Any]) -> list[pa.Array]:
    return [kind.encode(values) for kind, values in zip(kinds, parts, strict=True)]


def fitted(result: Any, labels: Any) -> Any:
    """A function's result, with the columns that its first result had."""
    frame = as_frame(result)
    if isinstance(result, pd.Series) or frame.columns.equals(labels):
        return frame
    if not frame.columns.isin(labels).all():
        raise ValueError(f"The function gave the columns {list(frame.columns)}, but at first {list(labels)}.")
    return frame.reindex(columns=labels)


def _schema(names: Sequence[str], storages: Sequence[types.DataType]) -> types.StructType:
    return types.StructType([types.StructField(name, storage) for name, storage in zip(names, storages, strict=True)])


def by_value(table: Table, field: Field, function: Function, sample: Any = None) -> Field:
    """`function` maps a pandas Series to one of the same length. `sample` is an input that shows its dtype."""
    return by_values(table, [field], function, None if sample is None else [sample])


def by_values(table: Table, fields: Sequence[Field], function: Callable[..., Any], samples: Any = None) -> Field:
    """The same for a function of several Series."""
    if samples is None:
        samples = [values for _, values in table.with_columns(fields, pd.RangeIndex(len(fields))).example().items()]
    with np.errstate(all="ignore"):
        return in_batches(function, fields, Kind.of_results(function(*samples)))


def by_row(table: Table, function: Function, like: Any, with_index: bool = False) -> Table:
    """`function` maps a pandas frame to a frame or Series of the same length. `like` is one of its results."""
    like = as_frame(like)
    labels, kinds = like.columns, [Kind.of_results(values) for _, values in like.items()]
    names, read = [f"_{at}" for at in range(len(kinds))], _reader(table, with_index)

    def in_pandas(*arrays: pa.Array) -> pa.Array:
        with np.errstate(all="ignore"):
            result = fitted(function(read(arrays)), labels)
        return pa.StructArray.from_arrays(_encoded(kinds, [values for _, values in result.items()]), names)

    call = F.arrow_udf(in_pandas, _schema(names, [kind.storage for kind in kinds]))
    inputs = table.fields if with_index else table.columns
    rows = table.rows.adding({(both := fresh_name()): call(*(field.column for field in inputs))})
    return table.with_columns(
        [
            may_lack(Field(F.col(both)[name], kind)) if with_index else Field(F.col(both)[name], kind)
            for name, kind in zip(names, kinds, strict=True)
        ],
        labels,
        rows,
    )


def _map_batches(table: Table, function: Callable[[Any], list[pa.Array]], schema: types.StructType) -> DataFrame:
    """`function` gets the rows in their order, as pandas frames."""
    read, names = _reader(table, True), schema.names

    def in_pandas(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        return (pa.record_batch(function(read(batch.columns)), names) for batch in batches)

    return (
        table.rows.in_order()
        .select(*(field.column.alias(fresh_name()) for field in table.fields))
        .mapInArrow(in_pandas, schema)
    )


def by_batch(table: Table, function: Function, like: Any) -> Table:
    """`function` maps a pandas frame to one of any length. `like` is one of its results."""
    kinds, labels, levels = [Kind.of_results(values) for values in parts_of(like)], like.columns, like.index.nlevels
    fields = [Field(F.col(name := fresh_name()), kind, name=name) for kind in kinds]
    schema = _schema([field.name for field in fields], [kind.storage for kind in kinds])
    frame = _map_batches(table, lambda rows: _encoded(kinds, parts_of(fitted(function(rows), labels))), schema)
    return Table.of(
        Rows.as_they_lie(frame), fields[:levels], like.index.names, list(map(may_lack, fields[levels:])), labels
    )


def rendered(table: Table, render: Callable[[Any], str]) -> Iterator[str]:
    """The text of each batch."""
    texts = _map_batches(table, lambda rows: [pa.array([render(rows)])], _schema(["text"], [types.StringType()]))
    return (row.text for row in texts.toLocalIterator())


def _whole_groups(batches: Iterator[pa.RecordBatch], keys: int) -> Iterator[tuple[pa.RecordBatch, list[int]]]:
    """Batches that end where a group does, with the bounds of their groups. The keys come first, and are sorted."""
    held: list[pa.RecordBatch] = []
    for batch in batches:
        starts = _starts(batch, keys)
        if starts:
            whole = pa.concat_batches([*held, batch[: starts[-1]]])
            yield whole, [0, *_starts(whole, keys), len(whole)]
            held = []
        held.append(batch[starts[-1] :] if starts else batch)
    if held:
        whole = pa.concat_batches(held)
        yield whole, [0, *_starts(whole, keys), len(whole)]


def _starts(batch: pa.RecordBatch, keys: int) -> list[int]:
    differs = np.zeros(max(len(batch) - 1, 0), bool)
    for key in batch.columns[:keys]:
        change = pc.coalesce(pc.not_equal(key[1:], key[:-1]), pc.xor(key[1:].is_null(), key[:-1].is_null()))
        differs |= change.to_numpy(zero_copy_only=False)
    return (np.flatnonzero(differs) + 1).tolist()


def _over_groups(
    table: Table,
    keys: Sequence[Field],
    carried: Sequence[Column],
    function: Function,
    like: Any,
    is_transform: bool,
    turns: Sequence[Column],
) -> tuple[DataFrame, list[str], list[Field]]:
    """Calls `function` for each group, which has its key as `name`. Gives a frame, its columns for `carried` (each
    row's in a transform, else the group's first) and the results: the index too, unless it is a transform.

    With `turns`, which put the groups in order, the function is called at once and in this process.
    """
    inputs = [*(key.column for key in keys), *carried, *(field.column for field in table.fields)]
    names, places = [fresh_name() for _ in inputs], [fresh_name() for _ in turns]
    source = table.rows.frame.select(
        *(each.alias(name) for each, name in zip([*inputs, *turns], names + places, strict=True)), *table.rows.keys
    )
    count, fixed = len(keys), len(keys) + len(carried)
    within = [key.column for key in table.rows.order]
    if turns:
        source = source.orderBy(*places, *within)
    else:
        source = source.repartition(*names[:count]).sortWithinPartitions(*names[:count], *within)
    like = as_frame(like)
    skipped, labels, nothing = like.index.nlevels * is_transform, like.columns, like.iloc[:0]
    kinds = [Kind.of_results(values) for values in parts_of(like)[skipped:]]
    outputs = [fresh_name() for _ in range(len(carried) + len(kinds))]
    read, key_kinds = _reader(table, True), [key.kind for key in keys]

    def in_pandas(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch, bounds in _whole_groups(batches, count):
            rows, firsts, results = read(batch.columns[fixed:]), batch.take(bounds[:-1]), []
            labelled = zip(
                *(kind.decode(key) for kind, key in zip(key_kinds, firsts.columns, strict=False)), strict=True
            )
            for (start, stop), key in zip(pairwise(bounds), labelled, strict=True):
                group = rows.iloc[start:stop].copy()
                object.__setattr__(group, "name", key if count > 1 else key[0])
                result = function(group)
                results.append(nothing if result is None else fitted(result, labels).set_axis(labels, axis=1))
                if is_transform and len(results[-1]) != stop - start:
                    raise ValueError(f"The function gave {len(results[-1])} rows for a group of {stop - start}.")
            origins = (
                batch
                if is_transform
                else firsts.take(np.repeat(np.arange(len(results)), [len(each) for each in results]))
            )
            parts = parts_of(pd.concat([each for each in results if len(each)] or results))
            yield pa.record_batch(
                [*origins.columns[count:fixed], *_encoded(kinds, parts[len(parts) - len(kinds) :])], outputs
            )

    source = source.select(*names)
    storages = [each.dataType for each in source.schema.fields[count:fixed]] + [kind.storage for kind in kinds]
    results = [Field(F.col(name), kind, name=name) for name, kind in zip(outputs[len(carried) :], kinds, strict=True)]
    schema = _schema(outputs, storages)
    if turns:
        found = pa.Table.from_batches(list(in_pandas(iter(_transfer.arrow_batches(source)))))
        frame = source.sparkSession.createDataFrame(found, schema)
    else:
        frame = source.mapInArrow(in_pandas, schema)
    return frame, outputs[: len(carried)], results


def transform_groups(
    table: Table,
    keys: Sequence[Field],
    function: Function,
    like: Any,
    onto: Table,
    wanted: Column | None = None,
    turns: Sequence[Column] = (),
) -> Table:
    """`function` gives a row for each row of a group. The `wanted` rows of `table` stand for rows of `onto`."""
    identity = [F.col(name) for name in onto.rows.keys]
    frame, carried, results = _over_groups(
        table, keys, [F.lit(True) if wanted is None else wanted, *identity], function, like, True, turns
    )
    pairs = list(zip(identity, map(F.col, carried[1:]), strict=True))
    rows = onto.rows.looking_up(frame.where(F.col(carried[0])), pairs, {field.name: field.raw for field in results})
    return onto.with_columns(results, as_frame(like).columns, rows)


def apply_to_groups(table: Table, groups: Grouping, function: Function, like: Any, turns: Sequence[Column]) -> Table:
    """`function` gives any rows. They get the group's keys as the first levels of their index."""
    keys, names = groups.keys, groups.names
    places = [place.column for place in groups.places(keys)]
    ways = [Key("")] * len(places) or table.rows.order
    places = places or [F.col(key.name) for key in ways]
    frame, carried, results = _over_groups(
        table, keys, [*(key.column for key in keys), *places], function, like, False, turns
    )
    within = Rows.as_they_lie(frame)
    order = [way._replace(name=name) for way, name in zip(ways, carried[len(keys) :], strict=True)]
    levels = [Field(F.col(name), key.kind, name=name) for key, name in zip(keys, carried, strict=False)]
    like = as_frame(like)
    index, columns = results[: like.index.nlevels], results[like.index.nlevels :]
    return Table.of(
        Rows(within.frame, [*order, *within.order]), levels + index, [*names, *like.index.names], columns, like.columns
    )


def overlapping(
    table: Table, keys: Sequence[Field], clock: Column, reach: tuple[int, int], size: int, function: Function, like: Any
) -> Table:
    """A transform whose result for a row depends only on the rows within `reach`, backward and forward, on a `clock`
    that never falls. The rows are cut into blocks of `size` on it, and each block gets copies of its neighbours' edges.
    """
    rows, (time,) = named(table.rows, [Field(clock, INT)])

    def block(ahead: int) -> Column:
        return F.call_function("$pandas_integer_floor_divide", time.raw + ahead, F.lit(size))

    name = fresh_name()
    copies = rows.frame.select("*", F.explode(F.sequence(block(-reach[1]), block(reach[0]))).alias(name))
    spread = table.with_columns(table.columns, rows=Rows(copies, rows.order))
    return transform_groups(spread, [*keys, Field(F.col(name), INT)], function, like, table, F.col(name) == block(0))
