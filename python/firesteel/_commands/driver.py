"""Makes this process the driver of a Python application."""

import atexit
import shutil
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from firesteel import _alias, _shared, conf
from firesteel.conf import setting_items

if TYPE_CHECKING:
    from firesteel.sql import SparkSession


def prepare(settings: dict[str, str]) -> None:
    """Have sessions start with `settings`, and let the `--py-files` be imported before any does."""
    conf.submitted.update(settings)
    if modules := setting_items(settings, "spark.submit.pyFiles"):
        folder = Path(tempfile.mkdtemp(prefix="firesteel-modules-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        for name, module in {Path(module).name: module for module in modules}.items():
            (folder / name).symlink_to(module)
        sys.path[1:1] = _shared.import_path(folder)


def session(command: str, settings: dict[str, str]) -> "SparkSession":
    """The session of an interactive command. A setting that the engine refuses ends the command."""
    from firesteel.errors import PySparkException
    from firesteel.sql import SparkSession

    prepare(settings)
    _alias.install()
    try:
        return SparkSession.builder.getOrCreate()
    except (PySparkException, ValueError, RuntimeError) as error:
        sys.exit(f"{command}: {error}")
