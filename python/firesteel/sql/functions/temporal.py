"""Functions of dates and times. Timestamps are read and shown in the session's time zone."""

from __future__ import annotations

from firesteel.errors._arguments import expect
from firesteel.sql.column import Column, ColumnOrName, literal
from firesteel.sql.functions._call import call, optional

__all__ = [
    "add_months",
    "convert_timezone",
    "curdate",
    "current_date",
    "current_timestamp",
    "current_timezone",
    "date_add",
    "date_diff",
    "date_format",
    "date_part",
    "date_sub",
    "date_trunc",
    "dateadd",
    "datediff",
    "datepart",
    "day",
    "dayname",
    "dayofmonth",
    "dayofweek",
    "dayofyear",
    "extract",
    "from_unixtime",
    "from_utc_timestamp",
    "hour",
    "last_day",
    "localtimestamp",
    "minute",
    "month",
    "monthname",
    "months_between",
    "next_day",
    "now",
    "quarter",
    "second",
    "session_window",
    "timestamp_add",
    "timestamp_diff",
    "to_date",
    "to_timestamp",
    "to_utc_timestamp",
    "trunc",
    "unix_timestamp",
    "weekday",
    "weekofyear",
    "window",
    "window_time",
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


curdate = current_date


def now() -> Column:
    """The same as `current_timestamp`.

    Examples:
        >>> spark.range(1).select(F.now() == F.current_timestamp()).first()[0]
        True
    """
    return call("now")


def localtimestamp() -> Column:
    """What the session's clock showed when the query began, without a zone.

    Examples:
        >>> spark.range(1).select(F.localtimestamp()).dtypes
        [('localtimestamp()', 'timestamp_ntz')]
    """
    return call("localtimestamp")


def current_timezone() -> Column:
    """The session's time zone.

    Examples:
        >>> spark.range(1).select(F.current_timezone()).first()[0] == spark.conf.get("spark.sql.session.timeZone")
        True
    """
    return call("current_timezone")


def dayofyear(col: ColumnOrName) -> Column:
    """The day's number in its year.

    Examples:
        >>> spark.range(1).select(F.dayofyear(F.lit(datetime.date(2030, 5, 17)))).first()[0]
        137
    """
    return call("dayofyear", col)


def weekday(col: ColumnOrName) -> Column:
    """The day of the week, from 0 for Monday.

    Examples:
        >>> spark.range(1).select(F.weekday(F.lit(datetime.date(2030, 5, 17)))).first()[0]
        4
    """
    return call("weekday", col)


def weekofyear(col: ColumnOrName) -> Column:
    """The number of the ISO week.

    Examples:
        >>> spark.range(1).select(F.weekofyear(F.lit(datetime.date(2030, 5, 17)))).first()[0]
        20
    """
    return call("weekofyear", col)


def dayname(col: ColumnOrName) -> Column:
    """The first three letters of the day's English name.

    Examples:
        >>> spark.range(1).select(F.dayname(F.lit(datetime.date(2030, 5, 17)))).first()[0]
        'Fri'
    """
    return call("dayname", col)


def monthname(col: ColumnOrName) -> Column:
    """The first three letters of the month's English name.

    Examples:
        >>> spark.range(1).select(F.monthname(F.lit(datetime.date(2030, 5, 17)))).first()[0]
        'May'
    """
    return call("monthname", col)


def extract(field: Column, source: ColumnOrName) -> Column:
    """A field, such as `YEAR` or `DOY`, of a time or an interval.

    Examples:
        >>> spark.range(1).select(F.extract(F.lit("DOY"), F.lit(datetime.date(2030, 5, 17)))).first()[0]
        137
    """
    return call("extract", field, source)


def date_part(field: Column, source: ColumnOrName) -> Column:
    """The same as `extract`.

    Examples:
        >>> spark.range(1).select(F.date_part(F.lit("MONTH"), F.lit(datetime.date(2030, 5, 17)))).first()[0]
        5
    """
    return call("date_part", field, source)


def datepart(field: Column, source: ColumnOrName) -> Column:
    """The same as `extract`.

    Examples:
        >>> spark.range(1).select(F.datepart(F.lit("DAY"), F.lit(datetime.date(2030, 5, 17)))).first()[0]
        17
    """
    return call("datepart", field, source)


def last_day(date: ColumnOrName) -> Column:
    """The last day of the date's month.

    Examples:
        >>> spark.range(1).select(F.last_day(F.lit(datetime.date(2030, 5, 17)))).first()[0]
        datetime.date(2030, 5, 31)
    """
    return call("last_day", date)


def next_day(date: ColumnOrName, dayOfWeek: str) -> Column:
    """The first later date that falls on `dayOfWeek`.

    Examples:
        >>> spark.range(1).select(F.next_day(F.lit(datetime.date(2030, 5, 17)), "Mon")).first()[0]
        datetime.date(2030, 5, 20)
    """
    return call("next_day", date, literal(dayOfWeek))


def trunc(date: ColumnOrName, format: str) -> Column:
    """The first day of the date's year, quarter, month or week.

    Examples:
        >>> spark.range(1).select(F.trunc(F.lit(datetime.date(2030, 5, 17)), "month")).first()[0]
        datetime.date(2030, 5, 1)
    """
    return call("trunc", date, literal(format))


def dateadd(start: ColumnOrName, days: ColumnOrName | int) -> Column:
    """The same as `date_add`.

    Examples:
        >>> spark.range(1).select(F.dateadd(F.lit(datetime.date(2030, 5, 17)), 3)).first()[0]
        datetime.date(2030, 5, 20)
    """
    return call("dateadd", start, days)


def date_diff(end: ColumnOrName, start: ColumnOrName) -> Column:
    """The same as `datediff`.

    Examples:
        >>> spark.range(1).select(F.date_diff(F.lit("2030-05-20"), F.lit(datetime.date(2030, 5, 17)))).first()[0]
        3
    """
    return call("date_diff", end, start)


def months_between(date1: ColumnOrName, date2: ColumnOrName, roundOff: bool = True) -> Column:
    """How many months `date1` is after `date2`. Parts of a month count in 31sts.

    Examples:
        >>> spark.range(1).select(F.months_between(F.lit(datetime.date(2030, 5, 17)), F.lit("2030-02-17"))).first()[0]
        3.0
    """
    return call("months_between", date1, date2, roundOff)


def timestamp_add(unit: str, quantity: ColumnOrName, ts: ColumnOrName) -> Column:
    """The time `quantity` units later.

    Examples:
        >>> spark.range(1).select(F.timestamp_add("HOUR", F.lit(2), F.lit("2030-05-17 08:30:15"))).first()[0]
        datetime.datetime(2030, 5, 17, 10, 30, 15)
    """
    return call("timestampadd", literal(unit), quantity, ts)


def timestamp_diff(unit: str, start: ColumnOrName, end: ColumnOrName) -> Column:
    """How many whole units lie between two times.

    Examples:
        >>> value = F.timestamp_diff("HOUR", F.lit("2030-05-17"), F.lit("2030-05-17 08:30:15"))
        >>> spark.range(1).select(value).first()[0]
        8
    """
    return call("timestampdiff", literal(unit), start, end)


def from_utc_timestamp(timestamp: ColumnOrName, tz: Column | str) -> Column:
    """What the clocks of `tz` show when those of UTC show `timestamp`.

    Examples:
        >>> spark.range(1).select(F.from_utc_timestamp(F.lit("2030-05-17 08:30:15"), "Asia/Tokyo")).first()[0]
        datetime.datetime(2030, 5, 17, 17, 30, 15)
    """
    return call("from_utc_timestamp", timestamp, literal(tz))


def to_utc_timestamp(timestamp: ColumnOrName, tz: Column | str) -> Column:
    """What the clocks of UTC show when those of `tz` show `timestamp`.

    Examples:
        >>> spark.range(1).select(F.to_utc_timestamp(F.lit("2030-05-17 08:30:15"), "Asia/Tokyo")).first()[0]
        datetime.datetime(2030, 5, 16, 23, 30, 15)
    """
    return call("to_utc_timestamp", timestamp, literal(tz))


def convert_timezone(sourceTz: Column | None, targetTz: Column, sourceTs: ColumnOrName) -> Column:
    """A clock's reading moved from one zone, by default the session's, to another.

    Examples:
        >>> value = F.convert_timezone(F.lit("Asia/Tokyo"), F.lit("Europe/Paris"), F.lit("2030-05-17 08:30:15"))
        >>> spark.range(1).select(value).first()[0]
        datetime.datetime(2030, 5, 17, 1, 30, 15)
    """
    return call("convert_timezone", *([] if sourceTz is None else [sourceTz]), targetTz, sourceTs)


def window(
    timeColumn: ColumnOrName, windowDuration: str, slideDuration: str | None = None, startTime: str | None = None
) -> Column:
    """The windows of `windowDuration` that hold a time, to group by. One begins every `slideDuration`.

    Examples:
        >>> spark.range(1).select(F.window(F.lit("2030-05-17 08:35").cast("timestamp"), "1 hour")).first()[0].end
        datetime.datetime(2030, 5, 17, 9, 0)
    """
    spans = (windowDuration, slideDuration or windowDuration, startTime or "0 second")
    return call("window", timeColumn, *(literal(expect("duration", span, str)) for span in spans))


def window_time(windowColumn: ColumnOrName) -> Column:
    """The last instant of a `window`.

    Examples:
        >>> hours = spark.range(1).groupBy(F.window(F.timestamp_seconds("id"), "1 hour")).count()
        >>> hours.select(F.window_time("window")).first()[0]
        datetime.datetime(1970, 1, 1, 0, 59, 59, 999999)
    """
    return call("window_time", windowColumn)


def session_window(timeColumn: ColumnOrName, gapDuration: Column | str) -> Column:
    """Groups rows whose times lie closer together than `gapDuration`.

    Examples:
        >>> spark.range(0, 9, 4).groupBy(F.session_window(F.timestamp_seconds("id"), "5 seconds")).count().count()
        1
    """
    return call("session_window", timeColumn, literal(gapDuration))
