"""The life of one worker: task after task, until one fails or the engine hangs up."""

from __future__ import annotations

import faulthandler
import importlib
import json
import os
import pickle
import resource
import signal
import socket
import sys
from pathlib import Path
from typing import NoReturn

from firesteel import _effects
from firesteel.sql._transfer.wire import Channel, Kind
from firesteel.worker import stopwatch
from firesteel.worker.failures import report
from firesteel.worker.task import Task

_DRAINED_BYTES = 1 << 16


def serve(connection: socket.socket, stack_file: Path) -> NoReturn:
    """A fatal signal leaves the Python stack in `stack_file`."""
    stacks = stack_file.open("w")
    faulthandler.enable(stacks, all_threads=False)
    faulthandler.register(signal.SIGTERM, stacks, all_threads=False, chain=True)
    os.register_at_fork(after_in_child=connection.close)  # or the engine would not see this process die
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    channel = Channel(connection)
    while True:
        task = Task(channel)
        try:
            _run(task)
        except BaseException as failure:
            _limit_memory(0)
            sys.stderr.flush()
            channel.send(Kind.ERROR, report(failure, task).encode(errors="backslashreplace"))
            while connection.recv(_DRAINED_BYTES):  # the engine reads once it has sent what it is sending
                pass
            os._exit(1)


def users_part(stack: str) -> str:
    """What `faulthandler` wrote, less the frames of Firesteel, which are the outermost."""
    frames = [line for line in stack.splitlines() if line.startswith("  File ")]
    own = [at for at, line in enumerate(frames) if os.path.dirname(__file__) in line]
    frames = frames[: own[0]] if own else frames
    return "\n".join(["\nIts Python stack (most recent call last):", *reversed(frames), ""]) if frames else ""


def _run(task: Task) -> None:
    _limit_memory(task.memory_limit)
    task.load()
    start = stopwatch.nanos()
    farewell = importlib.import_module(f"firesteel.worker.{task.request['program']}").run(task)
    for _ in task.batches:  # a function need not read all its input
        pass
    for function in task.functions:
        function.record_profile()
    if effects := _effects.take_recorded():
        task.channel.send(Kind.EFFECTS, pickle.dumps(effects))
    inside = [function.nanos for function in task.functions]
    task.channel.send(Kind.TIMES, json.dumps([max(0, stopwatch.nanos() - start - sum(inside)), *inside]).encode())
    sys.stderr.flush()
    task.channel.send(Kind.END, (farewell or "").encode())


def _limit_memory(limit: int) -> None:
    """Unlike the address space, the data segment leaves out libraries and what allocators merely set aside."""
    _, hard = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (limit if limit and not 0 <= hard < limit else hard, hard))
