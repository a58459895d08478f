"""What a function's signature says about how to call it."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from typing import Any

# Hints are matched by their text, which works whether or not they can be evaluated.
_ITERATOR = re.compile(r"([\w.]+\.)?(Iterator|Iterable|Generator)\b")
_COLUMN = re.compile(r"([\w.]+\.)?(Union\[)?([\w.]+\.)?(Series|DataFrame|\w*Array)\b")


def shape_of(function: Callable[..., Any]) -> str:
    """SCALAR, SCALAR_ITER or GROUPED_AGG."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # a built-in has none
        return "SCALAR"
    if iterates(function, 0):
        return "SCALAR_ITER"
    takes_columns = any(_COLUMN.match(_text(each.annotation)) for each in signature.parameters.values())
    result = _text(signature.return_annotation)
    return "GROUPED_AGG" if takes_columns and result and not _COLUMN.match(result) else "SCALAR"


def library_of(function: Any) -> str | None:
    """pandas or pyarrow, if the type hints say that every parameter is a column of it."""
    hints = [_text(hint) for name, hint in getattr(function, "__annotations__", {}).items() if name != "return"]
    patterns = {"pandas": r"\b(pd|pandas)\.[\w.]*(Series|DataFrame)\b", "pyarrow": r"\b(pa|pyarrow)\.[\w.]*Array\b"}
    return next(
        (name for name, pattern in patterns.items() if hints and all(re.search(pattern, hint) for hint in hints)), None
    )


def iterates(function: Callable[..., Any], position: int) -> bool:
    """Whether the parameter at `position` is declared to be an iterator."""
    parameters = list(inspect.signature(function).parameters.values())
    return bool(parameters and _ITERATOR.match(_text(parameters[position].annotation)))


def required_count(function: Callable[..., Any]) -> int:
    """How many arguments it must be given by position."""
    parameters = inspect.signature(function).parameters.values()
    return sum(each.kind <= each.POSITIONAL_OR_KEYWORD and each.default is each.empty for each in parameters)


def _text(hint: Any) -> str:
    if hint is inspect.Signature.empty:
        return ""
    return hint if isinstance(hint, str) else inspect.formatannotation(hint)
