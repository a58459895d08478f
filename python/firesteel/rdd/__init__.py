"""Collections of any Python objects. An RDD is a plan on the same engine as a DataFrame."""

from __future__ import annotations

from typing import Generic, TypeVar

from firesteel.errors._missing import missing_method
from firesteel.rdd._numbers import BoundedFloat, Numbers
from firesteel.rdd._pairs import Partitioner, portable_hash

__all__ = ["RDD", "BoundedFloat", "Partitioner", "PipelinedRDD", "portable_hash"]

T_co = TypeVar("T_co", covariant=True)


class RDD(Numbers, Generic[T_co]):
    """Items in partitions. Steps between two shuffles run as one Python function in the workers.

    Examples:
        >>> sc.parallelize(["ebb", "flood", "ebb"]).map(lambda word: (word, 1)).reduceByKey(max).count()
        2
    """

    saveAsHadoopFile = saveAsNewAPIHadoopFile = saveAsSequenceFile = missing_method("Hadoop's formats")
    saveAsHadoopDataset = saveAsNewAPIHadoopDataset = missing_method("Hadoop's formats")
    withResources = missing_method("resource profiles")


PipelinedRDD = RDD
