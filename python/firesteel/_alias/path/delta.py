"""Stands in for Delta Lake's package."""

import sys

import firesteel.delta

sys.modules["delta"], sys.modules["delta.tables"] = firesteel.delta, firesteel.delta.tables
