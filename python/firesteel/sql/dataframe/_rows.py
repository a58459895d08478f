"""Choosing and ordering rows, and spreading them over partitions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

from firesteel.errors import PySparkTypeError, PySparkValueError
from firesteel.errors._arguments import empty, expect, wrong_type
from firesteel.errors._traceback import user_facing
from firesteel.sql._node import Node
from firesteel.sql.column import Column, ColumnOrName, literal, to_column, to_columns, unpacked
from firesteel.sql.dataframe._handle import Handle, names_of


@user_facing
class RowMethods(Handle):
    def filter(self, condition: ColumnOrName) -> Self:
        """The rows for which a condition, a Column or SQL text, is true. Null counts as false.

        Examples:
            >>> spark.range(9).filter(F.col("id") > 5).where("id % 2 = 1").collect()
            [Row(id=7)]
        """
        if isinstance(condition, str):
            condition = Column(Node("sql", (), (condition,)))
        return self._derive(self._jdf.filter(expect("condition", condition, Column, str)))

    where = filter

    def limit(self, num: int) -> Self:
        """At most the first `num` rows.

        Examples:
            >>> spark.range(9).limit(2).collect()
            [Row(id=0), Row(id=1)]
        """
        return self._derive(self._jdf.limit(num))

    def offset(self, num: int) -> Self:
        """All but the first `num` rows.

        Examples:
            >>> spark.range(5).offset(3).collect()
            [Row(id=3), Row(id=4)]
        """
        return self._derive(self._jdf.offset(num))

    def distinct(self) -> Self:
        """Each different row once.

        Examples:
            >>> spark.range(9).select(F.col("id") % 2).distinct().count()
            2
        """
        return self.dropDuplicates()

    def dropDuplicates(self, subset: Sequence[str] | None = None) -> Self:
        """One row for each combination of the columns in `subset`, or of all columns.

        Examples:
            >>> calls = spark.createDataFrame([("Tern", 1), ("Tern", 2)], ["boat", "day"])
            >>> calls.dropDuplicates(["boat"]).collect()
            [Row(boat='Tern', day=1)]
        """
        return self._derive(self._jdf.dropDuplicates(names_of("subset", subset)))

    drop_duplicates = dropDuplicates

    def sort(self, *cols: Any, ascending: bool | Sequence[bool] | None = None) -> Self:
        """Order all rows. A key is a name, a Column, or a position from 1, which is negative to descend.

        `ascending` is one direction for all keys, or a list with one for each.

        Examples:
            >>> spark.range(4).sort(F.col("id") % 2, "id", ascending=[True, False]).collect()
            [Row(id=2), Row(id=0), Row(id=3), Row(id=1)]
        """
        return self._derive(self._jdf.sort(self._sort_keys(cols, ascending)))

    orderBy = sort

    def sortWithinPartitions(self, *cols: Any, ascending: bool | Sequence[bool] | None = None) -> Self:
        """`sort` each partition on its own, which moves no row to another.

        Examples:
            >>> spark.range(4, numPartitions=2).sortWithinPartitions(F.desc("id")).collect()
            [Row(id=1), Row(id=0), Row(id=3), Row(id=2)]
        """
        return self._derive(self._jdf.sortWithinPartitions(self._sort_keys(cols, ascending)))

    def _sort_keys(self, cols: tuple[Any, ...], ascending: bool | Sequence[bool] | None) -> list[Column]:
        given = [self._ordinal(-key).desc() if isinstance(key, int) and key < 0 else key for key in unpacked(cols)]
        keys = self._keys((given,))
        if not keys:
            raise empty("column")
        if ascending is None:
            return keys
        if not isinstance(ascending, (int, list, tuple)):
            raise wrong_type("ascending", ascending, "bool", "list")
        directions = [ascending] * len(keys) if isinstance(ascending, int) else ascending
        if len(directions) != len(keys):
            raise PySparkValueError(
                f"`ascending` has {len(directions)} directions for {len(keys)} keys.", "LENGTH_SHOULD_BE_THE_SAME"
            )
        return [key if up else key.desc() for key, up in zip(keys, directions, strict=True)]

    def sample(
        self, withReplacement: float | bool | None = None, fraction: float | None = None, seed: int | None = None
    ) -> Self:
        """Keep each row with the chance `fraction`. `withReplacement` may be left out: `sample(0.1, 42)`.

        Examples:
            >>> 400 < spark.range(1000).sample(0.5, seed=7).count() < 600
            True
        """
        if isinstance(withReplacement, float):
            withReplacement, fraction, seed = False, withReplacement, seed if fraction is None else int(fraction)
        if not isinstance(withReplacement, bool | None) or not isinstance(fraction, (float, int)):
            raise PySparkTypeError("`sample` needs a fraction, as in sample(0.1).", "NOT_BOOL_OR_FLOAT_OR_INT")
        return self._derive(self._jdf.sampling().sample(bool(withReplacement), fraction, seed))

    def randomSplit(self, weights: Sequence[float], seed: int | None = None) -> list[Self]:
        """Deal the rows at random into one frame for each weight. Every row lands in exactly one.

        Examples:
            >>> train, test = spark.range(100).randomSplit([3, 1], seed=7)
            >>> train.count() + test.count()
            100
        """
        return [self._derive(part) for part in self._jdf.sampling().randomSplit(list(weights), seed)]

    def repartition(self, numPartitions: int | ColumnOrName, *cols: ColumnOrName) -> Self:
        """Move rows into `numPartitions` partitions: by the hash of `cols`, or else evenly. The number is optional.

        Examples:
            >>> spark.range(9).repartition(3).select(F.spark_partition_id()).distinct().count()
            3
        """
        return self._derive(self._jdf.repartition(*_partitioning(numPartitions, cols)))

    def repartitionByRange(self, numPartitions: int | ColumnOrName, *cols: ColumnOrName) -> Self:
        """Like `repartition`, but each partition takes a range of the keys, the lowest first.

        Examples:
            >>> spark.range(9).repartitionByRange(3, "id").select(F.spark_partition_id()).distinct().count()
            3
        """
        count, keys = _partitioning(numPartitions, cols)
        if not keys:
            raise empty("partition-by expression")
        return self._derive(self._jdf.repartitionByRange(count, keys))

    def repartitionById(self, numPartitions: int, partitionIdCol: ColumnOrName) -> Self:
        """Move each row to the partition whose number it holds, modulo `numPartitions`.

        Examples:
            >>> spark.range(3).repartitionById(2, "id").rdd.keys().glom().collect()
            [[0, 2], [1]]
        """
        if expect("numPartitions", numPartitions, int) < 1:
            raise PySparkValueError("There must be at least one partition.", "VALUE_NOT_POSITIVE")
        return self._derive(self._jdf.repartitionById(numPartitions, to_column(partitionIdCol)))

    def coalesce(self, numPartitions: int) -> Self:
        """Merge neighbouring partitions until there are at most `numPartitions`.

        Examples:
            >>> spark.range(9, numPartitions=3).coalesce(1).select(F.spark_partition_id()).distinct().count()
            1
        """
        return self._derive(self._jdf.coalesce(numPartitions))

    def hint(self, name: str, *parameters: Any) -> Self:
        """Advise the planner, as `/*+ name(parameters) */` does in SQL.

        Examples:
            >>> spark.range(9).join(spark.range(2).hint("broadcast"), "id").count()
            2
        """
        values = [to_column(value) if isinstance(value, str) else literal(value) for value in unpacked(parameters)]
        return self._derive(self._jdf.hint(expect("name", name, str), values))


def _partitioning(first: int | ColumnOrName, rest: tuple[Any, ...]) -> tuple[int | None, list[Column]]:
    if isinstance(first, int):
        return first, to_columns(rest)
    return None, to_columns((expect("numPartitions", first, Column, str, list), *rest))
