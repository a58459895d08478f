"""Starts the engine's JVM and connects to it."""

from firesteel._gateway.process import Gateway, launch

__all__ = ["Gateway", "launch"]
