"""The bins of time that `resample` and `pd.Grouper` group by."""

from __future__ import annotations

from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._core.fields import Field, in_batches
from firesteel.pandas._core.kinds import INT, Kind
from firesteel.pandas._core.table import Table
from firesteel.sql import functions as F

MOST_BINS = 20_000_000
_MICROSECOND = pd.Timedelta(1, "us")


def binned(table: Table, times: Field, grouper: Any) -> Field:
    """A categorical with a category for each bin, the empty ones too."""
    if not times.stated.is_temporal:
        raise TypeError(f"Only valid with times in whole microseconds, but got values of dtype {times.stated.dtype}")
    ends = pd.Index(
        table.values(times.holding(F.min(times.raw)), times.holding(F.max(times.raw))), dtype=times.stated.dtype
    ).dropna()
    rule = grouper.freq
    options = {name: getattr(grouper, name) for name in ("closed", "label", "origin", "offset")}

    def sizes(moments: Any) -> Any:
        return pd.Series(0, moments).resample(rule, **options).size()

    is_day = isinstance(rule, pd.offsets.Day)
    is_even = (isinstance(rule, pd.offsets.Tick) and not (is_day and hasattr(times.stated.dtype, "tz"))) or (
        is_day and not hasattr(times.stated.dtype, "tz")
    )
    if is_even or not len(ends):
        step = rule.nanos // 1000 if len(ends) else 1
        if len(ends) and (ends[1] - ends[0]) // _MICROSECOND > step * MOST_BINS:
            raise ValueError(f"The rule {rule.freqstr} would make more than {MOST_BINS:,} bins.")
        labels = sizes(ends).index
        first = (
            (labels[0].value // 1000 if len(ends) else 0)
            - step * (grouper.label == "right")
            + (grouper.closed == "right")
        )
        codes = F.call_function("$pandas_integer_floor_divide", times.ticks - first, F.lit(step))
    else:
        # These bins begin at a midnight, or just after one.
        midnights = pd.date_range(ends[0].normalize(), ends[1].normalize(), freq="D") + (
            (is_day and grouper.offset) or pd.Timedelta(0)
        )
        moments = ends.union(midnights).union(midnights + _MICROSECOND).unique()
        moments = moments[(moments >= ends[0]) & (moments <= ends[1])]
        counts = sizes(moments)
        labels, starts = counts.index, moments.as_unit("us").asi8
        numbers = np.repeat(np.arange(len(counts)), counts)
        known = in_batches(
            lambda ticks: pd.Series(numbers[starts.searchsorted(ticks.fillna(0), "right") - 1]),
            [Field(times.ticks, Kind.of("Int64"))],
            INT,
        )
        codes = F.when(times.raw.isNotNull(), known.raw)
    return Field(codes.cast("int"), Kind.of(pd.CategoricalDtype(labels.astype(times.stated.dtype), ordered=True)))
