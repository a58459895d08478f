"""`applyInPandas` and `applyInArrow`, on groups or on pairs of them."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from firesteel.sql._transfer.arrow import ArrayReader
from firesteel.sql._transfer.scalars import shortened
from firesteel.sql._transfer.wire import Batch
from firesteel.worker import with_arrow, with_pandas  # noqa: F401  (for the daemon, which loads this module)
from firesteel.worker.chunks import Chunk, chunks
from firesteel.worker.column_calls import iterator_of
from firesteel.worker.libraries import library_of
from firesteel.worker.results import Results
from firesteel.worker.task import Task

#: Results are held back no longer than this, in case only the first few are wanted.
_PATIENCE_SECONDS = 0.5


def run(task: Task) -> None:
    _Groups(task).run()


class _Groups:
    def __init__(self, task: Task) -> None:
        [self._function] = task.functions
        self._task = task
        self._key_schema, _, *self._schemas = task.inputs
        self._readers = [ArrayReader([field.dataType for field in schema]) for schema in task.inputs]
        self._library = library_of(self._function, task)
        self._results = Results(task, self._function)
        self._chunks = chunks(task)
        self._keys: list[pa.Array] = []
        self._group: int | None = None

    def run(self) -> None:
        with self._function.running(self._describe_group):
            for chunk in self._chunks:
                self._task.clock.forget()
                self._keys = self._arrays(chunk.keys)
                key = self._library.keys(self._keys, self._key_schema) if self._function.calling.with_key else None
                groups = self._iterators(chunk) if self._function.calling.iterates else self._tables(chunk)
                due = time.monotonic() + _PATIENCE_SECONDS
                for self._group, tables in enumerate(groups):
                    self._apply([key(self._group), *tables] if key else tables)
                    if time.monotonic() > due:
                        self._results.flush()
                        due = time.monotonic() + _PATIENCE_SECONDS
                self._group = None
                self._results.flush()

    def _apply(self, arguments: list[Any]) -> None:
        result = self._function.body(*arguments)
        for table in iterator_of(result) if self._function.calling.iterates else [result]:
            self._results.add(table)

    def _describe_group(self) -> str:
        if self._group is None or not self._keys:
            return ""
        return f"the group with the key {shortened(tuple(key[self._group].as_py() for key in self._keys))}"

    def _arrays(self, batch: Batch) -> list[pa.Array]:
        return self._readers[batch.stream](batch)

    def _rest_of_group(self, chunk: Chunk) -> Iterator[Chunk]:
        while not chunk.complete[-1]:
            chunk = next(self._chunks)
            yield chunk

    def _tables(self, first: Chunk) -> Iterator[list[Any]]:
        """For each group that starts in this chunk, a table for each side."""
        self._group = len(first.complete) - 1  # the one to blame if memory runs out now
        pieces = [first, *self._rest_of_group(first)]
        sides = []
        for side, schema in enumerate(self._schemas):
            batches = [chunk.sides[side] for chunk in pieces]
            arrays = [_joined(column) for column in zip(*map(self._arrays, batches), strict=True)]
            bounds = [*first.bounds[side][:-1], sum(batch.size for batch in batches)]
            sides.append((self._library.table_slices(arrays, schema, whole=True), bounds))
        del pieces, batches, arrays
        for group in range(len(first.complete)):
            yield [table(bounds[group], bounds[group + 1]) for table, bounds in sides]

    def _iterators(self, first: Chunk) -> Iterator[list[Any]]:
        """For each group that starts in this chunk, an iterator of its batches."""
        [schema], [bounds], step = self._schemas, first.bounds, self._task.request["batchRows"]
        table = self._library.table_slices(self._arrays(first.sides[0]), schema)
        rest = self._rest_of_group(first)

        def batches(group: int) -> Iterator[Any]:
            yield from in_steps(table, bounds[group], bounds[group + 1], step)
            for chunk in () if first.complete[group] else rest:
                [rows] = chunk.sides
                yield from in_steps(self._library.table_slices(self._arrays(rows), schema), 0, rows.size, step)

        for group in range(len(first.complete)):
            yield [batches(group)]
        for _ in rest:  # a function need not read all of its group
            pass


def in_steps(slices: Any, start: int, end: int, step: int) -> Iterator[Any]:
    """The rows from `start` to `end`, at most `step` at a time."""
    return (slices(at, min(at + step, end)) for at in range(start, end, step))


def _joined(pieces: tuple[pa.Array, ...]) -> pa.Array | pa.ChunkedArray:
    if len(pieces) == 1:
        return pieces[0]
    return pa.concat_arrays(pieces) if pa.types.is_nested(pieces[0].type) else pa.chunked_array(pieces)
