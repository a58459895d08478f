"""PySpark's API on a new Java engine. Start with `firesteel.sql.SparkSession`."""

from firesteel.conf import SparkConf
from firesteel.context import SparkContext
from firesteel.sql.types import Row
from firesteel.storagelevel import StorageLevel

__version__ = "0.1.0"

__all__ = ["Row", "SparkConf", "SparkContext", "StorageLevel", "__version__"]
