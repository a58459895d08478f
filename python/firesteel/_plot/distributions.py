"""Histograms, boxes and densities, over all rows. Missing and infinite values are left out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from firesteel.errors import PySparkValueError
from firesteel.sql import Column, DataFrame
from firesteel.sql import functions as F

MOST_POINTS = 100_000
MOST_EDGES = 1000
_MOST_CELLS = 1_000_000
_CELLS_IN_A_BANDWIDTH = 50
#: In bandwidths. Farther off, a value adds less than a double can tell.
_KERNEL_REACH = 9


class Spread(NamedTuple):
    size: int
    low: float
    high: float
    deviation: float | None


def spreads(frame: DataFrame, values: Sequence[Column]) -> list[Spread]:
    """A column without values is taken to lie between 0 and 1."""
    measures = [F.struct(F.count(value), F.min(value), F.max(value), F.stddev(value)) for value in values]
    return [Spread(*each) if each[0] else Spread(0, 0.0, 1.0, None) for each in frame.agg(*measures).head(1)[0]]


def _count(name: str, number: int) -> int:
    if not 1 <= number <= MOST_POINTS:
        raise PySparkValueError(f"`{name}` must be between 1 and {MOST_POINTS:,}, not {number}.")
    return number


def histogram(frame: DataFrame, values: Sequence[Column], bins: Any, span: Any) -> tuple[Any, Any]:
    """The edges, which all columns share, and each column's counts. Both are those of NumPy's `histogram`."""
    if isinstance(bins, (int, np.integer)):
        if span is None:
            span = frame.agg(*_extremes(values)).head(1)[0]
            span = (0, 1) if span[0] is None else span
        edges = np.histogram_bin_edges([], _count("bins", int(bins)), tuple(span))
        place = _among_even
    elif np.ndim(bins) == 1 and 2 <= len(bins) <= MOST_EDGES:
        edges, place = np.histogram_bin_edges([], np.asarray(bins, float)), _among_any
    else:
        raise PySparkValueError(f"`bins` must be a count, or a list of 2 to {MOST_EDGES:,} edges.")
    counts = np.zeros((len(values), len(edges) - 1), np.int64)
    value = F.col("value")
    inside = _stacked(frame, values).where(value.between(float(edges[0]), float(edges[-1])))
    for series, at, count in inside.groupBy("series", place(value, edges.tolist())).count().collect():
        counts[series, min(at, len(edges) - 2)] += count  # the last bin holds its right edge too
    return edges, counts


def _extremes(values: Sequence[Column]) -> list[Column]:
    return [F.array_min(F.array(*map(F.min, values))), F.array_max(F.array(*map(F.max, values)))]


def _stacked(frame: DataFrame, values: Sequence[Column]) -> DataFrame:
    """All values in one column, beside the position of the column that each came from."""
    if len(values) == 1:
        return frame.select(F.lit(0).alias("series"), values[0].alias("value"))
    return frame.select(F.posexplode(F.array(*values)).alias("series", "value"))


def _among_even(value: Column, edges: list[float]) -> Column:
    """Rounding may put a value that lies on an edge one bin off, so the nearest edge is compared with it."""
    step = (edges[-1] - edges[0]) / (len(edges) - 1)
    nearest = F.floor((value - edges[0]) / step + 0.5)
    return nearest - (value < nearest * step + edges[0]).cast("long")


def _among_any(value: Column, edges: list[float]) -> Column:
    return F.size(F.filter(F.lit(edges), lambda edge: edge <= value)) - 1


def box(frame: DataFrame, value: Column, quantiles: Callable[..., Column], most_outliers: int) -> dict[str, list[Any]]:
    """The arguments of Plotly's box. Whiskers reach the last values within 1.5 box lengths of the box."""
    quartiles, mean = frame.agg(quantiles(value, [0.25, 0.5, 0.75]), F.avg(value)).head(1)[0]
    if quartiles is None:
        return {}
    first, median, third = quartiles
    reach = 1.5 * (third - first)
    is_near = value.between(first - reach, third + reach)
    near = F.when(is_near, value)
    low, high, outliers = frame.agg(F.min(near), F.max(near), F.count_if(~is_near)).head(1)[0]
    numbers = {"q1": first, "median": median, "q3": third, "mean": mean, "lowerfence": low, "upperfence": high}
    if outliers and most_outliers:
        far = frame.where(~is_near).select(value.alias("value")).distinct()
        farthest = far.orderBy(F.abs(F.col("value") - median).desc()).limit(most_outliers)
        numbers["y"] = sorted(row[0] for row in farthest.collect())
    return {name: [number] for name, number in numbers.items()}


def points(spread: Spread, wanted: Any) -> Any:
    """Where a density is computed: at the given points, or at so many over twice the values' range."""
    if wanted is not None and not isinstance(wanted, (int, np.integer)):
        return np.asarray(wanted, float)
    margin = (spread.high - spread.low) / 2
    return np.linspace(
        spread.low - margin, spread.high + margin, 1000 if wanted is None else _count("ind", int(wanted))
    )


def density(frame: DataFrame, value: Column, bandwidth: float, at: Any) -> Any:
    """A Gaussian kernel's estimate. The engine merges the values in each fiftieth of a bandwidth into their mean."""
    cell = F.rint(value / (bandwidth / _CELLS_IN_A_BANDWIDTH))
    cells = frame.where(value.isNotNull()).groupBy(cell).agg(F.avg(value).alias("mean"), F.count("*").alias("weight"))
    found = cells.select("mean", "weight").limit(_MOST_CELLS + 1).toArrow().sort_by("mean")
    if len(found) > _MOST_CELLS:
        raise PySparkValueError(f"A bandwidth of {bandwidth:g} is too narrow for these values. Raise `bw_method`.")
    means, weights = (column.to_numpy() for column in found.columns)
    starts, stops = (np.searchsorted(means, at + side * _KERNEL_REACH * bandwidth) for side in (-1, 1))
    heights = [
        weights[near] @ np.exp(-0.5 * ((means[near] - point) / bandwidth) ** 2)
        for point, near in zip(at, map(slice, starts, stops), strict=True)
    ]
    return np.array(heights) / (max(weights.sum(), 1) * bandwidth * np.sqrt(2 * np.pi))
