"""`Series.dt`, and conversions to times and durations."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd
from firesteel.pandas._core import workers
from firesteel.pandas._core.fields import Field, in_batches, plain
from firesteel.pandas._core.kinds import OBJECT, Kind
from firesteel.pandas._generic.base import Base, Handle, index_of, series_of
from firesteel.pandas._generic.labels import table_of_labels
from firesteel.pandas._generic.surface import lacking, no_attribute
from firesteel.sql import Column, types
from firesteel.sql import functions as F

_PARTS: dict[str, Callable[[Column], Column]] = {
    "year": F.year,
    "quarter": F.quarter,
    "month": F.month,
    "day": F.dayofmonth,
    "hour": F.hour,
    "minute": F.minute,
    "second": F.second,
    **dict.fromkeys(["dayofweek", "day_of_week", "weekday"], F.weekday),
    **dict.fromkeys(["dayofyear", "day_of_year"], F.dayofyear),
    "date": lambda times: times.cast("date"),
}
_PROPERTIES = [
    "microsecond",
    "nanosecond",
    "time",
    "days_in_month",
    "daysinmonth",
    "is_month_start",
    "is_month_end",
    "is_quarter_start",
    "is_quarter_end",
    "is_year_start",
    "is_year_end",
    "is_leap_year",
    "days",
    "seconds",
    "microseconds",
    "nanoseconds",
    "components",
    "start_time",
    "end_time",
]
#: What pandas passes over when it looks for a value whose format the others share.
_WITHOUT_FORMAT = ["", "NaT", "nat", "NAT", "nan", "NaN", "NAN", "now", "today"]
_METHODS = [
    "strftime",
    "round",
    "ceil",
    "month_name",
    "day_name",
    "tz_localize",
    "tz_convert",
    "isocalendar",
    "to_period",
    "to_timestamp",
    "asfreq",
    "as_unit",
]


def _readings(field: Field) -> Column | None:
    """What a clock shows, where that takes no table of time zones."""
    if field.stated.family != "time" or str(getattr(field.stated.dtype, "tz", "UTC")) != "UTC":
        return None
    return Kind(OBJECT, types.TimestampNTZType()).from_ticks(field.raw)


class DatetimeMethods:
    """The parts of times and durations.

    Examples:
        >>> ps.to_datetime(ps.Series(["2024-02-29"])).dt.dayofyear.tolist()
        [60]
    """

    def __init__(self, series: Any) -> None:
        field = plain(series._field)
        if isinstance(field.stated.storage, types.DateType):
            field = Field(field.raw.cast("timestamp_ntz"), Kind.of_storage(types.TimestampNTZType()))
        if field.stated.dtype.kind not in "mM" and not isinstance(field.stated.dtype, pd.PeriodDtype):
            raise AttributeError("Can only use .dt accessor with datetimelike values")
        self._series = series._map(lambda _: field)

    def __getattr__(self, name: str) -> Any:
        raise no_attribute(self, pd.DatetimeIndex, name)

    def _computed(self, function: Callable[[Any], Any], native: Column | None = None) -> Any:
        series = self._series
        example = function(series._table.example().iloc[:, 0])
        if example.ndim == 2:
            return series._by_row(function)
        kind = Kind.of_values(example)
        result = (
            in_batches(function, [series._field], kind) if native is None else Field(native.cast(kind.storage), kind)
        )
        return series._map(
            lambda given: (
                replace(result, gaps=given.raw.isNull()) if kind.family == "int" and not kind.is_masked else result
            )
        )

    def _part(self, name: str) -> Any:
        readings = _readings(self._series._field)
        return self._computed(
            lambda times: getattr(times.dt, name),
            _PARTS[name](readings) if readings is not None and name in _PARTS else None,
        )

    @property
    def tz(self) -> Any:
        return getattr(self._series.dtype, "tz", None)

    @property
    def unit(self) -> Any:
        return self._series._table.outline().iloc[:, 0].dt.unit

    def floor(self, freq: Any, **options: Any) -> Any:
        """As pandas' `floor`."""
        field, step = self._series._field, pd.tseries.frequencies.to_offset(freq).nanos
        is_native = _readings(field) is not None and step % 1000 == 0
        native = field.stated.from_ticks(field.ticks - F.pmod(field.ticks, F.lit(step // 1000))) if is_native else None
        return self._computed(lambda times: times.dt.floor(freq, **options), native)

    def normalize(self) -> Any:
        """As pandas' `normalize`."""
        return (
            self.floor("D")
            if _readings(self._series._field) is not None
            else self._computed(lambda times: times.dt.normalize())
        )

    def total_seconds(self) -> Any:
        """As pandas' `total_seconds`."""
        field = self._series._field
        return self._computed(
            lambda times: times.dt.total_seconds(),
            field.ticks.cast("double") / 1e6 if field.stated.family == "duration" else None,
        )


def _method(name: str) -> Callable[..., Any]:
    def method(self: DatetimeMethods, *args: Any, **kwargs: Any) -> Any:
        if (
            kwargs.get("ambiguous") is not None
            and not isinstance(kwargs["ambiguous"], bool)
            and kwargs["ambiguous"] not in ("raise", "NaT")
        ):
            raise lacking("`ambiguous` other than 'raise', 'NaT', True or False")
        return self._computed(lambda times: getattr(times.dt, name)(*args, **kwargs))

    method.__doc__ = f"As pandas' `{name}`."
    return method


def _property(name: str) -> property:
    return property(lambda self: self._part(name))


for _name in [*_PARTS, *_PROPERTIES]:
    setattr(DatetimeMethods, _name, _property(_name))
for _name in _METHODS:
    setattr(DatetimeMethods, _name, _method(_name))


def converted_by(function: Callable[..., Any], arg: Any, options: dict[str, Any]) -> Any:
    """Has workers call one of pandas' `to_` functions. Its dtype is that for the first values which are not missing."""
    if not isinstance(arg, Handle):
        return function(arg, **options)
    if not isinstance(arg, Base):
        return index_of(table_of_labels(converted_by(function, arg.to_series(), options)))
    if arg.ndim == 2:
        return arg._by_row(lambda rows: function(rows, **options), sampled=True)
    table, field = arg._table, arg._table.columns[0]
    telling = ~field.raw.isin(_WITHOUT_FORMAT) if field.stated.family == "text" else field.raw.isNotNull()
    sample = table.where(telling).sample().iloc[:, 0]
    if function is pd.to_datetime and "format" not in options and len(sample) and isinstance(sample.iloc[0], str):
        # Each batch would guess anew, and one might swap day and month.
        guess = pd.tseries.api.guess_datetime_format(sample.iloc[0], options.get("dayfirst", False))
        options = {**options, "format": guess or "mixed"}
    return series_of(
        table.with_columns([workers.by_value(table, field, lambda values: function(values, **options), sample)])
    )


def to_datetime(arg: Any, **options: Any) -> Any:
    """As pandas' `to_datetime`."""
    return converted_by(pd.to_datetime, arg, {name: value for name, value in options.items() if value is not None})


def to_timedelta(arg: Any, unit: str | None = None, errors: str = "raise") -> Any:
    """As pandas' `to_timedelta`."""
    return converted_by(pd.to_timedelta, arg, {"unit": unit, "errors": errors})
