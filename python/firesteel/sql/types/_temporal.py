"""Dates and times."""

from __future__ import annotations

import datetime
import time

from firesteel.sql.types._atomic import AtomicType

_EPOCH = datetime.datetime(1970, 1, 1)
_EPOCH_DAY = _EPOCH.toordinal()
_MICROSECOND = datetime.timedelta(microseconds=1)


class DatetimeType(AtomicType):
    """A point on the calendar or the clock, which the engine holds as a count."""

    def needConversion(self) -> bool:
        return True


class DateType(DatetimeType):
    """`datetime.date`, held as days since 1970."""

    def toInternal(self, obj: datetime.date | None) -> int | None:
        return None if obj is None else obj.toordinal() - _EPOCH_DAY

    def fromInternal(self, obj: int | None) -> datetime.date | None:
        return None if obj is None else datetime.date.fromordinal(obj + _EPOCH_DAY)


class TimestampType(DatetimeType):
    """An instant, held as microseconds since 1970 UTC. A `datetime` without a zone is in this machine's."""

    def toInternal(self, obj: datetime.datetime | None) -> int | None:
        if obj is None:
            return None
        # `timestamp` looks a day to each side for a change of the clocks, which fails at the calendar's two ends.
        at_an_end = obj.tzinfo is None and obj.year in (datetime.MINYEAR, datetime.MAXYEAR)
        seconds = time.mktime(obj.timetuple()) if at_an_end else obj.replace(microsecond=0).timestamp()
        return int(seconds) * 1_000_000 + obj.microsecond

    def fromInternal(self, obj: int | None) -> datetime.datetime | None:
        if obj is None:
            return None
        seconds, microsecond = divmod(obj, 1_000_000)
        return datetime.datetime.fromtimestamp(seconds).replace(microsecond=microsecond)


class TimestampNTZType(DatetimeType):
    """A reading of calendar and clock in no particular zone, held as microseconds since 1970."""

    @classmethod
    def typeName(cls) -> str:
        return "timestamp_ntz"

    def toInternal(self, obj: datetime.datetime | None) -> int | None:
        return None if obj is None else (obj.replace(tzinfo=None) - _EPOCH) // _MICROSECOND

    def fromInternal(self, obj: int | None) -> datetime.datetime | None:
        return None if obj is None else _EPOCH + obj * _MICROSECOND


class TimeType(DatetimeType):
    """`datetime.time`, held as nanoseconds since midnight. `precision` counts the digits of a second's fraction."""

    def __init__(self, precision: int = 6) -> None:
        self.precision = precision

    def __repr__(self) -> str:
        return f"TimeType({self.precision})"

    def simpleString(self) -> str:
        return f"time({self.precision})"

    def toInternal(self, obj: datetime.time | None) -> int | None:
        return None if obj is None else (datetime.datetime.combine(_EPOCH, obj, None) - _EPOCH) // _MICROSECOND * 1000

    def fromInternal(self, obj: int | None) -> datetime.time | None:
        return None if obj is None else (_EPOCH + obj // 1000 * _MICROSECOND).time()
