"""`python -m benchmarks`. Exits with 1 if Firesteel fails or gives another answer; a missed target is only reported."""

import argparse
import subprocess
import sys
from collections import defaultdict
from itertools import groupby

from benchmarks import catalog, report
from benchmarks.engines import ENGINES, FIRESTEEL, PEERS, PYSPARK, PYSPARK_CLUSTER, SAIL, Engine
from benchmarks.measurement import Measurement, measure
from benchmarks.workload import Workload


def _parse_arguments() -> tuple[argparse.Namespace, list[Workload]]:
    groups = list(dict.fromkeys(workload.group for workload in catalog.WORKLOADS.values()))
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=f"Groups: {', '.join(groups)}.")
    parser.add_argument(
        "patterns",
        nargs="*",
        default=[group for group in groups if group not in catalog.LARGE_GROUPS],
        help=f"groups, workloads or patterns such as 'tpch/q1?' (default: all but {', '.join(catalog.LARGE_GROUPS)})",
    )
    parser.add_argument("--engines", nargs="+", choices=ENGINES, default=list(ENGINES), help="default: all")
    parser.add_argument("--runs", type=int, default=3, help="warm runs after the first (default: 3)")
    parser.add_argument("--slow-runs", type=int, help="the same for PySpark and Sail (default: --runs)")
    parser.add_argument("--timeout", type=int, default=600, help="seconds allowed for one run (default: 600)")
    parser.add_argument("--list", action="store_true", help="print the selected workloads' names")
    arguments = parser.parse_args()
    for pattern in arguments.patterns:
        if not catalog.matching(pattern):
            parser.error(f"no workload matches {pattern!r}. {parser.description}")
    chosen = {workload.name for pattern in arguments.patterns for workload in catalog.matching(pattern)}
    return arguments, [workload for name, workload in catalog.WORKLOADS.items() if name in chosen]


def _set_up(engines: list[Engine], workloads: list[Workload]) -> None:
    needed = [dataset for workload in workloads for dataset in workload.needs]
    for dataset in needed + [engine.environment for engine in engines if engine.environment]:
        dataset.generate_if_missing()
    if any(engine.is_firesteel for engine in engines):
        subprocess.run([*FIRESTEEL.command, "--prepare"], check=True)


def main() -> int:
    arguments, workloads = _parse_arguments()
    if arguments.list:
        print(*(workload.name for workload in workloads), sep="\n")
        return 0
    engines = [ENGINES[name] for name in arguments.engines if any(each.runs_on(ENGINES[name]) for each in workloads)]
    _set_up(engines, workloads)
    print("Seconds: median of the warm runs (first run), and a peer's time as a multiple of Firesteel's.")
    results: dict[Engine, dict[str, Measurement]] = defaultdict(dict)
    faulty = False
    for _, members in groupby(workloads, key=lambda workload: workload.group):
        group = list(members)
        for engine in engines:
            is_slow = engine in (PYSPARK, PYSPARK_CLUSTER, SAIL) and arguments.slow_runs is not None
            if runnable := [workload for workload in group if workload.runs_on(engine)]:
                runs = arguments.slow_runs if is_slow else arguments.runs
                results[engine] |= measure(engine, runnable, runs, arguments.timeout)
        names = [workload.name for workload in group]
        problems = list(report.problems(results, names))
        faulty |= any(engine.is_firesteel for engine, _ in problems)
        print("", *report.times(results, names), *(text for _, text in problems), sep="\n", flush=True)
    print("", *report.targets(results), sep="\n")
    if not results.keys() & PEERS:
        print("No peer ran, so the answers were not checked against another engine's.")
    return int(faulty)


if __name__ == "__main__":
    sys.exit(main())
