"""Runs workloads on one engine in a process of its own: `measure` is the parent's side, `main` the child's."""

import os
import pickle
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks import catalog
from benchmarks.answers import Rows
from benchmarks.engines import ENGINES, Engine
from benchmarks.workload import Workload
from build_support.toolchain import ROOT


@dataclass
class Measurement:
    seconds: list[float] = field(default_factory=list)
    answers: list[Rows] = field(default_factory=list)
    #: Of the process and its children, so far.
    peak_megabytes: int = 0
    failure: str | None = None

    @property
    def first(self) -> float:
        return self.seconds[0]

    @property
    def warm(self) -> float:
        """The median of the runs after the first, or the first if it was the only one."""
        return statistics.median(self.seconds[1:] or self.seconds)


def measure(engine: Engine, workloads: Sequence[Workload], warm_runs: int, timeout: int) -> dict[str, Measurement]:
    """Run all the workloads once, then all of them again `warm_runs` times."""
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])),
        "PYSPARK_PYTHON": str(engine.python),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYTHONWARNINGS": "ignore",
        "TZ": "UTC",
    }
    names = [workload.name for workload in workloads]
    with tempfile.TemporaryDirectory(prefix="firesteel-bench-") as scratch:
        command = [*engine.command, "-m", __name__, engine.name, str(warm_runs), str(timeout), *names]
        child = subprocess.run(command, cwd=scratch, env=environment, capture_output=True, text=True)
        if child.returncode:
            failure = f"the process ended with status {child.returncode}: {child.stderr[-2000:]}"
            return {name: Measurement(failure=failure) for name in names}
        results = pickle.loads(Path(scratch, "results").read_bytes())
    return {name: Measurement(**fields) for name, fields in results.items()}


def _peak_megabytes() -> int:
    """Needs Linux's /proc, and is 0 elsewhere."""
    children = [pid for file in Path("/proc/self/task").glob("*/children") for pid in file.read_text().split()]
    statuses = [file.read_text() for pid in ["self", *children] for file in Path("/proc", pid).glob("status")]
    return sum(int(kilobytes) for status in statuses for kilobytes in re.findall(r"VmHWM:\s*(\d+)", status)) >> 10


def _time_out(*_: object) -> None:
    raise TimeoutError("still running at --timeout")


def main(engine: Engine, warm_runs: int, timeout: int, workloads: list[Workload]) -> None:
    signal.signal(signal.SIGALRM, _time_out)
    results = {workload.name: Measurement() for workload in workloads}
    prepared: dict[str, Any] = {}
    for workload in workloads * (1 + warm_runs):
        measurement = results[workload.name]
        if measurement.failure:
            continue
        signal.alarm(timeout)
        try:
            if workload.name not in prepared:
                prepared[workload.name] = workload.prepare(engine)
            start = time.perf_counter()
            result = workload.programs[engine.api](prepared[workload.name])
            measurement.seconds.append(time.perf_counter() - start)
            measurement.answers.append(workload.answer(result))
            del result  # or the next workload would be timed freeing it
        except Exception as error:
            measurement.failure = f"{type(error).__name__}: {str(error)[:600]}"
        signal.alarm(0)
        measurement.peak_megabytes = _peak_megabytes()
    Path("results").write_bytes(pickle.dumps({name: vars(measurement) for name, measurement in results.items()}))


if __name__ == "__main__":
    main(ENGINES[sys.argv[1]], int(sys.argv[2]), int(sys.argv[3]), [catalog.WORKLOADS[name] for name in sys.argv[4:]])
