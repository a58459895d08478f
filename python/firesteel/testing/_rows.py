"""Matches the rows that a test got with those that it expected."""

from __future__ import annotations

import math
from decimal import Decimal
from itertools import zip_longest
from typing import Any, NamedTuple

_SEARCHED = 100  # of the rows without a counterpart, so that a large failure is still reported quickly


class Tolerance(NamedTuple):
    relative: float
    absolute: float

    def equal(self, actual: Any, expected: Any) -> bool:
        """Whether two values agree, at any depth."""
        if isinstance(actual, (tuple, list)) and isinstance(expected, (tuple, list)):
            return len(actual) == len(expected) and all(map(self.equal, actual, expected))
        if isinstance(actual, dict) and isinstance(expected, dict):
            return actual.keys() == expected.keys() and all(self.equal(actual[key], expected[key]) for key in actual)
        if isinstance(actual, (float, Decimal)) and type(actual) is type(expected):
            if math.isfinite(actual) and math.isfinite(expected):
                return abs(float(actual) - float(expected)) <= self.absolute + self.relative * abs(float(expected))
            return str(actual) == str(expected)
        return bool(actual == expected)


class Pair(NamedTuple):
    """A side that has no row for the other's is None."""

    actual: Any
    expected: Any
    equal: bool


def paired(actual: list[Any], expected: list[Any], tolerance: Tolerance, in_order: bool) -> list[Pair]:
    """Each row of both sides once, beside its counterpart."""
    if not in_order:
        actual, expected = sorted(actual, key=_order), sorted(expected, key=_order)
    pairs = [Pair(got, wanted, tolerance.equal(got, wanted)) for got, wanted in zip_longest(actual, expected)]
    return pairs if in_order else _rematched(pairs, tolerance)


def _rematched(pairs: list[Pair], tolerance: Tolerance) -> list[Pair]:
    """Sorting misses counterparts after a row that one side lacks, or where close numbers changed places."""
    wanted = [pair.expected for pair in pairs if not pair.equal and pair.expected is not None]
    matched, unmatched = [pair for pair in pairs if pair.equal], []
    for got in (pair.actual for pair in pairs if not pair.equal and pair.actual is not None):
        at = next((at for at, row in enumerate(wanted[:_SEARCHED]) if tolerance.equal(got, row)), None)
        if at is None:
            unmatched.append(got)
        else:
            matched.append(Pair(got, wanted.pop(at), True))
    return matched + [Pair(got, row, False) for got, row in zip_longest(unmatched, wanted)]


def _order(row: Any) -> tuple[str, list[Any]]:
    """Sorts by all else before numbers, so that a small error in one moves few rows past others."""
    numbers: list[Any] = []

    def rest(value: Any) -> Any:
        if isinstance(value, (tuple, list)):
            return list(map(rest, value))
        if isinstance(value, dict):
            return [(key, rest(value[key])) for key in sorted(value, key=repr)]
        if isinstance(value, (int, float, Decimal)) and math.isfinite(value):
            numbers.append(value)
            return ...
        return value

    return repr(rest(row)), numbers


def report(pairs: list[Pair], only_different: bool, most: int | None) -> str:
    """A line for each pair that agrees and two for each that does not, up to the `most`-th of those."""
    lines = []
    errors = 0
    for pair in pairs:
        if errors == most:
            break
        if not pair.equal:
            errors += 1
            lines += [f"{sign} {row!r}" for sign, row in (("-", pair.actual), ("+", pair.expected)) if row is not None]
        elif not only_different:
            lines.append(f"  {pair.actual!r}")
    return "\n".join(lines)
