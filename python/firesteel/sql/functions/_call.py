"""How a wrapper calls the engine's function of the same name. The engine checks the arguments, as it does for SQL."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Callable, Mapping
from typing import Any

from firesteel.errors import PySparkValueError
from firesteel.errors._arguments import expect
from firesteel.sql._node import Node
from firesteel.sql.column import Column, ColumnOrName, literal, to_column
from firesteel.sql.types import DataType

_parameter_numbers = itertools.count(1)


def call(name: str, *arguments: Any, distinct: bool = False, ignore_nulls: bool = False) -> Column:
    """The function `name` of SQL.

    A string argument names a column, and any other Python value is a constant. Where a string is meant as a constant,
    wrap the argument in `literal`, or in `optional` if it may be left out. None at the end is an argument left out.
    """
    given = list(arguments)
    while given and given[-1] is None:
        given.pop()
    nodes = tuple((to_column(each) if isinstance(each, str) else literal(each))._node for each in given)
    return Column(Node("call", nodes, (name, distinct, ignore_nulls)))


def optional(value: Any) -> Column | None:
    """`literal`, for an argument that None leaves out."""
    return None if value is None else literal(value)


def lambda_of(function: Callable[..., Column]) -> Column:
    """A Python function of Columns as SQL's `(x, y) -> body`. It is called once, now, to build the body."""
    parameters = inspect.signature(function).parameters.values()
    if not 1 <= len(parameters) <= 3 or any(each.kind > each.POSITIONAL_OR_KEYWORD for each in parameters):
        raise PySparkValueError(
            "The function must take one to three plain, positional arguments.",
            "WRONG_NUM_ARGS_FOR_HIGHER_ORDER_FUNCTION",
        )
    # Names are unique, so that an inner lambda cannot hide the parameter of an outer one.
    names = [f"{letter}_{next(_parameter_numbers)}" for letter in "xyz"[: len(parameters)]]
    body = function(*map(to_column, names))
    if not isinstance(body, Column):
        raise PySparkValueError(
            f"The function must return a Column, not {type(body).__name__}.",
            "HIGHER_ORDER_FUNCTION_SHOULD_RETURN_COLUMN",
        )
    return Column(Node("lambda", (body._node,), (names,)))


def settings(options: Mapping[str, Any] | None) -> Column | None:
    """The options of a format, as the map that SQL's functions take."""
    if not options:
        return None
    words = [str(value).lower() if isinstance(value, bool) else str(value) for value in options.values()]
    return call("map", *(literal(each) for pair in zip(options, words, strict=True) for each in pair))


def spelled(schema: DataType | Column | str) -> Column:
    """A schema as the constant that SQL's functions take."""
    return literal(schema.json() if isinstance(schema, DataType) else expect("schema", schema, Column, str))


def or_zero(*parts: ColumnOrName | None) -> list[Any]:
    return [0 if part is None else part for part in parts]
