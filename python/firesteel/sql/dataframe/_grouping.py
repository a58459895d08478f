"""Grouping and reshaping."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, cast

from firesteel.errors._traceback import user_facing
from firesteel.sql.column import Column, ColumnOrName, to_column, to_columns
from firesteel.sql.dataframe._handle import Handle
from firesteel.sql.group import GroupedData

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.sql.dataframe import DataFrame


@user_facing
class GroupingMethods(Handle):
    def groupBy(self, *cols: Any) -> GroupedData:
        """Gather the rows that agree on some keys: names, Columns, or positions from 1.

        Examples:
            >>> spark.range(5).groupBy((F.col("id") % 2).alias("odd")).count().sort("odd").collect()
            [Row(odd=0, count=3), Row(odd=1, count=2)]
        """
        return self._grouped(self._jdf.groupBy(self._keys(cols)))

    groupby = groupBy

    def rollup(self, *cols: Any) -> GroupedData:
        """`groupBy` with subtotals: by all keys, by all but the last, and so on down to a grand total.

        Examples:
            >>> spark.range(2).rollup("id").count().sort("id").collect()
            [Row(id=None, count=2), Row(id=0, count=1), Row(id=1, count=1)]
        """
        return self._grouped(self._jdf.rollup(self._keys(cols)))

    def cube(self, *cols: Any) -> GroupedData:
        """`groupBy` for every subset of the keys.

        Examples:
            >>> spark.createDataFrame([("north", 1)], ["pier", "day"]).cube("pier", "day").count().count()
            4
        """
        return self._grouped(self._jdf.cube(self._keys(cols)))

    def groupingSets(self, groupingSets: Sequence[Sequence[ColumnOrName]], *cols: ColumnOrName) -> GroupedData:
        """`groupBy` for each of the listed subsets of the keys `cols`.

        Examples:
            >>> spark.range(2).groupingSets([["id"], []], "id").count().sort("id").collect()
            [Row(id=None, count=2), Row(id=0, count=1), Row(id=1, count=1)]
        """
        sets = [to_columns((keys,)) for keys in groupingSets]
        return self._grouped(self._jdf.groupingSets(sets, self._keys(cols)))

    def _grouped(self, jgd: Remote) -> GroupedData:
        return GroupedData(jgd, cast("DataFrame", self))

    def agg(self, *exprs: Column | Mapping[str, str]) -> DataFrame:
        """Aggregate all rows into one. See `GroupedData.agg`.

        Examples:
            >>> spark.range(5).agg(F.sum("id")).collect()
            [Row(sum(id)=10)]
        """
        return self.groupBy().agg(*exprs)

    def unpivot(
        self,
        ids: ColumnOrName | Sequence[ColumnOrName],
        values: ColumnOrName | Sequence[ColumnOrName] | None,
        variableColumnName: str,
        valueColumnName: str,
    ) -> Self:
        """Make a row of each column in `values` (None for all but `ids`), holding its name and its value.

        Examples:
            >>> tides = spark.createDataFrame([("north", 1, 4)], ["pier", "low", "high"])
            >>> tides.unpivot("pier", None, "tide", "depth").collect()
            [Row(pier='north', tide='low', depth=1), Row(pier='north', tide='high', depth=4)]
        """
        melted = None if values is None else to_columns((values,))
        kept = to_columns((ids,))
        return self._derive(self._jdf.reshaping().unpivot(kept, melted, variableColumnName, valueColumnName))

    melt = unpivot

    def transpose(self, indexColumn: ColumnOrName | None = None) -> Self:
        """Swap rows and columns. The sorted values of `indexColumn`, or of the first column, become the names.

        Examples:
            >>> spark.createDataFrame([("north", 1, 4)], ["pier", "low", "high"]).transpose().collect()
            [Row(key='low', north=1), Row(key='high', north=4)]
        """
        index = None if indexColumn is None else to_column(indexColumn, "indexColumn")
        return self._derive(self._jdf.reshaping().transpose(index))
