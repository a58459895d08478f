"""Tests and changes of single values, missing ones above all."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

import numpy as np

import pandas as pd
from firesteel.pandas._core import align, workers
from firesteel.pandas._core.arithmetic import accepting, binary, chosen, is_true
from firesteel.pandas._core.fields import (
    Field,
    comparable,
    converted,
    equals,
    in_batches,
    is_missing,
    literal_like,
    may_lack,
    plain,
    truth,
)
from firesteel.pandas._core.grouping import Grouping
from firesteel.pandas._core.kinds import BOOL, OBJECT, Kind, common
from firesteel.pandas._core.objects import MOST_DISTINCT
from firesteel.pandas._core.rows import fresh_name
from firesteel.pandas._core.sequences import Neighbours
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._generic.base import Base, Handle, lazy, listed, local
from firesteel.pandas._generic.operators import widened
from firesteel.pandas._generic.surface import lacking
from firesteel.sql import Column
from firesteel.sql import functions as F

_UNSET: Any = object()


def distinct(table: Table, field: Field, purpose: str) -> Any:
    """The values that occur, as a pandas Index: sorted where they can be, and without the missing one."""
    found = (
        Grouping.of(table, [field], [None]).aggregate([], pd.Index([])).between(0, MOST_DISTINCT + 1).to_pandas().index
    )
    if len(found) > MOST_DISTINCT:
        raise ValueError(f"{purpose} takes at most {MOST_DISTINCT:,} different values.")
    return found


def as_text(table: Table, field: Field, dtype: Any) -> Field:
    """pandas spells a column by what is in it: times with the digits that the finest needs, and integer categories as
    floats if one is missing. So each batch gets the value that decides this.
    """
    kind, deciding = field.stated, []
    if kind.dtype.kind in "mM" and isinstance(kind.dtype, np.dtype):
        ticks, scale = (field.ticks, 1) if kind.is_temporal else (field.raw, 1000)
        steps = [scale * step for step in (1, 1000, 1_000_000, 86_400_000_000)]
        fineness = sum(((ticks % step != 0).cast("int") for step in steps), F.lit(0))
        deciding = table.values(field.holding(F.max_by(field.raw, fineness)))
    elif kind.family == "category" and kind.dtype.categories.dtype.kind in "iu" and table.rows.any(field.raw.isNull()):
        deciding = [None]

    def spelled(values: Any) -> Any:
        return pd.concat([values, pd.Series(deciding, dtype=values.dtype)]).astype(dtype).iloc[: len(values)]

    return in_batches(spelled, [field], Kind.of_values(pd.Series([1]).astype(dtype)))


def cast(table: Table, field: Field, dtype: Any) -> Field:
    wanted, own = pd.api.types.pandas_dtype(dtype), field.stated
    if isinstance(wanted, pd.CategoricalDtype):
        if wanted.categories is None and own.family == "category":
            return Field(field.raw, Kind.of(own.dtype.update_dtype(dtype)))
        if wanted.categories is None:
            wanted = pd.CategoricalDtype(distinct(table, field, "A categorical"), bool(wanted.ordered))
        return in_batches(
            lambda values: values.astype(OBJECT).where(values.isin(wanted.categories)), [field], Kind.of(wanted)
        )
    if wanted == own.dtype and field.gaps is None:
        return field
    if own.is_number and (wanted.kind == "f" or (own.family != "float" and wanted == "Int64")):
        return converted(field, Kind.of(wanted))
    if own.is_number and wanted == "int64":
        refusal = F.raise_error("Cannot convert non-finite values (NA or inf) to integer")
        return Field(F.coalesce(field.raw.try_cast("long"), refusal), Kind.of(wanted))
    if wanted == OBJECT and own.family not in ("text", "bool", "category"):
        return converted(field, Kind.of(OBJECT))
    if dtype is str or wanted.kind == "U" or isinstance(wanted, pd.StringDtype):
        return as_text(table, field, wanted if isinstance(wanted, pd.StringDtype) else str)
    sample = (
        table.with_columns([field], one_label(None)).sample().iloc[:, 0]
        if field.kind.family in ("text", "float")
        else None
    )
    return workers.by_value(table, field, lambda values: values.astype(wanted), sample)


def is_in(table: Table, field: Field, values: Any) -> tuple[Table, Field]:
    if not pd.api.types.is_list_like(values):
        raise TypeError(
            f"only list-like objects are allowed to be passed to isin(), you passed a `{type(values).__name__}`"
        )
    if isinstance(values, Handle):
        theirs = values._table
        own, other = comparable(field, (theirs.columns or theirs.index)[0])
        rows = table.rows.looking_up(
            theirs.rows.frame.select(other.raw.alias("key")).distinct(),
            [(own.raw, F.col("key"))],
            {(mark := fresh_name()): F.lit(True)},
        )
        return replace(table, rows=rows), truth(F.col(mark).isNotNull())
    values = list(values)
    literals = [
        each for each in (literal_like(field, value) for value in values if not is_missing(value)) if each is not None
    ]
    found = field.raw.isNotNull() & field.raw.isin(literals) if literals else F.lit(False)
    result = truth(found | field.raw.isNull() if any(map(is_missing, values)) else found)
    return table, converted(result, Kind.of("boolean")) if field.stated.is_masked and field.stated.is_number else result


def _changed(table: Table, kept: Column, field: Field, other: Any) -> Field:
    """Like `chosen`, but the dtype stays if every value does."""
    result = chosen(kept, field, other)
    widens = result.stated != field.stated and result.stated != field.kind
    return field if widens and table.keeping(truth(~kept)).rows.frame.isEmpty() else result


def _is_among(table: Table, field: Field, values: Any) -> tuple[Table, Field]:
    """`is_in`, as strict about types as pandas' `isin`: a string is no time, and None is not the NaN of floats."""
    kind = field.stated
    if isinstance(values, Handle) or not pd.api.types.is_list_like(values):
        return is_in(table, field, values)
    values = values if hasattr(values, "dtype") else list(values)
    given = pd.Series(values).dtype
    if kind.pickled or (
        kind.is_temporal and (given.kind, hasattr(given, "tz")) != (kind.dtype.kind, hasattr(kind.dtype, "tz"))
    ):
        return table, in_batches(lambda own: own.isin(values), [field], BOOL)
    if (
        kind.is_number
        and not pd.Series([None], dtype=kind.with_gaps().dtype).isin(values).iloc[0]
        and kind.family != "bool"
    ):
        values = [each for each in values if not is_missing(each)]
    return is_in(table, field, values)


class Values(Base):
    def isna(self) -> Self:
        return self._map(lambda field: truth(field.raw.isNull()))

    def notna(self) -> Self:
        return self._map(lambda field: truth(field.raw.isNotNull()))

    isnull, notnull = isna, notna

    def isin(self, values: Any) -> Self:
        table, results = self._table, []
        if self.ndim == 2 and isinstance(lazy(values), Base):
            table, others = self._operands(table, values)
            return self._of(
                table.with_columns([binary(table, "eq", *pair) for pair in zip(table.columns, others, strict=True)])
            )
        for label, field in zip(table.labels, table.columns, strict=True):
            table, result = _is_among(
                table, field, values.get(label, []) if isinstance(values, dict) and self.ndim == 2 else values
            )
            results.append(result)
        return self._of(table.with_columns(results))

    def astype(self, dtype: Any) -> Self:
        table = self._table
        if not pd.api.types.is_dict_like(dtype):
            return self._map(lambda field: cast(table, field, dtype))
        if unknown := [label for label in dict(dtype) if label not in table.labels]:
            raise KeyError(f"There is no column {unknown[0]!r} to convert.")
        pairs = zip(table.labels, table.columns, strict=True)
        return self._of(
            table.with_columns(
                [cast(table, field, dtype[label]) if label in dtype else field for label, field in pairs]
            )
        )

    def _replacing(self, table: Table, change: Callable[[Field, Any], Field], operands: Any) -> Self:
        return self._of(table.with_columns([change(*pair) for pair in zip(table.columns, operands, strict=True)]))

    def fillna(self, value: Any = None, method: str | None = None, axis: Any = None, limit: int | None = None) -> Self:
        if (value is None) == (method is None):
            raise ValueError("Must specify either a fill 'value' or a 'method'.")
        if method is not None:
            if method not in ("ffill", "pad", "bfill", "backfill"):
                raise ValueError(f"Invalid fill method: {method}")
            filled: Self = self._fill("ffill" if method in ("ffill", "pad") else "bfill", axis, limit)
            return filled
        if isinstance(value, (list, tuple)):
            raise TypeError('"value" parameter must be a scalar or dict, but you passed a "list"')
        self._only_down(axis, "fillna")
        value = pd.Series(value) if isinstance(value, dict) and self.ndim == 1 else value
        table, values = self._operands(self._table, value, across=self.ndim == 2)

        def fill(field: Field, other: Any) -> Field:
            if is_missing(other) or (field.gaps is None and field.stated.with_gaps() is not field.stated):
                return field
            changes_kind = (
                common([field.kind, other.kind]) if isinstance(other, Field) else accepting(field.kind, other)
            ) != field.kind
            if changes_kind and not table.rows.any(field.raw.isNull()):
                return field
            kept = field.raw.isNotNull()
            if limit is not None:
                kept |= Neighbours(table.rows).running(truth(field.raw.isNull()), "sum").raw > limit
            filled = chosen(kept, field, other)
            return (
                Field(filled.raw, field.stated)
                if field.stated.family == "bool" and isinstance(other, bool) and limit is None
                else filled
            )

        return self._replacing(table, fill, values)

    def _fill(self, name: str, axis: Any, limit: int | None) -> Any:
        if self._across(axis):
            return self._in_pandas(name, axis=1, limit=limit)
        return self._map(lambda field: Neighbours(self._table.rows).fill(field, name == "ffill", limit))

    def ffill(self, axis: Any = None, limit: int | None = None) -> Any:
        return self._fill("ffill", axis, limit)

    def bfill(self, axis: Any = None, limit: int | None = None) -> Any:
        return self._fill("bfill", axis, limit)

    pad, backfill = ffill, bfill

    def interpolate(
        self,
        method: str = "linear",
        limit: int | None = None,
        limit_direction: str | None = None,
        limit_area: str | None = None,
    ) -> Self:
        table, neighbours = self._table, Neighbours(self._table.rows)
        if method not in ("linear", "time", "index", "values"):
            raise lacking(f"interpolation by the method {method}")
        if limit_direction not in (None, "forward", "backward", "both") or limit_area not in (
            None,
            "inside",
            "outside",
        ):
            raise ValueError("limit_direction is forward, backward or both, and limit_area is inside or outside.")
        at = neighbours.position()
        if method != "linear":
            (level,) = table.index
            if not align.is_monotonic(table, table.index):
                raise lacking("interpolation over an index that is not sorted")
            at = level.ticks if level.stated.is_temporal else level.raw
        return self._map(
            lambda field: neighbours.interpolate(field, at, limit, limit_direction or "forward", limit_area)
        )

    def _choose(self, cond: Any, other: Any, axis: Any, keeps: bool) -> Self:
        table, conditions = self._operands(self._table, cond)
        table, others = self._operands(table, other, across=axis is not None and self._across(axis))
        fields = []
        for field, condition, instead in zip(table.columns, conditions, others, strict=True):
            if isinstance(condition, Field) and condition.stated.family != "bool":
                raise ValueError(f"Boolean array expected for the condition, not {condition.stated.dtype}")
            test = (
                F.coalesce(is_true(condition), F.lit(not keeps))
                if isinstance(condition, Field)
                else F.lit(bool(condition))
            )
            fields.append(_changed(table, test if keeps else ~test, field, instead))
        return self._of(table.with_columns(fields))

    def where(self, cond: Any, other: Any = np.nan, axis: Any = None) -> Self:
        return self._choose(cond, other, axis, keeps=True)

    def mask(self, cond: Any, other: Any = np.nan, axis: Any = None) -> Self:
        return self._choose(cond, other, axis, keeps=False)

    def clip(self, lower: Any = None, upper: Any = None, axis: Any = None) -> Self:
        table = self._table
        if all(pd.api.types.is_number(bound) for bound in (lower, upper)):
            lower, upper = sorted([lower, upper])
        for bound, beyond in ((lower, "lt"), (upper, "gt")):
            table, bounds = self._operands(table, bound, across=self.ndim == 2 and axis not in (0, "index"))
            table = table.with_columns(
                [
                    field
                    if is_missing(each)
                    else _changed(table, ~F.coalesce(binary(table, beyond, field, each).raw, F.lit(False)), field, each)
                    for field, each in zip(table.columns, bounds, strict=True)
                ]
            )
        return self._of(table)

    def replace(self, to_replace: Any = None, value: Any = _UNSET, regex: Any = False) -> Self:
        given = {"to_replace": local(to_replace, "replace"), "regex": regex} | (
            {} if value is _UNSET else {"value": value}
        )
        table = self._table

        def replaced(at: int) -> Field:
            one = table.pick([at])
            field, labels, is_series = one.columns[0], one.labels, self.ndim == 1

            def call(values: Any) -> Any:
                with pd.option_context("future.no_silent_downcasting", True) if pd.__version__ < "3" else np.errstate():
                    return (
                        values.replace(**given)
                        if is_series
                        else values.to_frame().set_axis(labels, axis=1).replace(**given).iloc[:, 0]
                    )

            # The dtype is that of a column in which every value that could be replaced is.
            olds = [
                each
                for each in _leaves([given["to_replace"]])
                if not is_missing(each) and literal_like(field, each) is not None
            ]
            if field.kind.family == "int" and call(pd.Series(olds, dtype=field.kind.dtype)).dtype != field.kind.dtype:
                olds = [each for each in olds if table.rows.any(equals(field, each))]
                if not olds and not field.kind.is_masked:
                    return field
            shown = one.example().iloc[:, 0]
            if (
                field.kind.family != "category"
                and field.kind.dtype != "bool"
                and (olds or field.kind.with_gaps() is field.kind)
            ):
                gap = [None] * (field.kind.with_gaps() is field.kind)
                shown = pd.concat([shown, pd.Series(olds + gap, dtype=shown.dtype)], ignore_index=True)
            elif field.kind.dtype == "bool":
                shown = pd.Series([True, False])
            like = call(shown)
            if field.kind.family == "text" and like.dtype == OBJECT and not like.dropna().map(type).eq(str).all():
                return _inferred(table, in_batches(call, [field], Kind.of(OBJECT)), field, olds, like.iloc[1:].dropna())
            return in_batches(call, [field], Kind.of_values(like))

        return self._of(table.with_columns([replaced(at) for at in range(len(table.columns))]))

    def combine_first(self, other: Any) -> Self:
        table, theirs = align.aligned(self._table, lazy(other)._table)
        if self.ndim == 1:
            return self._replacing(table, _first_present, theirs.columns)
        labels = table.labels if table.labels.equals(theirs.labels) else table.labels.union(theirs.labels)
        sides = [dict(zip(each.labels, each.columns, strict=True)) for each in (table, theirs)]
        fields = [_first_present(*(side[label] for side in sides if label in side)) for label in labels]
        return self._of(table.with_columns(fields, labels))

    def update(self, other: Any, overwrite: bool = True) -> None:
        other = other if isinstance(other, Base) else (pd.Series if self.ndim == 1 else pd.DataFrame)(other)
        if other.ndim < self.ndim:
            other = other.to_frame()
        table, others = self._operands(self._table, other)

        def updated(field: Field, new: Any) -> Field:
            if new is None:
                return field
            new = replace(new, gaps=None)
            if (
                field.kind.family == "int"
                and new.stated.family == "float"
                and not table.rows.any(new.raw != F.floor(new.raw))
            ):
                new = converted(new, field.kind)
            return chosen(new.raw.isNull() | (field.raw.isNotNull() & (not overwrite)), field, new)

        self._table = self._replacing(table, updated, others)._table

    def align(self, other: Any, join: str = "outer", axis: Any = None) -> tuple[Self, Any]:
        other = lazy(other)
        table, theirs = self._table, other._table
        if axis is None or not self._across(axis):
            table, theirs = align.aligned(table, theirs, join)
        if self.ndim == other.ndim == 2 and (axis is None or self._across(axis)):
            labels = table.labels if table.labels.equals(theirs.labels) else table.labels.join(theirs.labels, how=join)
            table, theirs = widened(table, labels), widened(theirs, labels)
        elif axis is not None and self._across(axis):
            raise lacking("align of a Series with the columns")
        return self._of(table), other._of(theirs)

    def equals(self, other: Any) -> bool:
        other = lazy(other)
        if type(other) is not type(self) or (self.ndim == 2 and not self._table.labels.equals(other._table.labels)):
            return False
        tables = [self._table, other._table]
        dtypes = [[field.kind.dtype for field in table.columns] for table in tables]
        return dtypes[0] == dtypes[1] and align.same_labels(*tables) and align.same_values(*tables)


def _leaves(values: Any) -> list[Any]:
    found = []
    for value in values:
        if isinstance(value, dict):
            found += _leaves([*value, *value.values()])
        else:
            found += (
                _leaves(listed(value)) if pd.api.types.is_list_like(value) and not isinstance(value, tuple) else [value]
            )
    return found


def _inferred(table: Table, mixed: Field, field: Field, olds: list[Any], news: Any) -> Field:
    """Strings that are all replaced by numbers make a column of numbers."""
    kind = Kind.of_values(news.infer_objects())
    if not kind.is_number or table.rows.any(~field.raw.isin(olds)):
        return mixed
    numbers = in_batches(lambda values: values, [plain(mixed)], kind)
    return replace(numbers, gaps=field.raw.isNull())


def _first_present(first: Field, second: Field | None = None) -> Field:
    if second is None:
        return first
    both = chosen(first.raw.isNotNull(), replace(first, gaps=None), replace(second, gaps=None))
    return may_lack(both)
