"""Functions that give a table, as they do after `FROM` in SQL."""

from __future__ import annotations

from typing import TYPE_CHECKING

from firesteel.errors._arguments import empty, expect
from firesteel.errors._missing import missing_method
from firesteel.errors._traceback import user_facing
from firesteel.sql.column import Column
from firesteel.sql.dataframe import DataFrame

if TYPE_CHECKING:
    from firesteel.sql.session import SparkSession


@user_facing
class TableValuedFunction:
    """What `SparkSession.tvf` gives. The arguments are constants, or `Column.outer` columns in a lateral join.

    Examples:
        >>> spark.range(2).lateralJoin(spark.tvf.explode(F.array(F.col("id").outer(), F.lit(7)))).count()
        4
    """

    def __init__(self, sparkSession: SparkSession) -> None:
        self._session = sparkSession
        self.range = sparkSession.range

    def _call(self, name: str, *arguments: Column) -> DataFrame:
        columns = [expect("arguments", argument, Column) for argument in arguments]
        return DataFrame(self._session._jsession.tableFunction(name, columns), self._session)

    def explode(self, collection: Column) -> DataFrame:
        """A row for each element of an array, or each entry of a map.

        Examples:
            >>> spark.tvf.explode(F.lit([4, 2])).collect()
            [Row(col=4), Row(col=2)]
        """
        return self._call("explode", collection)

    def explode_outer(self, collection: Column) -> DataFrame:
        """`explode`, with a row of nulls where it would give none.

        Examples:
            >>> spark.tvf.explode_outer(F.array()).collect()
            [Row(col=None)]
        """
        return self._call("explode_outer", collection)

    def posexplode(self, collection: Column) -> DataFrame:
        """`explode`, with each element's position.

        Examples:
            >>> spark.tvf.posexplode(F.lit([4, 2])).collect()
            [Row(pos=0, col=4), Row(pos=1, col=2)]
        """
        return self._call("posexplode", collection)

    def posexplode_outer(self, collection: Column) -> DataFrame:
        """`posexplode`, with a row of nulls where it would give none.

        Examples:
            >>> spark.tvf.posexplode_outer(F.array()).collect()
            [Row(pos=None, col=None)]
        """
        return self._call("posexplode_outer", collection)

    def inline(self, input: Column) -> DataFrame:
        """A row for each struct of an array, with a column for each field.

        Examples:
            >>> spark.tvf.inline(F.array(F.struct(F.lit("north").alias("pier")))).collect()
            [Row(pier='north')]
        """
        return self._call("inline", input)

    def inline_outer(self, input: Column) -> DataFrame:
        """`inline`, with a row of nulls where it would give none.

        Examples:
            >>> spark.tvf.inline_outer(F.lit(None).cast("array<struct<pier: string>>")).collect()
            [Row(pier=None)]
        """
        return self._call("inline_outer", input)

    def json_tuple(self, input: Column, *fields: Column) -> DataFrame:
        """One row with the named members of a JSON object, as text.

        Examples:
            >>> spark.tvf.json_tuple(F.lit('{"depth": 4}'), F.lit("depth")).collect()
            [Row(c0='4')]
        """
        if not fields:
            raise empty("field")
        return self._call("json_tuple", input, *fields)

    def stack(self, n: Column, *fields: Column) -> DataFrame:
        """The values in `fields`, laid out in `n` rows.

        Examples:
            >>> spark.tvf.stack(F.lit(2), F.lit("low"), F.lit("high")).collect()
            [Row(col0='low'), Row(col0='high')]
        """
        return self._call("stack", n, *fields)

    def variant_explode(self, input: Column) -> DataFrame:
        """A row for each element of a variant array, or each member of a variant object.

        Examples:
            >>> spark.tvf.variant_explode(F.parse_json(F.lit('{"depth": 4}'))).first().key
            'depth'
        """
        return self._call("variant_explode", input)

    def variant_explode_outer(self, input: Column) -> DataFrame:
        """`variant_explode`, with a row of nulls where it would give none."""
        return self._call("variant_explode_outer", input)

    collations = missing_method("collations")
    sql_keywords = missing_method("the table of SQL's keywords")
    python_worker_logs = missing_method("a table of the workers' logs", "What they print goes to standard error.")
