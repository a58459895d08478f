"""Makes `import pyspark` give Firesteel, even where PySpark is installed.

The folder `path` holds a module named `pyspark`. Putting that folder first on the import path reaches UDF workers and
every other child process too.
"""

import os
import sys

PYSPARK_VERSION = "4.1.2"

_FOLDER = os.path.join(os.path.dirname(__file__), "path")


def version_text() -> str:
    """What `--version` prints. `install` gives the package PySpark's version, so this has to come before it."""
    return f"Firesteel {sys.modules['firesteel'].__version__}, with the API of PySpark {PYSPARK_VERSION}"


def install() -> None:
    """From now on, in this process and its children, `pyspark` is Firesteel."""
    if sys.modules.get("pyspark") not in (None, sys.modules["firesteel"]):
        raise RuntimeError("PySpark is already imported. Restart Python, and load Firesteel before `import pyspark`.")
    if _FOLDER not in sys.path:
        sys.path.insert(0, _FOLDER)
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [_FOLDER, os.environ.get("PYTHONPATH")]))
    __import__("pyspark")  # now, before a program or pytest can put PySpark's folder in front
