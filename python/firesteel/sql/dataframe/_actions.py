"""The calls that run a query and bring its result to Python."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast, overload

from firesteel.errors._traceback import user_facing
from firesteel.sql.dataframe._handle import Handle
from firesteel.sql.types import Row

if TYPE_CHECKING:
    import pandas
    import pyarrow

    from firesteel.sql.dataframe import DataFrame


@user_facing
class ActionMethods(Handle):
    def count(self) -> int:
        """The number of rows.

        Examples:
            >>> spark.range(9).count()
            9
        """
        rows: int = self._jdf.count()
        return rows

    def isEmpty(self) -> bool:
        """Whether there are no rows. It stops at the first.

        Examples:
            >>> spark.range(0).isEmpty()
            True
        """
        answer: bool = self._jdf.isEmpty()
        return answer

    def collect(self) -> list[Row]:
        """All rows. They have to fit in this process's memory.

        Examples:
            >>> spark.range(2).collect()
            [Row(id=0), Row(id=1)]
        """
        from firesteel.sql import _transfer

        return _transfer.collect(cast("DataFrame", self))

    def toLocalIterator(self, prefetchPartitions: bool = False) -> Iterator[Row]:
        """The rows one at a time, for a result too large to hold. The engine always works ahead of the reader.

        Examples:
            >>> sum(row.id for row in spark.range(5).toLocalIterator())
            10
        """
        from firesteel.sql import _transfer

        return _transfer.rows(cast("DataFrame", self))

    def toPandas(self) -> pandas.DataFrame:
        """All rows as a pandas frame.

        Examples:
            >>> spark.range(3).toPandas()["id"].tolist()
            [0, 1, 2]
        """
        from firesteel.sql import _transfer

        return _transfer.to_pandas(cast("DataFrame", self))

    def toArrow(self) -> pyarrow.Table:
        """All rows as an Arrow table.

        Examples:
            >>> spark.range(3).toArrow().to_pydict()
            {'id': [0, 1, 2]}
        """
        from firesteel.sql import _transfer

        return _transfer.to_arrow(cast("DataFrame", self))

    def take(self, num: int) -> list[Row]:
        """The first `num` rows.

        Examples:
            >>> spark.range(9).take(2)
            [Row(id=0), Row(id=1)]
        """
        return self._derive(self._jdf.limit(num)).collect()

    def tail(self, num: int) -> list[Row]:
        """The last `num` rows.

        Examples:
            >>> spark.range(9).tail(2)
            [Row(id=7), Row(id=8)]
        """
        return self._derive(self._jdf.tail(num)).collect()

    def first(self) -> Row | None:
        """The first row, or None if there is none.

        Examples:
            >>> spark.range(9).first()
            Row(id=0)
        """
        return next(iter(self.take(1)), None)

    @overload
    def head(self) -> Row | None: ...
    @overload
    def head(self, n: int) -> list[Row]: ...
    def head(self, n: int | None = None) -> Row | list[Row] | None:
        """`take(n)`, or without `n`, `first()`.

        Examples:
            >>> spark.range(9).head(), spark.range(9).head(1)
            (Row(id=0), [Row(id=0)])
        """
        return self.first() if n is None else self.take(n)
