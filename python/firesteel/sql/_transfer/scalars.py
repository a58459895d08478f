"""Which Python values fit a type that is not nested, and what the engine is sent for them.

A value of the type's own class is taken as it is. Any other is converted if that loses nothing, and is otherwise a
`Misfit`: it never becomes null, wraps around or drops a digit.
"""

from __future__ import annotations

import array
import datetime
import decimal
import numbers
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from firesteel.errors._arguments import not_implemented
from firesteel.sql import types
from firesteel.sql._transfer.unpickling import EXACT_DECIMALS

_INTEGER_CODES: dict[type, str] = {
    types.ByteType: "b",
    types.ShortType: "h",
    types.IntegerType: "i",
    types.LongType: "q",
    types.YearMonthIntervalType: "i",
    types.DayTimeIntervalType: "q",
}
_REFUSALS = (TypeError, ValueError, ArithmeticError, AttributeError)


class Misfit(Exception):
    """A value that its type cannot hold. `condition` is the error class under which `createDataFrame` reports it."""

    def __init__(self, value: object, data_type: types.DataType, condition: str, reason: str = "") -> None:
        self.value = value
        self.data_type = data_type
        self.condition = condition
        self.reason = reason
        self.path: list[str] = []

    def __str__(self) -> str:
        place = f" in `{'.'.join(self.path)}`" if self.path else ""
        found = "None" if self.value is None else f"{shortened(self.value)} ({type(self.value).__name__})"
        return f"{found}{place} does not fit the type {self.data_type.simpleString()}{self.reason}."


def wrong_class(value: object, data_type: types.DataType) -> Misfit:
    return Misfit(value, data_type, "FIELD_DATA_TYPE_UNACCEPTABLE_WITH_NAME")


def shortened(value: object, limit: int = 120) -> str:
    """`repr`, cut in the middle if it is long."""
    text = repr(value)
    return text if len(text) <= limit else f"{text[: limit - 25]} ... {text[-20:]}"


def internal_values(values: list[Any], kinds: set[type], data_type: types.DataType) -> list[Any]:
    """`values`, whose classes besides None's are `kinds`, as the plain numbers and strings that the engine reads."""
    plain, convert = _rule(data_type)
    if not kinds <= {plain}:
        values = convert_each(convert, values, data_type)
    if code := _INTEGER_CODES.get(type(data_type)):
        _check_all(partial(array.array, code), values, data_type)
    elif plain is str:
        _check_all(_check_unicode, values, data_type)
    return values


def convert_each(convert: Callable[[Any], Any], values: list[Any], data_type: types.DataType) -> list[Any]:
    """Converts the values that are not None. One that `convert` refuses is a `Misfit`."""
    converted = []
    for value in values:
        try:
            converted.append(None if value is None else convert(value))
        except OverflowError:
            raise Misfit(value, data_type, "VALUE_OUT_OF_BOUNDS") from None
        except _REFUSALS:
            raise wrong_class(value, data_type) from None
    return converted


def _check_all(check: Callable[[Iterable[Any]], object], values: list[Any], data_type: types.DataType) -> None:
    """Checks the values all at once, and one by one only to find the culprit."""
    try:
        check(filter(None, values))
    except _REFUSALS:
        convert_each(lambda value: check([value]), values, data_type)


def _check_unicode(strings: Iterable[str]) -> None:
    """Half of a surrogate pair has no UTF-8."""
    if not (text := "".join(strings)).isascii():
        text.encode()


def _rule(data_type: types.DataType) -> tuple[type | None, Callable[[Any], Any]]:
    """The class that needs no conversion, if there is one, and the conversion for a value of any class."""
    match data_type:
        case types.StringType() | types.CharType() | types.VarcharType():
            return str, _text
        case types.FloatType() | types.DoubleType():
            return float, _float
        case types.IntegralType() | types.YearMonthIntervalType():
            return int, _integer
        case types.BooleanType():
            return bool, _boolean
        case types.BinaryType():
            return bytes, _binary
        case types.DecimalType():
            return None, partial(_unscaled, data_type.scale, 10**data_type.precision)
        case types.TimestampType() | types.TimestampNTZType():
            return None, lambda value: data_type.toInternal(_datetime(value))
        case types.DateType() | types.DayTimeIntervalType():
            return None, lambda value: data_type.toInternal(_unboxed(value))
        case types.NullType():
            return None, _refuse
    raise not_implemented(f"Python values of type {data_type.simpleString()}")


def _refuse(value: object) -> Any:
    raise TypeError(value)


def _unboxed(value: Any) -> Any:
    """The Python object for a NumPy scalar. For times, that is an `int` unless the unit is microseconds."""
    if not hasattr(value, "dtype") or value.shape != ():
        return value
    return (value.astype(f"{value.dtype.kind}8[us]") if value.dtype.kind in "mM" else value).item()


def _number(value: Any) -> Any:
    value = _unboxed(value)
    return value if isinstance(value, (int, float, decimal.Decimal, numbers.Real)) else _refuse(value)


def _integer(value: Any) -> int:
    whole = int(number := _number(value))
    return whole if whole == number else int(_refuse(value))


def _boolean(value: Any) -> bool:
    return bool(value if _integer(value) in (0, 1) else _refuse(value))


def _float(value: Any) -> float:
    nearest = float(number := _number(value))
    same_digits = nearest == number or nearest != nearest or decimal.Decimal(repr(nearest)) == number
    return nearest if same_digits else float(_refuse(value))


def _unscaled(scale: int, bound: int, value: Any) -> int:
    """Digits past the scale are rounded half up, as by a cast."""
    if not isinstance(value, decimal.Decimal):
        number = _number(value)
        value = decimal.Decimal(repr(number) if isinstance(number, float) else number)
    unscaled = EXACT_DECIMALS.to_integral_value(EXACT_DECIMALS.scaleb(value, scale))
    if not -bound < unscaled < bound:
        raise OverflowError
    return int(unscaled)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, (bytes, bytearray)):
        return value.decode()
    return str(value).lower() if isinstance(value, bool) else str(value)


def _binary(value: Any) -> bytes:
    return value.encode() if isinstance(value, str) else bytes(memoryview(value))


def _datetime(value: Any) -> datetime.datetime:
    value = _unboxed(value)
    return value if isinstance(value, datetime.datetime) else datetime.datetime.combine(value, datetime.time())
