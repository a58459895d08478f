"""Table functions that take PyArrow's arrays and yield its tables."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import pyarrow as pa

from firesteel.sql._transfer.arrow import ArrayReader
from firesteel.worker.chunks import chunks
from firesteel.worker.groups import in_steps
from firesteel.worker.libraries import library_of
from firesteel.worker.results import Results
from firesteel.worker.tables import Handler
from firesteel.worker.task import Task


def run(task: Task) -> None:
    [function], schema = task.functions, task.inputs[2]
    library, results = library_of(function, task), Results(task, function)
    read = ArrayReader([field.dataType for field in schema])

    def take(tables: Iterable[Any]) -> None:
        for table in tables:
            results.add(table)

    with function.running(), Handler(task) as handler:
        for chunk in chunks(task):
            [batch], [bounds] = chunk.sides, chunk.bounds
            columns = library.column_slices(list(map(_argument, read(batch))), schema)
            for (start, end), complete in zip(pairwise(bounds), chunk.complete, strict=True):
                handler.start()
                for arguments in in_steps(columns, start, end, task.request["batchRows"]):
                    handler.eval(arguments, take)
                if complete:
                    handler.finish(take)
            results.flush()


def _argument(array: pa.Array) -> pa.Array | pa.RecordBatch:
    """A table comes as a struct."""
    is_table = pa.types.is_struct(array.type) and not array.null_count
    return pa.RecordBatch.from_struct_array(array) if is_table else array
