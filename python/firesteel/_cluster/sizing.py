"""How many executors of which size a cluster has room for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

_MEGABYTE = 1 << 20
_SMALLEST_HEAP = 450 * _MEGABYTE
_SMALLEST_OVERHEAD = 384 * _MEGABYTE
_HEAP_SHARE = 0.6


class Unavailable(Exception):
    """The message says what to do."""


@dataclass(frozen=True)
class Size:
    """`memory` is what Ray reserves for one executor: its heap, and all beside it."""

    cores: int
    heap: int
    memory: int

    @staticmethod
    def of(wishes: Mapping[str, Any], nodes: Sequence[Mapping[str, float]]) -> Size:
        """What is 0 in `wishes` follows from the resources of the nodes."""
        cores = wishes["cores"] or int(min(node["CPU"] for node in nodes))
        share = min((node["memory"] / max(1, node["CPU"] // cores) for node in nodes), default=0)
        heap = wishes["heap"] or max(_SMALLEST_HEAP, int((share - wishes["beside"]) * _HEAP_SHARE))
        if heap < _SMALLEST_HEAP:
            raise Unavailable('An executor needs a "spark.executor.memory" of at least 450m.')
        return Size(cores, heap, heap + (wishes["overhead"] or max(_SMALLEST_OVERHEAD, heap // 10)) + wishes["beside"])

    def room(self, nodes: Sequence[Mapping[str, float]]) -> int:
        count = sum(int(min(node["CPU"] // self.cores, node["memory"] // self.memory)) for node in nodes)
        if not count:
            have = ", ".join(
                sorted({f"{node['CPU']:g} CPUs and {int(node['memory']) // _MEGABYTE} MB" for node in nodes})
            )
            raise Unavailable(
                f"No node has room for an executor of {self.cores} cores and {self.memory // _MEGABYTE} MB."
                f" They have {have}."
                ' Lower "spark.executor.cores" or "spark.executor.memory".'
            )
        return count
