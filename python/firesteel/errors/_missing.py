"""Declares the parts of PySpark's API that Firesteel lacks, so that using one says which."""

from __future__ import annotations

from typing import Any

from firesteel.errors._arguments import not_implemented


def missing_method(feature: str, advice: str = "") -> Any:
    """A method that raises when it is called."""

    def refuse(*args: Any, **kwargs: Any) -> None:
        raise not_implemented(feature, advice)

    refuse.__doc__ = f"Not available: Firesteel does not have {feature}."
    return refuse


def missing_property(feature: str, advice: str = "") -> Any:
    """A property that raises when it is read."""
    return property(missing_method(feature, advice))
