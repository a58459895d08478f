"""`spark.catalog`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from firesteel._sql_text import identifier, string_literal
from firesteel.conf import setting_text
from firesteel.errors import AnalysisException
from firesteel.errors._traceback import user_facing
from firesteel.storagelevel import StorageLevel

if TYPE_CHECKING:
    from firesteel.sql.dataframe import DataFrame
    from firesteel.sql.session import SparkSession
    from firesteel.sql.types import StructType


class Database(NamedTuple):
    """A database of a catalog."""

    name: str
    catalog: str | None
    description: str | None
    locationUri: str


class Table(NamedTuple):
    """A table or a view."""

    name: str
    catalog: str | None
    namespace: list[str] | None
    description: str | None
    tableType: str
    isTemporary: bool

    @property
    def database(self) -> str | None:
        """The database that it is in, if any."""
        return self.namespace[0] if self.namespace else None


class CatalogMetadata(NamedTuple):
    """A catalog."""

    name: str
    description: str | None


class Column(NamedTuple):
    """A column of a table or a view."""

    name: str
    description: str | None
    dataType: str
    nullable: bool
    isPartition: bool
    isBucket: bool
    isCluster: bool


class Function(NamedTuple):
    """A function, built in or registered."""

    name: str
    catalog: str | None
    namespace: list[str] | None
    description: str | None
    className: str | None
    isTemporary: bool


@user_facing
class Catalog:
    """The session's databases, tables and views, and what of them is cached."""

    def __init__(self, sparkSession: SparkSession) -> None:
        self._session = sparkSession

    def currentCatalog(self) -> str:
        """The catalog in which names are looked up."""
        return str(self._session._jsession.catalog().currentCatalog())

    def setCurrentCatalog(self, catalogName: str) -> None:
        """Look names up in another catalog."""
        self._run(f"USE CATALOG {self._name(catalogName)}")

    def listCatalogs(self, pattern: str | None = None) -> list[CatalogMetadata]:
        """The catalogs of the warehouse."""
        return [CatalogMetadata(name, None) for (name,) in self._run(f"SHOW CATALOGS {_like(pattern)}")]

    def currentDatabase(self) -> str:
        """The database in which names are looked up.

        Examples:
            >>> spark.catalog.currentDatabase()
            'default'
        """
        return str(self._session._jsession.catalog().currentDatabase())

    def setCurrentDatabase(self, dbName: str) -> None:
        """Look names up in another database."""
        self._run(f"USE DATABASE {self._name(dbName)}")

    def listDatabases(self, pattern: str | None = None) -> list[Database]:
        """The databases of the current catalog. In a pattern, `*` is any text and `|` separates alternatives."""
        return [self.getDatabase(identifier(name)) for (name,) in self._run(f"SHOW DATABASES {_like(pattern)}")]

    def getDatabase(self, dbName: str) -> Database:
        """One database."""
        facts = dict(self._run(f"DESCRIBE DATABASE {self._name(dbName)}"))
        return Database(facts["Namespace Name"], facts["Catalog Name"], facts["Comment"], facts["Location"])

    def databaseExists(self, dbName: str) -> bool:
        """Whether there is such a database."""
        try:
            return bool(self.getDatabase(dbName))
        except AnalysisException:
            return False

    def listTables(self, dbName: str | None = None, pattern: str | None = None) -> list[Table]:
        """The tables and views of a database, and the temporary views."""
        place = "" if dbName is None else f"IN {self._name(dbName)}"
        return [
            Table(name, None, [database] if database else [], None, "TEMPORARY", True)
            if temporary
            else self.getTable(f"{dbName or identifier(database)}.{identifier(name)}")
            for database, name, temporary in self._run(f"SHOW TABLES {place} {_like(pattern)}")
        ]

    def getTable(self, tableName: str) -> Table:
        """One table or view."""
        rows = [row[:2] for row in self._run(f"DESCRIBE EXTENDED {self._name(tableName)}")]
        if ("# Detailed Table Information", "") not in rows:
            *database, name = self._parts(tableName)
            return Table(name, None, database, None, "TEMPORARY", True)
        facts = dict(rows[rows.index(("# Detailed Table Information", "")) :])
        return Table(facts["Table"], facts["Catalog"], [facts["Database"]], facts.get("Comment"), facts["Type"], False)

    def tableExists(self, tableName: str, dbName: str | None = None) -> bool:
        """Whether there is such a table or view.

        Examples:
            >>> spark.catalog.tableExists("tides")
            False
        """
        parts = self._parts(tableName) if dbName is None else [*self._parts(dbName), tableName]
        return bool(self._session._jsession.catalog().exists(parts))

    def listColumns(self, tableName: str, dbName: str | None = None) -> list[Column]:
        """The columns of a table or view.

        Examples:
            >>> spark.range(1).createTempView("berths")
            >>> spark.catalog.listColumns("berths")[0].dataType
            'bigint'
        """
        name = self._name(tableName if dbName is None else f"{dbName}.{identifier(tableName)}")
        fields, described = self._session.table(name).schema, self._run(f"DESCRIBE {name}")
        partitions = [row[0] for row in described[len(fields) + 2 :]]
        return [
            Column(field.name, comment, kind, field.nullable, field.name in partitions, False, False)
            for field, (_, kind, comment) in zip(fields, described, strict=False)
        ]

    def createTable(
        self,
        tableName: str,
        path: str | None = None,
        source: str | None = None,
        schema: StructType | None = None,
        description: str | None = None,
        **options: Any,
    ) -> DataFrame:
        """Make a table, which is empty or stands for the files at `path`, and return its rows."""
        given = {key: setting_text(value) for key, value in {**options, "path": path}.items() if value is not None}
        clauses = {
            "({})": schema and schema.toDDL(),
            "USING {}": source and identifier(source),
            "OPTIONS ({})": ", ".join(f"{string_literal(key)} {string_literal(text)}" for key, text in given.items()),
            "COMMENT {}": description and string_literal(description),
        }
        self._run(
            " ".join(
                [
                    f"CREATE TABLE {self._name(tableName)}",
                    *(form.format(text) for form, text in clauses.items() if text),
                ]
            )
        )
        return self._session.table(tableName)

    createExternalTable = createTable

    def listFunctions(self, dbName: str | None = None, pattern: str | None = None) -> list[Function]:
        """The built-in functions and those that the session has registered. No database has any of its own."""
        if dbName is not None:
            self.getDatabase(dbName)
        return [
            Function(name, None, None, None, None, True) for (name,) in self._run(f"SHOW FUNCTIONS {_like(pattern)}")
        ]

    def functionExists(self, functionName: str, dbName: str | None = None) -> bool:
        """Whether there is such a function."""
        return dbName is None and any(each.name == functionName.lower() for each in self.listFunctions())

    def getFunction(self, functionName: str) -> Function:
        """One function."""
        self._run(f"DESCRIBE FUNCTION {self._name(functionName)}")
        return Function(functionName, None, None, None, None, True)

    def dropTempView(self, viewName: str) -> bool:
        """Drop a temporary view and its cache. The result says whether there was one."""
        return bool(self._session._jsession.catalog().dropTempView([viewName]))

    def dropGlobalTempView(self, viewName: str) -> bool:
        """Drop a global temporary view and its cache. The result says whether there was one."""
        return bool(self._session._jsession.catalog().dropTempView(["global_temp", viewName]))

    def cacheTable(self, tableName: str, storageLevel: StorageLevel | None = None) -> None:
        """Keep the rows of a table or view once they are first read."""
        self._session.table(tableName).persist(storageLevel or StorageLevel.MEMORY_AND_DISK_DESER)

    def isCached(self, tableName: str) -> bool:
        """Whether a table or view is cached."""
        return self._session.table(tableName).storageLevel != StorageLevel.NONE

    def uncacheTable(self, tableName: str) -> None:
        """Free the cached rows of a table or view."""
        self._session.table(tableName).unpersist()

    def clearCache(self) -> None:
        """Free all cached rows."""
        self._run("CLEAR CACHE")

    def refreshTable(self, tableName: str) -> None:
        """List a table's files again, after another program has changed them."""
        self._run(f"REFRESH TABLE {self._name(tableName)}")

    recoverPartitions = refreshTable

    def refreshByPath(self, path: str) -> None:
        """List the files under a path again, for every frame and cache that reads them."""
        self._session.sparkContext._jsc.cache().changed(path)

    def _run(self, statement: str) -> list[Any]:
        return self._session.sql(statement).collect()

    def _parts(self, name: str) -> list[str]:
        return list(self._session._jsession.parseName(name))

    def _name(self, name: str) -> str:
        return ".".join(map(identifier, self._parts(name)))


def _like(pattern: str | None) -> str:
    return "" if pattern is None else f"LIKE {string_literal(pattern)}"
