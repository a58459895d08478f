"""A function on its way to the workers."""

from __future__ import annotations

import io
import marshal
import os
import pickle
import sys
from collections import ChainMap
from dataclasses import dataclass, replace
from types import CodeType
from typing import TYPE_CHECKING, Any

from firesteel import _shared
from firesteel.errors import PySparkPicklingError

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.sql import SparkSession
    from firesteel.sql.types import DataType

#: A larger function goes through a file, since the gateway is slow for bulk data.
_LARGE_BYTES = 64 << 10


@dataclass(frozen=True)
class Calling:
    """How a function wants its arguments, and how its results are read."""

    library: str = "python"
    with_key: bool = False
    iterates: bool = False
    parses_text: bool = False


@dataclass(frozen=True)
class Parcel:
    """`content` is the pickle, or the name of its file. `path` is where the driver finds modules."""

    calling: Calling
    content: bytes | str
    path: tuple[str, ...]

    @property
    def is_large(self) -> bool:
        return isinstance(self.content, str)

    def open(self) -> Any:
        sys.path += [folder for folder in self.path if folder not in sys.path]
        return _shared.load(self.content) if isinstance(self.content, str) else pickle.loads(self.content)

    def with_content(self, body: Any) -> Parcel:
        return replace(self, content=_dumps(body))


def send(
    session: SparkSession,
    body: Any,
    name: str,
    kind: str,
    result: DataType,
    calling: Calling,
    deterministic: bool = True,
) -> Remote:
    """Pickle `body` with what it captures now, and give the engine's handle on it."""
    context = session.sparkContext
    with _shared.collecting() as needed:
        whole = pickled(body, name)
    _shared.add_own_modules(context)
    content: bytes | str = whole
    if len(whole) > _LARGE_BYTES:
        content, file = _shared.store(context, lambda stream: stream.write(whole))
        needed.append(file)
    parcel = Parcel(calling, content, tuple(map(os.path.abspath, sys.path)))
    # Tasks are cut at partitions only for a program that could tell.
    observes = "firesteel.taskcontext" in sys.modules or b"TaskContext" in whole
    traits = {"deterministic": deterministic, "observesPartitions": observes}
    handle: Remote = session._jsession.pythonFunction(
        name, kind, pickle.dumps(parcel), result, traits, context._interpreter, needed
    )
    if kind != "SCALAR":
        return handle
    from firesteel import _compiler

    compiled: Remote = handle.withProgram(*_compiler.read(body))
    return compiled


def name_of(function: Any) -> str:
    return getattr(function, "__name__", None) or type(function).__name__


def _dumps(body: Any) -> bytes:
    """cloudpickle drops the file name of a function's code, which a traceback needs. `marshal` keeps it."""
    import cloudpickle

    def whole(code: CodeType) -> tuple[Any, ...]:
        return marshal.loads, (marshal.dumps(code),)

    table = ChainMap({CodeType: whole}, cloudpickle.Pickler.dispatch_table)
    type("Pickler", (cloudpickle.Pickler,), {"dispatch_table": table})(pickled := io.BytesIO()).dump(body)
    return pickled.getvalue()


def pickled(body: Any, name: str) -> bytes:
    try:
        return _dumps(body)
    except Exception as failure:
        where = " -> ".join(_culprit(body, set()))
        advice = "" if isinstance(failure, PySparkPicklingError) else ". Make such an object inside the function."
        raise PySparkPicklingError(
            f"The function `{name}` cannot be pickled for the workers{where and f', because it uses `{where}`'}: "
            f"{failure}{advice}",
            "UDF_NOT_PICKLABLE",
        ) from None


def _culprit(value: Any, seen: set[int]) -> list[str]:
    """The names that lead from a value to the part of it that cannot be pickled."""
    import inspect

    import cloudpickle

    seen.add(id(value))
    parts = dict(getattr(value, "__dict__", {}))
    if inspect.isfunction(value):
        captured = inspect.getclosurevars(value)
        parts = {**captured.globals, **captured.nonlocals}
    elif inspect.ismethod(value):
        parts = {"self": value.__self__}
    for name, part in parts.items():
        try:
            if id(part) not in seen and not name.startswith("__"):
                cloudpickle.dumps(part)
        except Exception:
            return [name, *_culprit(part, seen)]
    return []
