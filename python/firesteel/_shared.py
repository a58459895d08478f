"""The private folder through which the driver hands files and large values to the workers."""

from __future__ import annotations

import importlib
import pickle
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.context import SparkContext

_ARCHIVES = (".zip", ".egg", ".whl")

_folder: Path | None = None
_known_modules: list[Path] = []
_needed: ContextVar[list[Remote] | None] = ContextVar("needed", default=None)


def enter(folder: Path) -> None:
    """Use this folder from now on, and make the modules that were added to it importable."""
    global _folder
    _folder = folder
    if str(folder / "own") not in sys.path and (folder / "own").exists():
        sys.path.append(str(folder / "own"))
    modules = sorted((folder / "modules").glob("*"))
    if modules != _known_modules:
        _known_modules[:] = modules
        sys.path[1:1] = [entry for entry in import_path(folder / "modules") if entry not in sys.path]
        importlib.invalidate_caches()


def import_path(folder: Path) -> list[str]:
    """The entries of `sys.path` that make a folder's modules importable, and those in its zip files."""
    return [str(folder), *(str(each) for each in sorted(folder.glob("*")) if each.suffix.lower() in _ARCHIVES)]


def files() -> Path:
    """Where added files are."""
    from firesteel.context import SparkContext

    context = SparkContext._active_spark_context
    return (_folder if _folder and context is None else _folder_of(SparkContext.getOrCreate())) / "files"


def add(context: SparkContext, source: Path, importable: bool) -> None:
    for place in ["files", "modules"] if importable else ["files"]:
        target = _folder_of(context) / place / source.name
        target.parent.mkdir(exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, target, dirs_exist_ok=True)
        else:
            shutil.copyfile(source, target)
    enter(_folder_of(context))


def add_own_modules(context: SparkContext) -> None:
    if context.master == "ray":
        from firesteel import _own_modules

        _own_modules.copy_to(_folder_of(context) / "own")


def store(context: SparkContext, write: Callable[[BinaryIO], object]) -> tuple[str, Remote]:
    """A new file's name, and the handle that keeps it."""
    file: Remote = context._jsc.sharedFolder().newFile()
    path = Path(file.path())
    with path.open("wb") as stream:
        write(stream)
    return path.name, file


def load(name: str) -> Any:
    with (files().parent / name).open("rb") as stream:
        return pickle.load(stream)


@contextmanager
def collecting() -> Iterator[list[Remote]]:
    """Gathers the files that whatever is pickled meanwhile refers to."""
    needed: list[Remote] = []
    token = _needed.set(needed)
    try:
        yield needed
    finally:
        _needed.reset(token)


def need(file: Remote) -> None:
    if (needed := _needed.get()) is not None:
        needed.append(file)


def _folder_of(context: SparkContext) -> Path:
    return Path(context._jsc.sharedFolder().location())
