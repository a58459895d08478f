"""Every workload and target."""

from fnmatch import fnmatch

from benchmarks.workload import Workload
from benchmarks.workloads import memory, operators, sessions, tpc, tpch_frames, transfers, udfs

_FAMILIES = [sessions, tpch_frames, tpc, udfs, transfers, operators, memory]

WORKLOADS = {workload.name: workload for family in _FAMILIES for workload in family.WORKLOADS}
TARGETS = [target for family in _FAMILIES for target in family.TARGETS]

#: These read TPC-H at scale 10, and run only when named.
LARGE_GROUPS = ["tpch10", "spill"]


def matching(pattern: str) -> list[Workload]:
    """The workloads that a group's name, a workload's name or a shell pattern selects."""
    return [workload for workload in WORKLOADS.values() if workload.group == pattern or fnmatch(workload.name, pattern)]
