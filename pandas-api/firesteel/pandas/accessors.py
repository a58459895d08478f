"""`.spark` and `.pandas_on_spark`: the ways down to the engine, and to pandas in the workers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from firesteel import StorageLevel
from firesteel.pandas._core import selection, workers
from firesteel.pandas._core.kinds import Kind
from firesteel.pandas._core.table import from_engine
from firesteel.pandas._generic.base import frame_of
from firesteel.pandas._io.spark import from_spark, to_spark
from firesteel.sql import Column, DataFrame


class SparkSeriesMethods:
    """A series as a Column.

    Examples:
        >>> ps.Series(["a"]).spark.transform(F.upper).tolist()
        ['A']
    """

    def __init__(self, series: Any) -> None:
        self._series = series

    @property
    def column(self) -> Column:
        """For use in `transform` of a series of the same frame."""
        return self._series._field.raw  # type: ignore[no-any-return]

    @property
    def data_type(self) -> Any:
        """The type of `column`."""
        return self._series._field.stated.storage

    @property
    def nullable(self) -> Any:
        """Whether `column` may hold nulls."""
        return self._series._table.rows.frame.select(self.column).schema[0].nullable

    @property
    def analyzed(self) -> Any:
        """A copy: plans are always analyzed."""
        return self._series.copy()

    def transform(self, func: Callable[[Column], Column]) -> Any:
        """Apply a function of a Column, which gives a value for each row."""
        result = func(self.column)
        if not isinstance(result, Column):
            raise ValueError(f"The function must give a Column, not {type(result).__name__}.")
        typed = self._series._table.rows.frame.select(result).schema[0]
        return self._series._map(lambda _: from_engine(result, Kind.of_storage(typed.dataType), typed.nullable))

    def apply(self, func: Callable[[Column], Column]) -> Any:
        """Like `transform`, for a function that may give other rows. The result has the default index."""
        return (
            from_spark(self._series._table.rows.in_order().select(func(self.column)))
            .iloc[:, 0]
            .rename(self._series.name)
        )


class SparkFrameMethods:
    """A frame as a DataFrame of `firesteel.sql`. Its rows keep their order through all of these."""

    def __init__(self, frame: Any) -> None:
        self._frame = frame

    def _changed(self, change: Callable[[DataFrame], DataFrame]) -> Any:
        table = self._frame._table
        return frame_of(table.on(change(table.on(table.rows.frame).rows.frame)))

    def frame(self, index_col: Any = None) -> DataFrame:
        """The same as `to_spark`."""
        return to_spark(self._frame, index_col)

    def schema(self, index_col: Any = None) -> Any:
        """The schema of `frame`."""
        return self.frame(index_col).schema

    def print_schema(self, index_col: Any = None) -> None:
        """Print the schema of `frame`."""
        self.frame(index_col).printSchema()

    def explain(self, extended: Any = None, mode: str | None = None) -> None:
        """Print the plan."""
        self.frame().explain(extended, mode)

    def apply(self, func: Callable[[DataFrame], DataFrame], index_col: Any = None) -> Any:
        """Apply a function of the `frame`."""
        return from_spark(func(self.frame(index_col)), index_col)

    def persist(self, storage_level: StorageLevel = StorageLevel.MEMORY_AND_DISK) -> Any:
        """The same frame, cached until its `spark.unpersist()` or the end of a `with` block."""
        from firesteel.pandas.frame import CachedDataFrame

        table = self._frame._table.on(self._frame._table.rows.frame)
        return CachedDataFrame._of(table)._holding(table.rows.frame.persist(storage_level))

    def cache(self) -> Any:
        """`persist` in memory and on disk."""
        return self.persist()

    def unpersist(self) -> None:
        """Drop what `persist` keeps."""
        self._frame._cached.unpersist()

    @property
    def storage_level(self) -> Any:
        """Of a frame that `persist` gave."""
        return self._frame._cached.storageLevel

    def hint(self, name: str, *parameters: Any) -> Any:
        """Give the planner a hint."""
        return self._changed(lambda frame: frame.hint(name, *parameters))

    def repartition(self, num_partitions: int) -> Any:
        """Spread the rows evenly."""
        return self._changed(lambda frame: frame.repartition(num_partitions))

    def coalesce(self, num_partitions: int) -> Any:
        """Merge partitions."""
        return self._changed(lambda frame: frame.coalesce(num_partitions))

    def checkpoint(self, eager: bool = True) -> Any:
        """Store the rows in the checkpoint folder, and forget their plan."""
        return self._changed(lambda frame: frame.checkpoint(eager))

    def local_checkpoint(self, eager: bool = True) -> Any:
        """Cache the rows, and forget their plan."""
        return self._changed(lambda frame: frame.localCheckpoint(eager))

    @property
    def analyzed(self) -> Any:
        """A copy: plans are always analyzed."""
        return self._frame.copy()

    def to_table(self, *args: Any, **kwargs: Any) -> None:
        """The frame's `to_table`."""
        self._frame.to_table(*args, **kwargs)

    def to_spark_io(self, *args: Any, **kwargs: Any) -> None:
        """The frame's `to_spark_io`."""
        self._frame.to_spark_io(*args, **kwargs)


class Batches:
    """Functions of pandas objects, each of which is some of the rows."""

    def __init__(self, owner: Any) -> None:
        self._owner = owner

    def transform_batch(self, func: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """The function gives as many rows as it gets."""
        return self._owner._by_row(lambda rows: func(rows, *args, **kwargs), sampled=True)

    def apply_batch(self, func: Callable[..., Any], args: tuple[Any, ...] = (), **kwargs: Any) -> Any:
        """The function gives a frame of any length."""
        table = self._owner._table
        return frame_of(
            workers.by_batch(table, lambda rows: func(rows, *args, **kwargs), func(table.sample(), *args, **kwargs))
        )

    def attach_id_column(self, id_type: str, column: Any) -> Any:
        """Add a column that counts the rows, which keeps the promises of every `id_type`."""
        if id_type not in ("sequence", "distributed-sequence", "distributed"):
            raise ValueError("id_type should be one of 'sequence', 'distributed-sequence' and 'distributed'")
        table, place = selection.positions(self._owner._table)
        frame = frame_of(table)
        frame.insert(len(table.columns), column, frame._series(place))
        return frame
