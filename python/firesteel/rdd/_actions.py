"""The methods of an RDD that run it."""

from __future__ import annotations

import copy
import functools
import heapq
import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

from firesteel.errors import PySparkValueError
from firesteel.errors._arguments import not_allowed
from firesteel.errors._traceback import user_facing
from firesteel.rdd import _blocks
from firesteel.rdd._pairs import Merge, Pairs
from firesteel.sql.types import BinaryType, DataType, StringType, StructType

if TYPE_CHECKING:
    from firesteel.rdd import RDD
    from firesteel.sql import DataFrame

_CODECS = {"GzipCodec": "gzip", "BZip2Codec": "bzip2", "ZStandardCodec": "zstd", "DefaultCodec": "deflate"}
_ROWS = 4096


@user_facing
class Actions(Pairs):
    """Part of `RDD`."""

    def collect(self) -> list[Any]:
        """All the items, in order."""
        return self._collect()

    def toLocalIterator(self, prefetchPartitions: bool = False) -> Iterator[Any]:
        """The items, of which the driver holds only a few at a time."""
        return _blocks.items_in(self._stored().select("bucket", "items").toLocalIterator(prefetchPartitions))

    def count(self) -> int:
        """How many items there are.

        Examples:
            >>> sc.range(7).count()
            7
        """
        return sum(self._each_partition(lambda items: sum(1 for _ in items)))

    def take(self, num: int) -> list[Any]:
        """The first `num` items. Later partitions are computed only if the first has too few."""
        heads = self._then(lambda _, items: itertools.islice(items, num))
        found = heads._collect(range(1)) if num > 0 else []
        if len(found) < num and self.getNumPartitions() > 1:
            found += heads._collect(range(1, self.getNumPartitions()))
        return found[:num]

    def first(self) -> Any:
        """The first item."""
        return _some(self.take(1))[0]

    def isEmpty(self) -> bool:
        """Whether there is no item."""
        return not self.take(1)

    def top(self, num: int, key: Callable[[Any], Any] | None = None) -> list[Any]:
        """The `num` greatest items, the greatest first.

        Examples:
            >>> sc.range(9).top(2)
            [8, 7]
        """
        return heapq.nlargest(num, self._then(lambda _, items: heapq.nlargest(num, items, key))._collect(), key)

    def takeOrdered(self, num: int, key: Callable[[Any], Any] | None = None) -> list[Any]:
        """The `num` least items, the least first."""
        return heapq.nsmallest(num, self._then(lambda _, items: heapq.nsmallest(num, items, key))._collect(), key)

    def takeSample(self, withReplacement: bool, num: int, seed: int | None = None) -> list[Any]:
        """`num` items at random, or all of them if there are fewer and none may repeat."""
        if num < 0:
            raise PySparkValueError(f"A sample cannot have {num} items.", "VALUE_NOT_POSITIVE")
        places, draw = range(self.count()), random.Random(seed)
        chosen = (
            draw.choices(places, k=num) if withReplacement and places else draw.sample(places, min(num, len(places)))
        )
        wanted = set(chosen)
        found = {place: item for item, place in self.zipWithIndex().filter(lambda pair: pair[1] in wanted).collect()}
        return [found[place] for place in chosen]

    def foreach(self, f: Callable[[Any], object]) -> None:
        """Call `f` for each item, in the workers."""
        self._each_partition(lambda items: sum(f(item) is None for item in items))

    def foreachPartition(self, f: Callable[[Iterator[Any]], Any]) -> None:
        """Call `f` with an iterator over each partition, in the workers. A generator is run to its end."""
        self._each_partition(lambda items: sum(1 for _ in result) if isinstance(result := f(items), Iterator) else 0)

    def reduce(self, f: Merge) -> Any:
        """The items merged two at a time. There must be at least one.

        Examples:
            >>> sc.range(1, 5).reduce(lambda left, right: left * right)
            24
        """
        totals = self._then(
            lambda _, items: (functools.reduce(f, items, first) for first in itertools.islice(items, 1))
        )
        return functools.reduce(f, _some(totals._collect()))

    def treeReduce(self, f: Merge, depth: int = 2) -> Any:
        """`reduce`. The results of the partitions are merged on the driver at any `depth`."""
        return self.reduce(f)

    def aggregate(self, zeroValue: Any, seqOp: Merge, combOp: Merge) -> Any:
        """Each partition folded into a copy of `zeroValue` by `seqOp`, and those results by `combOp`."""
        return functools.reduce(
            combOp,
            self._each_partition(lambda items: functools.reduce(seqOp, items, copy.deepcopy(zeroValue))),
            zeroValue,
        )

    def treeAggregate(self, zeroValue: Any, seqOp: Merge, combOp: Merge, depth: int = 2) -> Any:
        """`aggregate`. The results of the partitions are merged on the driver at any `depth`."""
        totals = self._each_partition(lambda items: functools.reduce(seqOp, items, copy.deepcopy(zeroValue)))
        return functools.reduce(combOp, totals)

    def fold(self, zeroValue: Any, op: Merge) -> Any:
        """`aggregate` with one function for both steps."""
        return self.aggregate(zeroValue, op, op)

    def max(self, key: Callable[[Any], Any] | None = None) -> Any:
        """The greatest item."""
        return _some(self.top(1, key))[0]

    def min(self, key: Callable[[Any], Any] | None = None) -> Any:
        """The least item."""
        return _some(self.takeOrdered(1, key))[0]

    def countByValue(self) -> dict[Any, int]:
        """How often each item occurs.

        Examples:
            >>> dict(sc.parallelize("aba").countByValue())
            {'a': 2, 'b': 1}
        """
        return defaultdict(int, sum(self._each_partition(Counter), Counter()))

    def countByKey(self) -> dict[Any, int]:
        """How many pairs each key has."""
        return self.keys().countByValue()

    def collectAsMap(self) -> dict[Any, Any]:
        """The pairs as a dictionary."""
        return dict(self._collect())

    def reduceByKeyLocally(self, func: Merge) -> dict[Any, Any]:
        """`reduceByKey` as a dictionary."""
        return self.reduceByKey(func).collectAsMap()

    def lookup(self, key: Any) -> list[Any]:
        """The values of one key."""
        return self.filter(lambda pair: pair[0] == key).values().collect()

    def toDF(self, schema: DataType | str | Sequence[str] | None = None, sampleRatio: float | None = None) -> DataFrame:
        """The items as the rows of a frame. See `SparkSession.createDataFrame`.

        Examples:
            >>> sc.parallelize([("north", 4)]).toDF(["pier", "depth"]).collect()
            [Row(pier='north', depth=4)]
        """
        from firesteel.sql import SparkSession

        return (SparkSession.getActiveSession() or self._frame.sparkSession).createDataFrame(
            cast("RDD[Any]", self), schema, sampleRatio
        )

    def _column(self, data_type: DataType) -> DataFrame:
        def encode(_: int, items: Iterator[Any]) -> _blocks.Batches:
            return ((len(some), [some]) for some in _blocks.lists_of(items, _ROWS))

        return self._rows(encode, StructType().add("value", data_type))

    def saveAsTextFile(self, path: str, compressionCodecClass: str | None = None) -> None:
        """Write a folder of text files, with a line for each item.

        Examples:
            >>> sc.range(2).saveAsTextFile(f"{folder}/lines")
            >>> sc.textFile(f"{folder}/lines").collect()
            ['0', '1']
        """
        codec = compressionCodecClass and _CODECS.get(compressionCodecClass.rpartition(".")[2])
        if compressionCodecClass and not codec:
            raise not_allowed("compressionCodecClass", compressionCodecClass, _CODECS)
        lines = self.map(lambda item: item.decode() if isinstance(item, bytes) else str(item))
        lines._column(StringType()).write.option("firesteel.rddNames", True).text(path, codec)

    def saveAsPickleFile(self, path: str, batchSize: int = 10) -> None:
        """Write a folder for `SparkContext.pickleFile`: Parquet files of pickled lists, which PySpark cannot read."""
        self._then(lambda _, items: map(_blocks.dumps, _blocks.lists_of(items, batchSize or _ROWS)))._column(
            BinaryType()
        ).write.parquet(path)


def _some(items: list[Any]) -> list[Any]:
    if not items:
        raise ValueError("The RDD has no items.")
    return items
