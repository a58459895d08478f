"""What an RDD is made of, and how it is kept."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from firesteel import _task_context
from firesteel.errors import PySparkRuntimeError, PySparkValueError
from firesteel.errors._traceback import user_facing
from firesteel.rdd import _blocks
from firesteel.rdd._blocks import Batches, Block, Decoder, Step
from firesteel.sql import functions as F
from firesteel.sql.types import DataType, StructType
from firesteel.storagelevel import StorageLevel

if TYPE_CHECKING:
    from firesteel.context import SparkContext
    from firesteel.rdd._pairs import Partitioner
    from firesteel.sql import DataFrame

_ids = itertools.count()


@user_facing
class Core:
    """Part of `RDD`: a frame, how its rows are read as items, and the steps that follow in the same worker."""

    def __init__(self, frame: DataFrame, parts: int | None, decode: Decoder = _blocks.decode) -> None:
        self._frame = frame
        self._parts = parts
        self._decode = decode
        self._steps: tuple[Step, ...] = ()
        self._parent: Core | None = None
        self._kept: DataFrame | None = None
        self._checkpointed: str | None = None
        self._id = next(_ids)
        self._name: str | None = None
        self.partitioner: Partitioner | None = None

    @classmethod
    def _of_frame(cls, frame: DataFrame, items: Callable[[int, list[list[Any]]], Iterable[Any]]) -> Self:
        def decode(batches: Batches) -> tuple[int, Iterator[Any]]:
            task = _task_context.TaskContext.get()
            return task.partitionId() if task else 0, itertools.chain.from_iterable(itertools.starmap(items, batches))

        return cls(frame, None, decode)

    def __repr__(self) -> str:
        return f"{self._name + ' ' if self._name else ''}PythonRDD[{self._id}]"

    def __reduce__(self) -> Any:
        raise PySparkRuntimeError(
            "An RDD cannot be used inside a task. Collect or broadcast it first.", "RDD_TRANSFORM_ONLY_VALID_ON_DRIVER"
        )

    def _then(self, step: Step, keeps_keys: bool = False) -> Self:
        after = type(self)(self._frame, self._parts, self._decode)
        after._parent, after._steps = self, (step,)
        after.partitioner = self.partitioner if keeps_keys else None
        return after

    def _source(self) -> tuple[DataFrame, Decoder, tuple[Step, ...]]:
        """The nearest frame that holds items, since any RDD on the way may have been cached meanwhile."""
        steps: tuple[Step, ...] = ()
        rdd = self
        while rdd._kept is None and rdd._parent is not None:
            steps, rdd = rdd._steps + steps, rdd._parent
        return (rdd._frame, rdd._decode, steps) if rdd._kept is None else (rdd._kept, _blocks.decode, steps)

    def _rows(
        self,
        encode: Callable[[int, Iterator[Any]], Batches],
        schema: StructType | None = None,
        only: range | list[int] | None = None,
    ) -> DataFrame:
        """The frame of what `encode` makes of each partition, or of `only` some."""
        frame, decode, steps = self._source()
        if only is not None and decode is _blocks.decode:
            frame = frame.where(F.col("part").isin(list(only)))

        def rdd(batches: Batches) -> Batches:
            if (found := decode(batches)) and (only is None or found[0] in only):
                part, items = found
                for step in steps:
                    items = iter(step(part, items))
                yield from encode(part, items)

        return frame._map(rdd, schema or self._schema, "OBJECT_PARTITIONS", "python", False)

    @cached_property
    def _schema(self) -> StructType:
        schema = DataType.fromDDL(_blocks.SCHEMA)
        assert isinstance(schema, StructType)
        return schema

    def _stored(self) -> DataFrame:
        frame, decode, steps = self._source()
        return frame if decode is _blocks.decode and not steps else self._rows(_blocks.in_place)

    def _sent(self, parts: int, deal: Callable[[int, Iterator[Any]], Iterable[list[Block]]]) -> DataFrame:
        """The rows that `deal` addresses to each of `parts` partitions."""
        if parts < 1:
            raise PySparkValueError(f"There must be at least one partition, not {parts}.", "VALUE_NOT_POSITIVE")

        def encode(part: int, items: Iterator[Any]) -> Batches:
            if part == 0:
                yield _blocks.as_batch([(target, 0, []) for target in range(parts)])
            yield from map(_blocks.as_batch, deal(part, items))

        return self._rows(encode)

    def _received(
        self, sent: DataFrame, parts: int, per_bucket: Callable[[Iterator[Any]], Iterable[Any]] | None = None
    ) -> Self:
        moved = sent.repartitionById(parts, "part")
        if per_bucket is None:
            return type(self)(moved, parts)

        def decode(batches: Batches) -> tuple[int, Iterator[Any]] | None:
            if not (found := _blocks.rows(batches)):
                return None
            buckets = itertools.groupby(found[1], lambda row: row[0])
            return found[0], itertools.chain.from_iterable(per_bucket(_blocks.items_in(rows)) for _, rows in buckets)

        return type(self)(moved.sortWithinPartitions("bucket"), parts, decode)

    def _collect(self, only: range | list[int] | None = None) -> list[Any]:
        frame = self._stored() if only is None else self._rows(_blocks.in_place, only=only)
        return list(_blocks.items_in(frame.select("bucket", "items").collect()))

    def _each_partition(self, summary: Callable[[Iterator[Any]], Any]) -> list[Any]:
        return self._then(lambda _, items: [summary(items)])._collect()

    @property
    def context(self) -> SparkContext:
        """The context that made it."""
        return self._frame.sparkSession.sparkContext

    ctx = context

    def id(self) -> int:
        """A number that no other RDD has."""
        return self._id

    def name(self) -> str | None:
        """What `setName` gave it."""
        return self._name

    def setName(self, name: str) -> Self:
        """Name it.

        Examples:
            >>> sc.range(2).setName("tides").name()
            'tides'
        """
        self._name = name
        return self

    def getNumPartitions(self) -> int:
        """How many partitions it has. For the rows of a DataFrame, the stages before its last may have to run.

        Examples:
            >>> spark.range(9).repartition(3).rdd.getNumPartitions()
            3
        """
        if self._parts is None:
            self._parts = self._frame._jdf.execution().countPartitions()
        return self._parts

    def toDebugString(self) -> bytes:
        """Its name, and the plan that computes it."""
        return f"({self.getNumPartitions()}) {self!r}\n{self._stored()._jdf.explainString('simple')}".encode()

    def persist(self, storageLevel: StorageLevel = StorageLevel.MEMORY_ONLY) -> Self:
        """Keep the items once they are computed.

        Examples:
            >>> sc.range(2).persist(StorageLevel.DISK_ONLY).getStorageLevel().useDisk
            True
        """
        if self._kept is None:
            self._kept = self._rows(_blocks.in_place)
        self._kept.persist(storageLevel)
        return self

    def cache(self) -> Self:
        """`persist` in memory."""
        return self.persist()

    def unpersist(self, blocking: bool = False) -> Self:
        """Free the items that `persist` kept."""
        if self._kept is not None:
            self._kept.unpersist()
            self._kept = self._kept if self._checkpointed else None
        return self

    @property
    def is_cached(self) -> bool:
        """Whether `persist` is in effect."""
        return self.getStorageLevel() != StorageLevel.NONE

    def getStorageLevel(self) -> StorageLevel:
        """The level that `persist` gave it."""
        return StorageLevel.NONE if self._kept is None else self._kept.storageLevel

    def checkpoint(self) -> None:
        """Compute the items only once, and keep them in the context's checkpoint folder if they leave memory."""
        self._kept, self._checkpointed = self._stored().checkpoint(eager=False), "reliable"

    def localCheckpoint(self) -> None:
        """Compute the items only once."""
        self._kept, self._checkpointed = self._stored().localCheckpoint(eager=False), "local"

    def isCheckpointed(self) -> bool:
        """Whether either kind of checkpoint was asked for."""
        return self._checkpointed is not None

    def isLocallyCheckpointed(self) -> bool:
        """Whether `localCheckpoint` was called."""
        return self._checkpointed == "local"

    def getCheckpointFile(self) -> str | None:
        """The folder of its checkpoint, if it has one."""
        return self.context.getCheckpointDir() if self._checkpointed == "reliable" else None
