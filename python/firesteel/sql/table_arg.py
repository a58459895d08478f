"""A DataFrame as the argument of a table function."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from firesteel.errors import IllegalArgumentException
from firesteel.sql.column import Column, to_column, unpacked

if TYPE_CHECKING:
    from firesteel.sql.dataframe import DataFrame


@dataclass(frozen=True, eq=False)
class TableArg:
    """Made by `DataFrame.asTable`. It says which rows one instance of the function sees, and in what order."""

    _frame: DataFrame
    _single: bool = False
    _partition_by: tuple[Column, ...] = ()
    _order_by: tuple[Column, ...] = ()

    def partitionBy(self, *cols: Any) -> TableArg:
        """Give each group of rows an instance of its own."""
        self._require(not self._is_grouped())
        return replace(self, _partition_by=tuple(map(to_column, unpacked(cols))))

    def withSinglePartition(self) -> TableArg:
        """Give all rows to one instance."""
        self._require(not self._is_grouped())
        return replace(self, _single=True)

    def orderBy(self, *cols: Any) -> TableArg:
        """Sort the rows that each instance sees."""
        self._require(self._is_grouped())
        return replace(self, _order_by=tuple(map(to_column, unpacked(cols))))

    def _is_grouped(self) -> bool:
        return self._single or bool(self._partition_by)

    @staticmethod
    def _require(in_order: bool) -> None:
        if not in_order:
            raise IllegalArgumentException("Call either partitionBy or withSinglePartition, once, and then orderBy.")
