"""The frame that a chart is drawn from."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from firesteel.errors import PySparkTypeError, PySparkValueError
from firesteel.sql import Column, DataFrame, types
from firesteel.sql import functions as F

_DRAWN_AS_THEY_ARE = (
    types.IntegralType,
    types.DoubleType,
    types.StringType,
    types.BooleanType,
    types.DateType,
    types.TimestampType,
    types.TimestampNTZType,
)


class Source:
    """A frame in its order. `keys` is what the user calls its columns, and `limit` the most rows to fetch for a trace.

    Everything else refers to a column by its position, since names may repeat, or differ only by case.
    """

    def __init__(self, frame: DataFrame, keys: Sequence[Hashable], limit: int) -> None:
        self.keys, self.limit = list(keys), limit
        self.types = [field.dataType for field in frame.schema]
        self.frame = frame.toDF(*(f"_{at}" for at in range(len(self.keys))))

    def find(self, key: Any) -> int:
        if self.keys.count(key) != 1:
            problem = "Several columns are" if key in self.keys else "No column is"
            raise PySparkValueError(
                f"{problem} named {key!r}. The columns are {self.keys}.", "UNRESOLVED_COLUMN", {"objectName": str(key)}
            )
        return self.keys.index(key)

    def find_all(self, keys: Any) -> list[int]:
        """For one key, or a list of them."""
        return [self.find(key) for key in (keys if isinstance(keys, list) else [keys])]

    def is_number(self, at: int) -> bool:
        return isinstance(self.types[at], types.NumericType)

    def numbers(self, besides: Sequence[int] = ()) -> list[int]:
        """The numeric columns, of which there must be one."""
        found = [at for at in range(len(self.keys)) if self.is_number(at) and at not in besides]
        if not found:
            raise PySparkTypeError("There is no numeric column to plot.", "PLOT_INVALID_TYPE_COLUMN", {})
        return found

    def column(self, at: int) -> Column:
        """In a type that Plotly can draw."""
        column = F.col(f"_{at}")
        if isinstance(self.types[at], _DRAWN_AS_THEY_ARE):
            return column
        return column.cast("double" if self.is_number(at) else "string")

    def finite(self, at: int) -> Column:
        """A numeric column as doubles, with null for NaN and the infinities."""
        if not self.is_number(at):
            name, found = str(self.keys[at]), type(self.types[at]).__name__
            raise PySparkTypeError(
                f"This chart needs numbers, but the column {name!r} holds {self.types[at].simpleString()}.",
                "PLOT_INVALID_TYPE_COLUMN",
                {"col_name": name, "valid_types": "NumericType", "col_type": found},
            )
        value = self.column(at).cast("double")
        return F.when(F.abs(value) < float("inf"), value)
