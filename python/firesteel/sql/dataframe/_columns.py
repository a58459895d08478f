"""Choosing, computing and renaming columns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Self, overload

from firesteel._sql_text import identifier
from firesteel.errors import PySparkAttributeError
from firesteel.errors._arguments import expect, wrong_type
from firesteel.errors._traceback import user_facing
from firesteel.sql._node import Node
from firesteel.sql.column import Column, ColumnOrName, to_columns, unpacked
from firesteel.sql.dataframe._handle import Handle
from firesteel.sql.types import StructType

_OF_PANDAS = {
    "assign": "withColumns",
    "merge": "join",
    "query": "filter",
    "rename": "withColumnsRenamed",
    "shape": "count()",
    "sort_values": "orderBy",
    "to_csv": "write.csv",
    "to_parquet": "write.parquet",
}


@user_facing
class ColumnMethods(Handle):
    @overload
    def __getitem__(self, item: int | str) -> Column: ...
    @overload
    def __getitem__(self, item: Column | list[Any] | tuple[Any, ...]) -> Self: ...
    def __getitem__(self, item: int | str | Column | list[Any] | tuple[Any, ...]) -> Column | Self:
        """A column, by name or position from 0; the rows that meet a condition; or a list of columns.

        Examples:
            >>> frame = spark.range(5)
            >>> frame[frame["id"] > 3][["id"]].collect()
            [Row(id=4)]
        """
        if isinstance(item, str):
            if not (item.isidentifier() and self._names.count(item) == 1):
                self._jdf.col(item)  # reports a wrong name now, at the user's line
            return self._own_column(item)
        if isinstance(item, int):
            return self[identifier(self._names[item])]
        if isinstance(item, Column):
            return self._derive(self._jdf.filter(item))
        if isinstance(item, (list, tuple)):
            return self.select(*item)
        raise wrong_type("item", item, "Column", "float", "int", "list", "str")

    def __getattr__(self, name: str) -> Column:
        if name.startswith("__") or name in ("_jdf", "_names") or name not in self._names:
            raise PySparkAttributeError(
                f"A DataFrame has no method `{name}`, and this one has no such column.{self._advice(name)}",
                "ATTRIBUTE_NOT_SUPPORTED",
                {"attr_name": name},
            )
        return self[name if name.isidentifier() else identifier(name)]

    def _advice(self, name: str) -> str:
        if name.startswith("_"):
            return ""
        if name in _OF_PANDAS:
            return f" That is pandas' name: use `{_OF_PANDAS[name]}`, or `pandas_api()` for the rest of pandas' API."
        import difflib

        return "".join(f" Did you mean `{near}`?" for near in difflib.get_close_matches(name, dir(self), 1, 0.8))

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *filter(str.isidentifier, self._names)})

    def _ipython_key_completions_(self) -> list[str]:
        return self.columns

    def _own_column(self, name: str) -> Column:
        return Column(Node("column", (), (name, self._jdf)))

    def metadataColumn(self, colName: str) -> Column:
        """A hidden column. The rows of files have `_metadata`, with their file's path, name, size and time."""
        return to_columns((colName,))[0]

    def colRegex(self, colName: str) -> Column:
        """The columns whose whole name matches a regular expression, written between backticks.

        Examples:
            >>> frame = spark.createDataFrame([(1, 2, 3)], ["low", "lowest", "high"])
            >>> frame.select(frame.colRegex("`low.*`")).columns
            ['low', 'lowest']
        """
        quoted = len(expect("colName", colName, str)) > 2 and colName[0] == colName[-1] == "`"
        return Column(Node("regex", (), (colName[1:-1],))) if quoted else self[colName]

    def select(self, *cols: ColumnOrName | Sequence[ColumnOrName]) -> Self:
        """A frame of just these columns and expressions. `"*"` stands for all columns.

        Examples:
            >>> spark.range(2).select("*", (F.col("id") + 5).alias("later")).collect()
            [Row(id=0, later=5), Row(id=1, later=6)]
        """
        return self._derive(self._jdf.select(to_columns(cols)))

    def selectExpr(self, *expr: str | Sequence[str]) -> Self:
        """`select`, with each expression written in SQL.

        Examples:
            >>> spark.range(2).selectExpr("id + 5 AS later").collect()
            [Row(later=5), Row(later=6)]
        """
        return self._derive(self._jdf.selectExpr([expect("expr", text, str) for text in unpacked(expr)]))

    def withColumn(self, colName: str, col: Column) -> Self:
        """Add a column at the end, or replace the one of that name where it stands. Long chains are cheap.

        Examples:
            >>> spark.range(1).withColumn("next", F.col("id") + 1).collect()
            [Row(id=0, next=1)]
        """
        return self._derive(self._jdf.withColumn(expect("colName", colName, str), expect("col", col, Column)))

    def withColumns(self, *colsMap: Mapping[str, Column]) -> Self:
        """`withColumn` for each entry of a dictionary, all computed from this frame's columns.

        Examples:
            >>> spark.range(1).withColumns({"id": F.lit("a"), "next": F.col("id") + 1}).collect()
            [Row(id='a', next=1)]
        """
        entries = [entry for mapping in colsMap for entry in expect("colsMap", mapping, dict).items()]
        columns = {expect("colsMap", name, str): to_columns((column,))[0] for name, column in entries}
        return self._derive(self._jdf.withColumns(columns))

    def withColumnRenamed(self, existing: str, new: str) -> Self:
        """Rename a column. Nothing happens if there is none of that name.

        Examples:
            >>> spark.range(1).withColumnRenamed("id", "berth").columns
            ['berth']
        """
        return self.withColumnsRenamed({expect("existing", existing, str): expect("new", new, str)})

    def withColumnsRenamed(self, colsMap: Mapping[str, str]) -> Self:
        """`withColumnRenamed` for each entry of a dictionary, one after another.

        Examples:
            >>> spark.range(1).withColumnsRenamed({"id": "berth", "berth": "slot"}).columns
            ['slot']
        """
        return self._derive(self._jdf.withColumnsRenamed(expect("colsMap", colsMap, dict)))

    def withMetadata(self, columnName: str, metadata: dict[str, Any]) -> Self:
        """Replace a column's metadata.

        Examples:
            >>> spark.range(1).withMetadata("id", {"unit": "m"}).schema["id"].metadata
            {'unit': 'm'}
        """
        described = self[columnName].alias(columnName, metadata=expect("metadata", metadata, dict))
        return self.withColumn(columnName, described)

    def drop(self, *cols: ColumnOrName) -> Self:
        """Leave out columns. A string is a whole name, dots and all; one that the frame lacks is ignored.

        Examples:
            >>> spark.range(1).withColumn("pier", F.lit("north")).drop("id", "absent").columns
            ['pier']
        """
        names = [name for name in cols if isinstance(name, str)]
        columns = [expect("col", column, Column, str) for column in cols if not isinstance(column, str)]
        return self._derive(self._jdf.drop(names, columns))

    def toDF(self, *cols: str) -> Self:
        """Give every column a new name.

        Examples:
            >>> spark.range(1).toDF("berth").columns
            ['berth']
        """
        return self._derive(self._jdf.toDF([expect("cols", name, str) for name in cols]))

    def to(self, schema: StructType) -> Self:
        """Pick, order and convert columns, and their inner fields, by name to fit `schema`.

        Examples:
            >>> spark.range(1).to(StructType().add("pier", "string").add("id", "string")).collect()
            [Row(pier=None, id='0')]
        """
        return self._derive(self._jdf.to(expect("schema", schema, StructType)))

    def alias(self, alias: str) -> Self:
        """Name the frame, so that `name.column` tells the sides of a join apart.

        Examples:
            >>> spark.range(2).alias("a").join(spark.range(2).alias("b"), F.col("a.id") < F.col("b.id")).collect()
            [Row(id=0, id=1)]
        """
        return self._derive(self._jdf.alias(expect("alias", alias, str)))

    def scalar(self) -> Column:
        """This frame's single value, as a subquery of another frame.

        Examples:
            >>> spark.range(5).where(F.col("id") > spark.range(7).agg(F.avg("id")).scalar()).collect()
            [Row(id=4)]
        """
        return Column(Node("scalarSubquery", (), (self._jdf,)))

    def exists(self) -> Column:
        """Whether this frame has a row, as a subquery of another frame. See `Column.outer`.

        Examples:
            >>> spark.range(5).where(spark.range(0).exists()).count()
            0
        """
        return Column(Node("exists", (), (self._jdf,)))
