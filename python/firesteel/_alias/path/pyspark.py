"""Stands in for PySpark's package. Importing it makes each `pyspark.x` the very module `firesteel.x`."""

import importlib.util
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

import firesteel
from firesteel._alias import PYSPARK_VERSION


class _Submodules:
    """An import finder that is its own loader."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith("pyspark."):
            return None
        real = importlib.util.find_spec(_real_name(name))
        return real and ModuleSpec(name, self, origin=real.origin)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make a blank module. Given the real one, it would overwrite that module's `__spec__`."""

    def exec_module(self, blank: ModuleType) -> None:
        sys.modules[blank.__name__] = importlib.import_module(_real_name(blank.__name__))


def _real_name(alias: str) -> str:
    return "firesteel" + alias.removeprefix("pyspark")


firesteel.__version__ = PYSPARK_VERSION
sys.meta_path.insert(0, _Submodules())
sys.modules["pyspark"] = firesteel
