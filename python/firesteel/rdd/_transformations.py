"""RDDs made from others, without regard to keys."""

from __future__ import annotations

import itertools
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

from firesteel.errors import PySparkRuntimeError, PySparkValueError
from firesteel.errors._missing import missing_method
from firesteel.errors._traceback import user_facing
from firesteel.rdd import _blocks
from firesteel.rdd._blocks import Block, Step
from firesteel.rdd._core import Core
from firesteel.sql import functions as F

_MOVED_TOGETHER = 10
_LIST = 1024


@user_facing
class Transformations(Core):
    """Part of `RDD`. Users' functions are called in generators, where a StopIteration is an error."""

    def map(self, f: Callable[[Any], Any], preservesPartitioning: bool = False) -> Self:
        """`f` of each item.

        Examples:
            >>> sc.range(3).map(lambda n: n * n).collect()
            [0, 1, 4]
        """
        return self._then(lambda _, items: (f(item) for item in items), preservesPartitioning)

    def flatMap(self, f: Callable[[Any], Iterable[Any]], preservesPartitioning: bool = False) -> Self:
        """All that `f` gives for each item.

        Examples:
            >>> sc.parallelize(["ebb flood"]).flatMap(str.split).collect()
            ['ebb', 'flood']
        """
        return self._then(
            lambda _, items: itertools.chain.from_iterable(f(item) for item in items), preservesPartitioning
        )

    def filter(self, f: Callable[[Any], Any]) -> Self:
        """The items for which `f` is true.

        Examples:
            >>> sc.range(5).filter(lambda n: n % 2).collect()
            [1, 3]
        """
        return self._then(lambda _, items: (item for item in items if f(item)), True)

    def mapPartitions(self, f: Callable[[Iterator[Any]], Iterable[Any]], preservesPartitioning: bool = False) -> Self:
        """All that `f` gives for an iterator over each partition.

        Examples:
            >>> sc.range(4, numSlices=2).mapPartitions(lambda items: [sum(items)]).collect()
            [1, 5]
        """
        return self._then(lambda _, items: f(items), preservesPartitioning)

    def mapPartitionsWithIndex(self, f: Step, preservesPartitioning: bool = False) -> Self:
        """`mapPartitions`, where `f` first takes the partition's number."""
        return self._then(f, preservesPartitioning)

    mapPartitionsWithSplit = mapPartitionsWithIndex

    def glom(self) -> Self:
        """A list of each partition's items.

        Examples:
            >>> sc.range(4, numSlices=2).glom().collect()
            [[0, 1], [2, 3]]
        """
        return self._then(lambda _, items: [list(items)])

    def keyBy(self, f: Callable[[Any], Any]) -> Self:
        """The pair `(f(item), item)` for each item."""
        return self.map(lambda item: (f(item), item))

    def sample(self, withReplacement: bool, fraction: float, seed: int | None = None) -> Self:
        """Each item with the chance `fraction` or, with replacement, that many times on average.

        Examples:
            >>> sc.range(100, numSlices=2).sample(False, 0.05, seed=7).collect()
            [11, 84]
        """
        if fraction < 0:
            raise PySparkValueError(f"The fraction cannot be negative: {fraction}.", "VALUE_NOT_POSITIVE")
        return self._sampled(withReplacement, lambda _: fraction, seed)

    def _sampled(self, replacing: bool, fraction_of: Callable[[Any], float], seed: int | None) -> Self:
        fixed = _or_random(seed)

        def step(part: int, items: Iterator[Any]) -> Iterator[Any]:
            draw = _draws(fixed, part)
            for item in items:
                fraction = fraction_of(item)
                yield from [item] * (_poisson(draw, fraction) if replacing else draw.random() < fraction)

        return self._then(step, True)

    def randomSplit(self, weights: Sequence[float], seed: int | None = None) -> list[Self]:
        """RDDs that share the items out at random, in proportion to `weights`."""
        if min(weights) < 0 or sum(weights) <= 0:
            raise PySparkValueError("No weight may be negative, and not all zero.", "VALUE_NOT_POSITIVE")
        fixed = _or_random(seed)

        def between(low: float, high: float) -> Step:
            def step(part: int, items: Iterator[Any]) -> Iterator[Any]:
                draw = _draws(fixed, part).random
                return (item for item in items if low <= draw() < high)

            return step

        bounds = [0.0, *(total / sum(weights) for total in itertools.accumulate(weights))]
        return [self._then(between(low, high), True) for low, high in itertools.pairwise(bounds)]

    def union(self, other: Core) -> Self:
        """The partitions of both, this one's first.

        Examples:
            >>> (sc.range(2) + sc.range(1)).collect()
            [0, 1, 0]
        """
        count = self.getNumPartitions()
        both = self._stored().union(other._stored().withColumn("part", F.col("part") + count))
        return type(self)(both, count + other.getNumPartitions())

    __add__ = union

    def repartition(self, numPartitions: int) -> Self:
        """The items dealt out evenly over that many partitions."""

        def deal(part: int, items: Iterator[Any]) -> Iterator[list[Block]]:
            turns = itertools.count(part * _MOVED_TOGETHER)
            return _blocks.dealt(
                items, numPartitions, lambda some: [next(turns) // _MOVED_TOGETHER % numPartitions for _ in some]
            )

        return self._received(self._sent(numPartitions, deal), numPartitions)

    def coalesce(self, numPartitions: int, shuffle: bool = False) -> Self:
        """Neighbouring partitions joined, so that there are at most that many.

        Examples:
            >>> sc.range(4, numSlices=4).coalesce(2).glom().collect()
            [[0, 1], [2, 3]]
        """
        if shuffle or numPartitions < 1:
            return self.repartition(numPartitions)
        count = self.getNumPartitions()
        parts = min(count, numPartitions)
        target = F.floor(((F.col("part").cast("long") + 1) * parts - 1) / count).cast("int")
        return self._received(self._stored().withColumn("part", target), parts)

    def cartesian(self, other: Core) -> Self:
        """Every pair of an item of this and one of `other`.

        Examples:
            >>> sc.range(2, numSlices=1).cartesian(sc.parallelize("ab", 1)).collect()
            [(0, 'a'), (0, 'b'), (1, 'a'), (1, 'b')]
        """
        left, right = self.getNumPartitions(), other.getNumPartitions()
        return self._paired(
            other,
            left * right,
            lambda part: range(part * right, (part + 1) * right),
            lambda part: range(part, left * right, right),
            itertools.product,
        )

    def zip(self, other: Core) -> Self:
        """Pairs of the items at the same place. Both must have as many partitions, and as many items in each."""
        if self.getNumPartitions() != other.getNumPartitions():
            raise PySparkValueError(
                "Only RDDs with equally many partitions can be zipped.", "LENGTH_SHOULD_BE_THE_SAME"
            )
        return self._paired(
            other,
            self.getNumPartitions(),
            lambda part: [part],
            lambda part: [part],
            lambda left, right: zip(left, right, strict=True),
        )

    def _paired(
        self,
        other: Core,
        parts: int,
        own: Callable[[int], Iterable[int]],
        others: Callable[[int], Iterable[int]],
        pair: Callable[[list[Any], list[Any]], Iterable[Any]],
    ) -> Self:
        def deal(
            side: int, targets: Callable[[int], Iterable[int]]
        ) -> Callable[[int, Iterator[Any]], Iterator[list[Block]]]:
            return lambda part, items: (
                [(to, 0, [(side, some)]) for to in targets(part)] for some in _blocks.lists_of(items, _LIST)
            )

        def step(_: int, lists: Iterator[tuple[int, list[Any]]]) -> Iterable[Any]:
            sides: tuple[list[Any], list[Any]] = ([], [])
            for side, some in lists:
                sides[side].extend(some)
            return pair(*sides)

        return self._received(self._sent(parts, deal(0, own)).union(other._sent(parts, deal(1, others))), parts)._then(
            step
        )

    def zipWithIndex(self) -> Self:
        """Each item with its position. The items are counted first.

        Examples:
            >>> sc.parallelize("abc", 2).zipWithIndex().collect()
            [('a', 0), ('b', 1), ('c', 2)]
        """
        starts = [0, *itertools.accumulate(self._each_partition(lambda items: sum(1 for _ in items)))]
        return self._then(lambda part, items: zip(items, itertools.count(starts[part])))

    def zipWithUniqueId(self) -> Self:
        """Each item with a number that no other has, without counting them first."""
        count = self.getNumPartitions()
        return self._then(lambda part, items: zip(items, itertools.count(part, count)))

    def pipe(self, command: str, env: dict[str, str] | None = None, checkCode: bool = False) -> Self:
        """The lines that a program prints when it is given a partition's items, one on each line.

        Examples:
            >>> sc.parallelize(["pier"], 1).pipe("tr a-z A-Z").collect()
            ['PIER']
        """

        def step(_: int, items: Iterator[Any]) -> Iterator[str]:
            import shlex
            import subprocess
            import tempfile

            with tempfile.TemporaryFile("w+", encoding="utf-8") as given:
                given.writelines(str(item).rstrip("\n") + "\n" for item in items)
                given.seek(0)
                with subprocess.Popen(
                    shlex.split(command),
                    stdin=given,
                    stdout=subprocess.PIPE,
                    env=os.environ | (env or {}),
                    encoding="utf-8",
                ) as program:
                    yield from (line.rstrip("\n") for line in program.stdout or ())
            if checkCode and program.returncode:
                raise PySparkRuntimeError(
                    f"`{command}` ended with the code {program.returncode}.", "PIPE_FUNCTION_EXITED"
                )

        return self._then(step)

    barrier = missing_method("barrier stages")


def _or_random(seed: int | None) -> int:
    return random.randrange(sys.maxsize) if seed is None else seed


def _draws(seed: int, part: int) -> random.Random:
    """Neighbouring seeds begin alike, so the first draws are thrown away."""
    draw = random.Random(seed ^ part)
    for _ in range(10):
        draw.randint(0, 1)
    return draw


def _poisson(draw: random.Random, mean: float) -> int:
    """How many arrivals at the rate 1 come within the time `mean`."""
    count, time = 0, draw.expovariate(1)
    while time < mean:
        count, time = count + 1, time + draw.expovariate(1)
    return count
