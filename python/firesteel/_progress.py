"""The progress bar of a slow action."""

from __future__ import annotations

import _thread
import os
import sys
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from firesteel.errors import PySparkException

if TYPE_CHECKING:
    from firesteel._remote import Connection, Remote

_REDRAW_SECONDS = 0.2
_FORMAT = "{desc} {percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt} tasks [{elapsed}]"


def watch(connection: Connection, context: Remote) -> None:
    """Show bars for as long as the engine runs, if someone is there to see them."""
    if _is_watched():
        # Jupyter sends what a `threading.Thread` prints to the cell that started it, and not to the running one.
        _thread.start_new_thread(_Bar(connection, context.monitor()).follow, ())


def _is_watched() -> bool:
    if type(sys.stderr).__module__.startswith(("ipykernel", "google.colab")):
        return True
    return all(stream and not stream.closed and stream.isatty() for stream in (sys.stdout, sys.stderr))


class _Bar:
    """One bar, for the running stage of the oldest slow job. How many stages will follow is not known beforehand."""

    def __init__(self, connection: Connection, monitor: Remote) -> None:
        self._connection = connection
        self._monitor = monitor
        self._lock = threading.RLock()
        self._drawing = False
        self._shown: Any = None

    def follow(self) -> None:
        with suppress(PySparkException):  # the session has ended
            while True:
                self._monitor.awaitProgress()
                # The thread of the action takes the bar down itself, so that it is gone before the result is printed.
                self._connection.after_call = self._draw
                try:
                    self._draw()
                    while self._shown is not None:
                        time.sleep(_REDRAW_SECONDS)
                        self._draw()
                finally:
                    self._connection.after_call = None
                    self._show(None)
                time.sleep(_REDRAW_SECONDS)

    def _draw(self) -> None:
        with self._lock:
            if self._drawing:  # asking is itself a call
                return
            self._drawing = True
            try:
                self._show(self._monitor.progress())
            finally:
                self._drawing = False

    def _show(self, progress: dict[str, Any] | None) -> None:
        with self._lock, suppress(OSError, ValueError):  # a closed terminal must not fail the action
            if progress is None:
                shown, self._shown = self._shown, None
                if shown is not None:
                    shown.close()
                return
            method, at, place = progress["label"].partition(" at ")
            label = "".join(filter(str.isprintable, method + at + os.path.basename(place)))[:40]
            if self._shown is None:
                from tqdm import tqdm

                self._shown = tqdm(total=1, leave=False, bar_format=_FORMAT, dynamic_ncols=True, desc=label)
            self._shown.total, self._shown.n = max(1, progress["tasks"]), progress["done"]
            self._shown.start_t = time.time() - progress["millis"] / 1000
            self._shown.set_description_str(f"{label}, stage {progress['stage']}")
