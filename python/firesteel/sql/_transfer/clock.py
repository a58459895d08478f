"""Instants to readings of the session zone's wall clock, and back, for whole arrays of microseconds.

pandas is given timestamps without a zone, as PySpark gives them. Its own conversions, and PyArrow's, either run
Python code for each value or forget summer time after 2037, so the offsets are looked up here.
"""

from __future__ import annotations

import datetime
import zoneinfo
from bisect import bisect_left
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Microseconds = NDArray[np.int64]

_SECOND = 1_000_000
_DAY = 86_400 * _SECOND
_ERA_BITS = 45  # offsets are found for about a year at a time
_FIRST_SECOND, _LAST_SECOND = -62_135_400_000, 253_402_100_000  # of those that `datetime` holds in any zone


class _Shown(NamedTuple):
    """The values of one column that fell in a repeated hour."""

    name: str
    readings: list[int]
    instants: list[int]


class Clock:
    """The wall clock of one zone.

    When the clocks go back, two instants have the same reading. A clock remembers those that it has shown, so that
    a reading which a function hands back is the instant that it was. Any other is taken for the later of the two.
    """

    def __init__(self, zone: str) -> None:
        """`zone` is a region, or an offset such as `+05:30` or `Z`."""
        is_offset = zone == "Z" or zone[0] in "+-"
        self.zone = datetime.datetime.strptime(zone, "%z").tzinfo if is_offset else zoneinfo.ZoneInfo(zone)
        self._fixed = self.zone.utcoffset(None) if self.zone else None
        self._shown: list[_Shown] = []

    def readings(self, instants: Microseconds, name: str) -> Microseconds:
        """What the clock shows at these instants, which are those of the column `name`."""
        if self._fixed is not None:
            return instants + self._fixed // datetime.timedelta(microseconds=1)
        readings = instants + self._offsets(instants)
        earlier, later = self._candidates(readings)
        if (repeated := earlier != later).any():
            self._shown.append(_Shown(name, readings[repeated].tolist(), instants[repeated].tolist()))
        return readings

    def instants(self, readings: Microseconds, name: str) -> Microseconds:
        """When the clock shows these readings. One that it skips counts as if the clock had not been put forward."""
        if self._fixed is not None:
            return readings - self._fixed // datetime.timedelta(microseconds=1)
        earlier, later = self._candidates(readings)
        if self._shown and (repeated := earlier != later).any():
            later[repeated] = self._recall(readings[repeated].tolist(), later[repeated].tolist(), name)
        return later

    def forget(self) -> None:
        """Start on other rows."""
        self._shown.clear()

    def _recall(self, readings: list[int], defaults: list[int], name: str) -> list[int]:
        """Equal readings take their instants in the order shown, from the column that is most like this one."""
        best = max((shown.readings == readings, shown.name == name) for shown in self._shown)
        known = defaultdict(list)
        for shown in self._shown:
            if (shown.readings == readings, shown.name == name) == best:
                for reading, instant in zip(shown.readings, shown.instants, strict=True):
                    known[reading].append(instant)
        used: Counter[int] = Counter()
        recalled = []
        for reading, default in zip(readings, defaults, strict=True):
            choices = known.get(reading, [default])
            recalled.append(choices[used[reading] % len(choices)])
            used[reading] += 1
        return recalled

    def _candidates(self, readings: Microseconds) -> tuple[Microseconds, Microseconds]:
        """The first and the last instant with each reading."""
        earlier, later = readings - self._offsets(readings - _DAY), readings - self._offsets(readings + _DAY)
        near = np.flatnonzero(earlier != later)
        old, new = earlier[near], later[near]
        old_holds, new_holds = (instants + self._offsets(instants) == readings[near] for instants in (old, new))
        earlier[near] = np.where(new_holds & ~old_holds, new, old)
        later[near] = np.where(new_holds, new, old)
        return earlier, later

    def _offsets(self, instants: Microseconds) -> Microseconds:
        if not len(instants):
            return instants
        eras = instants >> _ERA_BITS
        first = int(eras.min())
        present = (first + np.flatnonzero(np.bincount(eras - first))).tolist()
        starts, offsets = np.array([change for era in present for change in _changes(self.zone, era)]).T
        found: Microseconds = offsets[np.searchsorted(starts, instants, "right") - 1]
        return found


@cache
def _changes(zone: datetime.tzinfo, era: int) -> list[tuple[int, int]]:
    """The offset at the start of an era and after each change in it, each with the instant from which it holds."""

    def offset(second: int) -> int:
        moment = datetime.datetime.fromtimestamp(min(max(second, _FIRST_SECOND), _LAST_SECOND), zone)
        return (moment.utcoffset() or datetime.timedelta()) // datetime.timedelta(microseconds=1)

    start, end = (era << _ERA_BITS) // _SECOND, (era + 1 << _ERA_BITS) // _SECOND
    changes = [(era << _ERA_BITS, offset(start))]
    for morning in range(start, end, 86_400):
        day = range(morning, min(morning + 86_400, end) + 1)
        if offset(day[-1]) != changes[-1][1]:
            second = day[bisect_left(day, True, key=lambda second: offset(second) != changes[-1][1])]
            changes.append((second * _SECOND, offset(second)))
    return changes
