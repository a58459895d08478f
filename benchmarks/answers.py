"""Compares the answers of engines that differ in their types and in the order of their additions."""

import math
from decimal import Decimal
from typing import Any

Rows = list[tuple[Any, ...]]


def rows_of(result: Any) -> Rows:
    return [tuple(row) for row in result]


def difference(actual: Rows, expected: Rows) -> str | None:
    """What first tells the two apart, or None. Rows may come in any order, since ties may."""
    if len(actual) != len(expected):
        return f"{len(actual)} rows, not {len(expected)}"
    if all(map(_same_row, actual, expected)):
        return None
    for got, wanted in zip(sorted(actual, key=_order), sorted(expected, key=_order), strict=True):
        if not _same_row(got, wanted):
            return f"{got}, not {wanted}"
    return None


def _order(row: tuple[Any, ...]) -> tuple[list[str], list[float]]:
    """Exact values lead, so that rounding cannot reorder rows."""
    exact = [str(value) for value in row if not isinstance(value, int | float | Decimal)]
    return exact, [float(value) for value in row if isinstance(value, int | float | Decimal)]


def _same_row(got: tuple[Any, ...], wanted: tuple[Any, ...]) -> bool:
    return len(got) == len(wanted) and all(map(_same_value, got, wanted))


def _same_value(got: Any, wanted: Any) -> bool:
    kinds = {type(got), type(wanted)}
    if float not in kinds or type(None) in kinds or str in kinds:
        return bool(got == wanted)
    if Decimal not in kinds:
        return math.isclose(got, wanted, rel_tol=1e-9, abs_tol=1e-9) or (math.isnan(got) and math.isnan(wanted))
    # DuckDB divides decimals as doubles, where Spark rounds each quotient, at six places or more.
    places = -(got if isinstance(got, Decimal) else wanted).as_tuple().exponent
    return math.isclose(got, wanted, rel_tol=1e-6, abs_tol=10.0 ** -min(places, 4))
