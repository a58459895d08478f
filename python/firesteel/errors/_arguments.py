"""The errors that Python raises before it asks the engine, each worded once."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from firesteel.errors import PySparkNotImplementedError, PySparkTypeError, PySparkValueError

T = TypeVar("T")


def wrong_type(name: str, value: object, *accepted: str) -> PySparkTypeError:
    """Argument `name` is none of the `accepted` types. The condition lists them, as in `NOT_COLUMN_OR_STR`."""
    found = type(value).__name__
    advice = ""
    if accepted == ("Column",) and isinstance(value, (str, int, float)):
        advice = " Write lit(value) for a constant, or col(name) for a column."
    elif "DataType" in accepted and isinstance(value, type):
        advice = f" Add parentheses: {value.__name__}()."
    return PySparkTypeError(
        f"`{name}` must be {' or '.join(accepted)}, not {found}.{advice}",
        "NOT_" + "_OR_".join(accepted).upper(),
        {"arg_name": name, "arg_type": found},
    )


def expect(name: str, value: T, *accepted: type) -> T:
    """`value`, once it is known to have one of the `accepted` types."""
    if not isinstance(value, accepted):
        raise wrong_type(name, value, *(kind.__name__ for kind in accepted))
    return value


def not_allowed(name: str, value: object, allowed: Iterable[object]) -> PySparkValueError:
    """Argument `name` is none of a few `allowed` values."""
    choices = str(list(allowed))
    return PySparkValueError(
        f"`{name}` must be one of {choices}, not {value!r}.",
        "VALUE_NOT_ALLOWED",
        {"arg_name": name, "allowed_values": choices},
    )


def empty(name: str) -> PySparkValueError:
    """Argument `name` needs at least one element."""
    return PySparkValueError(f"`{name}` needs at least one element.", "CANNOT_BE_EMPTY", {"item": name})


def not_implemented(feature: str, advice: str = "") -> PySparkNotImplementedError:
    """A part of PySpark that Firesteel lacks, by name."""
    return PySparkNotImplementedError(
        f"Firesteel does not have {feature}. {advice}".rstrip(), "NOT_IMPLEMENTED", {"feature": feature}
    )
