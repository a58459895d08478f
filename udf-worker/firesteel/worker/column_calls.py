"""Calls of pandas and Arrow functions that give one value for each row or group."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, cast

import pyarrow as pa

from firesteel.sql import types
from firesteel.sql._transfer.arrow import ArrayReader, offsets_of
from firesteel.sql._transfer.wire import Batch, Encoded, Encoding
from firesteel.sql.pandas.types import to_arrow_type
from firesteel.worker.calls import Call
from firesteel.worker.failures import WrongResult, wrong_result
from firesteel.worker.libraries import library_of
from firesteel.worker.task import Task


class SeriesLane:
    """Calls that take a batch's columns and give a column."""

    def __init__(self, task: Task, calls: list[Call], schema: types.StructType) -> None:
        self._clock = task.clock
        self._calls = [(call, library_of(call.function, task)) for call in calls]
        self._types = [field.dataType for field in schema] + [call.function.result for call in calls]
        self._read = ArrayReader(self._types[: len(schema)])

    def __call__(self, batch: Batch) -> list[Encoded]:
        arrays = self._read(batch)
        results: list[Encoded] = []

        def array(position: int) -> pa.Array:
            earlier = position - len(arrays)
            return arrays[position] if earlier < 0 else _read_back(results[earlier], self._types[position])

        for call, library in self._calls:
            self._clock.forget()
            columns = [library.argument(array(at), self._types[at], place) for place, at in enumerate(call.arguments)]
            with call.function.running():
                size, encoded = library.encode_column(call.positional(*columns), call.function.result)
                if size != batch.size:
                    raise _wrong_length(size, batch.size)
            results.append(encoded)
        return results


class AggregateLane:
    """One call, which takes the columns of a group and gives a value. A row of a batch is the array of a group's."""

    def __init__(self, task: Task, calls: list[Call], schema: types.StructType) -> None:
        [self._call], [groups] = calls, schema
        self._clock = task.clock
        self._library = library_of(self._call.function, task)
        self._fields = cast("types.StructType", cast("types.ArrayType", groups.dataType).elementType)
        self._read = ArrayReader([groups.dataType])

    def __call__(self, batch: Batch) -> list[Encoded]:
        self._clock.forget()
        [groups] = self._read(batch)
        columns = self._library.column_slices(groups.flatten().flatten(), self._fields)
        function = self._call.positional
        with self._call.function.running():
            values = [function(*columns(start, end)) for start, end in pairwise(offsets_of(groups).tolist())]
            return [self._library.encode_values(values, self._call.function.result)]


def iterate(task: Task, call: Call) -> None:
    """Runs a function that takes an iterator of columns, or of tuples of them, and yields columns."""
    function, library = call.function, library_of(call.function, task)
    data_types = [field.dataType for field in task.inputs[0]]
    read = ArrayReader(data_types)
    taken = given = 0

    def arguments() -> Iterator[Any]:
        nonlocal taken
        for batch in task.batches:
            if given == taken:
                task.clock.forget()
            taken += batch.size
            arrays = read(batch)
            columns = [library.argument(arrays[at], data_types[at], place) for place, at in enumerate(call.arguments)]
            yield columns[0] if len(columns) == 1 else tuple(columns)

    with function.running():
        for result in iterator_of(function.body(arguments())):
            size, encoded = library.encode_column(result, function.result)
            given += size
            if given > taken:
                raise _wrong_length(given, taken)
            task.send(size, [encoded])
        taken += sum(batch.size for batch in task.batches)
        if given != taken:
            raise _wrong_length(given, taken)


def iterator_of(result: Any) -> Iterator[Any]:
    """What a function returned that should have yielded its results. A frame or array can be iterated, but is none."""
    if not hasattr(result, "__iter__") or hasattr(result, "shape") or isinstance(result, pa.Array):
        raise wrong_result("an iterator", result)
    items: Iterator[Any] = iter(result)
    return items


def _wrong_length(given: int, taken: int) -> WrongResult:
    return WrongResult(
        "SCHEMA_MISMATCH_FOR_PANDAS_UDF", f"must give one value for each row, but gave {given} for {taken} rows."
    )


def _read_back(result: Encoded, data_type: types.DataType) -> pa.Array:
    """An earlier call's result as the engine would send it. The engine asks this only for the plainest types."""
    if result.encoding is Encoding.PICKLE:
        return pa.array(pickle.loads(result.content), to_arrow_type(data_type))
    return ArrayReader([data_type])(Batch(0, [memoryview(result.content)], 0))[0]
