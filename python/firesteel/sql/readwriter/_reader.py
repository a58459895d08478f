"""`spark.read`."""

from __future__ import annotations

import os
import uuid
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from firesteel import _shared
from firesteel.errors import PySparkValueError
from firesteel.errors._arguments import expect
from firesteel.errors._missing import missing_method
from firesteel.errors._traceback import user_facing
from firesteel.sql.readwriter._options import FormatOptions, Path
from firesteel.sql.types import StructType

if TYPE_CHECKING:
    from firesteel.rdd import RDD
    from firesteel.sql.dataframe import DataFrame
    from firesteel.sql.session import SparkSession


@user_facing
class DataFrameReader(FormatOptions):
    """Opens files as a frame. Their names and schema are read at once, their rows when a query runs.

    Examples:
        >>> spark.range(3).write.parquet(f"{folder}/ids")
        >>> spark.read.load(f"{folder}/ids").dtypes
        [('id', 'bigint')]
    """

    def __init__(self, spark: SparkSession) -> None:
        super().__init__()
        self._session = spark
        self._schema: StructType | str | None = None

    def schema(self, schema: StructType | str) -> Self:
        """State the columns, as a type or as SQL text, instead of taking them from the files.

        Examples:
            >>> spark.range(1).write.parquet(f"{folder}/ids")
            >>> spark.read.schema("id long, pier string").parquet(f"{folder}/ids").collect()
            [Row(id=0, pier=None)]
        """
        self._schema = expect("schema", schema, str, StructType)
        return self

    def load(
        self,
        path: Path | Sequence[Path] | None = None,
        format: str | None = None,
        schema: StructType | str | None = None,
        **options: Any,
    ) -> DataFrame:
        """Open a file, a folder or a pattern such as `2024-*`, or a list of them.

        Examples:
            >>> for name in "ab":
            ...     spark.range(3).write.save(f"{folder}/{name}")
            >>> spark.read.load([f"{folder}/a", f"{folder}/b"]).count()
            6
        """
        from firesteel.sql.dataframe import DataFrame

        self._given(format, options)
        if schema is not None:
            self.schema(schema)
        jsession = self._session._jsession
        declared = jsession.parseType(self._schema) if isinstance(self._schema, str) else self._schema
        paths = [] if path is None else [path] if isinstance(path, (str, os.PathLike)) else path
        reader = jsession.read(self._format, declared, self._options)
        return DataFrame(reader.load([os.fspath(each) for each in paths]), self._session)

    def parquet(self, *paths: Path, **options: Any) -> DataFrame:
        """Open Parquet files.

        Examples:
            >>> spark.range(3).write.parquet(f"{folder}/ids")
            >>> spark.read.parquet(f"{folder}/ids").count()
            3
        """
        return self.load(paths, "parquet", **options)

    def table(self, tableName: str) -> DataFrame:
        """The same as `SparkSession.table`. A table has its own schema and options.

        Examples:
            >>> spark.range(3).createTempView("berths")
            >>> spark.read.table("berths").count()
            3
        """
        if self._schema is not None or self._options:
            raise PySparkValueError(
                "A table is read with its own schema and options, so set none.", "CANNOT_SET_TOGETHER"
            )
        return self._session.table(tableName)

    def csv(
        self,
        path: Path | Sequence[Path] | RDD[str],
        schema: StructType | str | None = None,
        sep: Any = None,
        encoding: Any = None,
        quote: Any = None,
        escape: Any = None,
        comment: Any = None,
        header: Any = None,
        inferSchema: Any = None,
        **options: Any,
    ) -> DataFrame:
        """Open CSV files, or an RDD of lines. docs/files.md lists the options.

        Examples:
            >>> spark.range(2).write.csv(f"{folder}/ids", header=True)
            >>> spark.read.csv(f"{folder}/ids", header=True, inferSchema=True).dtypes
            [('id', 'int')]
        """
        return self.load(
            self._in_files(path),
            "csv",
            schema,
            sep=sep,
            encoding=encoding,
            quote=quote,
            escape=escape,
            comment=comment,
            header=header,
            inferSchema=inferSchema,
            **options,
        )

    def json(
        self,
        path: Path | Sequence[Path] | RDD[str],
        schema: StructType | str | None = None,
        primitivesAsString: Any = None,
        prefersDecimal: Any = None,
        **options: Any,
    ) -> DataFrame:
        """Open JSON files, or an RDD of JSON texts. docs/files.md lists the options.

        Examples:
            >>> spark.read.json(sc.parallelize(['{"depth": 4}'])).collect()
            [Row(depth=4)]
        """
        return self.load(
            self._in_files(path),
            "json",
            schema,
            primitivesAsString=primitivesAsString,
            prefersDecimal=prefersDecimal,
            **options,
        )

    def text(
        self, paths: Path | Sequence[Path], wholetext: Any = None, lineSep: Any = None, **options: Any
    ) -> DataFrame:
        """Open files as a column `value` with a row for each line or, with `wholetext`, for each file.

        Examples:
            >>> spark.range(1).write.json(f"{folder}/ids")
            >>> spark.read.text(f"{folder}/ids").collect()
            [Row(value='{"id":0}')]
        """
        return self.load(paths, "text", wholetext=wholetext, lineSep=lineSep, **options)

    def _in_files(self, source: Path | Sequence[Path] | RDD[str]) -> Path | Sequence[Path]:
        """The lines of an RDD are written to one file, which lasts as long as the engine."""
        from firesteel.rdd import RDD

        if not isinstance(source, RDD):
            return source
        folder = str(_shared.files().parent / f"lines-{uuid.uuid4()}")
        source.coalesce(1).saveAsTextFile(folder)
        return folder

    orc = missing_method("ORC")
    xml = missing_method("XML files")
    jdbc = missing_method("JDBC")
