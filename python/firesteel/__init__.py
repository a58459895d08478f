"""PySpark's API on a new Java engine. Start with `firesteel.sql.SparkSession`."""

from firesteel.accumulators import Accumulator, AccumulatorParam
from firesteel.broadcast import Broadcast
from firesteel.conf import SparkConf
from firesteel.context import SparkContext
from firesteel.files import SparkFiles
from firesteel.rdd import RDD
from firesteel.sql import HiveContext, Row, SQLContext
from firesteel.status import SparkJobInfo, SparkStageInfo, StatusTracker
from firesteel.storagelevel import StorageLevel
from firesteel.util import InheritableThread, inheritable_thread_target

__version__ = "0.1.0"

__all__ = [
    "RDD",
    "Accumulator",
    "AccumulatorParam",
    "Broadcast",
    "HiveContext",
    "InheritableThread",
    "Row",
    "SQLContext",
    "SparkConf",
    "SparkContext",
    "SparkFiles",
    "SparkJobInfo",
    "SparkStageInfo",
    "StatusTracker",
    "StorageLevel",
    "__version__",
    "inheritable_thread_target",
]


def load_ipython_extension(shell: object) -> None:
    """IPython calls this for `%load_ext firesteel`. See docs/notebooks.md."""
    from firesteel._notebook import load

    load(shell)


def __getattr__(name: str) -> type:
    """`TaskContext` is imported on request, since functions run differently in a program that uses it."""
    if name != "TaskContext":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from firesteel.taskcontext import TaskContext

    return TaskContext
