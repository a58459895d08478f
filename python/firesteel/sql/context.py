"""The entry point that came before `SparkSession`, which older scripts still use."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self

from firesteel._sql_text import identifier
from firesteel.errors._missing import missing_class
from firesteel.sql.session import SparkSession

if TYPE_CHECKING:
    from firesteel.context import SparkContext
    from firesteel.sql.dataframe import DataFrame

# Where each attribute of an SQLContext is found on its session.
_PLACES = {
    **{name: name for name in ("createDataFrame", "range", "read", "readStream", "sql", "streams", "table", "udf")},
    **{name: f"catalog.{name}" for name in ("cacheTable", "clearCache", "createExternalTable", "uncacheTable")},
    "dropTempTable": "catalog.dropTempView",
    "getConf": "conf.get",
    "registerFunction": "udf.register",
    "setConf": "conf.set",
    "udtf": "udtf",
}


class SQLContext:
    """A session's methods under their older names.

    Examples:
        >>> SQLContext(sc, spark).sql("SELECT 6 * 7 AS answer").collect()
        [Row(answer=42)]
    """

    def __init__(self, sparkContext: SparkContext, sparkSession: SparkSession | None = None) -> None:
        self.sparkSession = sparkSession or SparkSession._running() or SparkSession(sparkContext)

    def __getattr__(self, name: str) -> Any:
        if name not in _PLACES:
            raise AttributeError(f"An SQLContext has no attribute {name!r}.")
        return attrgetter(_PLACES[name])(self.sparkSession)

    @classmethod
    def getOrCreate(cls, sc: SparkContext) -> Self:
        """A context on the active session.

        Examples:
            >>> SQLContext.getOrCreate(sc).range(3).count()
            3
        """
        return cls(sc)

    def newSession(self) -> Self:
        """A context on a new session.

        Examples:
            >>> SQLContext(sc, spark).newSession().sparkSession is spark
            False
        """
        return type(self)(self.sparkSession.sparkContext, self.sparkSession.newSession())

    def registerDataFrameAsTable(self, df: DataFrame, tableName: str) -> None:
        """The same as `df.createOrReplaceTempView(tableName)`.

        Examples:
            >>> SQLContext(sc, spark).registerDataFrameAsTable(spark.range(3), "berths")
            >>> spark.table("berths").count()
            3
        """
        df.createOrReplaceTempView(tableName)

    def tables(self, dbName: str | None = None) -> DataFrame:
        """The answer to `SHOW TABLES`.

        Examples:
            >>> SQLContext(sc, spark).tables().columns
            ['namespace', 'tableName', 'isTemporary']
        """
        return self.sparkSession.sql("SHOW TABLES" if dbName is None else f"SHOW TABLES IN {identifier(dbName)}")

    def tableNames(self, dbName: str | None = None) -> list[str]:
        """The names in `tables`.

        Examples:
            >>> spark.range(3).createTempView("berths")
            >>> "berths" in SQLContext(sc, spark).tableNames()
            True
        """
        return [row.tableName for row in self.tables(dbName).collect()]


HiveContext = missing_class("HiveContext", "a Hive metastore")
