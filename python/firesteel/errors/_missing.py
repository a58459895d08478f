"""Declares the parts of PySpark's API that Firesteel lacks, so that using one says which."""

from __future__ import annotations

from typing import Any

from firesteel.errors import PySparkNotImplementedError
from firesteel.errors._arguments import not_implemented


def missing_method(feature: str, advice: str = "") -> Any:
    """A method that raises when it is called."""

    def refuse(*args: Any, **kwargs: Any) -> None:
        raise not_implemented(feature, advice)

    refuse.__doc__ = f"Not available: Firesteel does not have {feature}."
    vars(refuse)["missing_feature"] = feature
    return refuse


class _MissingModule(PySparkNotImplementedError, ImportError):
    """Also an ImportError, so that a program which can do without the module goes on."""


def missing_module(feature: str, advice: str = "") -> ImportError:
    """What a module raises when it is imported."""
    cause = not_implemented(feature, advice)
    return _MissingModule._reported(str(cause), "NOT_IMPLEMENTED", None, {"feature": feature})


def missing_class(name: str, feature: str) -> type:
    """A class that annotations and `isinstance` may name, but that has no instances."""
    return type(name, (), {"__init__": missing_method(feature)})


def missing_property(feature: str, advice: str = "") -> Any:
    """A property that raises when it is read."""
    return property(missing_method(feature, advice))


def feature_of(member: Any) -> str | None:
    """What is missing, if `member` was declared here."""
    function = (
        member.fget
        if isinstance(member, property)
        else vars(member).get("__init__")
        if isinstance(member, type)
        else member
    )
    return getattr(function, "missing_feature", None)
