"""Forks workers and ends them, at the request of `Daemon.java`. It runs no code of the user's."""

from __future__ import annotations

import gc
import importlib
import os
import shutil
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

from firesteel.sql._transfer.wire import Channel, Kind
from firesteel.worker import serving

_SOCKET_BUFFER_BYTES = 4 << 20
_FOR_OBJECTS = ("calls", "partitions", "row_tables")
_FOR_ARROW = ("column_calls", "groups", "batch_tables")


def main() -> None:
    """Serves until the engine's end of the socket closes, which it does however the engine ends."""
    address = Path(os.environ.pop("FIRESTEEL_DAEMON_SOCKET"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a function's prints are no part of the driver's output
    sys.stdout = sys.stderr
    daemon = _Daemon(address)
    try:
        with suppress(EOFError, ConnectionError):
            daemon.serve()
    finally:
        daemon.end_all()
    shutil.rmtree(address.parent, ignore_errors=True)


class _Daemon:
    def __init__(self, address: Path) -> None:
        self._address = address
        self._workers: set[int] = set()
        self._socket = self._connect()

    def serve(self) -> None:
        channel = Channel(self._socket)
        _load(_FOR_OBJECTS)
        while True:
            answer = ""
            match str(channel.receive()[1], "ascii").split():
                case ["load"]:
                    with suppress(ImportError):  # the worker will meet it again, and can report it
                        _load(_FOR_ARROW)
                case ["fork"]:
                    answer = str(self._fork())
                case ["end", pid]:
                    answer = self._end(int(pid))
            channel.send(Kind.END, answer.encode())

    def end_all(self) -> None:
        for pid in list(self._workers):
            self._end(pid)

    def _connect(self) -> socket.socket:
        connection = socket.socket(socket.AF_UNIX)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BUFFER_BYTES)
        connection.connect(str(self._address))
        return connection

    def _fork(self) -> int:
        with self._connect() as connection:
            if not (pid := os.fork()):
                try:
                    os.setpgid(0, 0)  # so that whatever a function starts ends with its worker
                    self._socket.close()
                    serving.serve(connection, self._stack_file(os.getpid()))
                finally:
                    os._exit(1)
        self._workers.add(pid)
        return pid

    def _stack_file(self, pid: int) -> Path:
        return self._address.with_name(f"stack-{pid}")

    def _end(self, pid: int) -> str:
        """Kills a worker. The answer completes "The worker ...", for one that had died already."""
        self._workers.remove(pid)
        os.kill(pid, signal.SIGKILL)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        stack = ""
        with suppress(FileNotFoundError):
            stack = self._stack_file(pid).read_text(errors="replace")
            self._stack_file(pid).unlink()
        return _fate(status) + serving.users_part(stack)


def _load(programs: tuple[str, ...]) -> None:
    for name in programs:
        importlib.import_module(f"firesteel.worker.{name}")
    gc.freeze()  # or each worker's collector would walk, and so copy, all of it


def _fate(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}."
    if status == -signal.SIGKILL:
        return (
            "was killed by SIGKILL, which is how the system ends a process when memory runs out. Set "
            '"spark.executor.pyspark.memory" to get the Python stack of the allocation instead.'
        )
    return f"was killed by signal {-status} ({signal.strsignal(-status)})."
