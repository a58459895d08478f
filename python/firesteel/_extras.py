"""The packages that only some features need."""

import importlib
from types import ModuleType

from firesteel.errors import PySparkImportError


def require(module: str, extra: str) -> ModuleType:
    """Import a module, or say which of Firesteel's extras installs it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        package = module.partition(".")[0]
        raise PySparkImportError(
            f"This needs {package}, which is not installed. Run: pip install 'firesteel[{extra}]'",
            "PACKAGE_NOT_INSTALLED",
            {"package_name": package},
        ) from error
