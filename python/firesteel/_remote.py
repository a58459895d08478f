"""Handles on Java objects.

Py4J carries a single method, `Engine.call`, with JSON each way. A call is then one round trip whatever its arguments,
an error arrives whole, and handles that Python has dropped are released along with the next call.
"""

from __future__ import annotations

import base64
import itertools
import json
import os
import threading
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NoReturn

from firesteel import errors
from firesteel._call_site import call_site
from firesteel.errors import PySparkPicklingError, PySparkRuntimeError, PySparkTypeError, SessionNotSameException
from firesteel.sql.types import DataType
from firesteel.sql.types._json import from_json_value

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_EXCEPTIONS: dict[str, type[errors.PySparkException]] = {
    "ANALYSIS": errors.AnalysisException,
    "PARSE": errors.ParseException,
    "ARITHMETIC": errors.ArithmeticException,
    "NUMBER_FORMAT": errors.NumberFormatException,
    "DATE_TIME": errors.DateTimeException,
    "ARRAY_INDEX": errors.ArrayIndexOutOfBoundsException,
    "NO_SUCH_ELEMENT": errors.SparkNoSuchElementException,
    "ILLEGAL_ARGUMENT": errors.IllegalArgumentException,
    "UNSUPPORTED": errors.UnsupportedOperationException,
    "UPGRADE": errors.SparkUpgradeException,
    "RUNTIME": errors.SparkRuntimeException,
    "PYTHON": errors.PythonException,
    "EXECUTION": errors.QueryExecutionException,
    "CANCELLED": errors.QueryExecutionException,
    "BUG": errors.UnknownException,
}
_BY_CONDITION: dict[str, type[errors.PySparkException]] = {
    "MIXED_TYPE_REPLACEMENT": errors.PySparkValueError,
}


class _ThreadState(threading.local):
    def __init__(self) -> None:
        self.properties: dict[str, str] = {}


class Connection:
    """One running engine. Any thread may call it."""

    def __init__(self, settings: Mapping[str, str]) -> None:
        from firesteel._gateway import launch

        self._gateway = launch(settings)
        self._entry_point = self._gateway.entry_point
        self._process = os.getpid()
        self._call_ids = itertools.count()
        self._dropped: deque[int] = deque()
        self._thread = _ThreadState()
        self.closed = False
        #: Runs after each call, before its caller can print anything.
        self.after_call: Callable[[], None] | None = None

    @property
    def local_properties(self) -> dict[str, str]:
        """What the queries of the calling thread carry, such as their job group."""
        return self._thread.properties

    def engine(self) -> Remote:
        """The handle from which all others come."""
        return Remote(self, 0)

    def close(self) -> None:
        """End the engine's process."""
        if not self.closed:
            self.closed = True
            self._gateway.close()

    def call(self, target: Remote, method: str, *arguments: Any) -> Any:
        """Call a public method of a Java object. An interrupt, such as Ctrl-C, cancels it."""
        from py4j.protocol import Py4JNetworkError

        self._check_usable()
        encoded = self._encode(arguments)
        call_id = next(self._call_ids)
        properties = call_site() | self.local_properties
        request = _to_json([call_id, self._take_dropped(), target._id, method, encoded, properties])
        try:
            reply = self._entry_point.call(request)
        except BaseException as failure:
            self._check_usable()
            if isinstance(failure, Py4JNetworkError) or isinstance(getattr(failure, "cause", None), Py4JNetworkError):
                raise PySparkRuntimeError(
                    "The engine's process has gone, perhaps killed for lack of memory. "
                    "Stop this session and start another.",
                    "JAVA_GATEWAY_EXITED",
                ) from None
            self._entry_point.cancel(call_id)
            raise
        if self.after_call:
            self.after_call()
        succeeded, value = json.loads(reply)
        if not succeeded:
            kind, message, condition, sql_state, parameters = self._decode(value)
            raise _BY_CONDITION.get(condition, _EXCEPTIONS[kind])._reported(message, condition, sql_state, parameters)
        return self._decode(value)

    def _check_usable(self) -> None:
        if self.closed:
            raise PySparkRuntimeError(
                "This session was stopped, and its DataFrames with it. Start another with SparkSession.builder.",
                "NO_ACTIVE_SESSION",
            ) from None
        if os.getpid() != self._process:
            raise PySparkRuntimeError(
                "A session belongs to the process that started it, not to a fork. Use threads, or the spawn method.",
                "CONTEXT_ONLY_VALID_ON_DRIVER",
            )

    def _take_dropped(self) -> list[int]:
        taken = []
        try:
            while True:
                taken.append(self._dropped.pop())
        except IndexError:
            return taken

    def _encode(self, value: Any) -> Any:
        """Whatever JSON has no form for becomes an object with one key, which names its kind."""
        if value is None or isinstance(value, (str, int, float)):
            return value
        if isinstance(value, (list, tuple)):
            return [self._encode(item) for item in value]
        if isinstance(value, Remote):
            if value._connection is not self:
                raise SessionNotSameException("A DataFrame of a stopped session cannot be used in a new one.")
            return {"object": value._id}
        if isinstance(value, DataType):
            return {"type": value.json()}
        if isinstance(value, Mapping):
            return {"map": self._encode(list(value.items()))}
        if isinstance(value, (bytes, bytearray)):
            return {"bytes": base64.b64encode(value).decode()}
        if hasattr(type(value), "_for_engine"):
            kind, content = value._for_engine()
            return self._encode(content) if kind is None else {kind: self._encode(content)}
        if hasattr(type(value), "dtype") and value.shape == ():  # a NumPy scalar
            return value.item()
        raise PySparkTypeError(f"{value!r} cannot be passed to the engine.", "UNSUPPORTED_DATA_TYPE_FOR_ARGUMENT")

    def _decode(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._decode(item) for item in value]
        if not isinstance(value, dict):
            return value
        [(kind, content)] = value.items()
        if kind == "object":
            return Remote(self, content)
        if kind == "type":
            return from_json_value(json.loads(content))
        if kind == "bytes":
            return base64.b64decode(content)
        return dict(self._decode(content))


class Remote:
    """A Java object, whose public methods are this object's.

    Besides plain values, an argument may be any object with a method `_for_engine`. That returns a kind which the
    engine knows (or None, to stand for another argument) and the content.
    """

    __slots__ = ("_connection", "_id")

    def __init__(self, connection: Connection, object_id: int) -> None:
        self._connection = connection
        self._id = object_id

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("_"):
            raise AttributeError(method)
        return partial(self._connection.call, self, method)

    def __del__(self) -> None:
        if self._id:
            self._connection._dropped.append(self._id)

    def __reduce__(self) -> NoReturn:
        raise PySparkPicklingError(
            "A session or DataFrame lives in the driver, so a function that runs in the workers cannot refer to one. "
            "Join the frames instead, or collect the values first.",
            "CONTEXT_ONLY_VALID_ON_DRIVER",
        )
