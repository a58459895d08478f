"""A plan, and the order of its rows."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from firesteel.sql import Column, DataFrame, SparkSession, Window, WindowSpec
from firesteel.sql import functions as F

Step = Callable[[DataFrame], DataFrame]
_numbers = itertools.count()


def fresh_name() -> str:
    return f"c{next(_numbers)}"


def session() -> SparkSession:
    return SparkSession.getActiveSession() or SparkSession.builder.getOrCreate()


class Key(NamedTuple):
    name: str
    ascending: bool = True
    nulls_first: bool = False

    @property
    def column(self) -> Column:
        way = f"{'asc' if self.ascending else 'desc'}_nulls_{'first' if self.nulls_first else 'last'}"
        column: Column = getattr(F.col(self.name), way)()
        return column

    def reversed(self) -> Key:
        return Key(self.name, not self.ascending, not self.nulls_first)


class Rows:
    """`order` tells any two rows apart. It is only a promise: the frame is sorted when something looks at the order,
    and the optimizer drops that sort where the rows lie in order already.

    Rows that differ only by added columns share an `origin`. They need no join to meet: one repeats the other's steps.
    """

    def __init__(
        self, frame: DataFrame, order: Sequence[Key], origin: Rows | None = None, steps: tuple[Step, ...] = ()
    ) -> None:
        self.frame, self.order, self.steps = frame, tuple(order), steps
        self.origin: Rows = origin or self
        #: The column in which `numbered` counts from 0.
        self.position: str = origin.position if origin else fresh_name()
        self._is_numbered = False

    @staticmethod
    def as_they_lie(frame: DataFrame) -> Rows:
        rows = Rows(frame, ())
        rows.frame, rows.order, rows._is_numbered = rows._number(frame), (Key(rows.position),), True
        return rows

    def then(self, step: Step) -> Rows:
        """`step` adds columns, and leaves each row there once."""
        return Rows(step(self.frame), self.order, self.origin, (*self.steps, step))

    def adding(self, columns: Mapping[str, Column]) -> Rows:
        named = [column.alias(name) for name, column in columns.items()]
        return self.then(lambda frame: frame.select("*", *named)) if named else self

    def meeting(self, other: Rows) -> Rows:
        """With the columns of both, which have one origin."""
        rows, other = sorted([self, other], key=lambda each: -len(each.steps))
        taken = set(rows.steps)
        for step in other.steps:
            rows = rows if step in taken else rows.then(step)
        return rows

    def numbered(self) -> Rows:
        step = self.origin._number
        return self if self.origin._is_numbered or step in self.steps else self.then(step)

    def _number(self, frame: DataFrame) -> DataFrame:
        count = F.count(F.lit(1)).over(self.window().rowsBetween(Window.unboundedPreceding, 0))
        return frame.select("*", (count - 1).alias(self.position))

    def window(self, *partition_by: Column) -> WindowSpec:
        return Window.partitionBy(*partition_by).orderBy(*(key.column for key in self.order))

    def in_order(self) -> DataFrame:
        return self.frame.orderBy(*(key.column for key in self.order))

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(key.name for key in self.order))

    def narrow(self, names: Iterable[str]) -> DataFrame:
        """These columns, and those of the order."""
        return self.frame.select(*dict.fromkeys([*names, *self.keys]))

    def any(self, condition: Column) -> bool:
        return not self.frame.where(condition).isEmpty()

    def looking_up(self, other: DataFrame, keys: Sequence[tuple[Column, Column]], values: Mapping[str, Column]) -> Rows:
        """Adds `values` from the one row of `other` whose keys, the second of each pair, equal this row's."""
        names = [fresh_name() for _ in keys]
        wanted = {name: theirs for name, (_, theirs) in zip(names, keys, strict=True)} | dict(values)
        source = other.select(*(column.alias(name) for name, column in wanted.items()))
        matches = all_of(ours.eqNullSafe(F.col(name)) for name, (ours, _) in zip(names, keys, strict=True))
        return self.then(lambda frame: frame.join(source, matches, "left").drop(*names))


def all_of(conditions: Iterable[Column]) -> Column:
    return _balanced(list(conditions) or [F.lit(True)], operator.and_)


def any_of(conditions: Iterable[Column]) -> Column:
    return _balanced(list(conditions) or [F.lit(False)], operator.or_)


def _balanced(parts: list[Column], join: Callable[[Column, Column], Column]) -> Column:
    half = len(parts) // 2
    return join(_balanced(parts[:half], join), _balanced(parts[half:], join)) if half else parts[0]
