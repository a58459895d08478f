"""Groups of rows as `MapGroups.java` sends them: many in a chunk, or one over several."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from firesteel.sql._transfer.unpickling import read_columns
from firesteel.sql._transfer.wire import Batch
from firesteel.worker.task import Task


class Chunk(NamedTuple):
    """`keys` has a row for each group. For each of the `sides`, `bounds` has where each group starts, and the end."""

    keys: Batch
    complete: list[bool]
    bounds: list[list[int]]
    sides: list[Batch]


def chunks(task: Task) -> Iterator[Chunk]:
    """Only a chunk's last group can be incomplete. The next chunk then holds more of that group, and nothing else."""
    for keys in task.batches:
        bounds, *sides = islice(task.batches, len(task.inputs) - 1)
        complete, *ends = read_columns(bounds, task.inputs[1])
        yield Chunk(keys, complete, [[0, *side] for side in ends], sides)
