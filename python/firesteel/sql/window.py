"""The rows that a window function sees."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from firesteel.errors._traceback import user_facing
from firesteel.sql._node import Node
from firesteel.sql.column import Column, ColumnOrName, to_columns

_FIRST, _LAST = -(2**63), 2**63 - 1


@user_facing
@dataclass(frozen=True, eq=False, repr=False)
class WindowSpec:
    """A window, begun from `Window` and given to `Column.over`. Each method returns a changed copy.

    Examples:
        >>> by_parity = Window.partitionBy(F.col("id") % 2).orderBy("id")
        >>> [row.n for row in spark.range(4).withColumn("n", F.rank().over(by_parity)).sort("id").collect()]
        [1, 1, 2, 2]
    """

    _partition: Sequence[Column] = ()
    _order: Sequence[Column] = ()
    _frame: tuple[bool, int, int] | None = None

    def partitionBy(self, *cols: ColumnOrName | Sequence[ColumnOrName]) -> WindowSpec:
        """A row sees only the rows that agree with it on `cols`.

        Examples:
            >>> peers = F.count("*").over(Window.partitionBy(F.col("id") < 1))
            >>> [row.n for row in spark.range(3).withColumn("n", peers).sort("id").collect()]
            [1, 2, 2]
        """
        return replace(self, _partition=to_columns(cols))

    def orderBy(self, *cols: ColumnOrName | Sequence[ColumnOrName]) -> WindowSpec:
        """Order each partition. Unless a frame is set, a row then sees those before it and those that tie with it.

        Examples:
            >>> rest = F.sum("id").over(Window.orderBy(F.desc("id")))
            >>> [row.n for row in spark.range(3).withColumn("n", rest).sort("id").collect()]
            [3, 3, 2]
        """
        return replace(self, _order=to_columns(cols))

    def rowsBetween(self, start: int, end: int) -> WindowSpec:
        """A frame counted in rows from the present one, both ends included. Negative is before.

        Examples:
            >>> pair = F.sum("id").over(Window.orderBy("id").rowsBetween(-1, Window.currentRow))
            >>> [row[0] for row in spark.range(4).select(pair).collect()]
            [0, 1, 3, 5]
        """
        return replace(self, _frame=(True, _bound(start), _bound(end)))

    def rangeBetween(self, start: int, end: int) -> WindowSpec:
        """A frame measured as a difference in the ordering value, both ends included.

        Examples:
            >>> near = F.count("*").over(Window.orderBy("value").rangeBetween(-2, 2))
            >>> [row[0] for row in spark.createDataFrame([1, 2, 9], "int").select(near).collect()]
            [2, 2, 1]
        """
        return replace(self, _frame=(False, _bound(start), _bound(end)))

    def _around(self, function: Column) -> Column:
        nodes = tuple(column._node for column in (function, *self._partition, *self._order))
        return Column(Node("over", nodes, (len(self._partition), self._frame)))


def _bound(offset: int) -> int:
    """`sys.maxsize`, its negative and anything beyond them mean no bound."""
    return _FIRST if offset <= -_LAST else min(offset, _LAST)


class Window:
    """Where a `WindowSpec` begins: each method is that of a window over all rows.

    Examples:
        >>> everything = Window.rowsBetween(Window.unboundedPreceding, Window.unboundedFollowing)
        >>> [row[0] for row in spark.range(3).select(F.max("id").over(everything)).collect()]
        [2, 2, 2]
    """

    unboundedPreceding = _FIRST
    unboundedFollowing = _LAST
    currentRow = 0

    partitionBy = staticmethod(WindowSpec().partitionBy)
    orderBy = staticmethod(WindowSpec().orderBy)
    rowsBetween = staticmethod(WindowSpec().rowsBetween)
    rangeBetween = staticmethod(WindowSpec().rangeBetween)
