"""`Series.cat`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pandas as pd
from firesteel.pandas._core.fields import Field, in_batches
from firesteel.pandas._core.kinds import Kind
from firesteel.pandas._generic.values import distinct
from firesteel.sql import functions as F


def _changing(name: str) -> Callable[..., Any]:
    def method(self: CategoricalAccessor, *args: Any, **kwargs: Any) -> Any:
        every = self._every_category()
        changed = getattr(every, name)(*args, **kwargs)
        field, kind = self._series._field, Kind.of(changed.dtype)
        if (changed.codes == every.codes).all():
            return self._series._map(lambda _: Field(field.raw, kind))
        return self._series._map(
            lambda _: in_batches(
                lambda values: pd.Series(changed.take(values.cat.codes, allow_fill=True)), [field], kind
            )
        )

    method.__doc__ = f"As pandas' `{name}`."
    return method


class CategoricalAccessor:
    """The categories of a series, which are known without a query."""

    def __init__(self, series: Any) -> None:
        if series._field.stated.family != "category":
            raise AttributeError("Can only use .cat accessor with a 'category' dtype")
        self._series = series

    def _every_category(self) -> Any:
        return pd.Categorical.from_codes(range(len(self.categories)), dtype=self._series.dtype)

    @property
    def categories(self) -> Any:
        return self._series.dtype.categories

    @property
    def ordered(self) -> Any:
        return self._series.dtype.ordered

    @property
    def codes(self) -> Any:
        kind = Kind.of(self._every_category().codes.dtype)
        return self._series._series(Field(F.coalesce(self._series._field.raw, F.lit(-1)).cast(kind.storage), kind))

    add_categories, remove_categories, set_categories = map(
        _changing, ["add_categories", "remove_categories", "set_categories"]
    )
    rename_categories, reorder_categories = map(_changing, ["rename_categories", "reorder_categories"])
    as_ordered, as_unordered = map(_changing, ["as_ordered", "as_unordered"])

    def remove_unused_categories(self) -> Any:
        """As pandas' `remove_unused_categories`."""
        used = distinct(self._series._table, self._series._field, "A categorical")
        return self.set_categories(self.categories[self.categories.isin(used)])
