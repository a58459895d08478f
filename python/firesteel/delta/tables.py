"""Changes to the rows of a Delta table, and its upkeep."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

from firesteel._sql_text import identifier, string_literal
from firesteel.errors import PySparkValueError
from firesteel.errors._missing import missing_method
from firesteel.errors._traceback import user_facing
from firesteel.sql import Column, DataFrame, SparkSession
from firesteel.sql import functions as F
from firesteel.sql.column import unpacked

#: A Column, or SQL text.
Expression: TypeAlias = Column | str


def _column(given: Expression | None) -> Column:
    return F.lit(True) if given is None else F.expr(given) if isinstance(given, str) else given


def _columns(values: Mapping[str, Expression] | None) -> dict[str, Column]:
    if not values:
        raise PySparkValueError("Give a value for at least one column.", "CANNOT_BE_EMPTY", {"item": "column"})
    return {name: _column(value) for name, value in values.items()}


@user_facing
class DeltaTable:
    """A Delta table. Every method sees its newest version.

    Examples:
        >>> from firesteel.delta import DeltaTable
        >>> spark.range(3).write.format("delta").save(f"{folder}/ids")
        >>> ids = DeltaTable.forPath(spark, f"{folder}/ids")
        >>> ids.delete("id = 0")
        >>> ids.update("id = 2", {"id": "id * 10"})
        >>> sorted(ids.toDF().collect())
        [Row(id=1), Row(id=20)]
    """

    def __init__(self, spark: SparkSession, jtable: Any, alias: str | None = None) -> None:
        self._spark, self._jtable, self._alias = spark, jtable, alias
        self._name = f"delta.{identifier(jtable.location())}"

    @classmethod
    def forPath(cls, sparkSession: SparkSession, path: str) -> Self:
        """The table in a folder."""
        table = cls(sparkSession, sparkSession._jsession.delta(os.fspath(path), False))
        table.toDF()  # refuses a folder that holds none
        return table

    @classmethod
    def forName(cls, sparkSession: SparkSession, tableOrViewName: str) -> Self:
        """A table of the catalog."""
        return cls(sparkSession, sparkSession._jsession.delta(tableOrViewName, True))

    @classmethod
    def isDeltaTable(cls, sparkSession: SparkSession, identifier: str) -> bool:
        """Whether a folder holds one."""
        return bool(sparkSession._jsession.delta(os.fspath(identifier), False).exists())

    def alias(self, aliasName: str) -> Self:
        """The same table, under a name that conditions can use."""
        return type(self)(self._spark, self._jtable, aliasName)

    def toDF(self) -> DataFrame:
        """Its rows."""
        rows = DataFrame(self._jtable.toDF(), self._spark)
        return rows.alias(self._alias) if self._alias else rows

    def delete(self, condition: Expression | None = None) -> None:
        """Delete the rows that meet a condition, or all."""
        self._jtable.modify(self._alias or "$target", _column(condition), None)

    def update(self, condition: Expression | None = None, set: Mapping[str, Expression] | None = None) -> None:
        """Give new values to some columns of the rows that meet a condition, or of all."""
        self._jtable.modify(self._alias or "$target", _column(condition), _columns(set))

    def merge(self, source: DataFrame, condition: Expression) -> DeltaMergeBuilder:
        """Begin to describe what the rows of `source` do to those of the table that they match."""
        return DeltaMergeBuilder(self, source, _column(condition))

    def history(self, limit: int | None = None) -> DataFrame:
        """Its versions, the newest first."""
        return self._spark.sql(f"DESCRIBE HISTORY {self._name}" + ("" if limit is None else f" LIMIT {limit:d}"))

    def detail(self) -> DataFrame:
        """One row about its files and settings."""
        return self._spark.sql(f"DESCRIBE DETAIL {self._name}")

    def vacuum(self, retentionHours: float | None = None) -> DataFrame:
        """Delete the files that no version of the last week, or of that many hours, needs."""
        return self._spark.sql(
            f"VACUUM {self._name}" + ("" if retentionHours is None else f" RETAIN {retentionHours:f} HOURS")
        )

    def restoreToVersion(self, version: int) -> DataFrame:
        """Add a version with the rows of an earlier one."""
        return self._spark.sql(f"RESTORE {self._name} VERSION AS OF {version:d}")

    def restoreToTimestamp(self, timestamp: str) -> DataFrame:
        """Add a version with the rows that it had at a time."""
        return self._spark.sql(f"RESTORE {self._name} TIMESTAMP AS OF {string_literal(timestamp)}")

    def optimize(self) -> DeltaOptimizeBuilder:
        """Begin to describe how its files are to be rewritten."""
        return DeltaOptimizeBuilder(self._spark, f"OPTIMIZE {self._name}")

    create = createIfNotExists = createOrReplace = missing_method("the builder of Delta tables", "Use CREATE TABLE.")
    convertToDelta = generate = upgradeTableProtocol = clone = missing_method("this operation on Delta tables")


@user_facing
@dataclass(frozen=True)
class DeltaMergeBuilder:
    """The clauses of a merge. Of those for one kind of row, the first whose condition holds applies."""

    _table: DeltaTable
    _source: DataFrame
    _condition: Column
    _clauses: tuple[Any, ...] = ()
    _evolves: bool = False

    def _when(self, match: str, condition: Expression | None, values: dict[str, Column] | None) -> Self:
        return replace(self, _clauses=(*self._clauses, (match, _column(condition), values)))

    def whenMatchedUpdate(
        self, condition: Expression | None = None, set: Mapping[str, Expression] | None = None
    ) -> Self:
        """Update some columns of a row that has a match."""
        return self._when("BOTH", condition, _columns(set))

    def whenMatchedUpdateAll(self, condition: Expression | None = None) -> Self:
        """Give a row that has a match all the values of that."""
        return self._when("BOTH", condition, {})

    def whenMatchedDelete(self, condition: Expression | None = None) -> Self:
        """Delete a row that has a match."""
        return self._when("BOTH", condition, None)

    def whenNotMatchedInsert(
        self, condition: Expression | None = None, values: Mapping[str, Expression] | None = None
    ) -> Self:
        """Insert some values for a source row without a match."""
        return self._when("SOURCE_ONLY", condition, _columns(values))

    def whenNotMatchedInsertAll(self, condition: Expression | None = None) -> Self:
        """Insert a source row without a match."""
        return self._when("SOURCE_ONLY", condition, {})

    def whenNotMatchedBySourceUpdate(
        self, condition: Expression | None = None, set: Mapping[str, Expression] | None = None
    ) -> Self:
        """Update some columns of a row without a match."""
        return self._when("TARGET_ONLY", condition, _columns(set))

    def whenNotMatchedBySourceDelete(self, condition: Expression | None = None) -> Self:
        """Delete a row without a match."""
        return self._when("TARGET_ONLY", condition, None)

    def withSchemaEvolution(self) -> Self:
        """Let the clauses that take all of the source's values add its columns to the table."""
        return replace(self, _evolves=True)

    def execute(self) -> DataFrame:
        """Carry it out, and return how many rows were updated, deleted and inserted."""
        table, parts = self._table, [[clause[at] for clause in self._clauses] for at in range(3)]
        counts = table._jtable.merge(
            table._alias or "$target", self._source._jdf, self._condition, *parts, self._evolves
        )
        return DataFrame(counts, table._spark)


@user_facing
@dataclass(frozen=True)
class DeltaOptimizeBuilder:
    """Made by `DeltaTable.optimize`."""

    _spark: SparkSession
    _statement: str

    def where(self, partitionFilter: str) -> Self:
        """Keep to the files with rows that meet a condition, which is SQL text."""
        return replace(self, _statement=f"{self._statement} WHERE {partitionFilter}")

    def executeCompaction(self) -> DataFrame:
        """Join small files."""
        return self._spark.sql(self._statement)

    def executeZOrderBy(self, *cols: str | list[str]) -> DataFrame:
        """Rewrite the files, sorted by these columns in turn."""
        return self._spark.sql(f"{self._statement} ZORDER BY ({', '.join(map(identifier, unpacked(cols)))})")
