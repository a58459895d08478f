"""Keeps a driver's executors running on Ray. `Sidecar.java` is the other side: they exchange lines of JSON."""

from __future__ import annotations

import itertools
import json
import logging
import os
import queue
import secrets
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import firesteel
from firesteel._cluster import NO_RAY
from firesteel._cluster.sizing import Size, Unavailable

_MOST_FAILED_STARTS = 3
_OBJECT_STORE_BYTES = 80 << 20  # the least that Ray allows: no data goes through it


@contextmanager
def _joined(wishes: Mapping[str, Any]) -> Iterator[dict[str, str]]:
    """Connects to Ray, and gives what executors need in their environment."""
    with tempfile.TemporaryDirectory(prefix="firesteel-ray-", ignore_cleanup_errors=True) as scratch:
        options: dict[str, Any] = {"address": os.environ.get("RAY_ADDRESS", "auto")}
        restored = {"HOME": str(Path.home())} if wishes["private"] else {}
        if wishes["private"]:
            # Without these Ray listens on the outward address, and asks the clouds' metadata services where it is.
            Path(scratch, "ray_bootstrap_config.yaml").write_text("{}")
            os.environ.update(HOME=scratch, RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
            os.environ.update(RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex(32))
            size, count = Size.of(wishes, []), wishes["instances"]
            options = {
                "address": "local",
                "num_cpus": count * size.cores,
                "num_gpus": 0,
                "_memory": count * size.memory,
                "object_store_memory": _OBJECT_STORE_BYTES,
                "include_dashboard": False,
                "_temp_dir": scratch,
            }
        try:
            import ray
        except ImportError:
            raise Unavailable(NO_RAY) from None
        try:
            ray.init(logging_level=logging.ERROR, **options)
        except ConnectionError:
            raise Unavailable(
                'This machine is not a node of a Ray cluster. Run `ray start` on it, or use the master "local[*]".'
            ) from None
        except (RuntimeError, ValueError) as refusal:
            raise Unavailable(
                f"Ray refused the driver. Every node needs the same Python, Ray and Firesteel. {refusal}"
            ) from None
        try:
            yield restored
        finally:
            ray.shutdown()


def _supervise(wishes: Mapping[str, Any], environment: Mapping[str, str], orders: queue.Queue[Any], say: Any) -> None:
    import ray

    from firesteel._cluster.executor import Executor

    nodes = [node["Resources"] for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
    if not nodes:
        raise Unavailable("No node of the Ray cluster has CPUs. Start a worker node.")
    size, host = Size.of(wishes, nodes), ray.util.get_node_ip_address()
    room = size.room(nodes)
    count = wishes["instances"] or room
    say({"host": host, "executors": min(count, room), "cores": size.cores})
    if (driver := orders.get()) is None:
        return
    remote: Any = ray.remote(Executor)
    placed = remote.options(num_cpus=size.cores, memory=size.memory, max_restarts=0, scheduling_strategy="SPREAD")
    actors: dict[str, Any] = {}
    names, failed_starts = map(str, itertools.count()), 0

    def start() -> None:
        actors[name := next(names)] = actor = placed.remote()
        identity = {**driver, "id": name, "driver_host": host, "timeout_millis": wishes["timeout_millis"]}
        end = actor.run.remote(identity, size, wishes["java_options"], firesteel.__version__, environment).future()
        end.add_done_callback(lambda _: orders.put({"replace": name, "end": end}))

    for _ in range(count):
        start()
    while (order := orders.get()) is not None:
        end = order.get("end")
        error = end and end.exception()
        if isinstance(error, ray.exceptions.RayTaskError) or getattr(error, "actor_init_failed", False):
            raise Unavailable(
                f"An executor could not start. Every node needs the same Firesteel. {getattr(error, 'cause', error)}"
            )
        failed_starts += bool(end and not error and end.result() == 1)
        if failed_starts >= _MOST_FAILED_STARTS * count:
            raise Unavailable(
                'The executors\' JVMs keep failing, and printed why. Check "spark.executor.extraJavaOptions".'
            )
        if actor := actors.pop(order["replace"], None):
            ray.kill(actor)
            start()


def main() -> None:
    with suppress(PermissionError):
        os.setsid()  # Ctrl-C is for the query
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # Ray prints what the executors print
    orders: queue.Queue[Any] = queue.Queue()
    wishes = json.loads(sys.stdin.readline())

    def listen() -> None:
        for line in sys.stdin:
            orders.put(json.loads(line))
        orders.put(None)

    def say(message: Any) -> None:
        print(json.dumps(message), file=answers)

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        try:
            with _joined(wishes) as environment:
                _supervise(wishes, environment, orders, say)
        except Unavailable as reason:
            say({"error": str(reason)})
    os._exit(0)  # the listener may still hold the input's lock


if __name__ == "__main__":
    main()
