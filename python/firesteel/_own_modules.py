"""Copies the user's own modules to where a cluster's workers find them. What is installed is on every node already."""

from __future__ import annotations

import shutil
import site
import sys
import sysconfig
from pathlib import Path

import firesteel

_copied: set[tuple[Path, str]] = set()


def copy_to(folder: Path) -> None:
    """Those that are imported by now. Of a package, all of its Python files."""
    installed = (*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib"))
    for name, module in list(sys.modules.items()):
        if "." in name or name == "__main__" or module is firesteel or (folder, name) in _copied:
            continue
        _copied.add((folder, name))
        known = getattr(module, "__dict__", {})
        for source in map(Path, known.get("__path__") or filter(None, [known.get("__file__")])):
            if source.stem == name and source.exists() and not str(source).startswith(installed):
                for file in source.rglob("*.py") if source.is_dir() else [source]:
                    target = folder / file.relative_to(source.parent)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, target)
