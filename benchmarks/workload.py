"""What a workload and a target are."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from benchmarks.answers import Rows, rows_of
from benchmarks.datasets import Dataset
from benchmarks.engines import FIRESTEEL, PEERS, Engine


@dataclass(frozen=True)
class Workload:
    """One timed job. Its name is `group/job`, and an engine runs each group in a process of its own."""

    name: str
    #: For each `Engine.api`, the timed code. It gets what `prepare` returned.
    programs: Mapping[str, Callable[[Any], Any]]
    needs: Sequence[Dataset] = ()
    engines: Sequence[Engine] = (FIRESTEEL, *PEERS)
    #: Not timed, and called once.
    prepare: Callable[[Engine], Any] = lambda engine: engine.session
    #: Not timed. Turns a program's result into the rows that are compared.
    answer: Callable[[Any], Rows] = rows_of

    @property
    def group(self) -> str:
        return self.name.partition("/")[0]

    def runs_on(self, engine: Engine) -> bool:
        return engine in self.engines and engine.api in self.programs


@dataclass(frozen=True)
class TimeTarget:
    """`engine` is to be `speedup` times as fast as the fastest of `baselines`, on the sum of the matching workloads."""

    pattern: str
    speedup: float
    baselines: Sequence[Engine] = tuple(PEERS)
    engine: Engine = FIRESTEEL
    #: Other workloads for the baseline to be timed on.
    baseline_pattern: str | None = None
    #: Whether it holds for each workload by itself.
    each: bool = False
    #: With `each`, whether it is enough that it holds for the median.
    median: bool = False
    #: Whether it is about the first run in a new process.
    first: bool = False


@dataclass(frozen=True)
class MemoryTarget:
    """The peak resident size of `engine`'s Python process and JVM together, while they run the matching workloads."""

    pattern: str
    megabytes: int
    engine: Engine = FIRESTEEL
