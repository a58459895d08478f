"""The line of the user's program that a call to the engine comes from, for the web UI and the diagnosis."""

import linecache
import sys
from functools import lru_cache
from types import FrameType

_OURS = ("firesteel.", "contextlib", "functools")


def call_site() -> dict[str, str]:
    """The local properties that name it. The caller must not change them."""
    frame: FrameType | None = sys._getframe(1)
    method = "call"
    while frame and frame.f_globals.get("__name__", "").startswith(_OURS):
        if frame.f_code.co_name != "trimmed":  # the wrapper of every public method
            method = frame.f_code.co_name
        frame = frame.f_back
    return _properties(method, frame.f_code.co_filename, frame.f_lineno) if frame else {}


@lru_cache(maxsize=1024)
def _properties(method: str, file: str, line: int) -> dict[str, str]:
    code = linecache.getline(file, line).strip()[:500]
    return {"callSite.short": f"{method} at {file}:{line}", "firesteel.callSite.code": code}
