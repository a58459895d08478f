"""Covariances and correlations of pairs of columns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from firesteel.pandas._core.fields import Field
from firesteel.pandas._core.reductions import Reducer
from firesteel.pandas._core.sequences import Neighbours
from firesteel.pandas._core.table import Table, named
from firesteel.pandas._generic.surface import lacking
from firesteel.sql import functions as F


def covariances(
    table: Table, pairs: Sequence[tuple[Field, Field]], min_periods: int | None, ddof: int | None, method: Any
) -> list[Any]:
    """Correlations, if `ddof` is None. Each pair counts the rows in which both are present."""
    if method == "kendall" or callable(method):
        raise lacking("correlations other than Pearson's and Spearman's")
    if method not in ("pearson", "spearman"):
        raise ValueError(
            f"method must be either 'pearson', 'spearman', 'kendall', or a callable, '{method}' was supplied"
        )
    if method == "spearman":
        neighbours = Neighbours(table.rows)
        ranks = [
            neighbours.rank(own.holding(F.when(other.raw.isNotNull(), own.raw)))
            for pair in pairs
            for own, other in (pair, pair[::-1])
        ]
        rows, ranks = named(table.rows, ranks)
        table, pairs = table.with_columns(table.columns, rows=rows), list(zip(ranks[::2], ranks[1::2], strict=True))
    reducer = Reducer(Neighbours(table.rows).position)
    return table.values(*(reducer.covariance(*pair, min_periods, ddof) for pair in pairs)) if pairs else []
