"""Asks a table function's `analyze` what it will give; `TableFunctionAnalysis.java` is the other side."""

from __future__ import annotations

import json
import pickle
from typing import Any

from firesteel.sql._transfer.unpickling import read_columns
from firesteel.sql._transfer.wire import Kind
from firesteel.sql.types import StructType
from firesteel.sql.udtf import AnalyzeArgument, AnalyzeResult
from firesteel.worker.calls import by_position
from firesteel.worker.failures import wrong_result
from firesteel.worker.task import Task


def run(task: Task) -> str:
    """The input is one row, with the value of each constant argument. The function goes back with the answer in it."""
    [function], [schema], request = task.functions, task.inputs, task.request
    values = read_columns(next(task.batches), schema)
    arguments = [
        AnalyzeArgument(field.dataType, value, at == request["table"], constant)
        for at, (field, [value], constant) in enumerate(zip(schema, values, request["constant"], strict=True))
    ]
    with function.running():
        result = by_position(function.body[0].analyze, request["keywords"])(*arguments)
        if not isinstance(result, AnalyzeResult) or not isinstance(result.schema, StructType):
            raise wrong_result("an AnalyzeResult with a StructType from `analyze`", result)
        task.channel.send(Kind.FUNCTION, pickle.dumps(function.parcel.with_content((function.body[0], result))))
        return json.dumps(_describe(result))


def _describe(result: AnalyzeResult) -> dict[str, Any]:
    return {
        "schema": result.schema.json(),
        "singlePartition": result.withSinglePartition,
        "partitionBy": [[column.name] for column in result.partitionBy],
        "orderBy": [
            [key.name, key.ascending, key.ascending if key.overrideNullsFirst is None else key.overrideNullsFirst]
            for key in result.orderBy
        ],
        "select": [[column.name, column.alias] for column in result.select],
    }
