"""How each pandas dtype is held in the engine."""

from __future__ import annotations

import io
import pickle
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

import pandas as pd
from firesteel.sql import Column, types
from firesteel.sql import functions as F
from firesteel.sql.pandas.types import from_arrow_type, to_arrow_type

OBJECT = np.dtype(object)
#: How pandas expects an integer to be spelled.
INTEGER = r"\A\s*[+-]?[0-9]+\s*\z"
_UNIT = pd.to_datetime(["2000-01-01"]).unit
_SIGNED: dict[int, types.DataType] = {
    1: types.ByteType(),
    2: types.ShortType(),
    4: types.IntegerType(),
    8: types.LongType(),
}
_NUMBERS = {storage: f"int{8 * size}" for size, storage in _SIGNED.items()} | {
    types.FloatType(): "float32",
    types.DoubleType(): "float64",
    types.BooleanType(): "bool",
}
#: What pandas calls the contents of an object column, for those that Arrow holds as they are.
_OBJECTS = {
    "empty": types.StringType(),
    "string": types.StringType(),
    "bytes": types.BinaryType(),
    "boolean": types.BooleanType(),
    "date": types.DateType(),
}
_ELEMENTS = {str: types.StringType(), int: types.LongType(), float: types.DoubleType()}


@dataclass(frozen=True, eq=False)
class Kind:
    """A dtype and its storage. A categorical is held as its codes, a period as its ordinal, and what the engine has no
    type for as pickles.
    """

    dtype: Any
    storage: types.DataType
    pickled: bool = False

    @staticmethod
    def of(dtype: Any) -> Kind:
        dtype = pd.api.types.pandas_dtype(dtype)
        plain = getattr(dtype, "numpy_dtype", dtype)
        if isinstance(dtype, pd.CategoricalDtype):
            return Kind(dtype, types.IntegerType())
        if isinstance(dtype, pd.StringDtype):
            return Kind(dtype, types.StringType())
        if isinstance(dtype, pd.ArrowDtype):
            return Kind(dtype, from_arrow_type(dtype.pyarrow_dtype, True))
        if isinstance(dtype, pd.DatetimeTZDtype):
            return Kind(dtype, types.TimestampType())
        if isinstance(dtype, pd.PeriodDtype):
            return Kind(dtype, types.LongType())
        storage: types.DataType | None = {
            "b": types.BooleanType(),
            "f": types.DoubleType() if plain == "float64" else types.FloatType(),
            "M": types.TimestampNTZType(),
            "m": types.DayTimeIntervalType(),
        }.get(plain.kind)
        if plain.kind in "iu":
            storage = _SIGNED.get(plain.itemsize * (1 if plain.kind == "i" else 2), types.DecimalType(20, 0))
        return Kind(dtype, storage or types.BinaryType(), pickled=storage is None)

    @staticmethod
    def of_values(values: Any) -> Kind:
        """The best for a pandas Series or Index."""
        if values.dtype == OBJECT:
            storage = _storage_of_objects(values.dropna())
            return Kind(OBJECT, storage) if storage else Kind.of(OBJECT)
        kind = Kind.of(values.dtype)
        if kind.is_temporal and values.array.unit == "ns" and (values.dropna().array.asi8 % 1000).any():
            return Kind(values.dtype, types.LongType())
        return kind

    @staticmethod
    def of_results(values: Any) -> Kind:
        """For all results of a function, from some. If those are missing objects, the others may be anything."""
        return Kind.of(OBJECT) if values.dtype == OBJECT and values.isna().all() else Kind.of_values(values)

    @staticmethod
    def of_scalar(value: Any) -> Kind:
        return Kind.of_values(pd.Series([value]))

    @staticmethod
    def of_storage(storage: types.DataType) -> Kind:
        """For a column of a Spark frame."""
        if isinstance(storage, types.StringType):
            return TEXT
        names = _NUMBERS | {
            types.TimestampNTZType(): f"datetime64[{_UNIT}]",
            types.TimestampType(): f"datetime64[{_UNIT}, UTC]",
            types.DayTimeIntervalType(): f"timedelta64[{_UNIT}]",
        }
        return Kind.of(names[storage]) if storage in names else Kind(OBJECT, storage)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Kind)
            and (self.dtype, self.storage, self.pickled) == (other.dtype, other.storage, other.pickled)
            and (self.family != "category" or self.dtype.categories.equals(other.dtype.categories))
        )

    @cached_property
    def family(self) -> str:
        """bool, int, float, text, time, duration or category; or other, which only pandas computes with."""
        if isinstance(self.dtype, pd.CategoricalDtype):
            return "category"
        match self.storage:
            case types.BooleanType():
                return "bool"
            case types.IntegralType() if self.dtype.kind in "iu":
                return "int"
            case types.FloatType() | types.DoubleType():
                return "float"
            case types.StringType():
                return "text"
            case types.TimestampType() | types.TimestampNTZType():
                return "time"
            case types.DayTimeIntervalType():
                return "duration"
        return "other"

    @property
    def is_number(self) -> bool:
        return self.family in ("bool", "int", "float")

    @property
    def is_temporal(self) -> bool:
        return self.family in ("time", "duration") and not isinstance(self.dtype, pd.ArrowDtype)

    @property
    def is_period(self) -> bool:
        return isinstance(self.dtype, pd.PeriodDtype)

    @property
    def is_masked(self) -> bool:
        """Whether its missing value is `pd.NA`."""
        return getattr(self.dtype, "na_value", None) is pd.NA

    def with_gaps(self) -> Kind:
        """What pandas makes of it once a value is missing."""
        if not isinstance(self.dtype, np.dtype) or self.dtype.kind not in "biu":
            return self
        return Kind(OBJECT, self.storage) if self.family == "bool" else FLOAT

    def encode(self, values: Any) -> pa.Array:
        """Raises TypeError for values that it cannot hold exactly."""
        target = to_arrow_type(self.storage)
        missing = np.asarray(pd.isna(values))
        if missing.all():
            return pa.nulls(len(values), target)
        if self.pickled:
            return pa.array(map(_pickle, values), target, missing, len(values))
        try:
            if self.family == "category":
                codes = self.dtype.categories.get_indexer(values)
                if ((codes < 0) & ~missing).any():
                    raise ValueError("a value is none of its categories")
                return pa.array(codes, target, missing)
            if self.is_period:
                return pa.array(pd.PeriodIndex(values, dtype=self.dtype).asi8, target, missing)
            self._check_times(values[~missing] if values.dtype == OBJECT else values)
            array = pa.array(values, from_pandas=True)
            array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
            if _sort_of(array.type) != _sort_of(target) and self.dtype.kind not in "mM":
                raise ValueError(f"they are {array.type}")
            return array.cast(target)
        except (ValueError, OverflowError, pa.ArrowException) as misfit:
            raise TypeError(
                f"Values such as {list(values[~missing][:3])} do not fit {self.dtype} ({self.storage.simpleString()}),"
                f" which was inferred from earlier rows: {misfit}. Make the results of one type."
            ) from None

    def _check_times(self, values: Any) -> None:
        """Arrow would take a number or a time with a zone for a time, and a time for a date."""
        if self.dtype.kind in "mM" and not isinstance(self.dtype, pd.ArrowDtype):
            found = values.infer_objects().dtype
            if (found.kind, hasattr(found, "tz")) != (self.dtype.kind, hasattr(self.dtype, "tz")):
                raise ValueError(f"they are {found}")
        elif self.storage == types.DateType() and values.dtype == OBJECT and _has_times(values):
            raise ValueError("some have a time of day")

    def decode(self, array: Any) -> Any:
        """A pandas Series."""
        array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
        dtype = self.with_gaps().dtype if array.null_count else self.dtype
        values: Any
        if self.pickled:
            values = _objects([None if each is None else pickle.loads(each) for each in array.to_pylist()])
            return pd.Series(values, dtype=OBJECT).astype(dtype)
        if self.family == "category":
            values = pd.Categorical.from_codes(array.fill_null(-1).to_numpy(), dtype=dtype)
        elif self.is_period:
            ordinals = array.fill_null(np.iinfo(np.int64).min).to_numpy(writable=True, zero_copy_only=False)
            values = pd.arrays.PeriodArray(ordinals, dtype)
        elif dtype.kind in "mM" and not isinstance(dtype, pd.ArrowDtype):
            unit = "ns" if self.family == "other" else "us"
            ticks = (
                array.view(pa.int64()).fill_null(np.iinfo(np.int64).min).to_numpy(writable=True, zero_copy_only=False)
            )
            times = pd.Series(ticks.view(f"{dtype.kind}8[{unit}]"), copy=False)
            return (times.dt.tz_localize("UTC") if hasattr(dtype, "tz") else times).astype(dtype)
        elif not isinstance(dtype, np.dtype):
            values = dtype.__from_arrow__(array.cast(pa.uint64()) if dtype == "UInt64" else array)
        elif dtype != OBJECT:
            values = array.cast(pa.from_numpy_dtype(dtype), safe=False).to_numpy(zero_copy_only=False, writable=True)
        elif self.family == "text":
            values = array.to_numpy(zero_copy_only=False, writable=True)
        else:
            values = _objects(array.to_pylist())
        return pd.Series(values, dtype=dtype, copy=False)

    def literal(self, value: Any) -> Column:
        """Raises TypeError for a value that it cannot hold exactly."""
        encoded = self.encode(pd.Series([value], dtype=None if pd.api.types.is_scalar(value) else OBJECT))
        if self.is_temporal:
            return self.from_ticks(F.lit(encoded.view(pa.int64())[0].as_py()).cast("long"))
        return F.lit(encoded[0].as_py()).cast(self.storage)

    def from_ticks(self, microseconds: Column) -> Column:
        return F.call_function("$pandas_reinterpret", microseconds, F.lit(None).cast(self.storage))

    def example(self) -> Any:
        """A Series of one value, or None where only the data can tell what values are like."""
        if self.family == "category":
            return pd.Series(self.dtype.categories[:1].tolist() or [None], dtype=self.dtype)
        if self.is_period:
            return pd.Series(["2000-01-01"], dtype=self.dtype)
        if self.family == "time":
            return (
                pd.Series([pd.Timestamp("2000-01-01")])
                .dt.tz_localize(getattr(self.dtype, "tz", None))
                .astype(self.dtype)
            )
        value = {"bool": True, "int": 1, "float": 1.5, "text": "a", "duration": pd.Timedelta(days=1)}.get(self.family)
        return None if value is None else pd.Series([value], dtype=self.dtype)


BOOL, INT, FLOAT = Kind.of("bool"), Kind.of("int64"), Kind.of("float64")
TEXT = Kind(pd.Series(["a"]).dtype, types.StringType())


def common(kinds: list[Kind]) -> Kind:
    """What pandas makes of columns that are put end to end."""
    if all(kind == kinds[0] for kind in kinds):
        return kinds[0]
    examples = [pd.Series([None], dtype=kind.dtype) if kind.example() is None else kind.example() for kind in kinds]
    dtype = pd.concat(examples).dtype if all(kind.dtype != OBJECT for kind in kinds) else OBJECT
    if dtype != OBJECT and {kind.family for kind in kinds} != {"bool", "int"}:
        fine = dtype.kind in "mM" and any(kind.family == "other" for kind in kinds)
        return Kind(dtype, types.LongType()) if fine else Kind.of(dtype)
    plain = [Kind.of_values(kind.dtype.categories) if kind.family == "category" else kind for kind in kinds]
    alike = all((kind.storage, kind.pickled) == (plain[0].storage, False) for kind in plain)
    return Kind(OBJECT, plain[0].storage) if alike and plain[0].family in ("text", "bool") else Kind.of(dtype)


def _has_times(dates: Any) -> bool:
    return any(hasattr(each, "hour") for each in set(map(type, dates)))


def _storage_of_objects(present: Any) -> types.DataType | None:
    contents = pd.api.types.infer_dtype(present) if len(present) else "empty"
    if contents == "date" and _has_times(present):
        return None
    if contents == "mixed" and all(type(value) is list for value in present):
        elements = {type(element) for value in present for element in value}
        element = _ELEMENTS.get(elements.pop()) if len(elements) == 1 else None
        return types.ArrayType(element) if element else None
    return _OBJECTS.get(contents)


def _sort_of(arrow_type: pa.DataType) -> Any:
    """Casts within a sort keep the value or fail."""
    if pa.types.is_integer(arrow_type) or pa.types.is_floating(arrow_type) or pa.types.is_decimal(arrow_type):
        return "number"
    if pa.types.is_list(arrow_type):
        return "list"
    return pa.string() if arrow_type == pa.large_string() else arrow_type


def _pickle(value: Any) -> bytes:
    """Equal values give equal bytes, so that the engine can group and match them."""
    pickler = pickle.Pickler(buffer := io.BytesIO(), protocol=4)
    pickler.fast = True
    pickler.dump(value.item() if isinstance(value, (np.number, np.bool_)) else value)
    return buffer.getvalue()


def _objects(values: list[Any]) -> Any:
    return np.fromiter(values, object, len(values))
