"""`DataFrame`, whose methods are grouped by topic in this package's modules."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from firesteel.errors._arguments import expect
from firesteel.errors._missing import missing_method, missing_property
from firesteel.errors._traceback import user_facing
from firesteel.sql.column import Column
from firesteel.sql.dataframe._actions import ActionMethods
from firesteel.sql.dataframe._columns import ColumnMethods
from firesteel.sql.dataframe._combining import CombiningMethods
from firesteel.sql.dataframe._display import DisplayMethods
from firesteel.sql.dataframe._grouping import GroupingMethods
from firesteel.sql.dataframe._keeping import KeepingMethods
from firesteel.sql.dataframe._mapping import MappingMethods
from firesteel.sql.dataframe._missing_values import DataFrameNaFunctions, MissingValueMethods
from firesteel.sql.dataframe._rows import RowMethods
from firesteel.sql.dataframe._statistics import DataFrameStatFunctions, StatisticsMethods
from firesteel.sql.merge import MergeIntoWriter
from firesteel.sql.readwriter import DataFrameWriterV2

if TYPE_CHECKING:
    from firesteel.sql.plot import PySparkPlotAccessor

P = ParamSpec("P")

__all__ = ["DataFrame", "DataFrameNaFunctions", "DataFrameStatFunctions"]


@user_facing
class DataFrame(
    ColumnMethods,
    RowMethods,
    CombiningMethods,
    GroupingMethods,
    MissingValueMethods,
    StatisticsMethods,
    ActionMethods,
    DisplayMethods,
    KeepingMethods,
    MappingMethods,
):
    """A table, described by the query that makes it.

    Most methods return a new frame, and check names and types at once. Nothing is computed until an action such as
    `show`, `collect` or a write asks for rows.

    Examples:
        >>> tides = spark.createDataFrame([("north", 4.5), ("north", 1.5), ("south", 2.0)], ["pier", "depth"])
        >>> tides.where(tides.depth > 1).groupBy("pier").avg("depth").sort("pier").show()
        +-----+----------+
        | pier|avg(depth)|
        +-----+----------+
        |north|       3.0|
        |south|       2.0|
        +-----+----------+
        <BLANKLINE>
    """

    isStreaming = False

    def transform(
        self, func: Callable[Concatenate[DataFrame, P], DataFrame], *args: P.args, **kwargs: P.kwargs
    ) -> DataFrame:
        """`func(self, *args, **kwargs)`, so that functions chain as methods do.

        Examples:
            >>> spark.range(9).transform(lambda frame, least: frame.where(frame.id >= least), least=7).count()
            2
        """
        return expect("the result of func", func(self, *args, **kwargs), DataFrame)

    def sameSemantics(self, other: DataFrame) -> bool:
        """Whether two frames have the same plan, names aside. Different plans may still give equal rows.

        Examples:
            >>> spark.range(9).sameSemantics(spark.range(9)), spark.range(9).sameSemantics(spark.range(8))
            (True, False)
        """
        same: bool = self._jdf.sameSemantics(expect("other", other, DataFrame))
        return same

    def semanticHash(self) -> int:
        """A number that is equal for frames with `sameSemantics`.

        Examples:
            >>> spark.range(9).semanticHash() == spark.range(9).semanticHash()
            True
        """
        code: int = self._jdf.semanticHash()
        return code

    def isLocal(self) -> bool:
        """Whether the rows are already at hand, as those of a command's answer are.

        Examples:
            >>> spark.sql("SHOW DATABASES").isLocal(), spark.range(9).isLocal()
            (True, False)
        """
        local: bool = self._jdf.isLocal()
        return local

    def inputFiles(self) -> list[str]:
        """The addresses of the files that the frame reads.

        Examples:
            >>> spark.range(3).coalesce(1).write.parquet(f"{folder}/ids")
            >>> len(spark.read.parquet(f"{folder}/ids").inputFiles())
            1
        """
        files: list[str] = self._jdf.inputFiles()
        return files

    def writeTo(self, table: str) -> DataFrameWriterV2:
        """Begin to create, replace or add to a table of the catalog.

        Examples:
            >>> spark.range(3).writeTo("written_to").using("delta").createOrReplace()
            >>> spark.range(9, 10).writeTo("written_to").overwrite(F.col("id") > 0)
            >>> sorted(row.id for row in spark.table("written_to").collect())
            [0, 9]
            >>> _ = spark.sql("DROP TABLE written_to")
        """
        return DataFrameWriterV2(self, table)

    def mergeInto(self, table: str, condition: Column) -> MergeIntoWriter:
        """Begin to describe what these rows do to those of a Delta table that they match.

        Examples:
            >>> spark.range(2).writeTo("merged").using("delta").create()
            >>> changes = spark.range(1, 3).alias("new").mergeInto("merged", F.expr("new.id = merged.id"))
            >>> changes.whenMatched().delete().whenNotMatched().insertAll().merge()
            >>> sorted(row.id for row in spark.table("merged").collect())
            [0, 2]
            >>> _ = spark.sql("DROP TABLE merged")
        """
        return MergeIntoWriter(self, table, condition)

    def pandas_api(self, index_col: str | list[str] | None = None) -> Any:
        """The same rows as a frame of `firesteel.pandas`, with `index_col` as its index.

        Examples:
            >>> spark.range(4).pandas_api()["id"].cumsum().tolist()
            [0, 1, 3, 6]
        """
        from firesteel.pandas._io.spark import from_spark

        return from_spark(self, index_col)

    @property
    def plot(self) -> PySparkPlotAccessor:
        """Draws Plotly charts, from rows that the engine has reduced to what a chart can show.

        Examples:
            >>> spark.range(1_000_000).plot.hist(bins=2).data[0].y.tolist()
            [500000, 500000]
        """
        from firesteel.sql.plot import PySparkPlotAccessor

        return PySparkPlotAccessor(self)

    writeStream = missing_property("streaming")
    withWatermark = dropDuplicatesWithinWatermark = missing_method("streaming")
    executionInfo = missing_property("Spark Connect")


DataFrameNaFunctions.__module__ = DataFrameStatFunctions.__module__ = __name__
