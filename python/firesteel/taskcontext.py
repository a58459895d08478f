"""`TaskContext`. Once a program has imported it, each of its Python functions is run one whole partition at a time."""

from firesteel._task_context import TaskContext

__all__ = ["TaskContext"]
