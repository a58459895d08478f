"""Functions of dates and times. Timestamps are read and shown in the session's time zone."""

from __future__ import annotations

from firesteel.sql.column import Column, ColumnOrName, literal
from firesteel.sql.functions._call import call, optional

__all__ = [
    "add_months",
    "current_date",
    "current_timestamp",
    "date_add",
    "date_format",
    "date_sub",
    "date_trunc",
    "datediff",
    "day",
    "dayofmonth",
    "dayofweek",
    "from_unixtime",
    "hour",
    "minute",
    "month",
    "quarter",
    "second",
    "to_date",
    "to_timestamp",
    "unix_timestamp",
    "year",
]


def current_date() -> Column:
    """Today, the same for a whole query.

    Examples:
        >>> spark.range(1).select(F.year(F.current_date()) > 2000).first()[0]
        True
    """
    return call("current_date")


def current_timestamp() -> Column:
    """The moment at which the query began.

    Examples:
        >>> spark.range(1).select(F.year(F.current_timestamp()) > 2000).first()[0]
        True
    """
    return call("current_timestamp")


def to_date(col: ColumnOrName, format: str | None = None) -> Column:
    """Text as a date: in ISO form, or by a pattern of Java's.

    Examples:
        >>> spark.range(1).select(F.to_date(F.lit("29/02/2024"), "dd/MM/yyyy")).first()[0]
        datetime.date(2024, 2, 29)
    """
    return call("to_date", col, optional(format))


def to_timestamp(col: ColumnOrName, format: str | None = None) -> Column:
    """Text as a timestamp: in ISO form, or by a pattern of Java's.

    Examples:
        >>> spark.range(1).select(F.to_timestamp(F.lit("2024-02-29 13:45"))).first()[0]
        datetime.datetime(2024, 2, 29, 13, 45)
    """
    return call("to_timestamp", col, optional(format))


def date_format(date: ColumnOrName, format: str) -> Column:
    """A date or timestamp as text, by a pattern of Java's.

    Examples:
        >>> spark.range(1).select(F.date_format(F.lit("2024-02-29"), "d MMM yyyy")).first()[0]
        '29 Feb 2024'
    """
    return call("date_format", date, literal(format))


def year(col: ColumnOrName) -> Column:
    """The year.

    Examples:
        >>> spark.range(1).select(F.year(F.lit(datetime.date(2024, 2, 29)))).first()[0]
        2024
    """
    return call("year", col)


def quarter(col: ColumnOrName) -> Column:
    """The quarter of the year, from 1 to 4.

    Examples:
        >>> spark.range(1).select(F.quarter(F.lit(datetime.date(2024, 2, 29)))).first()[0]
        1
    """
    return call("quarter", col)


def month(col: ColumnOrName) -> Column:
    """The month, from 1 to 12.

    Examples:
        >>> spark.range(1).select(F.month(F.lit(datetime.date(2024, 2, 29)))).first()[0]
        2
    """
    return call("month", col)


def dayofmonth(col: ColumnOrName) -> Column:
    """The day of the month, from 1.

    Examples:
        >>> spark.range(1).select(F.dayofmonth(F.lit(datetime.date(2024, 2, 29)))).first()[0]
        29
    """
    return call("dayofmonth", col)


def day(col: ColumnOrName) -> Column:
    """The same as `dayofmonth`.

    Examples:
        >>> spark.range(1).select(F.day(F.lit(datetime.date(2024, 2, 29)))).first()[0]
        29
    """
    return call("day", col)


def dayofweek(col: ColumnOrName) -> Column:
    """The day of the week, from 1 for Sunday to 7 for Saturday.

    Examples:
        >>> spark.range(1).select(F.dayofweek(F.lit(datetime.date(2024, 2, 29)))).first()[0]
        5
    """
    return call("dayofweek", col)


def hour(col: ColumnOrName) -> Column:
    """The hour, from 0 to 23.

    Examples:
        >>> spark.range(1).select(F.hour(F.lit("2024-02-29 13:45:10"))).first()[0]
        13
    """
    return call("hour", col)


def minute(col: ColumnOrName) -> Column:
    """The minute of the hour.

    Examples:
        >>> spark.range(1).select(F.minute(F.lit("2024-02-29 13:45:10"))).first()[0]
        45
    """
    return call("minute", col)


def second(col: ColumnOrName) -> Column:
    """The whole seconds of the minute.

    Examples:
        >>> spark.range(1).select(F.second(F.lit("2024-02-29 13:45:10"))).first()[0]
        10
    """
    return call("second", col)


def date_add(start: ColumnOrName, days: ColumnOrName | int) -> Column:
    """The date some days later.

    Examples:
        >>> spark.range(1).select(F.date_add(F.lit(datetime.date(2024, 2, 29)), 1)).first()[0]
        datetime.date(2024, 3, 1)
    """
    return call("date_add", start, days)


def date_sub(start: ColumnOrName, days: ColumnOrName | int) -> Column:
    """The date some days earlier.

    Examples:
        >>> spark.range(1).select(F.date_sub(F.lit(datetime.date(2024, 2, 29)), 29)).first()[0]
        datetime.date(2024, 1, 31)
    """
    return call("date_sub", start, days)


def add_months(start: ColumnOrName, months: ColumnOrName | int) -> Column:
    """The date some months later, or that month's last day if it is shorter.

    Examples:
        >>> spark.range(1).select(F.add_months(F.lit(datetime.date(2024, 2, 29)), 12)).first()[0]
        datetime.date(2025, 2, 28)
    """
    return call("add_months", start, months)


def datediff(end: ColumnOrName, start: ColumnOrName) -> Column:
    """The days from `start` to `end`.

    Examples:
        >>> spark.range(1).select(F.datediff(F.lit("2024-03-01"), F.lit("2024-02-01"))).first()[0]
        29
    """
    return call("datediff", end, start)


def date_trunc(format: str, timestamp: ColumnOrName) -> Column:
    """The start of the year, quarter, month, week, day, hour, minute or second that a timestamp is in.

    Examples:
        >>> spark.range(1).select(F.date_trunc("hour", F.lit("2024-02-29 13:45:10"))).first()[0]
        datetime.datetime(2024, 2, 29, 13, 0)
    """
    return call("date_trunc", literal(format), timestamp)


def unix_timestamp(timestamp: ColumnOrName | None = None, format: str = "yyyy-MM-dd HH:mm:ss") -> Column:
    """Seconds since 1970 UTC: of a timestamp, of text in `format`, or of now.

    Examples:
        >>> spark.range(1).select(F.unix_timestamp(F.lit("1970-01-01 00:01:00"))).first()[0]
        60
    """
    return call("unix_timestamp", current_timestamp() if timestamp is None else timestamp, literal(format))


def from_unixtime(timestamp: ColumnOrName, format: str = "yyyy-MM-dd HH:mm:ss") -> Column:
    """Seconds since 1970 UTC as text.

    Examples:
        >>> spark.range(1).select(F.from_unixtime(F.lit(60))).first()[0]
        '1970-01-01 00:01:00'
    """
    return call("from_unixtime", timestamp, literal(format))
