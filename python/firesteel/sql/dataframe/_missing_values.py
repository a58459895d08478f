"""Dropping, filling and replacing values."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, cast

from firesteel.errors import PySparkTypeError, PySparkValueError
from firesteel.errors._arguments import expect, not_allowed
from firesteel.errors._traceback import user_facing
from firesteel.sql.column import literal
from firesteel.sql.dataframe._handle import Handle, names_of

if TYPE_CHECKING:
    from firesteel.sql.dataframe import DataFrame

_NOT_GIVEN: Any = object()


@user_facing
class MissingValueMethods(Handle):
    @property
    def na(self) -> DataFrameNaFunctions:
        """`dropna`, `fillna` and `replace` under shorter names.

        Examples:
            >>> spark.createDataFrame([None, 4], "int").na.drop().collect()
            [Row(value=4)]
        """
        return DataFrameNaFunctions(cast("DataFrame", self))

    def dropna(self, how: str = "any", thresh: int | None = None, subset: str | Sequence[str] | None = None) -> Self:
        """Leave out rows with null or NaN in "any" or "all" of `subset`, or with fewer than `thresh` real values.

        Examples:
            >>> spark.createDataFrame([(1, None), (None, None)], "low int, high int").dropna("all").collect()
            [Row(low=1, high=None)]
        """
        if how not in ("any", "all"):
            raise not_allowed("how", how, ("any", "all"))
        names = names_of("subset", subset)
        if thresh is None:
            thresh = len(self._names if names is None else names) if how == "any" else 1
        return self._derive(self._jdf.na().drop(thresh, names))

    def fillna(self, value: Any, subset: str | Sequence[str] | None = None) -> Self:
        """Put a value in place of null and NaN, in the columns of its kind: numbers, strings or booleans.

        A dictionary gives each of its columns a value of its own.

        Examples:
            >>> spark.createDataFrame([(None, None)], "pier string, depth int").fillna(0).collect()
            [Row(pier=None, depth=0)]
        """
        expect("value", value, bool, dict, float, int, str)
        names = names_of("subset", subset)
        if isinstance(value, dict):
            fillers = {name: literal(expect("value", filler, bool, float, int, str)) for name, filler in value.items()}
            return self._derive(self._jdf.na().fill(fillers))
        return self._derive(self._jdf.na().fill(literal(value), names))

    def replace(self, to_replace: Any, value: Any = _NOT_GIVEN, subset: str | Sequence[str] | None = None) -> Self:
        """Swap whole values, in the columns of their kind. Give a dictionary, or old and new values or lists of them.

        Examples:
            >>> spark.range(3).replace({0: 10, 1: None}).collect()
            [Row(id=10), Row(id=None), Row(id=2)]
        """
        pairs = _replacements(to_replace, value)
        old, new = [literal(old) for old, _ in pairs], [literal(new) for _, new in pairs]
        return self._derive(self._jdf.na().replace(names_of("subset", subset), old, new))


def _replacements(to_replace: Any, value: Any) -> list[tuple[Any, Any]]:
    expect("to_replace", to_replace, bool, dict, float, int, list, str, tuple)
    if isinstance(to_replace, Mapping):
        if value is not _NOT_GIVEN and value is not None:
            warnings.warn("`value` has no effect, as `to_replace` is a dictionary.", stacklevel=4)
        return list(to_replace.items())
    if value is _NOT_GIVEN:
        raise PySparkTypeError(
            "`value` is needed unless `to_replace` is a dictionary.",
            "ARGUMENT_REQUIRED",
            {"arg_name": "value", "condition": "`to_replace` is not a dict"},
        )
    old = to_replace if isinstance(to_replace, (list, tuple)) else [to_replace]
    new = value if isinstance(value, (list, tuple)) else [value] * len(old)
    if len(old) != len(new):
        raise PySparkValueError(f"{len(old)} values have {len(new)} replacements.", "LENGTH_SHOULD_BE_THE_SAME")
    return list(zip(old, new, strict=True))


class DataFrameNaFunctions:
    """What `DataFrame.na` gives: `drop`, `fill` and `replace` are the frame's `dropna`, `fillna` and `replace`.

    Examples:
        >>> spark.createDataFrame([None, 4], "int").na.fill(0).collect()
        [Row(value=0), Row(value=4)]
    """

    def __init__(self, df: DataFrame) -> None:
        self.drop = df.dropna
        self.fill = df.fillna
        self.replace = df.replace
