"""Objects that are held as pickles. The engine can only compare their bytes, so Python tells it the rest."""

from __future__ import annotations

import numbers
import pickle
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import pyarrow as pa

import pandas as pd
from firesteel.pandas._core.fields import Field, in_batches
from firesteel.pandas._core.kinds import FLOAT, INT, OBJECT, TEXT, Kind
from firesteel.pandas._core.rows import Rows
from firesteel.sql import Column, DataFrame, types
from firesteel.sql import functions as F

MOST_DISTINCT = 1_000_000


def _canonical(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_canonical, value))
    if isinstance(value, (numbers.Real, Decimal)) and value == value and abs(value) != float("inf"):
        number: Any = value.item() if hasattr(value, "item") else value
        return Fraction(number)
    return value


def identity(field: Field) -> Column:
    """Equal where the values are, as 1, 1.0 and True are."""
    if not field.stated.pickled:
        return field.raw
    return in_batches(lambda values: pd.Series(map(_canonical, values), dtype=OBJECT), [field], field.stated).raw


def representative(rows: Rows, field: Field) -> Field:
    """The first of the values that equal each."""
    return field.holding(F.first(field.raw).over(rows.window(identity(field)))) if field.stated.pickled else field


def ranked(frame: DataFrame, field: Field, like: Field | None = None, texts_last: bool = False) -> Field:
    """What sorts as the field does, or as `like` does, which has the same values. Python sorts the distinct ones."""
    if not field.stated.pickled:
        return like or field
    found = frame.select(field.raw).dropna().distinct().limit(MOST_DISTINCT + 1).toArrow().column(0).to_pylist()
    if len(found) > MOST_DISTINCT:
        raise ValueError(f"At most {MOST_DISTINCT:,} different objects can be sorted. Convert them with astype first.")
    values = [pickle.loads(each) for each in found]
    ranks: dict[bytes | None, int] = {}
    rank, previous = 0, None
    for at in sorted(range(len(values)), key=lambda at: (texts_last and isinstance(values[at], str), values[at])):
        rank += bool(values[at] != previous)
        ranks[found[at]], previous = rank, values[at]

    def look_up(pickles: pa.Array) -> pa.Array:
        return pa.array(map(ranks.get, pickles.to_pylist()), pa.int64(), size=len(pickles))

    return Field(F.arrow_udf(look_up, "long")((like or field).raw), INT)


def key_order(frame: DataFrame, keys: Sequence[Field], like: Sequence[Field]) -> list[Field]:
    """`ranked` for the keys of groups or of a join. As in pandas, nothing if some cannot be compared."""
    try:
        return [ranked(frame, *pair, texts_last=True) for pair in zip(keys, like, strict=True)]
    except TypeError:
        return []


def as_numbers(frame: DataFrame, field: Field) -> Field:
    """A column of objects in one of the engine's types for numbers, if all that are not missing fit it."""
    if field.stated.dtype == OBJECT and isinstance(field.stated.storage, types.IntegralType):
        return Field(field.raw.cast("long"), INT)
    if not field.stated.pickled:
        return field

    def sorts(values: Any) -> Any:
        return pd.Series([_sort_of(value) for value in values], dtype=OBJECT)

    found = {row[0] for row in frame.select(in_batches(sorts, [field], TEXT).raw).dropna().distinct().collect()}
    if found <= {"int"}:
        return in_batches(lambda values: values, [field], INT)
    if found <= {"int", "float"}:
        return in_batches(lambda values: values.astype("float64"), [field], FLOAT)
    if not all(each.isdecimal() for each in found - {"int"}):
        return field
    storage = types.DecimalType(38, max(map(int, found - {"int"})))
    return in_batches(lambda values: values.map(Decimal, "ignore"), [field], Kind(OBJECT, storage))


def _sort_of(value: Any) -> str | None:
    """A type's name or, for a decimal, its digits after the point."""
    if isinstance(value, Decimal) and value.is_finite():
        return str(max(-int(value.as_tuple().exponent), 0))
    return None if value is None else type(value).__name__
