"""Frames and batches, as the engine's package `python.wire` reads and writes them."""

from __future__ import annotations

import socket
import struct
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

_PAIR = struct.Struct("<ii")
_BATCH_HEADER = struct.Struct("<qii")
_MAX_FRAME_BYTES = 2**31 - 17


class Kind(IntEnum):
    """What a frame holds."""

    BATCH = 0
    END = 1
    TASK = 2
    FUNCTION = 3
    EFFECTS = 4
    ERROR = 5
    TIMES = 6


class Encoding(IntEnum):
    """How one column crosses."""

    PICKLE = 0
    ARROW = 1


class Encoded(NamedTuple):
    """One column of a batch, ready to be sent."""

    encoding: Encoding
    content: bytes | memoryview


class Batch(NamedTuple):
    """Rows that have arrived. Whoever asked for them knows the types and the encoding of each stream."""

    size: int
    columns: list[memoryview]
    stream: int


class Channel:
    """One end of a socket to the engine."""

    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection

    def send(self, kind: Kind, *parts: bytes | memoryview) -> None:
        length = sum(map(len, parts))
        if length > _MAX_FRAME_BYTES:
            raise OverflowError("One batch of rows is over Firesteel's limit of 2 GB.")
        self._socket.sendall(b"".join((_PAIR.pack(length, kind), *parts)))

    def send_batch(self, size: int, columns: Sequence[Encoded], stream: int = 0) -> None:
        parts: list[bytes | memoryview] = [_BATCH_HEADER.pack(stream, size, len(columns))]
        for encoding, content in columns:
            padding = -len(content) % 8
            parts += _PAIR.pack(encoding, len(content) + padding), content, bytes(padding)
        self.send(Kind.BATCH, *parts)

    def receive(self) -> tuple[Kind, memoryview]:
        """The next frame. Raises `EOFError` if the engine has closed its end."""
        length, kind = _PAIR.unpack(self._read(_PAIR.size))
        return Kind(kind), self._read(length)

    def batches(self) -> Iterator[Batch]:
        """The batches up to the next `END`."""
        while (frame := self.receive())[0] is Kind.BATCH:
            yield split_batch(frame[1])

    def _read(self, length: int) -> memoryview:
        whole = rest = memoryview(bytearray(length))
        while rest:
            count = self._socket.recv_into(rest, 0, socket.MSG_WAITALL)
            if not count:
                raise EOFError
            rest = rest[count:]
        return whole


def split_batch(payload: memoryview) -> Batch:
    """The columns in a frame of rows."""
    stream, size, width = _BATCH_HEADER.unpack_from(payload)
    columns, end = [], _BATCH_HEADER.size
    for _ in range(width):
        start = end + _PAIR.size
        end = start + _PAIR.unpack_from(payload, end)[1]
        columns.append(payload[start:end])
    return Batch(size, columns, stream)
