"""The methods of `SparkContext` through which the driver and the workers share values and files."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from firesteel import _shared
from firesteel.accumulators import Accumulator, AccumulatorParam, AddingAccumulatorParam
from firesteel.broadcast import Broadcast
from firesteel.conf import setting_items
from firesteel.errors import PySparkTypeError, PySparkValueError
from firesteel.errors._traceback import user_facing

if TYPE_CHECKING:
    from firesteel.context import SparkContext

T = TypeVar("T")


@user_facing
class SharingMethods:
    """Part of `SparkContext`."""

    #: The archives that were added.
    listArchives: Sequence[str] = ()

    @cached_property
    def _interpreter(self) -> list[str]:
        """The command that starts the workers' daemon."""
        path = [os.path.abspath(entry) for entry in sys.path]
        start = f"import sys; sys.path[:1] = {path!r}; from firesteel.worker.daemon import main; main()"
        return [sys.executable, "-c", start]

    def accumulator(self, value: T, accum_param: AccumulatorParam[T] | None = None) -> Accumulator[T]:
        """A value that tasks add to. Anything but a number needs `accum_param`.

        Examples:
            >>> sc.accumulator(1.5).value
            1.5
        """
        if accum_param is None and not isinstance(value, (int, float, complex)):
            raise PySparkTypeError(f"A {type(value).__name__} needs an AccumulatorParam that says how it adds up.")
        return Accumulator(cast("SparkContext", self), value, accum_param or AddingAccumulatorParam(type(value)()))

    def broadcast(self, value: T) -> Broadcast[T]:
        """A copy of `value` that each worker loads once.

        Examples:
            >>> sc.broadcast([1, 2]).value
            [1, 2]
        """
        import cloudpickle

        context = cast("SparkContext", self)
        name, file = _shared.store(context, lambda stream: cloudpickle.dump(value, stream))
        return Broadcast[Any](name, context, file)

    def addFile(self, path: str, recursive: bool = False) -> None:
        """Copy a file, or with `recursive` a folder, to where `SparkFiles.get` finds it."""
        source = local_path(path)
        if source.is_dir() and not recursive:
            raise PySparkValueError(f"{path} is a folder. Pass recursive=True to add all that it holds.")
        _shared.add(cast("SparkContext", self), source, importable=False)

    def addPyFile(self, path: str) -> None:
        """Make a module, or a zip file of packages, importable on the driver and in tasks."""
        _shared.add(cast("SparkContext", self), local_path(path), importable=True)

    def addArchive(self, path: str) -> None:
        """Unpack a zip or tar file for `SparkFiles.get`, into a folder of the file's name or of one after a `#`."""
        import shutil
        import tempfile

        file, _, name = os.fspath(path).partition("#")
        source = local_path(file)
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, Path(name).name or source.name)
            safely: dict[str, Any] = {} if source.suffix in (".zip", ".jar") else {"filter": "data"}
            shutil.unpack_archive(source, folder, **safely)
            self.addFile(str(folder), recursive=True)
        self.listArchives = [*self.listArchives, source.as_uri()]

    def _add_configured_files(self, settings: dict[str, str]) -> None:
        for path in setting_items(settings, "spark.submit.pyFiles"):
            self.addPyFile(path)
        for path in setting_items(settings, "spark.files"):
            self.addFile(path, recursive=True)
        for path in setting_items(settings, "spark.archives"):
            self.addArchive(path)
        if settings.get("spark.jars"):
            warnings.warn("spark.jars has no effect on a Python program, which cannot call Java classes.", stacklevel=4)

    @property
    def listFiles(self) -> list[str]:
        """The files that were added."""
        return [file.as_uri() for file in sorted(_shared.files().glob("*"))]


def local_path(path: str) -> Path:
    return Path(os.fspath(path).removeprefix("file://").removeprefix("file:")).absolute()
