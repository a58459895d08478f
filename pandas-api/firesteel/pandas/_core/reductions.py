"""Each reduction, written once for whole frames, groups and moving windows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._core import objects
from firesteel.pandas._core.arithmetic import is_true
from firesteel.pandas._core.fields import Field, number, sortable, truth
from firesteel.pandas._core.kinds import FLOAT, INT, Kind
from firesteel.sql import Column, WindowSpec, types
from firesteel.sql import functions as F

NAMES = frozenset(
    [
        "count",
        "size",
        "nunique",
        "sum",
        "prod",
        "min",
        "max",
        "first",
        "last",
        "mean",
        "median",
        "quantile",
        "std",
        "var",
        "sem",
        "skew",
        "kurt",
        "any",
        "all",
    ]
)
#: The result for a group without rows, where it is not a missing value.
OF_NOTHING = {"count": 0, "size": 0, "nunique": 0, "sum": 0, "prod": 1, "any": False, "all": True}
_ALIASES: dict[Any, str] = {
    "kurtosis": "kurt",
    "product": "prod",
    len: "size",
    **{function: function.__name__ for function in (np.sum, np.prod, np.mean, np.min, np.max)},
}
if pd.__version__ < "3":  # which calls these as they are, so that they do not skip missing values
    _ALIASES |= {function: function.__name__ for function in (sum, min, max, np.median, np.std, np.var)}
#: Those that compute with values or compare them.
OF_NUMBERS = NAMES - {"count", "size", "nunique", "first", "last", "any", "all"}


def name_of(function: Any) -> str | None:
    """The reduction that an argument of `agg` stands for, if it is one of ours."""
    name = _ALIASES.get(function, function)
    return name if name in NAMES else None


def _like(field: Field, kind: Kind) -> Kind:
    """int64 or float64, or its twin for a masked dtype. float32 stays."""
    if field.stated.dtype in ("float32", "Float32"):
        return field.stated
    return Kind.of(kind.dtype.name.capitalize()) if field.stated.is_masked else kind


@dataclass(frozen=True)
class Reducer:
    """Makes aggregates. `place` rises with the order of the rows, and is asked for only by `first` and `last`."""

    place: Callable[[], Column]
    window: WindowSpec | None = None

    def __call__(self, name: str, field: Field, skipna: bool = True, min_count: int = 0, **options: Any) -> Field:
        if name in ("first", "last", "any", "all"):
            options["skipna"], skipna = skipna, True
        result: Field = getattr(self, name)(field, **options)
        if skipna and min_count <= 0:
            return result
        present = self.count(field).raw
        return result.with_gaps(
            F.when((present >= min_count) & (F.lit(skipna) | (present == self.size(field).raw)), result.raw)
        )

    def _over(self, aggregate: Column) -> Column:
        return aggregate if self.window is None else aggregate.over(self.window)

    def _doubles(self, field: Field, name: str) -> Column:
        if not (field.stated.is_number or isinstance(field.stated.storage, types.DecimalType)):
            raise TypeError(
                f"Values of dtype {field.stated.dtype} have no {name}. Select other columns, or pass numeric_only=True."
            )
        return field.raw.cast("double")

    def _central(self, field: Field, name: str, aggregate: Callable[[Column], Column]) -> Field:
        """Of times too. They are measured from 2020, so that a double has digits to spare for microseconds."""
        if not field.stated.is_temporal:
            return number(aggregate(self._doubles(field, name)), _like(field, FLOAT))
        origin = 1_577_836_800_000_000 * (field.stated.family == "time")
        return field.holding(
            field.stated.from_ticks(F.rint(aggregate((field.ticks - origin).cast("double"))).cast("long") + origin)
        )

    def count(self, field: Field) -> Field:
        return Field(self._over(F.count(field.raw)), INT)

    def size(self, field: Field | None = None) -> Field:
        return Field(self._over(F.count(F.lit(1))), INT)

    def nunique(self, field: Field, dropna: bool = True) -> Field:
        distinct = F.count_distinct(objects.identity(field))
        return Field(distinct if dropna else distinct + (self.count(field).raw < self.size().raw).cast("long"), INT)

    def sum(self, field: Field) -> Field:
        kind = field.kind
        if kind.family == "text":
            pieces = F.sort_array(F.collect_list(F.struct(self.place().alias("place"), field.raw.alias("text"))))
            return field.holding(F.array_join(pieces["text"], ""))
        if kind.family == "duration":
            return field.holding(kind.from_ticks(F.coalesce(self._over(F.sum(field.ticks)), F.lit(0))))
        values = self._doubles(field, "sum")
        if isinstance(kind.storage, types.DecimalType):
            total = Kind(kind.dtype, types.DecimalType(38, kind.storage.scale))
            return number(F.coalesce(self._over(F.sum(field.raw)), F.lit(0)), total)
        total_kind = _like(field, FLOAT if kind.family == "float" else INT)
        return number(
            F.coalesce(self._over(F.sum(values if kind.family == "float" else field.raw.cast("long"))), F.lit(0)),
            total_kind,
        )

    def prod(self, field: Field) -> Field:
        product = F.coalesce(self._over(F.product(self._doubles(field, "product"))), F.lit(1.0))
        if field.kind.family == "float":
            return number(product, _like(field, FLOAT))
        too_large = F.raise_error("A product of integers is above 2**53. Convert the column to float64 first.")
        return number(F.when(F.abs(product) <= 2.0**53, product).otherwise(too_large), _like(field, INT))

    def _extreme(self, field: Field, aggregate: Callable[[Column], Column]) -> Field:
        if field.stated.family == "category" and not field.stated.dtype.ordered:
            raise TypeError("A categorical that is not ordered has no least or greatest value.")
        return field.holding(self._over(aggregate(sortable(field).raw)))

    def min(self, field: Field) -> Field:
        return self._extreme(field, F.min)

    def max(self, field: Field) -> Field:
        return self._extreme(field, F.max)

    def first(self, field: Field, skipna: bool = True) -> Field:
        return field.holding(F.min_by(field.raw, F.when(field.raw.isNotNull() | (not skipna), self.place())))

    def last(self, field: Field, skipna: bool = True) -> Field:
        return field.holding(F.max_by(field.raw, F.when(field.raw.isNotNull() | (not skipna), self.place())))

    def at_extreme(self, field: Field, label: Field, greatest: bool) -> Field:
        """`label` in the first row that has the greatest or the least value."""
        rank = F.when(field.raw.isNotNull(), F.struct(sortable(field).raw, -self.place() if greatest else self.place()))
        return label.holding((F.max_by if greatest else F.min_by)(label.raw, rank))

    def mean(self, field: Field) -> Field:
        return self._central(field, "mean", lambda values: self._over(F.avg(values)))

    def median(self, field: Field) -> Field:
        return self.quantile(field)

    def quantile(self, field: Field, q: float = 0.5, interpolation: str = "linear") -> Field:
        if not 0 <= q <= 1:
            raise ValueError("percentiles should all be in the interval [0, 1]")
        if interpolation == "linear":
            return self._central(field, "quantile", lambda values: self._over(F.percentile(values, float(q))))
        place = (self.count(field).raw - 1) * float(q)

        def pick(values: Column, rounding: Callable[[Column], Column]) -> Column:
            return F.get(F.sort_array(self._over(F.collect_list(values))), rounding(place).cast("int"))

        if interpolation == "midpoint":
            return self._central(field, "quantile", lambda values: (pick(values, F.floor) + pick(values, F.ceil)) / 2)
        roundings: dict[str, Callable[[Column], Column]] = {"lower": F.floor, "higher": F.ceil, "nearest": F.rint}
        if interpolation not in roundings:
            raise ValueError(f"{interpolation!r} is not a way to interpolate.")
        return field.holding(pick(sortable(field).raw, roundings[interpolation]))

    def _variance(self, field: Field, ddof: int) -> Column:
        values, count = self._doubles(field, "variance"), self.count(field).raw
        if ddof == 1:
            return self._over(F.var_samp(values))
        return F.when(count > ddof, self._over(F.var_pop(values)) * count / (count - ddof))

    def var(self, field: Field, ddof: int = 1) -> Field:
        return number(self._variance(field, ddof), _like(field, FLOAT))

    def std(self, field: Field, ddof: int = 1) -> Field:
        if field.stated.is_temporal:
            kind = Kind.of(f"timedelta64[{field.stated.example().dt.unit}]")
            return Field(kind.from_ticks(self.std(Field(field.ticks, INT), ddof).raw.cast("long")), kind)
        return number(F.sqrt(self._variance(field, ddof)), _like(field, FLOAT))

    def sem(self, field: Field, ddof: int = 1) -> Field:
        return number(F.sqrt(F.try_divide(self._variance(field, ddof), self.count(field).raw)), _like(field, FLOAT))

    def skew(self, field: Field) -> Field:
        n = self.count(field).raw.cast("double")
        unbiased = self._over(F.skewness(self._doubles(field, "skew"))) * F.sqrt(n * (n - 1)) / (n - 2)
        return number(F.when(n > 2, F.coalesce(unbiased, F.lit(0.0))), _like(field, FLOAT))

    def kurt(self, field: Field) -> Field:
        n = self.count(field).raw.cast("double")
        unbiased = (
            ((n + 1) * self._over(F.kurtosis(self._doubles(field, "kurtosis"))) + 6) * (n - 1) / ((n - 2) * (n - 3))
        )
        return number(F.when(n > 3, F.coalesce(unbiased, F.lit(0.0))), _like(field, FLOAT))

    def _verdict(self, field: Field, skipna: bool, decisive: bool) -> Field:
        """One value whose truth is `decisive` settles it. NaN is true, None is false, and NA could be either."""
        truths, is_open = is_true(field), not skipna and field.stated.is_masked
        if not (skipna or is_open):
            truths = F.coalesce(truths, F.lit(field.kind.dtype != object))
        verdict = F.coalesce(self._over((F.bool_or if decisive else F.bool_and)(truths)), F.lit(not decisive))
        if not is_open:
            return truth(verdict)
        is_known = (verdict == decisive) | (self.count(field).raw == self.size().raw)
        return Field(F.when(is_known, verdict), Kind.of("boolean"))

    def any(self, field: Field, skipna: bool = True) -> Field:
        return self._verdict(field, skipna, decisive=True)

    def all(self, field: Field, skipna: bool = True) -> Field:
        return self._verdict(field, skipna, decisive=False)

    def covariance(self, first: Field, second: Field, min_periods: int | None, ddof: int | None) -> Field:
        """The correlation, if `ddof` is None."""
        x, y = self._doubles(first, "covariance"), self._doubles(second, "covariance")
        count = F.count(F.when(x.isNotNull(), y))
        if ddof is None:
            spreads = [F.stddev_pop(F.when(other.isNotNull(), own)) for own, other in ((x, y), (y, x))]
            value = F.try_divide(F.covar_pop(x, y), spreads[0] * spreads[1])
            value = F.when(value > 1, 1.0).when(value < -1, -1.0).otherwise(value)
        else:
            value = F.when(count > ddof, F.covar_pop(x, y) * count / (count - ddof))
        return number(F.when(count >= (min_periods or 1), value), FLOAT)
