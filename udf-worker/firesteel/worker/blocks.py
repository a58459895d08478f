"""Frames made from arrays and taken apart again, in microseconds. This is the only use of pandas' private interfaces.

The public ways cost as much as a typical function takes for a small group.
"""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

_placement = importlib.import_module("pandas._libs.internals").BlockPlacement
_new_block = importlib.import_module("pandas.core.internals.blocks").new_block_2d
_manager = importlib.import_module("pandas.core.internals.managers").BlockManager
_frame: Any = pd.DataFrame
_range_index: Any = pd.RangeIndex


class FrameMaker:
    """Makes frames with these names for their columns, which may repeat."""

    def __init__(self, names: Sequence[str]) -> None:
        self._columns = pd.Index(names)
        self._places = [_placement(slice(at, at + 1)) for at in range(len(names))]

    def __call__(self, columns: Sequence[Any], size: int) -> Any:
        """A frame of these very arrays, of NumPy or pandas."""
        blocks = tuple(
            _new_block(values[None] if isinstance(values, np.ndarray) else values, place)
            for values, place in zip(columns, self._places, strict=True)
        )
        axes = [self._columns._view(), _range_index._simple_new(range(size))]  # type: ignore[attr-defined]
        return _frame._from_mgr(_manager(blocks, axes, verify_integrity=False), axes)


def columns_of(frame: Any) -> list[Any]:
    """The NumPy or pandas array behind each column."""
    return list(frame._iter_column_arrays())
