"""Values that each worker loads once, however many functions use them."""

from __future__ import annotations

import pickle
import weakref
from typing import TYPE_CHECKING, Any, BinaryIO, Generic, TypeVar

from firesteel import _shared
from firesteel.errors import PySparkRuntimeError

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.context import SparkContext

T = TypeVar("T")

__all__ = ["Broadcast"]

_loaded: weakref.WeakValueDictionary[str, Broadcast[Any]] = weakref.WeakValueDictionary()


class Broadcast(Generic[T]):
    """Made by `SparkContext.broadcast`.

    Examples:
        >>> names = sc.broadcast({0: "ebb", 1: "flood"})
        >>> spark.range(2).select(F.udf(lambda n: names.value[n])("id").alias("tide")).collect()
        [Row(tide='ebb'), Row(tide='flood')]
    """

    def __init__(self, name: str, context: SparkContext | None = None, file: Remote | None = None) -> None:
        self._name = name
        self._context = context
        self._file = file

    def __getattr__(self, name: str) -> T:
        """`value` is loaded when it is first read, and is a plain attribute from then on."""
        if name != "value":
            raise AttributeError(name)
        try:
            self.value: T = _shared.load(self._name)
        except FileNotFoundError:
            raise _destroyed() from None
        return self.value

    def dump(self, value: T, f: BinaryIO) -> None:
        """Pickle a value into a file, and close that."""
        with f:
            pickle.dump(value, f)

    def load(self, file: BinaryIO) -> Any:
        """The value that `dump` wrote into a file."""
        return pickle.load(file)

    def load_from_path(self, path: str) -> Any:
        """`load` of the file at a path."""
        with open(path, "rb") as file:
            return self.load(file)

    def unpersist(self, blocking: bool = False) -> None:
        """Free the workers' copies. A later task loads the value again."""
        if self._context:
            self._context._jsc.workers().retireWorkers()

    def destroy(self, blocking: bool = False) -> None:
        """Free the value everywhere, for good."""
        self.unpersist()
        (_shared.files().parent / self._name).unlink(missing_ok=True)
        self._file = None

    def __reduce__(self) -> tuple[Any, ...]:
        if self._context and not self._file:
            raise _destroyed()
        if self._file:
            _shared.need(self._file)
        return _in_worker, (self._name,)


def _in_worker(name: str) -> Broadcast[Any]:
    return _loaded.setdefault(name, Broadcast(name))


def _destroyed() -> PySparkRuntimeError:
    return PySparkRuntimeError("This broadcast variable has been destroyed.", "BROADCAST_VARIABLE_NOT_LOADED")
