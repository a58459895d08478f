"""`DataFrame.write`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from firesteel.errors import AnalysisException
from firesteel.errors._arguments import expect
from firesteel.errors._missing import missing_method
from firesteel.errors._traceback import user_facing
from firesteel.sql.column import unpacked
from firesteel.sql.readwriter._options import FormatOptions, Path

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.sql.dataframe import DataFrame


def _names(cols: tuple[str | Sequence[str], ...]) -> list[str]:
    return [expect("cols", name, str) for name in unpacked(cols)]


@user_facing
class DataFrameWriter(FormatOptions):
    """Saves a frame. New files take the place of old ones only once they are all written.

    Examples:
        >>> spark.range(3).write.mode("overwrite").parquet(f"{folder}/ids")
    """

    def __init__(self, df: DataFrame) -> None:
        super().__init__()
        self._df = df
        self._mode: str | None = None
        self._partition_by: list[str] = []
        self._buckets: tuple[int, list[str]] | None = None
        self._sort_by: list[str] = []
        self._cluster_by: list[str] = []

    def mode(self, saveMode: str | None) -> Self:
        """What to do if there is data already: "error" (the default), "append", "overwrite" or "ignore".

        Examples:
            >>> for _ in range(2):
            ...     spark.range(3).write.mode("append").parquet(f"{folder}/ids")
            >>> spark.read.parquet(f"{folder}/ids").count()
            6
        """
        if saveMode is not None:
            self._mode = expect("saveMode", saveMode, str)
        return self

    def partitionBy(self, *cols: str | Sequence[str]) -> Self:
        """Write a folder `column=value` for each value, which lets readers skip the others.

        Examples:
            >>> spark.range(4).withColumn("odd", F.col("id") % 2).write.partitionBy("odd").parquet(f"{folder}/ids")
            >>> spark.read.parquet(f"{folder}/ids/odd=1").count()
            2
        """
        self._partition_by = _names(cols)
        return self

    def bucketBy(self, numBuckets: int, col: str | Sequence[str], *cols: str) -> Self:
        """Write `numBuckets` files to a folder, choosing each row's by a hash of these columns.

        It arranges the rows of this write only. The table does not remember it, and joins do not need it.

        Examples:
            >>> spark.range(99).write.bucketBy(3, "id").parquet(f"{folder}/ids")
            >>> len(spark.read.parquet(f"{folder}/ids").inputFiles())
            3
        """
        self._buckets = expect("numBuckets", numBuckets, int), _names((col, *cols))
        return self

    def sortBy(self, col: str | Sequence[str], *cols: str) -> Self:
        """Sort the rows in each file of `bucketBy`.

        Examples:
            >>> spark.range(2, 0, -1).write.bucketBy(1, "id").sortBy("id").parquet(f"{folder}/ids")
            >>> spark.read.parquet(f"{folder}/ids").collect()
            [Row(id=1), Row(id=2)]
        """
        self._sort_by = _names((col, *cols))
        return self

    def clusterBy(self, *cols: str | Sequence[str]) -> Self:
        """Sort the rows of this write, so that filters on these columns skip most of its files and pages.

        Examples:
            >>> spark.range(2, 0, -1).write.clusterBy("id").parquet(f"{folder}/ids")
            >>> spark.read.parquet(f"{folder}/ids").collect()
            [Row(id=1), Row(id=2)]
        """
        self._cluster_by = _names(cols)
        return self

    def save(
        self,
        path: Path | None = None,
        format: str | None = None,
        mode: str | None = None,
        partitionBy: str | Sequence[str] | None = None,
        **options: Any,
    ) -> None:
        """Write the rows as files in the folder `path`.

        Examples:
            >>> spark.range(3).write.save(f"{folder}/ids", mode="overwrite")
        """
        self._writer(format, mode, partitionBy, options).save(None if path is None else os.fspath(path))

    def parquet(
        self,
        path: Path,
        mode: str | None = None,
        partitionBy: str | Sequence[str] | None = None,
        compression: str | None = None,
    ) -> None:
        """`save` as Parquet.

        Examples:
            >>> spark.range(3).write.parquet(f"{folder}/ids", compression="zstd")
        """
        self.save(path, "parquet", mode, partitionBy, compression=compression)

    def csv(
        self,
        path: Path,
        mode: str | None = None,
        compression: Any = None,
        sep: Any = None,
        quote: Any = None,
        escape: Any = None,
        header: Any = None,
        **options: Any,
    ) -> None:
        """Write CSV files. docs/files.md lists the options.

        Examples:
            >>> spark.range(2).write.csv(f"{folder}/ids", header=True)
        """
        self.save(
            path, "csv", mode, compression=compression, sep=sep, quote=quote, escape=escape, header=header, **options
        )

    def json(self, path: Path, mode: str | None = None, compression: Any = None, **options: Any) -> None:
        """Write JSON files, with an object on each line.

        Examples:
            >>> spark.range(2).write.json(f"{folder}/ids", compression="gzip")
        """
        self.save(path, "json", mode, compression=compression, **options)

    def text(self, path: Path, compression: Any = None, lineSep: Any = None, **options: Any) -> None:
        """Write the only column, a string, with a line for each row.

        Examples:
            >>> spark.range(2).selectExpr("string(id)").write.text(f"{folder}/ids")
        """
        self.save(path, "text", compression=compression, lineSep=lineSep, **options)

    def saveAsTable(
        self,
        name: str,
        format: str | None = None,
        mode: str | None = None,
        partitionBy: str | Sequence[str] | None = None,
        **options: Any,
    ) -> None:
        """Write the rows as a table of the catalog. Appending matches columns by name.

        Examples:
            >>> spark.range(3).write.saveAsTable("moorings")
            >>> spark.table("moorings").count()
            3
            >>> _ = spark.sql("DROP TABLE moorings")
        """
        self._writer(format, mode, partitionBy, options).saveAsTable(expect("name", name, str), {})

    def insertInto(self, tableName: str, overwrite: bool | None = None) -> None:
        """Add the rows to a table that exists, or replace its rows. Columns are matched by position.

        Examples:
            >>> spark.range(3).write.saveAsTable("moorings")
            >>> spark.range(2).toDF("other").write.insertInto("moorings")
            >>> spark.table("moorings").count()
            5
            >>> _ = spark.sql("DROP TABLE moorings")
        """
        mode = None if overwrite is None else "overwrite" if overwrite else "append"
        self._writer(None, mode, None, {}).insertInto(expect("tableName", tableName, str))

    def _writer(
        self, source: str | None, mode: str | None, partition_by: str | Sequence[str] | None, options: dict[str, Any]
    ) -> Remote:
        self._given(source, options).mode(mode)
        if partition_by is not None:
            self.partitionBy(partition_by)
        writer: Remote = self._arranged()._jdf.write(self._format, self._mode, self._partition_by, self._options)
        return writer

    def _arranged(self) -> DataFrame:
        if self._buckets and self._cluster_by:
            raise AnalysisException(
                "Use bucketBy or clusterBy.", "SPECIFY_CLUSTER_BY_WITH_BUCKETING_IS_NOT_ALLOWED", {}
            )
        if self._buckets:
            buckets = self._df.repartition(self._buckets[0], *self._buckets[1])
            return buckets.sortWithinPartitions(*self._sort_by) if self._sort_by else buckets
        if self._sort_by:
            raise AnalysisException("sortBy sorts buckets, so it needs bucketBy.", "SORT_BY_WITHOUT_BUCKETING", {})
        return self._df.orderBy(*self._cluster_by) if self._cluster_by else self._df

    orc = missing_method("ORC")
    xml = missing_method("XML files")
    jdbc = missing_method("JDBC")
