"""Joins and set operations."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import reduce
from typing import Self

from firesteel.errors._arguments import expect, wrong_type
from firesteel.errors._traceback import user_facing
from firesteel.sql.column import Column
from firesteel.sql.dataframe._handle import Handle


@user_facing
class CombiningMethods(Handle):
    def join(
        self, other: Self, on: str | Column | Sequence[str] | Sequence[Column] | None = None, how: str | None = None
    ) -> Self:
        """Pair rows of two frames. `on` is a condition, or names that both have, which then appear once.

        `how` is inner (the default), cross, left, right, full, semi or anti, or a longer spelling such as left_outer.

        Examples:
            >>> boats = spark.createDataFrame([(1, "Tern")], ["id", "boat"])
            >>> spark.range(2).join(boats, "id", "left").sort("id").collect()
            [Row(id=0, boat=None), Row(id=1, boat='Tern')]
        """
        kind = expect("how", how or "inner", str)
        criteria = [] if on is None else list(on) if isinstance(on, (list, tuple)) else [on]
        if criteria and all(isinstance(name, str) for name in criteria):
            return self._derive(self._jdf.joinUsing(_frame(other), criteria, kind))
        conditions = [expect("on", condition, Column) for condition in criteria]
        return self._derive(
            self._jdf.join(_frame(other), reduce(operator.and_, conditions) if criteria else None, kind)
        )

    def crossJoin(self, other: Self) -> Self:
        """Every row of this frame beside every row of the other.

        Examples:
            >>> spark.range(2).crossJoin(spark.range(3)).count()
            6
        """
        return self.join(other, how="cross")

    def lateralJoin(self, other: Self, on: Column | None = None, how: str | None = None) -> Self:
        """An inner, left or cross join in which `other` may read this frame's row, through `Column.outer`.

        Examples:
            >>> below = spark.range(9).toDF("lower").where(F.col("lower") < F.col("id").outer())
            >>> spark.range(2).lateralJoin(below).collect()
            [Row(id=1, lower=0)]
        """
        condition = None if on is None else expect("on", on, Column)
        return self._derive(self._jdf.lateralJoin(_frame(other), condition, how or "inner"))

    def union(self, other: Self) -> Self:
        """This frame's rows and then the other's, duplicates included. Columns are matched by position.

        Examples:
            >>> spark.range(1).union(spark.range(2)).collect()
            [Row(id=0), Row(id=0), Row(id=1)]
        """
        return self._derive(self._jdf.combine("union", True, _frame(other)))

    unionAll = union

    def unionByName(self, other: Self, allowMissingColumns: bool = False) -> Self:
        """`union`, with columns matched by name. With `allowMissingColumns`, those that one side lacks are null.

        Examples:
            >>> spark.range(1).unionByName(spark.range(1).toDF("n"), allowMissingColumns=True).collect()
            [Row(id=0, n=None), Row(id=None, n=0)]
        """
        return self._derive(self._jdf.unionByName(_frame(other), allowMissingColumns))

    def intersect(self, other: Self) -> Self:
        """The rows that both frames have, each once.

        Examples:
            >>> spark.range(3).intersect(spark.range(2, 9)).collect()
            [Row(id=2)]
        """
        return self._derive(self._jdf.combine("intersect", False, _frame(other)))

    def intersectAll(self, other: Self) -> Self:
        """The rows that both frames have, as often as both have them.

        Examples:
            >>> spark.createDataFrame([7, 7, 7], "int").intersectAll(spark.createDataFrame([7, 7], "int")).count()
            2
        """
        return self._derive(self._jdf.combine("intersect", True, _frame(other)))

    def subtract(self, other: Self) -> Self:
        """The rows that the other frame lacks, each once.

        Examples:
            >>> spark.range(3).subtract(spark.range(2)).collect()
            [Row(id=2)]
        """
        return self._derive(self._jdf.combine("except", False, _frame(other)))

    def exceptAll(self, other: Self) -> Self:
        """This frame's rows, less one for each equal row of the other.

        Examples:
            >>> spark.createDataFrame([7, 7, 7], "int").exceptAll(spark.createDataFrame([7], "int")).count()
            2
        """
        return self._derive(self._jdf.combine("except", True, _frame(other)))


def _frame(other: object) -> Handle:
    if not isinstance(other, Handle):
        raise wrong_type("other", other, "DataFrame")
    return other
