"""Makes the traceback of a user's mistake end at the user's own line."""

from __future__ import annotations

import functools
from collections.abc import Callable
from types import FunctionType, TracebackType
from typing import Any, TypeVar

from firesteel.errors import PySparkException, UnknownException

C = TypeVar("C", bound=type)

_OPERATORS = frozenset({"__getattr__", "__getitem__", "__bool__", "__contains__", "__iter__"})


def user_facing(cls: C) -> C:
    """Class decorator: errors that leave a public method or property carry no frame of Firesteel."""
    for name, member in list(vars(cls).items()):
        if name.startswith("_") and name not in _OPERATORS:
            continue
        if isinstance(member, FunctionType):
            setattr(cls, name, _trimming(member))
        elif isinstance(member, property) and member.fget:
            setattr(cls, name, member.getter(_trimming(member.fget)))
    return cls


def _trimming(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def trimmed(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except PySparkException as error:
            if not isinstance(error, UnknownException):
                error.__traceback__ = _without_own_frames(error.__traceback__)
            raise  # unlike `raise error`, this does not add the present frame

    return trimmed


def _without_own_frames(traceback: TracebackType | None) -> TracebackType | None:
    """Frames of the user's remain: `DataFrame.transform` calls back into their code."""
    if traceback is None:
        return None
    rest = _without_own_frames(traceback.tb_next)
    if traceback.tb_frame.f_globals.get("__name__", "").startswith("firesteel."):
        return rest
    traceback.tb_next = rest
    return traceback
