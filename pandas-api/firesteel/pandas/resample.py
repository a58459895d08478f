"""`resample`."""

from __future__ import annotations

from typing import Any

import pandas as pd
from firesteel.pandas._generic.surface import like, no_attribute

_AS_GROUPS = [
    "aggregate",
    "agg",
    "count",
    "first",
    "last",
    "max",
    "mean",
    "median",
    "min",
    "nunique",
    "ohlc",
    "prod",
    "quantile",
    "sem",
    "size",
    "std",
    "sum",
    "transform",
    "var",
]


@like(pd.api.typing.Resampler)
class Resampler:
    """Groups by bins of time, the empty ones too.

    Examples:
        >>> days = ps.Series([1, 2], pd.to_datetime(["2024-01-01", "2024-01-03"]))
        >>> days.resample("D").sum().tolist()
        [1, 0, 2]
    """

    def __init__(self, groups: Any) -> None:
        self._groups = groups

    def __getitem__(self, key: Any) -> Resampler:
        return Resampler(self._groups[key])

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name in self._groups._values.labels:
            return self[name]
        raise no_attribute(self, pd.api.typing.Resampler, name)

    def apply(self, func: Any, *args: Any, **kwargs: Any) -> Any:
        """The same as `aggregate`."""
        return self._groups.aggregate(func, *args, **kwargs)

    def asfreq(self, fill_value: Any = None) -> Any:
        """The rows at the labels of the bins."""
        return self._rows().reindex(self._groups.size().index, fill_value=fill_value)

    def ffill(self) -> Any:
        """For each label of a bin, the last row up to it."""
        return self._nearest("backward")

    def bfill(self) -> Any:
        """For each label of a bin, the first row from it on."""
        return self._nearest("forward")

    def nearest(self) -> Any:
        """For each label of a bin, the nearest row."""
        return self._nearest("nearest")

    def _rows(self) -> Any:
        return self._groups._of(self._groups._values)

    def _nearest(self, direction: str) -> Any:
        from firesteel.pandas._combining.merging import merge_asof

        rows, bins = self._rows(), self._groups.size().to_frame().iloc[:, :0]
        found = merge_asof(
            bins, rows if rows.ndim == 2 else rows.to_frame(0), left_index=True, right_index=True, direction=direction
        )
        return found if rows.ndim == 2 else found[0].rename(rows.name)


def _as_groups(name: str) -> Any:
    def method(self: Resampler, *args: Any, **kwargs: Any) -> Any:
        return getattr(self._groups, name)(*args, **kwargs)

    method.__doc__ = f"As pandas' `{name}`."
    return method


for _name in _AS_GROUPS:
    setattr(Resampler, _name, _as_groups(_name))
