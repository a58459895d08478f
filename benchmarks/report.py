"""Prints times, disagreements and targets."""

from collections.abc import Iterator, Mapping, Sequence

from benchmarks import catalog
from benchmarks.answers import difference
from benchmarks.engines import FIRESTEEL, PEERS, Engine
from benchmarks.measurement import Measurement
from benchmarks.workload import MemoryTarget, TimeTarget

#: For each engine, its measurements by workload.
Results = Mapping[Engine, Mapping[str, Measurement]]


def _succeeded(results: Results, engine: Engine, names: Sequence[str]) -> list[Measurement]:
    """The engine's measurements of all of these workloads, or none if any is missing or failed."""
    found = [measured for name in names if (measured := results.get(engine, {}).get(name)) and not measured.failure]
    return found if len(found) == len(names) else []


def _seconds(results: Results, engine: Engine, names: Sequence[str], first: bool = False) -> float | None:
    return sum(each.first if first else each.warm for each in _succeeded(results, engine, names)) or None


def times(results: Results, names: Sequence[str]) -> Iterator[str]:
    """A row for each workload and a total: warm seconds, first-run seconds and, for a peer, its time over ours."""
    engines = [engine for engine, measured in results.items() if measured.keys() & names]
    yield f"{'':28}" + "".join(f"{engine.name:>27}" for engine in engines)
    for label, summed in [(name, [name]) for name in names] + ([("total", names)] if len(names) > 1 else []):
        ours = _seconds(results, FIRESTEEL, summed)
        cells = []
        for engine in engines:
            warm, first = _seconds(results, engine, summed), _seconds(results, engine, summed, first=True)
            ratio = f" {warm / ours:5.2f}x" if warm and ours and engine in PEERS else ""
            cells.append(f"{warm:.3f} ({first:.3f}){ratio}" if warm else "-")
        yield f"{label:28}" + "".join(f"{cell:>27}" for cell in cells)


def problems(results: Results, names: Sequence[str]) -> Iterator[tuple[Engine, str]]:
    """Each failure, and each engine with a run whose answer is not that of the most trusted engine."""
    for name in names:
        reference = next((engine for engine in [*PEERS, *results] if _succeeded(results, engine, [name])), None)
        for engine, measured in results.items():
            if name not in measured:
                continue
            if measured[name].failure or not reference:
                yield engine, f"FAILED {name} on {engine.name}: {measured[name].failure}"
                continue
            expected = results[reference][name].answers[0]
            if found := next(filter(None, (difference(answer, expected) for answer in measured[name].answers)), None):
                yield engine, f"DIFFERS {name} on {engine.name} from {reference.name}: {found}"


def targets(results: Results) -> Iterator[str]:
    """A line for each target whose workloads all ran."""
    for target in catalog.TARGETS:
        names = [workload.name for workload in catalog.matching(target.pattern)]
        if _succeeded(results, target.engine, names):
            judge = _memory_verdict if isinstance(target, MemoryTarget) else _time_verdict
            if verdict := judge(results, target, names):
                met, text = verdict
                yield f"{'met' if met else 'MISSED':8}{target.pattern:28}{target.engine.name:22}{text}"


def _memory_verdict(results: Results, target: MemoryTarget, names: list[str]) -> tuple[bool, str] | None:
    peak = max(measured.peak_megabytes for measured in _succeeded(results, target.engine, names))
    return (peak <= target.megabytes, f"{peak} MB resident; target {target.megabytes} MB") if peak else None


def _time_verdict(results: Results, target: TimeTarget, names: list[str]) -> tuple[bool, str] | None:
    others = [workload.name for workload in catalog.matching(target.baseline_pattern or "")]
    speedups = [
        (theirs / _seconds(results, target.engine, summed, target.first), baseline.name, summed[0])
        for summed in ([[name] for name in names] if target.each else [names])
        for baseline in target.baselines
        if (theirs := _seconds(results, baseline, others or summed, target.first))
    ]
    if not speedups:
        return None
    speedup, baseline, worst = sorted(speedups)[len(speedups) // 2 * target.median]
    scope = f" on {target.baseline_pattern}" * bool(others) + (
        " in the median" if target.median else f" at worst ({worst})" * target.each
    )
    scope += " in a first run" * target.first
    return speedup >= target.speedup, f"{speedup:.2f}x the speed of {baseline}{scope}; target {target.speedup:.3g}x"
