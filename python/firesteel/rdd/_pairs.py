"""RDDs of (key, value) pairs, and whatever else needs equal items to meet."""

from __future__ import annotations

import bisect
import copy
import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from typing import Any, Self, TypeAlias

from firesteel.errors._traceback import user_facing
from firesteel.rdd import _blocks
from firesteel.rdd._blocks import BUCKETS
from firesteel.rdd._transformations import Transformations
from firesteel.resultiterable import ResultIterable

Function: TypeAlias = Callable[[Any], Any]
Merge: TypeAlias = Callable[[Any, Any], Any]

_HELD_KEYS = 500_000
_first = itemgetter(0)


def portable_hash(x: Any) -> int:
    """A hash that all workers agree on. That of None is its address, so it is replaced."""
    if isinstance(x, tuple):
        return hash(tuple(map(portable_hash, x)))
    return 0 if x is None else hash(x)


def _same(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Partitioner:
    """A key's partition is `partitionFunc(key)` modulo `numPartitions`."""

    numPartitions: int
    partitionFunc: Callable[[Any], int]

    def __call__(self, key: Any) -> int:
        """The partition of a key."""
        return self.partitionFunc(key) % self.numPartitions


@user_facing
class Pairs(Transformations):
    """Part of `RDD`."""

    def _parts_or_own(self, given: int | None) -> int:
        return (
            int(self.context._conf.get("spark.default.parallelism") or self.getNumPartitions())
            if given is None
            else given
        )

    def _by_key(
        self,
        given: int | None,
        place: Callable[[Any], int],
        per_bucket: Callable[[Iterator[Any]], Iterable[Any]] | None,
    ) -> Self:
        parts = self._parts_or_own(given)
        slots = parts * (BUCKETS if per_bucket else 1)

        def slots_of(pairs: list[Any]) -> list[int]:
            if place is portable_hash or not per_bucket:
                return [place(key) % slots for key, _ in pairs]
            return [place(key) % parts + parts * (portable_hash(key) % BUCKETS) for key, _ in pairs]

        moved = self._received(
            self._sent(parts, lambda _, pairs: _blocks.dealt(pairs, parts, slots_of)), parts, per_bucket
        )
        moved.partitioner = Partitioner(parts, place)
        return moved

    def keys(self) -> Self:
        """The first of each pair."""
        return self.map(_first)

    def values(self) -> Self:
        """The second of each pair."""
        return self.map(itemgetter(1))

    def mapValues(self, f: Function) -> Self:
        """Each pair with `f` of its value.

        Examples:
            >>> sc.parallelize([("north", "pier")]).mapValues(len).collect()
            [('north', 4)]
        """
        return self._then(lambda _, pairs: ((key, f(value)) for key, value in pairs), True)

    def flatMapValues(self, f: Callable[[Any], Iterable[Any]]) -> Self:
        """A pair for each of the values that `f` makes of a value."""
        return self._then(lambda _, pairs: ((key, each) for key, value in pairs for each in f(value)), True)

    def partitionBy(self, numPartitions: int | None, partitionFunc: Callable[[Any], int] = portable_hash) -> Self:
        """The pairs, each in the partition that `partitionFunc` of its key names.

        Examples:
            >>> sc.range(4).keyBy(abs).partitionBy(2).keys().glom().collect()
            [[0, 2], [1, 3]]
        """
        return self._by_key(numPartitions, partitionFunc, None)

    def combineByKey(
        self,
        createCombiner: Function,
        mergeValue: Merge,
        mergeCombiners: Merge,
        numPartitions: int | None = None,
        partitionFunc: Callable[[Any], int] = portable_hash,
    ) -> Self:
        """One result for each key. Within a partition it is begun and added to; then those of all are merged."""

        def partial(_: int, pairs: Iterator[Any]) -> Iterator[Any]:
            totals: dict[Any, Any] = {}
            while _combine(islice(pairs, _HELD_KEYS), totals, createCombiner, mergeValue):
                if len(totals) > _HELD_KEYS:
                    yield from totals.items()
                    totals = {}
            yield from totals.items()

        def final(pairs: Iterator[Any]) -> Iterable[Any]:
            totals: dict[Any, Any] = {}
            _combine(pairs, totals, _same, mergeCombiners)
            return totals.items()

        return self._then(partial)._by_key(numPartitions, partitionFunc, final)

    def reduceByKey(
        self, func: Merge, numPartitions: int | None = None, partitionFunc: Callable[[Any], int] = portable_hash
    ) -> Self:
        """The values of each key, merged two at a time.

        Examples:
            >>> sc.parallelize([("ebb", 2), ("ebb", 3)]).reduceByKey(max).collect()
            [('ebb', 3)]
        """
        return self.combineByKey(_same, func, func, numPartitions, partitionFunc)

    def aggregateByKey(
        self,
        zeroValue: Any,
        seqFunc: Merge,
        combFunc: Merge,
        numPartitions: int | None = None,
        partitionFunc: Callable[[Any], int] = portable_hash,
    ) -> Self:
        """`combineByKey`, where each result begins as a copy of `zeroValue`."""
        return self.combineByKey(
            lambda value: seqFunc(copy.deepcopy(zeroValue), value), seqFunc, combFunc, numPartitions, partitionFunc
        )

    def foldByKey(
        self,
        zeroValue: Any,
        func: Merge,
        numPartitions: int | None = None,
        partitionFunc: Callable[[Any], int] = portable_hash,
    ) -> Self:
        """`aggregateByKey` with one function for both steps."""
        return self.aggregateByKey(zeroValue, func, func, numPartitions, partitionFunc)

    def groupByKey(self, numPartitions: int | None = None, partitionFunc: Callable[[Any], int] = portable_hash) -> Self:
        """Each key with all its values.

        Examples:
            >>> sc.parallelize([("ebb", 2), ("ebb", 3)]).groupByKey().mapValues(list).collect()
            [('ebb', [2, 3])]
        """

        def grouped(pairs: Iterator[Any]) -> Iterable[Any]:
            groups: dict[Any, list[Any]] = {}
            for key, value in pairs:
                groups.setdefault(key, []).append(value)
            return ((key, ResultIterable(values)) for key, values in groups.items())

        return self._by_key(numPartitions, partitionFunc, grouped)

    def groupBy(
        self, f: Function, numPartitions: int | None = None, partitionFunc: Callable[[Any], int] = portable_hash
    ) -> Self:
        """`groupByKey`, with `f` of each item as its key."""
        return self.keyBy(f).groupByKey(numPartitions, partitionFunc)

    def distinct(self, numPartitions: int | None = None) -> Self:
        """Each item once."""
        return self.map(lambda item: (item, None)).reduceByKey(lambda first, _: first, numPartitions).keys()

    def groupWith(self, other: Pairs, *others: Pairs) -> Self:
        """`cogroup` of any number of RDDs."""
        return self._cogroup([other, *others], None)

    def cogroup(self, other: Pairs, numPartitions: int | None = None) -> Self:
        """Each key of either RDD, with its values in this one and those in `other`."""
        return self._cogroup([other], numPartitions)

    def _cogroup(self, others: list[Pairs], parts: int | None) -> Self:
        def tagged(side: int, rdd: Any) -> Any:
            return rdd.mapValues(lambda value: (side, value))

        def apart(values: Iterable[tuple[int, Any]]) -> tuple[ResultIterable[Any], ...]:
            sides: list[list[Any]] = [[] for _ in range(count)]
            for side, value in values:
                sides[side].append(value)
            return tuple(map(ResultIterable, sides))

        count = len(others) + 1
        together: Self = functools.reduce(Transformations.union, map(tagged, range(count), [self, *others]))
        return together.groupByKey(parts).mapValues(apart)

    def _join(self, other: Pairs, parts: int | None, no_left: list[None], no_right: list[None]) -> Self:
        return self.cogroup(other, parts).flatMapValues(
            lambda sides: ((left, right) for left in sides[0] or no_left for right in sides[1] or no_right)
        )

    def join(self, other: Pairs, numPartitions: int | None = None) -> Self:
        """`(key, (value, other's value))` for every two pairs with equal keys.

        Examples:
            >>> sc.parallelize([("ebb", 2), ("flood", 3)]).join(sc.parallelize([("ebb", "low")])).collect()
            [('ebb', (2, 'low'))]
        """
        return self._join(other, numPartitions, [], [])

    def leftOuterJoin(self, other: Pairs, numPartitions: int | None = None) -> Self:
        """`join`, which keeps this one's pairs without a match, beside None."""
        return self._join(other, numPartitions, [], [None])

    def rightOuterJoin(self, other: Pairs, numPartitions: int | None = None) -> Self:
        """`join`, which keeps the other's pairs without a match, beside None."""
        return self._join(other, numPartitions, [None], [])

    def fullOuterJoin(self, other: Pairs, numPartitions: int | None = None) -> Self:
        """`join`, which keeps every pair without a match, beside None."""
        return self._join(other, numPartitions, [None], [None])

    def subtractByKey(self, other: Pairs, numPartitions: int | None = None) -> Self:
        """The pairs whose key `other` lacks."""
        return self.cogroup(other, numPartitions).flatMapValues(lambda sides: () if sides[1] else sides[0])

    def subtract(self, other: Pairs, numPartitions: int | None = None) -> Self:
        """The items that `other` lacks."""
        return self.map(_as_key).subtractByKey(other.map(_as_key), numPartitions).keys()

    def intersection(self, other: Pairs) -> Self:
        """Each item that both have, once."""
        return self.map(_as_key).cogroup(other.map(_as_key)).filter(lambda pair: all(pair[1])).keys()

    def sampleByKey(self, withReplacement: bool, fractions: Mapping[Any, float], seed: int | None = None) -> Self:
        """`sample`, with a fraction for each key."""
        return self._sampled(withReplacement, lambda pair: fractions[pair[0]], seed)

    def sortByKey(
        self, ascending: bool | None = True, numPartitions: int | None = None, keyfunc: Function = _same
    ) -> Self:
        """The pairs in the order of their keys. The keys are sampled first."""
        parts = self._parts_or_own(numPartitions)
        slots = parts * BUCKETS
        sample = sorted(
            self._then(lambda _, pairs: _thinned((keyfunc(key) for key, _ in pairs), 8 * slots))._collect(), key=_first
        )
        bounds: list[Any] = []
        passed, step = 0.0, sum(weight for _, weight in sample) / slots
        for key, weight in sample:
            passed += weight
            bounds += [key] * (min(slots - 1, int(passed / step)) - len(bounds))

        def slots_of(pairs: list[Any]) -> Iterator[int]:
            for key, _ in pairs:
                rank = bisect.bisect_left(bounds, keyfunc(key))
                part, bucket = divmod(rank if ascending else slots - 1 - rank, BUCKETS)
                yield part + parts * bucket

        sent = self._sent(parts, lambda _, pairs: _blocks.dealt(pairs, parts, slots_of))
        return self._received(sent, parts, _sorter(keyfunc, bool(ascending)))

    def sortBy(self, keyfunc: Function, ascending: bool = True, numPartitions: int | None = None) -> Self:
        """The items in the order of `keyfunc`.

        Examples:
            >>> sc.parallelize(["flood", "ebb", "neap"]).sortBy(len).collect()
            ['ebb', 'neap', 'flood']
        """
        return self.keyBy(keyfunc).sortByKey(ascending, numPartitions).values()

    def repartitionAndSortWithinPartitions(
        self,
        numPartitions: int | None = None,
        partitionFunc: Callable[[Any], int] = portable_hash,
        ascending: bool = True,
        keyfunc: Function = _same,
    ) -> Self:
        """`partitionBy`, with each partition in the order of its keys. A partition is sorted in its worker's memory."""
        return self.partitionBy(numPartitions, partitionFunc).mapPartitions(_sorter(keyfunc, ascending), True)


def _as_key(item: Any) -> tuple[Any, None]:
    return item, None


def _combine(pairs: Iterable[Any], totals: dict[Any, Any], begin: Function, merge: Merge) -> bool:
    """Whether there were any pairs."""
    key = absent = object()
    for key, value in pairs:
        totals[key] = merge(totals[key], value) if key in totals else begin(value)
    return key is not absent


def _sorter(keyfunc: Function, ascending: bool) -> Callable[[Iterator[Any]], list[Any]]:
    return lambda pairs: sorted(pairs, key=lambda pair: keyfunc(pair[0]), reverse=not ascending)


def _thinned(keys: Iterator[Any], most: int) -> list[tuple[Any, int]]:
    """Evenly spaced keys, each with the number of keys that it stands for."""
    kept, stride = [], 1
    while some := list(islice(keys, 0, most * stride, stride)):
        kept += some
        if len(kept) >= 2 * most:
            kept, stride = kept[::2], 2 * stride
    return [(key, stride) for key in kept]
