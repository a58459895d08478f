"""What the engine has asked of a worker; `Program.java` writes it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from firesteel import _shared
from firesteel._task_context import TaskContext
from firesteel.sql._transfer.wire import Batch, Channel, Encoded, Kind, split_batch
from firesteel.sql.types import DataType, StructType
from firesteel.sql.types._json import from_json_value
from firesteel.worker import stopwatch
from firesteel.worker.function import Function

if TYPE_CHECKING:
    from firesteel.sql._transfer.clock import Clock


class Task:
    """Making one waits for the engine's next request.

    `batches` is the input, of all streams, in the order sent. No use that a function makes of it can close it.
    """

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.request: dict[str, Any] = json.loads(bytes(self._receive()[1]))
        self.inputs = [cast("StructType", _parse_type(schema)) for schema in self.request["inputs"]]
        self.memory_limit: int = self.request["memory"] // self.request["cores"]
        self.functions: list[Function] = []
        self.batches: Iterator[Batch] = iter(self._next_batch, None)

    def load(self) -> None:
        """Unpickles the functions, which may already ask for their surroundings."""
        request = self.request
        _shared.enter(Path(request["folder"]))
        TaskContext._enter(request["stage"], request["partition"], request["attempt"], request["tries"])
        for about in request["functions"]:
            function = Function(about["id"], about["name"], about["kind"], _parse_type(about["type"]))
            partition = request["partition"] if about["perPartition"] else None
            function.load(self._receive()[1], request["stage"], partition, request["profile"])
            self.functions.append(function)

    @cached_property
    def clock(self) -> Clock:
        from firesteel.sql._transfer.clock import Clock

        return Clock(self.request["zone"])

    def send(self, size: int, columns: Sequence[Encoded], stream: int = 0) -> None:
        if size:
            with stopwatch.stopped():
                self.channel.send_batch(size, columns, stream)

    def _next_batch(self) -> Batch | None:
        kind, payload = self._receive()
        return split_batch(payload) if kind is Kind.BATCH else None

    def _receive(self) -> tuple[Kind, memoryview]:
        try:
            with stopwatch.stopped():
                return self.channel.receive()
        except (EOFError, ConnectionError):
            os._exit(0)  # an exception would pass through the user's function, which might swallow it


@lru_cache(maxsize=256)
def _parse_type(text: str) -> DataType:
    return from_json_value(json.loads(text))
