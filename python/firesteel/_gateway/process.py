"""The life of the JVM. `dev.firesteel.api.gateway.DriverMain` is the other side."""

import os
import socket
import subprocess
import weakref
from collections.abc import Mapping, Sequence
from typing import Any

from firesteel._gateway import aot
from firesteel._gateway.installation import Installation
from firesteel._gateway.options import JvmOptions

_MAIN_CLASS = "dev.firesteel.api.gateway.DriverMain"

_lifelines: weakref.WeakSet[socket.socket] = weakref.WeakSet()


def _drop_lifelines() -> None:
    """A forked child must not keep its parent's JVM alive."""
    for lifeline in _lifelines:
        lifeline.close()


os.register_at_fork(after_in_child=_drop_lifelines)


class Gateway:
    """A running JVM. It ends when its lifeline does: at `close()`, or when this process ends in any way."""

    def __init__(self, command: list[str]) -> None:
        secret = os.urandom(32).hex()
        self._lifeline, far_end = socket.socketpair()
        _lifelines.add(self._lifeline)
        self._lifeline.settimeout(None)
        self._lifeline.sendall(secret.encode())
        with far_end:
            # In a session of its own it does not get the terminal's Ctrl-C, which is to cancel only the query.
            self.process = subprocess.Popen(command, stdin=far_end.fileno(), start_new_session=True)
        try:
            self._py4j = self._connect(secret)
        except BaseException:
            self._end_process()
            raise
        #: The JVM's `dev.firesteel.api.Engine`.
        self.entry_point: Any = self._py4j.entry_point

    def _connect(self, secret: str) -> Any:
        from py4j.java_gateway import GatewayParameters  # loads while the JVM boots

        from firesteel._gateway.client import QuietGateway

        try:
            self.port = int(self._lifeline.recv(16))
        except (ConnectionError, ValueError):
            raise RuntimeError(
                f"Firesteel's JVM ended with status {self.process.wait()} before it was ready. It printed the cause "
                'above. Check "spark.driver.extraJavaOptions" and "spark.driver.memory".'
            ) from None
        return QuietGateway(gateway_parameters=GatewayParameters(port=self.port, auth_token=secret))

    def close(self) -> None:
        """End the JVM, and wait until it has removed its files."""
        self._py4j.close()
        self._end_process()

    def _end_process(self) -> None:
        self._lifeline.close()
        self.process.wait()


def launch(settings: Mapping[str, str]) -> Gateway:
    """Start a JVM with the heap and the flags that `settings` ask for."""
    return Gateway(java_command(settings, _MAIN_CLASS))


def java_command(settings: Mapping[str, str], main_class: str, class_path: Sequence[str] = ()) -> list[str]:
    """The command of a driver. The engine's jars come first, as its AOT cache requires, and then `class_path`."""
    engine = Installation()
    options = JvmOptions(settings)
    return [
        str(engine.java),
        *options.structural,
        *aot.options(engine, options.structural),
        *engine.native_library_options(),
        *options.tuning,
        f"--class-path={os.pathsep.join(map(str, [*engine.class_path, *class_path]))}",
        main_class,
    ]
