"""Lengths of time."""

from __future__ import annotations

import datetime
from typing import ClassVar

from firesteel.errors import PySparkRuntimeError
from firesteel.sql.types._atomic import AtomicType
from firesteel.sql.types._base import DataType

_MICROSECOND = datetime.timedelta(microseconds=1)


class AnsiIntervalType(AtomicType):
    """An interval of standard SQL, which spans the units from `startField` to `endField`."""

    _units: ClassVar[tuple[str, ...]]

    def __init__(self, startField: int | None = None, endField: int | None = None) -> None:
        if startField is None and endField is None:
            startField, endField = 0, len(self._units) - 1
        elif endField is None:
            endField = startField
        if startField is None or endField is None or not 0 <= startField <= endField < len(self._units):
            raise PySparkRuntimeError(
                f"An interval cannot run from field {startField} to {endField}. From 0, the fields are {self._units}.",
                "INVALID_INTERVAL_CASTING",
                {"start_field": str(startField), "end_field": str(endField)},
            )
        self.startField = startField
        self.endField = endField

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.startField}, {self.endField})"

    def simpleString(self) -> str:
        start, end = self._units[self.startField], self._units[self.endField]
        return f"interval {start}" if start == end else f"interval {start} to {end}"


class DayTimeIntervalType(AnsiIntervalType):
    """`datetime.timedelta`, held as microseconds.

    Examples:
        >>> DayTimeIntervalType(DayTimeIntervalType.HOUR, DayTimeIntervalType.MINUTE).simpleString()
        'interval hour to minute'
    """

    DAY, HOUR, MINUTE, SECOND = range(4)
    _units = ("day", "hour", "minute", "second")

    def needConversion(self) -> bool:
        return True

    def toInternal(self, obj: datetime.timedelta | None) -> int | None:
        return None if obj is None else obj // _MICROSECOND

    def fromInternal(self, obj: int | None) -> datetime.timedelta | None:
        return None if obj is None else obj * _MICROSECOND


class YearMonthIntervalType(AnsiIntervalType):
    """A number of months. Python has no class for it, so its value is an `int`.

    Examples:
        >>> YearMonthIntervalType().simpleString()
        'interval year to month'
    """

    YEAR, MONTH = range(2)
    _units = ("year", "month")


class CalendarIntervalType(DataType):
    """Months, days and microseconds together, as `make_interval` gives them."""

    @classmethod
    def typeName(cls) -> str:
        return "interval"
