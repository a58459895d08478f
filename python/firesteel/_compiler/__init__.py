"""The front end of the UDF compiler. It reads a function's source into steps, which the engine types and compiles.

docs/udfs.md lists the subset of Python that is read. Anything else makes the function run in a worker as it is.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from firesteel._compiler.application import Application
from firesteel._compiler.statements import Reader
from firesteel._compiler.steps import Declined, Steps


def read(function: Callable[..., Any]) -> tuple[list[Any], str]:
    """The function's steps; or none, and what is in the way."""
    steps = Steps()
    try:
        result = function.read(steps) if isinstance(function, Application) else Reader.of_udf(function, steps)
        return steps.ending_with(result), ""
    except Declined as obstacle:
        return [], f"{f'line {steps.line}: ' if steps.line else ''}{obstacle}"
    except RecursionError:
        return [], "more steps than are worth compiling"
