"""Every workload and target."""

from fnmatch import fnmatch

from benchmarks.workload import Workload
from benchmarks.workloads import (
    files,
    functions,
    memory,
    operators,
    pandas_api,
    sessions,
    tpc,
    tpch_frames,
    transfers,
    udfs,
)

_FAMILIES = [sessions, tpch_frames, tpc, udfs, transfers, operators, pandas_api, files, functions, memory]

WORKLOADS = {workload.name: workload for family in _FAMILIES for workload in family.WORKLOADS}
TARGETS = [target for family in _FAMILIES for target in family.TARGETS]

#: These take long or start Ray, and run only when named.
LARGE_GROUPS = ["tpch10", "spill", "frame10", "function", "cluster", "scheduler"]


def matching(pattern: str) -> list[Workload]:
    """The workloads that a group's name, a workload's name or a shell pattern selects."""
    return [workload for workload in WORKLOADS.values() if workload.group == pattern or fnmatch(workload.name, pattern)]
