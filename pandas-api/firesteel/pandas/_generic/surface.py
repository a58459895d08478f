"""Holds the public classes to pandas' signatures, so that each method lists only the arguments that it implements."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar

from firesteel.errors._arguments import not_implemented

C = TypeVar("C", bound=type)
T = TypeVar("T", bound=Callable[..., Any])


def lacking(what: str) -> Exception:
    return not_implemented(
        f"{what} in its pandas API", "Call to_pandas() if the data fits in memory, or go on from to_spark()."
    )


def no_attribute(owner: object, model: Any, name: str) -> Exception:
    """The error for a name that a class lacks, which depends on whether its model in pandas has it."""
    title = owner if isinstance(owner, str) else type(owner).__name__
    if not name.startswith("_") and hasattr(model, name):
        error = lacking(f"{title}.{name}")
        missing: Exception = _MissingAttribute._reported(str(error), "NOT_IMPLEMENTED", None, {"feature": name})
        return missing
    return AttributeError(f"{title!r} object has no attribute {name!r}")


class _MissingAttribute(type(lacking("")), AttributeError):  # type: ignore[misc]
    """Also an AttributeError, so that `hasattr` says no."""


def like_function(model: Callable[..., Any]) -> Callable[[T], T]:
    """Decorator. An argument that only `model` has is refused by name, unless it is given its default there."""

    def decorate(function: Any) -> Any:
        own = inspect.signature(function).parameters
        takes_any = any(each.kind is each.VAR_KEYWORD for each in own.values())

        @functools.wraps(function)
        def checked(*args: Any, **kwargs: Any) -> Any:
            # NumPy passes these on to a method of its function's name.
            kwargs = {
                name: value
                for name, value in kwargs.items()
                if name in own or name not in ("out", "dtype") or value is not None
            }
            surplus = [name for name in kwargs if name not in own]
            theirs = inspect.signature(model).parameters if surplus else {}
            inplace = "inplace" in surplus and "inplace" in theirs and kwargs.pop("inplace")
            for name in kwargs.keys() & surplus & theirs.keys():
                default = theirs[name].default
                # Nothing is ever changed in its place, so there is no difference between a view and a copy.
                # Nor is there one between the libraries that pandas could use for a file.
                if name in ("copy", "engine") or (type(kwargs[name]) is type(default) and kwargs[name] == default):
                    del kwargs[name]
                elif not takes_any or function.__name__.startswith("read_"):
                    raise lacking(f"the argument {name} of {function.__name__}")
            result = function(*args, **kwargs)
            if not inplace:
                return result
            args[0]._table = result._table
            return None

        checked.__doc__ = function.__doc__ or f"As pandas' `{model.__name__}`."
        return checked

    return decorate


def like(*models: type) -> Callable[[C], C]:
    """Class decorator: `like_function` for each method that one of the models has."""

    def decorate(cls: C) -> C:
        for name, member in inspect.getmembers_static(cls):
            model = next((getattr(each, name) for each in models if hasattr(each, name)), None)
            if isinstance(member, FunctionType) and isinstance(model, FunctionType) and not name.startswith("_"):
                setattr(cls, name, like_function(model)(member))
        return cls

    return decorate
