"""`DataFrame.plot`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from firesteel._plot import figures
from firesteel._plot.accessor import Accessor
from firesteel._plot.source import Source
from firesteel.errors._arguments import expect
from firesteel.errors._traceback import user_facing
from firesteel.sql import functions as F

Names = str | list[str]


@user_facing
class PySparkPlotAccessor(Accessor):
    """Each method gives a Plotly figure, and passes further keywords on to Plotly. See docs/notebooks.md."""

    def _source(self) -> Source:
        self._require_plotly()
        limit = int(self.data.sparkSession.conf.get("spark.sql.pyspark.plotting.max_rows"))
        return Source(self.data, self.data.columns, limit)

    def _marks(self, kind: str, key: Names, values: Names, options: dict[str, Any]) -> Any:
        source = self._source()
        return figures.marks(kind, source, source.find(key), source.find_all(values), options)

    def _numbers(self, names: Names | None) -> tuple[Source, list[int]]:
        source = self._source()
        return source, source.numbers() if names is None else source.find_all(names)

    def line(self, x: str, y: Names, **kwargs: Any) -> Any:
        """A line through the rows, in their order. Of many rows, it keeps the highs and the lows.

        Examples:
            >>> tides = spark.range(100_000).withColumn("depth", F.expr("if(id = 777, 9, 2)"))
            >>> int(tides.plot.line("id", "depth").data[0].y.max())
            9
        """
        return self._marks("line", x, y, kwargs)

    def area(self, x: str, y: Names, **kwargs: Any) -> Any:
        """Like `line`, filled and stacked."""
        return self._marks("area", x, y, kwargs)

    def scatter(self, x: str, y: str, **kwargs: Any) -> Any:
        """A point for each row, or for each of a sample of many rows."""
        return self._marks("scatter", x, y, kwargs)

    def bar(self, x: str, y: Names, **kwargs: Any) -> Any:
        """A bar for each `x`, as high as the sum of its `y`.

        Examples:
            >>> ships = spark.range(9000).select((F.col("id") % 2).alias("pier"), F.lit(2).alias("tonnes"))
            >>> ships.plot.bar("pier", "tonnes").data[0].y.tolist()
            [9000.0, 9000.0]
        """
        return self._marks("bar", x, y, kwargs)

    def barh(self, x: Names, y: Names, **kwargs: Any) -> Any:
        """Bars that lie along the x axis, with `y` as their labels. If only `y` holds numbers, the two change roles."""
        source = self._source()
        if isinstance(y, list) or not all(map(source.is_number, source.find_all(x))):
            x, y = y, x
        return self._marks("bar", y, x, kwargs | {"orientation": "h"})

    def pie(self, x: str, y: str | None = None, *, subplots: bool = False, **kwargs: Any) -> Any:
        """A slice for each `x`, as wide as the sum of its `y`. `subplots` draws a pie for each numeric column."""
        source = self._source()
        key = source.find(x)
        values = source.numbers([key]) if subplots and y is None else [source.find(expect("y", y, str))]
        return figures.pies(source, key, values, kwargs)

    def hist(self, column: Names | None = None, bins: int | Sequence[float] = 10, **kwargs: Any) -> Any:
        """How many values lie in each of `bins` equal steps, or between given edges.

        Examples:
            >>> spark.range(10).plot.hist(bins=3).data[0].y.tolist()
            [3, 3, 4]
        """
        return figures.histogram(*self._numbers(column), bins, kwargs)

    def box(self, column: Names | None = None, **kwargs: Any) -> Any:
        """The quartiles, as `percentile_approx` finds them, with whiskers and the farthest outliers.

        Examples:
            >>> spark.range(9).plot.box().data[0].median
            (4.0,)
        """
        return figures.box(*self._numbers(column), F.percentile_approx, kwargs)

    def kde(
        self, bw_method: float, column: Names | None = None, ind: Sequence[float] | int | None = None, **kwargs: Any
    ) -> Any:
        """The density, by a Gaussian kernel with the deviation `bw_method`, at the points `ind` or at that many."""
        bandwidth = expect("bw_method", bw_method, float, int)
        return figures.density(*self._numbers(column), lambda _: bandwidth, ind, kwargs)

    density = kde
