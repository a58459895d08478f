"""`DataFrame.writeTo`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from firesteel._sql_text import identifier
from firesteel.errors._arguments import expect
from firesteel.errors._traceback import user_facing
from firesteel.sql.column import Column
from firesteel.sql.readwriter._writer import DataFrameWriter

if TYPE_CHECKING:
    from firesteel.sql.dataframe import DataFrame


@user_facing
class DataFrameWriterV2:
    """Writes a frame to a table of the catalog, matching columns by name.

    Examples:
        >>> rows = spark.createDataFrame([(1, "a"), (2, "b")], "id long, kind string")
        >>> rows.writeTo("kinds").partitionedBy("kind").create()
        >>> spark.createDataFrame([("b", 7)], "kind string, id long").writeTo("kinds").overwritePartitions()
        >>> spark.table("kinds").orderBy("id").collect()
        [Row(id=1, kind='a'), Row(id=7, kind='b')]
        >>> _ = spark.sql("DROP TABLE kinds")
    """

    def __init__(self, df: DataFrame, table: str) -> None:
        self._df, self._table = df, expect("table", table, str)
        self._files = DataFrameWriter(df)
        self._properties: dict[str, str] = {}

    def using(self, provider: str) -> Self:
        """Choose the format of a new table."""
        self._files.format(provider)
        return self

    def option(self, key: str, value: Any) -> Self:
        """Set an option of the format."""
        self._files.option(key, value)
        return self

    def options(self, **options: Any) -> Self:
        """`option` for each keyword."""
        self._files.options(**options)
        return self

    def tableProperty(self, property: str, value: str) -> Self:
        """Give a new table a property."""
        self._properties[expect("property", property, str)] = expect("value", value, str)
        return self

    def partitionedBy(self, col: Column | str, *cols: Column | str) -> Self:
        """Give a new table a folder for each value of these columns."""
        self._files.partitionBy(self._df.select(col, *cols).columns)
        return self

    def clusterBy(self, col: str, *cols: str) -> Self:
        """Sort the rows of this write."""
        self._files.clusterBy(col, *cols)
        return self

    def create(self) -> None:
        """Make the table, which must not exist."""
        self._save("error", {})

    def createOrReplace(self) -> None:
        """Make the table, in the place of any that has its name."""
        self._save("overwrite", {"overwriteSchema": True})

    def replace(self) -> None:
        """Make the table anew. It must exist."""
        self._existing()
        self.createOrReplace()

    def append(self) -> None:
        """Add the rows to the table, which must exist."""
        self._existing()
        self._save("append", {})

    def overwrite(self, condition: Column) -> None:
        """Put the rows in the place of those of a Delta table that meet `condition`."""
        table = self._df.sparkSession._jsession.delta(self._table, True)
        table.replaceWhere(self._files._arranged()._jdf, expect("condition", condition, Column), self._files._options)

    def overwritePartitions(self) -> None:
        """Replace those partitions of the table for which the frame has rows."""
        names = self._existing().columns
        surplus = [name for name in self._df.columns if name.lower() not in map(str.lower, names)]
        in_order = self._files._arranged().select(*map(identifier, names + surplus))
        files = DataFrameWriter(in_order).options(**self._files._options).option("partitionOverwriteMode", "dynamic")
        files.insertInto(self._table, overwrite=True)

    def _existing(self) -> DataFrame:
        return self._df.sparkSession.table(self._table)

    def _save(self, mode: str, options: dict[str, Any]) -> None:
        self._files._writer(None, mode, None, options).saveAsTable(self._table, self._properties)
