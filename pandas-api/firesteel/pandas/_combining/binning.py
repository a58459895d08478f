"""`cut` and `qcut`."""

from __future__ import annotations

from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._core.fields import Field, may_lack
from firesteel.pandas._core.kinds import INT, Kind
from firesteel.pandas._core.workers import by_value
from firesteel.pandas._generic.base import Base
from firesteel.pandas._generic.surface import like_function
from firesteel.sql import Column
from firesteel.sql import functions as F


def _bin_of(value: Column, edges: Any, right: bool, first: int = 0) -> Column:
    """A binary search, for a value that lies between the outer edges."""
    half = len(edges) // 2
    if len(edges) == 2:
        return F.lit(first)
    below = value <= float(edges[half]) if right else value < float(edges[half])
    return F.when(below, _bin_of(value, edges[: half + 1], right, first)).otherwise(
        _bin_of(value, edges[half:], right, first + half)
    )


@like_function(pd.cut)
def cut(
    x: Any,
    bins: Any,
    right: bool = True,
    labels: Any = None,
    retbins: bool = False,
    precision: int = 3,
    include_lowest: bool = False,
    duplicates: str = "raise",
    ordered: bool = True,
) -> Any:
    """As pandas' `cut`."""
    options: dict[str, Any] = {
        "right": right,
        "labels": labels,
        "precision": precision,
        "include_lowest": include_lowest,
        "duplicates": duplicates,
        "ordered": ordered,
    }
    if not isinstance(x, Base):
        return pd.cut(x, bins, retbins=retbins, **options)  # type: ignore[call-overload]
    table, (field,) = x._table, x._table.columns
    ends = x.agg(["min", "max"]).to_pandas() if pd.api.types.is_integer(bins) else table.outline().iloc[:, 0]
    like, edges = pd.cut(ends, bins, retbins=True, **options)
    if field.stated.is_number and ordered and not isinstance(bins, pd.IntervalIndex) and 1 < len(edges) <= 256:
        value, low, high = field.raw.cast("double"), float(edges[0]), float(edges[-1])
        inside = ((value > low) if right and not include_lowest else (value >= low)) & (
            (value <= high) if right else (value < high)
        )
        kind = INT if labels is False else Kind.of(like.dtype)
        result = Field(F.when(inside, _bin_of(value, edges, right)).cast(kind.storage), kind)
    else:
        result = by_value(table, field, lambda values: pd.cut(values, edges, **options))
    binned = x._map(lambda _: may_lack(result))
    return (binned, edges) if retbins else binned


@like_function(pd.qcut)
def qcut(
    x: Any, q: Any, labels: Any = None, retbins: bool = False, precision: int = 3, duplicates: str = "raise"
) -> Any:
    """As pandas' `qcut`."""
    if not isinstance(x, Base):
        return pd.qcut(x, q, labels, retbins, precision, duplicates)  # type: ignore[call-overload]
    edges = x.quantile(np.linspace(0, 1, q + 1) if pd.api.types.is_integer(q) else q).to_numpy()
    return cut(
        x, edges, labels=labels, retbins=retbins, precision=precision, include_lowest=True, duplicates=duplicates
    )
