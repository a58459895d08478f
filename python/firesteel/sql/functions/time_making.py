"""Dates, timestamps and intervals made from numbers and text, and turned into numbers."""

from __future__ import annotations

import decimal

from firesteel.errors import PySparkValueError
from firesteel.errors._arguments import not_implemented
from firesteel.sql.column import Column, ColumnOrName, literal
from firesteel.sql.functions._call import call, optional, or_zero

__all__ = [
    "date_from_unix_date",
    "make_date",
    "make_dt_interval",
    "make_interval",
    "make_timestamp",
    "make_timestamp_ltz",
    "make_timestamp_ntz",
    "make_ym_interval",
    "timestamp_micros",
    "timestamp_millis",
    "timestamp_seconds",
    "to_timestamp_ltz",
    "to_timestamp_ntz",
    "to_unix_timestamp",
    "try_make_interval",
    "try_make_timestamp",
    "try_make_timestamp_ltz",
    "try_make_timestamp_ntz",
    "try_to_date",
    "try_to_timestamp",
    "unix_date",
    "unix_micros",
    "unix_millis",
    "unix_seconds",
]


def make_date(year: ColumnOrName, month: ColumnOrName, day: ColumnOrName) -> Column:
    """The date of a year, a month and a day.

    Examples:
        >>> spark.range(1).select(F.make_date(F.lit(2030), F.lit(5), F.lit(17))).first()[0]
        datetime.date(2030, 5, 17)
    """
    return call("make_date", year, month, day)


def make_timestamp(
    years: ColumnOrName | None = None,
    months: ColumnOrName | None = None,
    days: ColumnOrName | None = None,
    hours: ColumnOrName | None = None,
    mins: ColumnOrName | None = None,
    secs: ColumnOrName | None = None,
    timezone: ColumnOrName | None = None,
    date: ColumnOrName | None = None,
    time: ColumnOrName | None = None,
) -> Column:
    """A timestamp from its fields, or from a date, in `timezone` or the session's zone.

    Examples:
        >>> value = F.make_timestamp(F.lit(2030), F.lit(5), F.lit(17), F.lit(8), F.lit(30), F.lit(15.5))
        >>> spark.range(1).select(value).first()[0]
        datetime.datetime(2030, 5, 17, 8, 30, 15, 500000)
    """
    return _timestamp("make_timestamp", [years, months, days, hours, mins, secs], date, time, timezone)


def try_make_timestamp(
    years: ColumnOrName | None = None,
    months: ColumnOrName | None = None,
    days: ColumnOrName | None = None,
    hours: ColumnOrName | None = None,
    mins: ColumnOrName | None = None,
    secs: ColumnOrName | None = None,
    timezone: ColumnOrName | None = None,
    date: ColumnOrName | None = None,
    time: ColumnOrName | None = None,
) -> Column:
    """`make_timestamp`, with null for fields out of range.

    Examples:
        >>> value = F.try_make_timestamp(F.lit(2030), F.lit(13), F.lit(1), F.lit(0), F.lit(0), F.lit(0))
        >>> spark.range(1).select(value).first()[0] is None
        True
    """
    return _timestamp("try_make_timestamp", [years, months, days, hours, mins, secs], date, time, timezone)


def make_timestamp_ltz(
    years: ColumnOrName,
    months: ColumnOrName,
    days: ColumnOrName,
    hours: ColumnOrName,
    mins: ColumnOrName,
    secs: ColumnOrName,
    timezone: ColumnOrName | None = None,
) -> Column:
    """An instant from its fields in `timezone` or the session's zone.

    Examples:
        >>> value = F.make_timestamp_ltz(*map(F.lit, [2030, 5, 17, 8, 30, 0, "Asia/Tokyo"]))
        >>> spark.range(1).select(value).first()[0]
        datetime.datetime(2030, 5, 16, 23, 30)
    """
    return call("make_timestamp_ltz", years, months, days, hours, mins, secs, timezone)


def try_make_timestamp_ltz(
    years: ColumnOrName,
    months: ColumnOrName,
    days: ColumnOrName,
    hours: ColumnOrName,
    mins: ColumnOrName,
    secs: ColumnOrName,
    timezone: ColumnOrName | None = None,
) -> Column:
    """`make_timestamp_ltz`, with null for fields out of range.

    Examples:
        >>> value = F.try_make_timestamp_ltz(F.lit(2030), F.lit(2), F.lit(30), F.lit(0), F.lit(0), F.lit(0))
        >>> spark.range(1).select(value).first()[0] is None
        True
    """
    return call("try_make_timestamp_ltz", years, months, days, hours, mins, secs, timezone)


def make_timestamp_ntz(
    years: ColumnOrName | None = None,
    months: ColumnOrName | None = None,
    days: ColumnOrName | None = None,
    hours: ColumnOrName | None = None,
    mins: ColumnOrName | None = None,
    secs: ColumnOrName | None = None,
    date: ColumnOrName | None = None,
    time: ColumnOrName | None = None,
) -> Column:
    """A timestamp without a zone from its fields, or from a date.

    Examples:
        >>> value = F.make_timestamp_ntz(F.lit(2030), F.lit(5), F.lit(17), F.lit(8), F.lit(30), F.lit(0))
        >>> spark.range(1).select(value).first()[0]
        datetime.datetime(2030, 5, 17, 8, 30)
    """
    return _timestamp("make_timestamp_ntz", [years, months, days, hours, mins, secs], date, time)


def try_make_timestamp_ntz(
    years: ColumnOrName | None = None,
    months: ColumnOrName | None = None,
    days: ColumnOrName | None = None,
    hours: ColumnOrName | None = None,
    mins: ColumnOrName | None = None,
    secs: ColumnOrName | None = None,
    date: ColumnOrName | None = None,
    time: ColumnOrName | None = None,
) -> Column:
    """`make_timestamp_ntz`, with null for fields out of range.

    Examples:
        >>> value = F.try_make_timestamp_ntz(F.lit(2030), F.lit(5), F.lit(17), F.lit(25), F.lit(0), F.lit(0))
        >>> spark.range(1).select(value).first()[0] is None
        True
    """
    return _timestamp("try_make_timestamp_ntz", [years, months, days, hours, mins, secs], date, time)


def make_dt_interval(
    days: ColumnOrName | None = None,
    hours: ColumnOrName | None = None,
    mins: ColumnOrName | None = None,
    secs: ColumnOrName | None = None,
) -> Column:
    """An interval of days and time.

    Examples:
        >>> spark.range(1).select(F.make_dt_interval(F.lit(1), F.lit(12))).first()[0]
        datetime.timedelta(days=1, seconds=43200)
    """
    return call("make_dt_interval", *or_zero(days, hours, mins), _seconds(secs))


def make_ym_interval(years: ColumnOrName | None = None, months: ColumnOrName | None = None) -> Column:
    """An interval of years and months.

    Examples:
        >>> spark.range(1).select(F.make_ym_interval(F.lit(1), F.lit(14)).cast("string")).first()[0]
        "INTERVAL '2-2' YEAR TO MONTH"
    """
    return call("make_ym_interval", *or_zero(years, months))


def make_interval(
    years: ColumnOrName | None = None,
    months: ColumnOrName | None = None,
    weeks: ColumnOrName | None = None,
    days: ColumnOrName | None = None,
    hours: ColumnOrName | None = None,
    mins: ColumnOrName | None = None,
    secs: ColumnOrName | None = None,
) -> Column:
    """An interval of months, days and time.

    Examples:
        >>> spark.range(1).select(F.make_interval(months=F.lit(14), weeks=F.lit(1)).cast("string")).first()[0]
        '1 years 2 months 7 days'
    """
    return call("make_interval", *or_zero(years, months, weeks, days, hours, mins), _seconds(secs))


def try_make_interval(
    years: ColumnOrName | None = None,
    months: ColumnOrName | None = None,
    weeks: ColumnOrName | None = None,
    days: ColumnOrName | None = None,
    hours: ColumnOrName | None = None,
    mins: ColumnOrName | None = None,
    secs: ColumnOrName | None = None,
) -> Column:
    """`make_interval`, with null where it would overflow.

    Examples:
        >>> spark.range(1).select(F.try_make_interval(F.lit(2_000_000_000)).isNull()).first()[0]
        True
    """
    return call("try_make_interval", *or_zero(years, months, weeks, days, hours, mins), _seconds(secs))


def to_timestamp_ltz(timestamp: ColumnOrName, format: ColumnOrName | None = None) -> Column:
    """An instant read from text, by the pattern `format` if there is one.

    Examples:
        >>> spark.range(1).select(F.to_timestamp_ltz(F.lit("17.05.2030"), F.lit("dd.MM.yyyy"))).first()[0]
        datetime.datetime(2030, 5, 17, 0, 0)
    """
    return call("to_timestamp_ltz", timestamp, format)


def to_timestamp_ntz(timestamp: ColumnOrName, format: ColumnOrName | None = None) -> Column:
    """A timestamp without a zone read from text.

    Examples:
        >>> spark.range(1).select(F.to_timestamp_ntz(F.lit("2030-05-17 08:30:15"))).first()[0]
        datetime.datetime(2030, 5, 17, 8, 30, 15)
    """
    return call("to_timestamp_ntz", timestamp, format)


def try_to_timestamp(col: ColumnOrName, format: ColumnOrName | None = None) -> Column:
    """`to_timestamp`, with null for text that does not fit.

    Examples:
        >>> spark.range(1).select(F.try_to_timestamp(F.lit("soon"))).first()[0] is None
        True
    """
    return call("try_to_timestamp", col, format)


def try_to_date(col: ColumnOrName, format: str | None = None) -> Column:
    """`to_date`, with null for text that does not fit.

    Examples:
        >>> spark.range(1).select(F.try_to_date(F.lit("2030-02-30"))).first()[0] is None
        True
    """
    return call("try_to_date", col, optional(format))


def to_unix_timestamp(timestamp: ColumnOrName, format: ColumnOrName | None = None) -> Column:
    """The seconds since 1970 of a time, or of text in the pattern `format`.

    Examples:
        >>> spark.range(1).select(F.to_unix_timestamp(F.lit("1970-01-02"), F.lit("yyyy-MM-dd"))).first()[0]
        86400
    """
    return call("to_unix_timestamp", timestamp, format)


def timestamp_seconds(col: ColumnOrName) -> Column:
    """The instant this many seconds after 1970 began.

    Examples:
        >>> spark.range(1).select(F.timestamp_seconds(F.lit(86400))).first()[0]
        datetime.datetime(1970, 1, 2, 0, 0)
    """
    return call("timestamp_seconds", col)


def timestamp_millis(col: ColumnOrName) -> Column:
    """The instant this many milliseconds after 1970 began.

    Examples:
        >>> spark.range(1).select(F.timestamp_millis(F.lit(1500))).first()[0]
        datetime.datetime(1970, 1, 1, 0, 0, 1, 500000)
    """
    return call("timestamp_millis", col)


def timestamp_micros(col: ColumnOrName) -> Column:
    """The instant this many microseconds after 1970 began.

    Examples:
        >>> spark.range(1).select(F.timestamp_micros(F.lit(15))).first()[0]
        datetime.datetime(1970, 1, 1, 0, 0, 0, 15)
    """
    return call("timestamp_micros", col)


def unix_seconds(col: ColumnOrName) -> Column:
    """The whole seconds since 1970 began.

    Examples:
        >>> spark.range(1).select(F.unix_seconds(F.lit(datetime.datetime(2030, 5, 17, 8, 30)))).first()[0]
        1905237000
    """
    return call("unix_seconds", col)


def unix_millis(col: ColumnOrName) -> Column:
    """The whole milliseconds since 1970 began.

    Examples:
        >>> spark.range(1).select(F.unix_millis(F.lit(datetime.datetime(2030, 5, 17, 8, 30)))).first()[0]
        1905237000000
    """
    return call("unix_millis", col)


def unix_micros(col: ColumnOrName) -> Column:
    """The microseconds since 1970 began.

    Examples:
        >>> spark.range(1).select(F.unix_micros(F.lit(datetime.datetime(2030, 5, 17, 8, 30)))).first()[0]
        1905237000000000
    """
    return call("unix_micros", col)


def unix_date(col: ColumnOrName) -> Column:
    """The days since 1970 began.

    Examples:
        >>> spark.range(1).select(F.unix_date(F.lit(datetime.date(2030, 5, 17)))).first()[0]
        22051
    """
    return call("unix_date", col)


def date_from_unix_date(days: ColumnOrName) -> Column:
    """The date this many days after 1970 began.

    Examples:
        >>> spark.range(1).select(F.date_from_unix_date(F.lit(365))).first()[0]
        datetime.date(1971, 1, 1)
    """
    return call("date_from_unix_date", days)


def _seconds(secs: ColumnOrName | None) -> ColumnOrName:
    return literal(decimal.Decimal(0)) if secs is None else secs


def _timestamp(
    name: str,
    fields: list[ColumnOrName | None],
    date: ColumnOrName | None,
    time: ColumnOrName | None,
    timezone: ColumnOrName | None = None,
) -> Column:
    if time is not None:
        raise not_implemented("the type TIME")
    if date is not None and timezone is None and all(field is None for field in fields):
        return call(name, date)
    if date is not None or any(field is None for field in fields):
        raise PySparkValueError("Give all six fields, from years to secs, or else a date alone.", "CANNOT_SET_TOGETHER")
    return call(name, *fields, timezone)
