"""Functions that take an iterator over a partition and yield any rows; `MapPartitions.java` is the other side."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, cast

from firesteel.sql._transfer.pickling import Pickling, inside
from firesteel.sql._transfer.unpickling import read_columns
from firesteel.sql.types import StructType
from firesteel.worker.function import Function
from firesteel.worker.task import Task


def run(task: Task) -> None:
    [function], [schema] = task.functions, task.inputs
    with function.running():
        (_map_objects if function.kind == "OBJECT_PARTITIONS" else _map_tables)(task, function, schema)


def _map_objects(task: Task, function: Function, schema: StructType) -> None:
    """A batch is its size and a list of values for each column, both ways."""
    for size, columns in function.body((batch.size, read_columns(batch, schema)) for batch in task.batches):
        encoded = []
        for values, field in zip(columns, cast("StructType", function.result), strict=True):
            with inside(field.name):
                encoded.append(Pickling().column(values, field.dataType, field.nullable))
        task.send(size, encoded)


def _map_tables(task: Task, function: Function, schema: StructType) -> None:
    from firesteel.sql._transfer.arrow import ArrayReader
    from firesteel.worker.column_calls import iterator_of
    from firesteel.worker.libraries import library_of
    from firesteel.worker.results import Results

    library, results = library_of(function, task), Results(task, function, lenient=True)
    read = ArrayReader([field.dataType for field in schema])
    answered = False

    def tables() -> Iterator[Any]:
        nonlocal answered
        for batch in task.batches:
            if answered:
                task.clock.forget()
            answered = False
            yield library.table_slices(read(batch), schema)(0, batch.size)

    for result in iterator_of(function.body(tables())):
        results.add(result)
        results.flush()
        answered = True
