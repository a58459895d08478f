"""The methods of `SparkContext` that make RDDs."""

from __future__ import annotations

import builtins
import functools
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

from firesteel.errors import PySparkValueError
from firesteel.errors._traceback import user_facing

if TYPE_CHECKING:
    from firesteel.context import SparkContext
    from firesteel.rdd import RDD
    from firesteel.sql import DataFrame, SparkSession

T = TypeVar("T")


@user_facing
class SourceMethods:
    """Part of `SparkContext`."""

    @functools.cached_property
    def _session(self) -> SparkSession:
        from firesteel.sql import SparkSession

        context = cast("SparkContext", self)
        return SparkSession._running() or SparkSession(context)

    def parallelize(self, c: Iterable[T], numSlices: int | None = None) -> RDD[T]:
        """An RDD of local items, cut into `numSlices` runs.

        Examples:
            >>> sc.parallelize("abcde", 2).glom().collect()
            [['a', 'b'], ['c', 'd', 'e']]
        """
        from firesteel.rdd import RDD, _blocks

        parts = cast("SparkContext", self).defaultParallelism if numSlices is None else int(numSlices)
        if parts < 1:
            raise PySparkValueError(f"There must be at least one partition, not {parts}.", "VALUE_NOT_POSITIVE")
        items = c if isinstance(c, range) else list(c)

        def run(part: int) -> Sequence[Any]:
            return items[part * len(items) // parts : (part + 1) * len(items) // parts]

        if isinstance(items, range):
            return self.parallelize([], parts)._then(lambda part, _: run(part))
        rows = [(part, 0, pickled) for part in builtins.range(parts) for pickled in _blocks.pickles_of(run(part))]
        return RDD(self._session.createDataFrame(rows, _blocks.SCHEMA).repartitionById(parts, "part"), parts)

    def range(self, start: int, end: int | None = None, step: int = 1, numSlices: int | None = None) -> RDD[int]:
        """An RDD of the numbers that Python's `range` gives."""
        return self.parallelize(range(start) if end is None else range(start, end, step), numSlices)

    def emptyRDD(self) -> RDD[Any]:
        """An RDD without items."""
        return self.parallelize([], 1)

    def union(self, rdds: Sequence[RDD[T]]) -> RDD[T]:
        """The partitions of all the RDDs in turn."""
        return functools.reduce(lambda first, second: first.union(second), rdds)

    def textFile(self, name: str, minPartitions: int | None = None, use_unicode: bool = True) -> RDD[str]:
        """The lines of files. `name` is a path or a pattern, or several with commas between them."""
        lines = self._session.read.text(_paths(name))
        return _items(lines if use_unicode else lines.select(lines.value.cast("binary")), minPartitions)

    def wholeTextFiles(self, path: str, minPartitions: int | None = None, use_unicode: bool = True) -> RDD[Any]:
        """Each file's URI and text."""
        files = self.binaryFiles(path, minPartitions)
        return files.mapValues(lambda content: content.decode("utf-8-sig")) if use_unicode else files

    def binaryFiles(self, path: str, minPartitions: int | None = None) -> RDD[Any]:
        """Each file's URI and bytes."""
        return _items(self._session.read.load(_paths(path), "binaryFile").select("path", "content"), minPartitions)

    def binaryRecords(self, path: str, recordLength: int) -> RDD[bytes]:
        """The bytes of files, cut into records of one length."""

        def records(file: tuple[str, bytes]) -> Iterator[bytes]:
            uri, content = file
            if len(content) % recordLength:
                raise ValueError(f"{uri} ends in the middle of a record.")
            return (content[start : start + recordLength] for start in range(0, len(content), recordLength))

        return self.binaryFiles(path).flatMap(records)

    def pickleFile(self, name: str, minPartitions: int | None = None) -> RDD[Any]:
        """The items that `RDD.saveAsPickleFile` wrote."""
        return _items(self._session.read.parquet(*_paths(name)), minPartitions).flatMap(pickle.loads)

    def runJob(
        self,
        rdd: RDD[T],
        partitionFunc: Callable[[Iterator[T]], Iterable[Any]],
        partitions: Sequence[int] | None = None,
        allowLocal: bool = False,
    ) -> list[Any]:
        """All that `partitionFunc` gives for the listed partitions, or for all."""
        return rdd.mapPartitions(partitionFunc)._collect(None if partitions is None else list(partitions))


def _paths(names: str) -> list[str]:
    """A comma inside braces belongs to a pattern."""
    import re

    return re.split(r",(?![^{]*\})", str(names))


def _items(frame: DataFrame, least: int | None) -> RDD[Any]:
    """A frame's only column, or tuples of its columns."""
    from firesteel.rdd import RDD

    rdd = RDD[Any]._of_frame(frame, lambda _, columns: columns[0] if len(columns) == 1 else zip(*columns, strict=True))
    if least is None or rdd.getNumPartitions() >= least:
        return rdd
    # The items are cut into runs, so that they keep their order.
    count, numbered = rdd.count(), rdd.zipWithIndex().map(lambda pair: pair[::-1])
    return numbered.partitionBy(least, lambda place: place * least // count).values()
