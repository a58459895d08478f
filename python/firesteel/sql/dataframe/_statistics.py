"""Summaries of a frame's values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, cast, overload

from firesteel.errors import PySparkValueError
from firesteel.errors._arguments import expect, not_allowed
from firesteel.errors._traceback import user_facing
from firesteel.sql.column import ColumnOrName, literal, to_column, unpacked
from firesteel.sql.dataframe._handle import Handle, names_of

if TYPE_CHECKING:
    from firesteel.sql.dataframe import DataFrame


@user_facing
class StatisticsMethods(Handle):
    @property
    def stat(self) -> DataFrameStatFunctions:
        """The statistical methods, gathered under one name.

        Examples:
            >>> spark.range(3).stat.cov("id", "id")
            1.0
        """
        return DataFrameStatFunctions(cast("DataFrame", self))

    def describe(self, *cols: str | Sequence[str]) -> Self:
        """Count, mean, standard deviation, minimum and maximum of the number and string columns, as text.

        Examples:
            >>> dict(spark.range(3).describe().collect())
            {'count': '3', 'mean': '1.0', 'stddev': '1.0', 'min': '0', 'max': '2'}
        """
        return self._derive(self._jdf.stat().describe(unpacked(cols)))

    def summary(self, *statistics: str | Sequence[str]) -> Self:
        """`describe` with quartiles, or the chosen `statistics`: those five, "90%", count_distinct and the like.

        Examples:
            >>> dict(spark.range(1, 101).summary("90%", "max").collect())
            {'90%': '90', 'max': '100'}
        """
        return self._derive(self._jdf.stat().summary(unpacked(statistics)))

    @overload
    def approxQuantile(self, col: str, probabilities: Sequence[float], relativeError: float) -> list[float]: ...
    @overload
    def approxQuantile(
        self, col: list[str] | tuple[str, ...], probabilities: Sequence[float], relativeError: float
    ) -> list[list[float]]: ...
    def approxQuantile(self, col: Any, probabilities: Sequence[float], relativeError: float) -> Any:
        """Quantiles of a column, or of each in a list, whose ranks are off by at most `relativeError` of the rows.

        Examples:
            >>> spark.range(1, 101).approxQuantile("id", [0.5, 1], 0)
            [50.0, 100.0]
        """
        if not all(0 <= expect("probabilities", p, float, int) <= 1 for p in probabilities):
            raise PySparkValueError("Probabilities lie between 0 and 1.", "NOT_LIST_OF_FLOAT_OR_INT")
        if expect("relativeError", relativeError, float, int) < 0:
            raise PySparkValueError("`relativeError` cannot be negative.", "NEGATIVE_VALUE")
        quantiles = self._jdf.stat().approxQuantile(names_of("col", col), list(probabilities), relativeError)
        return quantiles[0] if isinstance(col, str) else quantiles

    def corr(self, col1: str, col2: str, method: str | None = None) -> float:
        """Pearson's correlation of two columns. As in Spark, and unlike `functions.corr`, null counts as 0.

        Examples:
            >>> spark.range(3).withColumn("down", -F.col("id")).corr("id", "down")
            -1.0
        """
        if method not in (None, "pearson"):
            raise not_allowed("method", method, ["pearson"])
        correlation: float = self._jdf.stat().corr(expect("col1", col1, str), expect("col2", col2, str))
        return correlation

    def cov(self, col1: str, col2: str) -> float:
        """The sample covariance of two columns. As in Spark, and unlike `functions.covar_samp`, null counts as 0.

        Examples:
            >>> spark.range(3).withColumn("down", -F.col("id")).cov("id", "down")
            -1.0
        """
        covariance: float = self._jdf.stat().cov(expect("col1", col1, str), expect("col2", col2, str))
        return covariance

    def crosstab(self, col1: str, col2: str) -> Self:
        """How often each pair of values occurs: a row for each value of `col1`, and a column for each of `col2`.

        Examples:
            >>> calls = spark.createDataFrame([("Tern", "north"), ("Tern", "north")], ["boat", "pier"])
            >>> calls.crosstab("boat", "pier").collect()
            [Row(boat_pier='Tern', north=2)]
        """
        return self._derive(self._jdf.stat().crosstab(expect("col1", col1, str), expect("col2", col2, str)))

    def freqItems(self, cols: Sequence[str], support: float | None = None) -> Self:
        """For each column, an array of the values found in at least the share `support` (1%) of the rows.

        Examples:
            >>> spark.createDataFrame([7, 7, 7, 2], "int").freqItems(["value"], 0.5).collect()
            [Row(value_freqItems=[7])]
        """
        names = names_of("cols", expect("cols", cols, list, tuple))
        return self._derive(self._jdf.stat().freqItems(names, support or 0.01))

    def sampleBy(self, col: ColumnOrName, fractions: Mapping[Any, float], seed: int | None = None) -> Self:
        """Sample each value of `col` at its own rate. Values not in `fractions` are left out.

        Examples:
            >>> spark.range(9).sampleBy(F.col("id") % 3, {0: 1.0}).collect()
            [Row(id=0), Row(id=3), Row(id=6)]
        """
        strata = [literal(stratum) for stratum in expect("fractions", fractions, dict)]
        return self._derive(self._jdf.sampling().sampleBy(to_column(col), strata, list(fractions.values()), seed))


class DataFrameStatFunctions:
    """What `DataFrame.stat` gives: the frame's own statistical methods.

    Examples:
        >>> spark.range(3).stat.corr("id", "id")
        1.0
    """

    def __init__(self, df: DataFrame) -> None:
        self.approxQuantile = df.approxQuantile
        self.corr = df.corr
        self.cov = df.cov
        self.crosstab = df.crosstab
        self.freqItems = df.freqItems
        self.sampleBy = df.sampleBy
