"""`DataFrame.mergeInto`: Spark's spelling of `DeltaTable.merge`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from firesteel.errors._traceback import user_facing
from firesteel.sql.column import Column

if TYPE_CHECKING:
    from firesteel.sql.dataframe import DataFrame


@user_facing
class MergeIntoWriter:
    """The clauses of a merge. Conditions name the table by the last part of its name."""

    def __init__(self, df: DataFrame, table: str, condition: Column) -> None:
        from firesteel.delta import DeltaTable

        target = DeltaTable.forName(df.sparkSession, table).alias(table.rpartition(".")[2].strip("`"))
        self._merge = target.merge(df, condition)

    def whenMatched(self, condition: Column | None = None) -> MergeClause:
        """For rows of the table that have a match: `updateAll`, `update` or `delete`."""
        return MergeClause(self, "whenMatched", condition)

    def whenNotMatched(self, condition: Column | None = None) -> MergeClause:
        """For rows of the frame without a match: `insertAll` or `insert`."""
        return MergeClause(self, "whenNotMatched", condition)

    def whenNotMatchedBySource(self, condition: Column | None = None) -> MergeClause:
        """For rows of the table without a match: `update` or `delete`."""
        return MergeClause(self, "whenNotMatchedBySource", condition)

    def withSchemaEvolution(self) -> Self:
        """Let `updateAll` and `insertAll` add the frame's columns to the table."""
        self._merge = self._merge.withSchemaEvolution()
        return self

    def merge(self) -> None:
        """Carry it out."""
        self._merge.execute()


def _action(name: str) -> Callable[..., MergeIntoWriter]:
    def act(clause: MergeClause, *values: Any, **named: Any) -> MergeIntoWriter:
        writer = clause._writer
        writer._merge = getattr(writer._merge, clause._when + name)(clause._condition, *values, *named.values())
        return writer

    return act


@user_facing
class MergeClause:
    """A clause that waits for its action. `update` and `insert` take a dictionary from names to columns."""

    def __init__(self, writer: MergeIntoWriter, when: str, condition: Column | None) -> None:
        self._writer, self._when, self._condition = writer, when, condition

    update, updateAll, delete = _action("Update"), _action("UpdateAll"), _action("Delete")
    insert, insertAll = _action("Insert"), _action("InsertAll")
