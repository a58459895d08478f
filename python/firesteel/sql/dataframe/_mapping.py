"""Python functions of whole partitions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self, cast

from firesteel._parcel import Calling
from firesteel.errors._arguments import not_implemented
from firesteel.errors._traceback import user_facing
from firesteel.sql.dataframe._handle import Handle
from firesteel.sql.observation import Observation
from firesteel.sql.pandas.group_ops import send_table_function
from firesteel.sql.table_arg import TableArg
from firesteel.sql.types import Row, StructType

if TYPE_CHECKING:
    from firesteel.rdd import RDD
    from firesteel.sql.column import Column
    from firesteel.sql.dataframe import DataFrame

Mapper = Callable[[Iterator[Any]], Iterable[Any]]


@user_facing
class MappingMethods(Handle):
    """Part of `DataFrame`."""

    def mapInPandas(self, func: Mapper, schema: StructType | str, barrier: bool = False, profile: Any = None) -> Self:
        """The frames that `func` yields for each partition, which it takes as an iterator of frames.

        Examples:
            >>> spark.range(3).mapInPandas(lambda frames: (f[f.id > 1] for f in frames), "id long").collect()
            [Row(id=2)]
        """
        return self._map(func, schema, "PARTITIONS", "pandas", barrier or profile is not None)

    def mapInArrow(self, func: Mapper, schema: StructType | str, barrier: bool = False, profile: Any = None) -> Self:
        """As `mapInPandas`, with PyArrow record batches."""
        return self._map(func, schema, "PARTITIONS", "arrow", barrier or profile is not None)

    def foreach(self, f: Callable[[Row], None]) -> None:
        """Call `f` for each row, in the workers.

        Examples:
            >>> total = sc.accumulator(0)
            >>> spark.range(4).foreach(lambda row: total.add(row.id))
            >>> total.value
            6
        """

        def each(rows: Iterator[Row]) -> None:
            for row in rows:
                f(row)

        self.foreachPartition(each)

    def foreachPartition(self, f: Callable[[Iterator[Row]], None]) -> None:
        """Call `f` with an iterator of each partition's rows, in the workers."""
        names = self.columns

        def consume(batches: Iterator[tuple[int, list[list[Any]]]]) -> list[Any]:
            from firesteel.sql._transfer.unpickling import rows_of

            f(row for size, columns in batches for row in rows_of(names, columns, size))
            return []

        self._map(consume, StructType(), "OBJECT_PARTITIONS", "python", False)._jdf.count()

    @property
    def rdd(self) -> RDD[Row]:
        """The rows as an RDD, which is the same one each time.

        Examples:
            >>> spark.range(2).rdd.map(lambda row: row.id + 1).collect()
            [1, 2]
        """
        from firesteel.rdd import RDD
        from firesteel.sql._transfer.unpickling import rows_of

        names = self.columns
        made = RDD[Row]._of_frame(cast("DataFrame", self), lambda size, columns: rows_of(names, columns, size))
        return cast("RDD[Row]", vars(self).setdefault("_rdd", made))

    def toJSON(self, use_unicode: bool = True) -> RDD[Any]:
        """An RDD with each row as a JSON object.

        Examples:
            >>> spark.range(1).toJSON().collect()
            ['{"id":0}']
        """
        text = "to_json(struct(*))" if use_unicode else "binary(to_json(struct(*)))"
        return cast("DataFrame", self).selectExpr(text).rdd.keys()

    def observe(self, observation: Observation | str, *exprs: Column) -> DataFrame:
        """The same rows, of which an `Observation` takes the aggregates `exprs`."""
        if not isinstance(observation, Observation):
            raise not_implemented("observations by name, which go to listeners", "Pass an Observation.")
        return observation._watch(cast("DataFrame", self), exprs)

    def asTable(self) -> TableArg:
        """This frame as the argument of a table function."""
        return TableArg(cast("DataFrame", self))

    def _map(self, function: Mapper, schema: StructType | str, kind: str, library: str, scheduled: bool) -> Self:
        if scheduled:
            raise not_implemented("barrier stages and resource profiles")
        handle = send_table_function(cast("DataFrame", self), function, schema, kind, Calling(library))
        return self._derive(handle.mapPartitions(self._jdf))
