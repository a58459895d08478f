"""`rolling`, `expanding` and `ewm`."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable
from typing import Any, Self

import pandas as pd
from firesteel.pandas._combining.concat import concat
from firesteel.pandas._core import workers
from firesteel.pandas._core.fields import Field, constant, number
from firesteel.pandas._core.kinds import FLOAT, INT
from firesteel.pandas._core.sequences import START, Neighbours
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._generic.surface import no_attribute
from firesteel.sql import functions as F

_IN_ENGINE = ("count", "sum", "mean", "min", "max", "std", "var")
_IN_PANDAS = ("median", "quantile", "sem", "skew", "kurt", "rank", "apply")
_BLOCK_ROWS = 200_000


def _finite(field: Field) -> Field:
    """pandas' windows take an infinity for a missing value."""
    if not field.stated.is_number:
        raise pd.errors.DataError(f"Cannot aggregate non-numeric type: {field.stated.dtype}")
    value = field.raw.cast("double")
    return Field(F.when(F.abs(value) < math.inf, value) if field.stated.family == "float" else value, FLOAT)


class _Window:
    """`_group` is the GroupBy that it was made from, if any."""

    _model: type
    _on: Any = None

    def __init__(self, owner: Any, group: Any) -> None:
        self._owner, self._group = owner, group

    def __getitem__(self, key: Any) -> Self:
        selected = copy.copy(self)
        selected._owner = self._owner[key]
        return selected

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name in self._owner._table.labels:
            return self[name]
        raise no_attribute(self, self._model, name)

    @property
    def _keys(self) -> list[Field]:
        return [] if self._group is None else list(self._group._groups.keys)

    def _neighbours(self, table: Table) -> Neighbours:
        return Neighbours(table.rows, [key.raw for key in self._keys])

    def _compute(self, table: Table, name: str, args: Any, kwargs: Any) -> Table:
        raise NotImplementedError

    def _result(self, name: str, *args: Any, numeric_only: bool = False, **kwargs: Any) -> Any:
        whole = self._owner._table
        table = self._owner._numbers(numeric_only)
        table = table.pick(at for at, label in enumerate(table.labels) if self._on is None or label != self._on)
        result = self._compute(
            table.map(_finite)
            if name != "count"
            else table.map(lambda field: Field(F.when(field.raw.isNotNull(), 0.0), FLOAT)),
            name,
            args,
            kwargs,
        )
        if self._on is not None and self._on in whole.labels:
            at = min(whole.labels.get_loc(self._on), len(result.columns))
            result = result.with_columns(
                [*result.columns[:at], whole.find(self._on), *result.columns[at:]], result.labels.insert(at, self._on)
            )
        if self._group is None:
            return self._owner._of(result)
        has_keys_as_columns = not self._group._as_index and isinstance(self, Rolling)
        gathered = self._owner._of(self._group._gathered(result))
        return gathered.reset_index(list(range(len(self._keys)))) if has_keys_as_columns else gathered

    def aggregate(self, func: Any) -> Any:
        """As pandas' `aggregate`, for names of methods."""
        if isinstance(func, str):
            return getattr(self, func)()
        if isinstance(func, dict):
            return concat({label: self[label].aggregate(each) for label, each in func.items()}, axis=1)
        if self._owner.ndim == 2:
            return self.aggregate(dict.fromkeys(self._owner.columns, func))
        return concat({name: self.aggregate(name) for name in func}, axis=1)

    agg = aggregate

    def _framed(self, table: Table, name: str, first: int, last: int, min_periods: int, **options: Any) -> Table:
        reducer = self._neighbours(table).reducer(first, last)

        def compute(field: Field) -> Field:
            enough = (reducer.size() if name == "count" else reducer.count(field)).raw >= min_periods
            return number(F.when(enough, reducer(name, field, **options).raw), FLOAT)

        return table.map(compute)


def _method(name: str) -> Callable[..., Any]:
    def method(self: _Window, *args: Any, **kwargs: Any) -> Any:
        return self._result(name, *args, **kwargs)

    method.__doc__ = f"As pandas' `{name}`."
    return method


def _floats(table: Table) -> Any:
    return pd.DataFrame(0.0, [0], table.labels)


class Rolling(_Window):
    """Windows of a number of rows, or of a span of time.

    Examples:
        >>> ps.Series([1, 2, 4]).rolling(2, min_periods=1).sum().tolist()
        [1.0, 3.0, 6.0]
    """

    _model = pd.api.typing.Rolling

    def __init__(
        self, owner: Any, group: Any, window: Any, min_periods: int | None, center: bool, on: Any, closed: str | None
    ) -> None:
        super().__init__(owner, group)
        self._on, self._options = on, {"window": window, "min_periods": min_periods, "center": center, "closed": closed}
        table = owner._table if group is None else group._groups.table
        self._clock = table.index[0] if on is None else table.find(on)
        pd.Series([], pd.Index([], dtype=self._clock.stated.dtype), "float64").rolling(
            **self._options
        )  # which checks them

    def _compute(self, table: Table, name: str, args: Any, kwargs: Any) -> Table:
        options = self._options
        size, closed = options["window"], options["closed"] or "right"
        if not pd.api.types.is_integer(size):
            return self._over_time(table, name, args, kwargs)
        size = int(size)
        ahead = (size - 1) // 2 if options["center"] else 0
        first, last = ahead - size + (closed in ("right", "neither")), ahead - (closed in ("left", "neither"))
        if name in _IN_ENGINE and first <= last:
            least = size if options["min_periods"] is None else options["min_periods"]
            return self._framed(table, name, first, last, least, **dict(zip(["ddof"], args, strict=False)), **kwargs)
        return workers.overlapping(
            table,
            self._keys,
            self._neighbours(table).position(),
            (size, ahead),
            max(_BLOCK_ROWS, 4 * size),
            lambda rows: getattr(rows.rolling(**options), name)(*args, **kwargs),
            _floats(table),
        )

    def _over_time(self, table: Table, name: str, args: Any, kwargs: Any) -> Table:
        options, clock, neighbours = self._options, self._clock, self._neighbours(table)
        out_of_order = clock.raw.isNull() | (clock.raw < neighbours.shift(clock).raw)
        if not table.keeping(Field(out_of_order, FLOAT)).rows.frame.isEmpty():
            raise ValueError("The times of a window must rise, and none may be missing.")
        span = pd.Timedelta(pd.tseries.frequencies.to_offset(options["window"]).nanos) // pd.Timedelta(1, "us") + 1
        low, high, count = table.values(
            *(Field(each, INT) for each in (F.min(clock.ticks), F.max(clock.ticks), F.count(F.lit(1))))
        )
        block = max(4 * span, int(high - low) * _BLOCK_ROWS // int(count) + 1) if count else 1
        timed = table.with_index([clock], [None])
        found = workers.overlapping(
            timed,
            self._keys,
            clock.ticks,
            (span, span * options["center"]),
            min(block, 2**62),
            lambda rows: getattr(rows.rolling(**options), name)(*args, **kwargs),
            _floats(table),
        )
        return table.with_columns(found.columns, rows=found.rows)


class Expanding(_Window):
    """Windows from the first row on."""

    _model = pd.api.typing.Expanding

    def __init__(self, owner: Any, group: Any, min_periods: int) -> None:
        super().__init__(owner, group)
        self._min_periods = pd.Series([0.0]).expanding(min_periods).min_periods or 0

    def _compute(self, table: Table, name: str, args: Any, kwargs: Any) -> Table:
        least = self._min_periods
        if name in (*_IN_ENGINE, "skew", "kurt"):
            return self._framed(table, name, START, 0, least, **dict(zip(["ddof"], args, strict=False)), **kwargs)
        return workers.transform_groups(
            table,
            self._keys or [constant(0)],
            lambda rows: getattr(rows.expanding(least), name)(*args, **kwargs),
            _floats(table),
            table,
        )


class ExponentialMovingWindow(_Window):
    """Windows whose weights decay. Each block of rows looks back as far as a weight is above 0 as a double."""

    _model = pd.api.typing.ExponentialMovingWindow

    def __init__(self, owner: Any, group: Any, **options: Any) -> None:
        super().__init__(owner, group)
        pd.Series([0.0]).ewm(**options)  # which checks them
        self._options = options

    def _compute(self, table: Table, name: str, args: Any, kwargs: Any) -> Table:
        options = self._options
        trial: dict[str, Any] = {**options, "adjust": False, "min_periods": 0}
        kept = pd.Series([1.0, 0.0]).ewm(**trial).mean().iloc[1]
        reach = max(math.ceil(745 / -math.log(kept)) if kept else 1, options["min_periods"] or 0)
        result = table
        columns: list[Field] = []
        for field in table.columns:
            one = result.with_columns([field], one_label(None))
            observations = self._neighbours(one).reducer(START, 0).count(field).raw
            result = workers.overlapping(
                one,
                self._keys,
                observations,
                (reach, 0),
                max(_BLOCK_ROWS, 4 * reach),
                lambda rows: getattr(rows.ewm(**options), name)(*args, **kwargs),
                _floats(one),
            )
            columns += result.columns
        return result.with_columns(columns, table.labels)


for _name in _IN_ENGINE + _IN_PANDAS:
    setattr(Rolling, _name, _method(_name))
    setattr(Expanding, _name, _method(_name))
for _name in ("mean", "sum", "std", "var"):
    setattr(ExponentialMovingWindow, _name, _method(_name))
