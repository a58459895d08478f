"""What all parts of DataFrame share: the handle on the engine's plan, and its schema."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from firesteel.errors import PySparkIndexError
from firesteel.errors._arguments import expect
from firesteel.errors._traceback import user_facing
from firesteel.sql._node import Node
from firesteel.sql.column import Column, to_column, unpacked
from firesteel.sql.types import StructType

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.sql.session import SparkSession


@user_facing
class Handle:
    def __init__(self, jdf: Remote, session: SparkSession) -> None:
        self._jdf = jdf
        self._session = session

    def _derive(self, jdf: Remote) -> Self:
        return type(self)(jdf, self._session)

    def _for_engine(self) -> tuple[None, object]:
        return None, self._jdf

    @cached_property
    def _schema(self) -> StructType:
        schema: StructType = self._jdf.schema()
        return schema

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return tuple(self._jdf.columns())

    def _keys(self, cols: tuple[Any, ...]) -> list[Column]:
        """Grouping or sort keys, among which an integer is a position counted from 1."""
        return [self._ordinal(key) if isinstance(key, int) else to_column(key) for key in unpacked(cols)]

    def _ordinal(self, position: int) -> Column:
        if not 1 <= position <= len(self._names):
            raise PySparkIndexError(
                f"Positions run from 1 to {len(self._names)}, so there is no column {position}.",
                "INDEX_NOT_POSITIVE" if position < 1 else "INDEX_OUT_OF_RANGE",
                {"index": str(position)},
            )
        return Column(Node("ordinal", (), (position,)))

    @property
    def sparkSession(self) -> SparkSession:
        """The session that made this frame.

        Examples:
            >>> spark.range(1).sparkSession is spark
            True
        """
        return self._session

    @property
    def schema(self) -> StructType:
        """The columns' names and types. It is a copy, free to change.

        Examples:
            >>> spark.range(1).schema
            StructType([StructField('id', LongType(), False)])
        """
        return self._schema._copy()

    @property
    def columns(self) -> list[str]:
        """The columns' names, in order.

        Examples:
            >>> spark.range(1).withColumn("pier", F.lit("north")).columns
            ['id', 'pier']
        """
        return list(self._names)

    @property
    def dtypes(self) -> list[tuple[str, str]]:
        """Each column's name, and its type as SQL spells it.

        Examples:
            >>> spark.range(1).dtypes
            [('id', 'bigint')]
        """
        return [(field.name, field.dataType.simpleString()) for field in self._schema]


def names_of(argument: str, value: Any) -> list[str] | None:
    """An optional argument that is one column's name or several."""
    if value is None:
        return None
    names = [value] if isinstance(value, str) else expect(argument, value, list, str, tuple, set)
    return [expect(argument, name, str) for name in names]
