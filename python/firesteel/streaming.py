"""Not available: importing this module says so."""

from firesteel.errors._missing import missing_module

raise missing_module("streaming")
