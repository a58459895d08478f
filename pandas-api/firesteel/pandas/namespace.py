"""The small functions of `firesteel.pandas`."""

from __future__ import annotations

from typing import Any

import pandas as pd
from firesteel.pandas._core.fields import Field, in_batches
from firesteel.pandas._core.kinds import FLOAT, INT, INTEGER
from firesteel.pandas._core.rows import session
from firesteel.pandas._generic.base import Base, Handle, from_pandas
from firesteel.pandas._generic.surface import like_function
from firesteel.pandas._io.spark import from_spark


def range(start: int, end: int | None = None, step: int = 1, num_partitions: int | None = None) -> Any:
    """A frame whose column `id` counts like Python's `range`."""
    return from_spark(session().range(start, end, step, num_partitions))


def date_range(*args: Any, **kwargs: Any) -> Any:
    """As pandas' `date_range`."""
    return from_pandas(pd.date_range(*args, **kwargs))


def timedelta_range(*args: Any, **kwargs: Any) -> Any:
    """As pandas' `timedelta_range`."""
    return from_pandas(pd.timedelta_range(*args, **kwargs))


def json_normalize(*args: Any, **kwargs: Any) -> Any:
    """As pandas' `json_normalize`."""
    return from_pandas(pd.json_normalize(*args, **kwargs))


def isna(obj: Any) -> Any:
    """As pandas' `isna`."""
    return obj.isna() if isinstance(obj, Handle) else pd.isna(obj)


def notna(obj: Any) -> Any:
    """As pandas' `notna`."""
    return obj.notna() if isinstance(obj, Handle) else pd.notna(obj)


isnull, notnull = isna, notna


def unique(values: Any) -> Any:
    """As pandas' `unique`."""
    return values.unique() if isinstance(values, Handle) else pd.unique(values)


@like_function(pd.to_numeric)
def to_numeric(arg: Any, errors: Any = "raise", downcast: Any = None) -> Any:
    """As pandas' `to_numeric`. It reads the values once to learn whether they are all integers."""
    if not isinstance(arg, Base):
        return pd.to_numeric(arg, errors, downcast)
    if downcast is not None:
        return _narrowed(to_numeric(arg, errors), downcast)
    (field,) = arg._table.columns
    if field.stated.is_number:
        return arg.copy()
    if field.stated.family == "text" and not arg._table.rows.any(
        field.raw.try_cast("long").isNull() | ~field.raw.rlike(INTEGER)
    ):
        return arg._map(lambda _: Field(field.raw.cast("long"), INT))
    return arg._map(
        lambda _: in_batches(lambda values: pd.Series(pd.to_numeric(values, errors), dtype="float64"), [field], FLOAT)
    )


def _narrowed(numbers: Any, downcast: Any) -> Any:
    """Each batch finds the narrowest dtype for its values, and the widest of those holds them all."""
    dtypes = [pd.to_numeric(piece, downcast=downcast).dtype for piece in numbers._pieces()]
    extremes = pd.Series([numbers.min(), numbers.max()]).astype(numbers.dtype)
    dtypes.append(pd.to_numeric(extremes, downcast=downcast).dtype)
    return numbers.astype(max(dtypes, key=lambda dtype: (dtype == numbers.dtype, dtype.itemsize)))


def broadcast(obj: Any) -> Any:
    """Mark a frame as the small side of its joins."""
    return obj.spark.hint("broadcast")
