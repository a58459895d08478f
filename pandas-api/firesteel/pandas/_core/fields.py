"""One column of values, and the ways to make another from it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa

import pandas as pd
from firesteel.pandas._core.kinds import BOOL, OBJECT, Kind, common
from firesteel.sql import Column
from firesteel.sql import functions as F


@dataclass(frozen=True, eq=False)
class Field:
    """An expression over some rows. A `Table` turns it into a column of its frame, and gives it that `name`.

    In pandas one missing value turns integers into floats and booleans into objects, so a dtype can depend on the data.
    `gaps` says how: a function that asks the data, or the condition that it will ask about. It is called only when
    something needs the dtype; whatever just moves values around keeps to `raw` and `stated`.
    """

    raw: Column
    stated: Kind
    gaps: Callable[[], bool] | Column | None = None
    name: str = ""
    #: Whether it is a default index, or what is left of one.
    is_default: bool = False

    @property
    def has_gaps(self) -> bool:
        return self.gaps is not None and not isinstance(self.gaps, Column) and self.gaps()

    @property
    def kind(self) -> Kind:
        return self.stated.with_gaps() if self.has_gaps else self.stated

    @property
    def column(self) -> Column:
        """In the storage of `kind`."""
        return self.raw if self.kind.storage == self.stated.storage else self.raw.cast(self.kind.storage)

    @property
    def ticks(self) -> Column:
        """The microseconds of a time or a duration."""
        return F.call_function("$pandas_reinterpret", self.raw, F.lit(None).cast("long"))

    def named(self, name: str) -> Field:
        return replace(self, raw=F.col(name), name=name)

    def holding(self, raw: Column) -> Field:
        """Other values of the same dtype."""
        return Field(raw, self.stated, self.gaps)

    def with_gaps(self, raw: Column) -> Field:
        """Other values, some of which may newly be missing."""
        if self.stated.with_gaps() is self.stated or self.has_gaps:
            return self.holding(raw)
        return Field(raw, self.stated, raw.isNull())


def truth(condition: Column) -> Field:
    return Field(condition, BOOL)


def number(value: Column, kind: Kind) -> Field:
    """The result of arithmetic, which may be NaN."""
    value = value.cast(kind.storage)
    return Field(F.call_function("$pandas_present", value) if kind.family == "float" else value, kind)


def may_lack(field: Field) -> Field:
    return field.with_gaps(field.raw)


def is_missing(value: Any) -> bool:
    return pd.api.types.is_scalar(value) and bool(pd.isna(value))


def constant(value: Any) -> Field:
    kind = Kind.of_scalar(value)
    return Field(kind.literal(value), kind)


def constants(values: Any, position: Column) -> Field:
    """The item of a short pandas Index at each position."""
    kind = Kind.of_values(values)
    return Field(F.get(F.array(*map(kind.literal, values)), position).cast(kind.storage), kind)


def in_batches(function: Callable[..., Any], fields: Sequence[Field], result: Kind) -> Field:
    """Has workers call a function of pandas Series."""
    kinds = [field.kind for field in fields]

    def in_pandas(*arrays: pa.Array) -> pa.Array:
        with np.errstate(all="ignore"):
            return result.encode(function(*(kind.decode(array) for kind, array in zip(kinds, arrays, strict=True))))

    return Field(F.arrow_udf(in_pandas, result.storage)(*(field.column for field in fields)), result)


def converted(field: Field, kind: Kind) -> Field:
    """The same values, as a kind that can hold them."""
    own = field.stated
    if (
        own == kind
        or (own.is_number and kind.is_number)
        or (own.family == kind.family and own.family in ("text", "time", "duration"))
    ):
        return Field(field.raw if own.storage == kind.storage else field.raw.cast(kind.storage), kind)
    dtype = OBJECT if kind.family == "category" else kind.with_gaps().dtype if own.family == "category" else kind.dtype
    return in_batches(lambda values: values.astype(dtype), [field], kind)


def plain(field: Field) -> Field:
    """The values of a categorical, in place of its codes."""
    if field.stated.family != "category":
        return field
    values = converted(field, Kind.of_values(field.stated.dtype.categories))
    return may_lack(values)


def unified(fields: Sequence[Field]) -> list[Field]:
    """As one kind."""
    kind = common([field.kind for field in fields])
    return [converted(field, kind) for field in fields]


def comparable(left: Field, right: Field) -> tuple[Field, Field]:
    """As one kind, to be matched. Integers stay exact, whatever is missing."""
    kind = common([left.stated, right.stated])
    return converted(left, kind), converted(right, kind)


def sortable(field: Field) -> Field:
    if field.stated.pickled:
        raise TypeError("Values of mixed or unknown types cannot be put in order. Convert them with astype first.")
    return field


def literal_like(field: Field, value: Any) -> Column | None:
    """A label or a value in the storage of `field`, or None if no value there can equal it."""
    kind = field.stated
    try:
        if kind.family == "time" and not isinstance(value, (int, float)):
            value = pd.Timestamp(value)
            zone = getattr(kind.dtype, "tz", None)
            value = value.tz_localize(zone) if value.tz is None else value if zone else "none"
        elif kind.family == "duration" and not isinstance(value, (int, float)):
            value = pd.Timedelta(value)
        elif kind.is_temporal and not is_missing(value):
            return None
        elif kind.is_number and isinstance(value, (bool, np.bool_)) != (kind.family == "bool") and value in (0, 1):
            value = bool(value) if kind.family == "bool" else int(value)
        return kind.literal(value)
    except (TypeError, ValueError):
        return None


def equals(field: Field, value: Any) -> Column:
    """Never null. A missing value equals another."""
    literal = literal_like(field, value)
    if literal is None:
        return F.lit(False)
    return field.raw.isNull() if is_missing(value) else field.raw.isNotNull() & (field.raw == literal)
