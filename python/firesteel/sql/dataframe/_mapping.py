"""Python functions of whole partitions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self, cast

from firesteel._parcel import Calling
from firesteel.errors._arguments import not_implemented
from firesteel.errors._traceback import user_facing
from firesteel.sql.dataframe._handle import Handle
from firesteel.sql.pandas.group_ops import send_table_function
from firesteel.sql.table_arg import TableArg
from firesteel.sql.types import Row, StructType

if TYPE_CHECKING:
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

    def asTable(self) -> TableArg:
        """This frame as the argument of a table function."""
        return TableArg(cast("DataFrame", self))

    def _map(self, function: Mapper, schema: StructType | str, kind: str, library: str, scheduled: bool) -> Self:
        if scheduled:
            raise not_implemented("barrier stages and resource profiles")
        handle = send_table_function(cast("DataFrame", self), function, schema, kind, Calling(library))
        return self._derive(handle.mapPartitions(self._jdf))
