"""RDDs of numbers. What PySpark approximates within a time is exact here."""

from __future__ import annotations

import bisect
import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from firesteel.errors import PySparkValueError
from firesteel.errors._traceback import user_facing
from firesteel.rdd._actions import Actions
from firesteel.statcounter import StatCounter


class BoundedFloat(float):
    """An exact result, whose bounds are therefore itself."""

    confidence = 1.0
    low = high = property(float)


@user_facing
class Numbers(Actions):
    """Part of `RDD`."""

    def sum(self) -> Any:
        """The items added up.

        Examples:
            >>> sc.range(5).sum()
            10
        """
        return sum(self._each_partition(sum))

    def stats(self) -> StatCounter:
        """The count, mean, spread and extremes, in one pass."""
        return functools.reduce(StatCounter.mergeStats, self._each_partition(StatCounter), StatCounter())

    def mean(self) -> float:
        """The average."""
        return self.stats().mean()

    def variance(self) -> float:
        """The variance of the whole population."""
        return self.stats().variance()

    def stdev(self) -> float:
        """The standard deviation of the whole population."""
        return self.stats().stdev()

    def sampleVariance(self) -> float:
        """The variance that the items estimate as a sample."""
        return self.stats().sampleVariance()

    def sampleStdev(self) -> float:
        """The standard deviation that the items estimate as a sample."""
        return self.stats().sampleStdev()

    def histogram(self, buckets: int | Sequence[Any]) -> tuple[Sequence[Any], list[int]]:
        """The bounds of the buckets, or of that many equal ones, and the count in each. The last includes its end.

        Examples:
            >>> sc.range(9).histogram(2)
            ([0, 4, 8], [4, 5])
        """
        present = self.filter(lambda item: item is not None and item == item)
        bounds = _even(present.min(), present.max(), buckets) if isinstance(buckets, int) else buckets
        if len(bounds) < 2 or (bounds is buckets and not all(low < high for low, high in itertools.pairwise(bounds))):
            raise PySparkValueError(
                "The buckets need two or more bounds, each above the one before.", "VALUE_NOT_ALLOWED"
            )

        def places(_: int, items: Iterator[Any]) -> Iterator[int]:
            return (bisect.bisect_right(bounds, item, hi=len(bounds) - 1) for item in items if item <= bounds[-1])

        counts = present._then(places).countByValue()
        return bounds, [counts[place] for place in range(1, len(bounds))]

    def countApprox(self, timeout: int, confidence: float = 0.95) -> int:
        """`count`, however long it takes."""
        return self.count()

    def sumApprox(self, timeout: int, confidence: float = 0.95) -> BoundedFloat:
        """`sum`, however long it takes."""
        return BoundedFloat(self.sum())

    def meanApprox(self, timeout: int, confidence: float = 0.95) -> BoundedFloat:
        """`mean`, however long it takes."""
        return BoundedFloat(self.mean())

    def countApproxDistinct(self, relativeSD: float = 0.05) -> int:
        """How many different items there are, exactly."""
        return self.distinct().count()


def _even(least: Any, greatest: Any, count: int) -> list[Any]:
    if count < 1 or not math.isfinite(greatest - least):
        raise PySparkValueError("Equal buckets need a count above 0, and finite numbers.", "VALUE_NOT_ALLOWED")
    width = (greatest - least) / count
    width = int(width) if width == int(width) else width
    return [least + place * width for place in range(count if width else 1)] + [greatest]
