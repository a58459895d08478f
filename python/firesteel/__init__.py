"""PySpark's API on a new Java engine. Start with `firesteel.sql.SparkSession`."""

from firesteel.conf import SparkConf
from firesteel.context import SparkContext
from firesteel.sql import HiveContext, Row, SQLContext
from firesteel.storagelevel import StorageLevel
from firesteel.util import InheritableThread, inheritable_thread_target

__version__ = "0.1.0"

__all__ = ["HiveContext", "SQLContext", "InheritableThread", "Row", "SparkConf", "SparkContext", "StorageLevel", "__version__", "inheritable_thread_target"]
