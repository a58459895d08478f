"""Printing, and the ways out to pandas and NumPy."""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable
from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._core.table import one_label
from firesteel.pandas._generic.base import Base, Handle, series_of
from firesteel.pandas.config import get_option
from firesteel.pandas.plot import PandasOnSparkPlotAccessor

_EDGE = 5


def shown(owner: Handle, render: Callable[[Any], str]) -> str:
    """pandas' text, from the first and last rows and a count."""
    table, limit = owner._table, get_option("display.max_rows")
    head = (table if limit is None else table.between(0, limit + 1)).to_pandas()
    if limit is None or len(head) <= limit:
        with pd.option_context("display.max_rows", limit):
            return render(owner._from_frame(head))
    count, edge = table.count(), min(_EDGE, limit // 2)
    ends = pd.concat([head.iloc[: len(head) - edge], table.last(edge).to_pandas()])
    with pd.option_context("display.max_rows", limit, "display.min_rows", 2 * _EDGE, "display.max_seq_items", limit):
        text = render(owner._from_frame(ends))
    return re.sub(rf"(?s)(.*(?:\[|<p>|Length: |length=)){len(ends)}\b", rf"\g<1>{count}", text)


def collecting(name: str) -> Callable[..., Any]:
    def method(self: Handle, *args: Any, **kwargs: Any) -> Any:
        return getattr(self.to_pandas(), name)(*args, **kwargs)

    method.__name__, method.__doc__ = name, f"`to_pandas().{name}`, which holds all rows in memory."
    return method


class Collecting(Handle):
    """What an index has too."""

    def __repr__(self) -> str:
        return shown(self, repr)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.asarray(self.to_pandas(), dtype)

    @property
    def values(self) -> Any:
        """All values, in memory."""
        return self.to_pandas().values

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self), len(self._table.columns))[: self.ndim]

    @property
    def size(self) -> int:
        return int(np.prod(self.shape))

    @property
    def empty(self) -> bool:
        return (self.ndim == 2 and not self._table.columns) or self._table.rows.frame.isEmpty()

    to_numpy = collecting("to_numpy")

    def _pieces(self) -> Any:
        """pandas objects for all rows, a batch at a time."""
        return map(self._from_frame, self._table.batches())


class Display(Base, Collecting):
    to_dict, to_string, to_markdown, to_latex = map(collecting, ["to_dict", "to_string", "to_markdown", "to_latex"])
    to_excel, to_clipboard, to_pickle = map(collecting, ["to_excel", "to_clipboard", "to_pickle"])

    plot = property(PandasOnSparkPlotAccessor)

    def hist(self, column: Any = None, *, bins: Any = 10, **kwargs: Any) -> Any:
        """As `plot.hist`."""
        return self.plot.hist(bins, column=column, **kwargs)

    def pipe(self, func: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(func, tuple):
            return func[0](*args, **kwargs, **{func[1]: self})
        return func(self, *args, **kwargs)

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except (KeyError, ValueError, IndexError):
            return default

    def squeeze(self, axis: Any = None) -> Any:
        table, result = self._table, self
        if self.ndim == 2 and len(table.columns) == 1 and (axis is None or self._across(axis)):
            result = series_of(table.with_columns(table.columns, one_label(table.labels[0])))
        if (axis is None or not self._across(axis)) and len(first := table.between(0, 2).to_pandas()) == 1:
            return result._from_frame(first).iloc[0]
        return result

    def bool(self) -> Any:
        """The only value, which is a boolean."""
        value = self.squeeze()
        if not isinstance(value, (builtins.bool, np.bool_)):
            raise ValueError("bool needs exactly one value, which is a boolean.")
        return builtins.bool(value)
