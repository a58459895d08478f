"""Rows gathered into groups."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from firesteel.errors._arguments import empty, expect
from firesteel.errors._missing import missing_method
from firesteel.errors._traceback import user_facing
from firesteel.sql.column import Column, literal, to_column
from firesteel.sql.pandas.group_ops import PandasGroupedOpsMixin

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.sql.dataframe import DataFrame


@user_facing
class GroupedData(PandasGroupedOpsMixin):
    """The groups of `DataFrame.groupBy`. Aggregating them gives a row for each: its keys, then the aggregates.

    Examples:
        >>> spark.range(4).groupBy((F.col("id") > 0).alias("late")).max("id").sort("late").collect()
        [Row(late=False, max(id)=0), Row(late=True, max(id)=3)]
    """

    def __init__(self, jgd: Remote, df: DataFrame) -> None:
        self._jgd = jgd
        self._df = df

    def __repr__(self) -> str:
        return f"GroupedData[{self._df!r}]"

    def agg(self, *exprs: Column | Mapping[str, str]) -> DataFrame:
        """Compute aggregates, given as Columns or as one dictionary from a column's name to a function's.

        Examples:
            >>> spark.range(4).groupBy().agg(F.min("id").alias("low"), F.max("id").alias("high")).collect()
            [Row(low=0, high=3)]
            >>> spark.range(4).groupBy().agg({"id": "sum"}).collect()
            [Row(sum(id)=6)]
        """
        if not exprs:
            raise empty("exprs")
        if len(exprs) == 1 and isinstance(exprs[0], dict):
            return self._df._derive(self._jgd.aggByName(exprs[0]))
        return self._df._derive(self._jgd.agg([expect("exprs", aggregate, Column) for aggregate in exprs]))

    def count(self) -> DataFrame:
        """The rows in each group, in a column called `count`.

        Examples:
            >>> spark.range(4).groupBy().count().collect()
            [Row(count=4)]
        """
        return self._df._derive(self._jgd.count())

    def sum(self, *cols: str) -> DataFrame:
        """The total of each named column, or of every column of numbers.

        Examples:
            >>> spark.range(4).groupBy().sum().collect()
            [Row(sum(id)=6)]
        """
        return self._of_numbers("sum", cols)

    def avg(self, *cols: str) -> DataFrame:
        """The mean of each named column, or of every column of numbers.

        Examples:
            >>> spark.range(4).groupBy().avg("id").collect()
            [Row(avg(id)=1.5)]
        """
        return self._of_numbers("avg", cols)

    mean = avg

    def min(self, *cols: str) -> DataFrame:
        """The least value of each named column, or of every column of numbers.

        Examples:
            >>> spark.range(4).groupBy().min("id").collect()
            [Row(min(id)=0)]
        """
        return self._of_numbers("min", cols)

    def max(self, *cols: str) -> DataFrame:
        """The greatest value of each named column, or of every column of numbers.

        Examples:
            >>> spark.range(4).groupBy().max("id").collect()
            [Row(max(id)=3)]
        """
        return self._of_numbers("max", cols)

    def _of_numbers(self, function: str, cols: tuple[str, ...]) -> DataFrame:
        return self._df._derive(self._jgd.aggNumbers(function, [expect("cols", name, str) for name in cols]))

    def pivot(self, pivot_col: str | Column, values: Sequence[Any] | None = None) -> GroupedData:
        """Give each aggregate a column for each value of `pivot_col`. Without `values`, a query finds them first.

        Examples:
            >>> tides = spark.createDataFrame([("north", "low", 1), ("north", "high", 4)], ["pier", "tide", "depth"])
            >>> tides.groupBy("pier").pivot("tide").sum("depth").collect()
            [Row(pier='north', high=4, low=1)]
        """
        listed = None if values is None else [literal(value) for value in values]
        return GroupedData(self._jgd.pivot(to_column(pivot_col, "pivot_col"), listed), self._df)

    applyInPandasWithState = transformWithState = transformWithStateInPandas = missing_method("streaming")
