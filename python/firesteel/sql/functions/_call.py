"""How a wrapper calls the engine's function of the same name. The engine checks the arguments, as it does for SQL."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Callable
from typing import Any

from firesteel.errors import PySparkValueError
from firesteel.sql._node import Node
from firesteel.sql.column import Column, literal, to_column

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


def named(name: str, value: Column) -> Column:
    """The argument `name => value`."""
    return Column(Node("named", (value._node,), (name,)))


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
