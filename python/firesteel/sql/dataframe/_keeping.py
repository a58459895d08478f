"""Keeping a frame: under a name, in the cache, or in files."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Self, cast

from firesteel.errors import PySparkRuntimeError
from firesteel.errors._arguments import expect
from firesteel.errors._traceback import user_facing
from firesteel.sql.dataframe._handle import Handle
from firesteel.sql.readwriter import DataFrameWriter
from firesteel.storagelevel import StorageLevel

if TYPE_CHECKING:
    from firesteel.sql.dataframe import DataFrame


@user_facing
class KeepingMethods(Handle):
    is_cached = False
    """Whether `cache` or `persist` was called on this very object, and `unpersist` has not been."""

    @property
    def write(self) -> DataFrameWriter:
        """Saves the rows to files or a table.

        Examples:
            >>> spark.range(3).write.parquet(f"{folder}/ids")
            >>> spark.read.parquet(f"{folder}/ids").count()
            3
        """
        return DataFrameWriter(cast("DataFrame", self))

    def createTempView(self, name: str) -> None:
        """Let this session's SQL read the frame as `name`, which must be free.

        Examples:
            >>> spark.range(3).createTempView("berths")
            >>> spark.sql("SELECT * FROM berths").count()
            3
        """
        self._jdf.createView(name, False, False)

    def createOrReplaceTempView(self, name: str) -> None:
        """`createTempView`, in place of any view of that name.

        Examples:
            >>> for size in (3, 5):
            ...     spark.range(size).createOrReplaceTempView("berths")
            >>> spark.table("berths").count()
            5
        """
        self._jdf.createView(name, False, True)

    registerTempTable = createOrReplaceTempView

    def createGlobalTempView(self, name: str) -> None:
        """Let every session read the frame as `global_temp.name`, which must be free.

        Examples:
            >>> spark.range(3).createGlobalTempView("berths")
            >>> spark.newSession().table("global_temp.berths").count()
            3
            >>> spark.catalog.dropGlobalTempView("berths")
            True
        """
        self._jdf.createView(name, True, False)

    def createOrReplaceGlobalTempView(self, name: str) -> None:
        """`createGlobalTempView`, in place of any view of that name.

        Examples:
            >>> spark.range(3).createOrReplaceGlobalTempView("berths")
            >>> spark.catalog.dropGlobalTempView("berths")
            True
        """
        self._jdf.createView(name, True, True)

    def cache(self) -> Self:
        """Keep the rows once they are first computed: in memory, and on disk what does not fit.

        Examples:
            >>> frame = spark.range(3).cache()
            >>> frame.count(), frame.is_cached, frame.unpersist().is_cached
            (3, True, False)
        """
        return self.persist()

    def persist(self, storageLevel: StorageLevel = StorageLevel.MEMORY_AND_DISK_DESER) -> Self:
        """`cache`, with a say in where the rows go.

        Examples:
            >>> frame = spark.range(3).persist(StorageLevel.DISK_ONLY)
            >>> frame.count(), frame.storageLevel.useMemory, frame.unpersist().is_cached
            (3, False, False)
        """
        if not self._jdf.addToCache(expect("storageLevel", storageLevel, StorageLevel)):
            warnings.warn(f"These rows are cached already, and stay so at {self.storageLevel}.", stacklevel=3)
        self.is_cached = True
        return self

    def unpersist(self, blocking: bool = False) -> Self:
        """Free the cached rows. They are gone when the call returns, with or without `blocking`.

        Examples:
            >>> spark.range(3).cache().unpersist().storageLevel == StorageLevel.NONE
            True
        """
        self._jdf.unpersist()
        self.is_cached = False
        return self

    @property
    def storageLevel(self) -> StorageLevel:
        """Where this frame, or an equal one, is cached.

        Examples:
            >>> spark.range(3).storageLevel
            StorageLevel(False, False, False, False, 1)
        """
        return StorageLevel(**self._jdf.storageLevel())

    def checkpoint(self, eager: bool = True) -> Self:
        """A frame of the same rows that no longer depends on how they were made. They are kept on disk.

        It needs `SparkContext.setCheckpointDir`. Unless `eager`, the rows are computed at first use.

        Examples:
            >>> spark.sparkContext.setCheckpointDir(folder)
            >>> spark.range(3).checkpoint().count()
            3
        """
        if (folder := self._session.sparkContext.getCheckpointDir()) is None:
            raise PySparkRuntimeError(
                "Call SparkContext.setCheckpointDir first, or use localCheckpoint.", "CHECKPOINT_DIRECTORY_NOT_SET"
            )
        return self._derive(self._jdf.checkpoint(eager, StorageLevel.DISK_ONLY, folder))

    def localCheckpoint(self, eager: bool = True, storageLevel: StorageLevel | None = None) -> Self:
        """`checkpoint`, with the rows kept as `persist` keeps them.

        Examples:
            >>> draws = spark.range(3).select(F.rand()).localCheckpoint()
            >>> draws.collect() == draws.collect()
            True
        """
        return self._derive(self._jdf.checkpoint(eager, storageLevel or StorageLevel.MEMORY_AND_DISK_DESER, None))
