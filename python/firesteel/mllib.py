"""Not available: importing this module says so."""

from firesteel.errors._missing import missing_module

raise missing_module("MLlib", "Train on the result of toPandas, and score with a pandas UDF.")
