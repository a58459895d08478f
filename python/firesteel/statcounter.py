"""What `RDD.stats` gives."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, Self


class StatCounter:
    """The count, mean, spread and extremes of some numbers, kept by Welford's method.

    Examples:
        >>> sc.range(1, 4).stats().asDict()["variance"]
        1.0
    """

    def __init__(self, values: Iterable[float] | None = None) -> None:
        self._count, self._mean, self._squares = 0, 0.0, 0.0
        self._least, self._greatest = math.inf, -math.inf
        for value in values or ():
            self.merge(value)

    def merge(self, value: float) -> Self:
        """Add a number."""
        self._count += 1
        away = value - self._mean
        self._mean += away / self._count
        self._squares += away * (value - self._mean)
        self._least, self._greatest = min(self._least, value), max(self._greatest, value)
        return self

    def mergeStats(self, other: StatCounter) -> Self:
        """Add the numbers of another counter."""
        if other._count:
            count, away = self._count + other._count, other._mean - self._mean
            self._squares += other._squares + away * away * self._count * other._count / count
            self._mean += away * other._count / count
            self._count = count
            self._least, self._greatest = min(self._least, other._least), max(self._greatest, other._greatest)
        return self

    def count(self) -> int:
        """How many numbers there are."""
        return self._count

    def mean(self) -> float:
        """Their average."""
        return self._mean

    def sum(self) -> float:
        """Their total."""
        return self._count * self._mean

    def min(self) -> float:
        """The least."""
        return float(self._least)

    def max(self) -> float:
        """The greatest."""
        return float(self._greatest)

    def variance(self) -> float:
        """The variance of the whole population."""
        return self._squares / self._count if self._count else math.nan

    def sampleVariance(self) -> float:
        """The variance that they estimate as a sample."""
        return self._squares / (self._count - 1) if self._count > 1 else math.nan

    def stdev(self) -> float:
        """The root of `variance`."""
        return math.sqrt(self.variance())

    def sampleStdev(self) -> float:
        """The root of `sampleVariance`."""
        return math.sqrt(self.sampleVariance())

    def asDict(self, sample: bool = False) -> dict[str, Any]:
        """All the figures. As in PySpark, the spread is that of a sample unless `sample` is set."""
        spread = self.variance() if sample else self.sampleVariance()
        figures = {name: getattr(self, name)() for name in ("count", "mean", "sum", "min", "max")}
        return figures | {"stdev": math.sqrt(spread), "variance": spread}

    def __repr__(self) -> str:
        return (
            f"(count: {self._count}, mean: {self._mean}, stdev: {self.stdev()}, max: {self.max()}, min: {self.min()})"
        )
