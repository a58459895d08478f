"""The driver's end of a transfer; `Transfer.java` is the other."""

from __future__ import annotations

import socket
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from firesteel.errors import PySparkException
from firesteel.sql._transfer.wire import Batch, Channel, Encoded, Encoding, Kind
from firesteel.sql.types import StructType

if TYPE_CHECKING:
    from firesteel.sql import DataFrame, SparkSession


def download(frame: DataFrame, encoding: Encoding, whole: bool = True) -> Iterator[Batch]:
    """Runs the query. Leaving the iterator early cancels it."""
    with _connected(frame._jdf.download(encoding.name, whole)) as channel:
        yield from channel.batches()
    if after_call := frame._jdf._connection.after_call:
        after_call()


def upload(session: SparkSession, schema: StructType, batches: Iterable[tuple[int, list[Encoded]]]) -> DataFrame:
    """A frame of these batches, each given as its size and its columns."""
    from firesteel.sql import DataFrame

    ticket = session._jsession.upload(schema)
    with _connected(ticket) as channel:
        for size, columns in batches:
            channel.send_batch(size, columns)
        channel.send(Kind.END)
    return DataFrame(ticket["transfer"].result(), session)


@contextmanager
def _connected(ticket: Mapping[str, Any]) -> Iterator[Channel]:
    try:
        with socket.socket() as connection:
            connection.setblocking(True)  # whatever default timeout the program has set
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            connection.connect(("127.0.0.1", ticket["port"]))
            connection.sendall(ticket["secret"].encode())
            yield Channel(connection)
        return
    except (EOFError, ConnectionError) as hang_up:
        broken = hang_up
    except BaseException:
        with suppress(PySparkException):  # the session may have been stopped since
            ticket["transfer"].cancel()
        raise
    ticket["transfer"].result()  # raises what made the engine hang up
    raise broken
