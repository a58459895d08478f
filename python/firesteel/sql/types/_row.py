"""One row of a result."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from itertools import repeat
from typing import Any, Self

from firesteel.errors import PySparkAttributeError, PySparkRuntimeError, PySparkTypeError, PySparkValueError


class Row(tuple[Any, ...]):
    """A tuple whose values also have names. A row made of names alone is a template: call it with values.

    Examples:
        >>> tide = Row(pier="north", depth=4.5)
        >>> tide.pier, tide["depth"], tide[0], "depth" in tide
        ('north', 4.5, 'north', True)
        >>> Row("pier", "depth")("south", 3.0)
        Row(pier='south', depth=3.0)
    """

    __fields__: list[str]

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        if args and kwargs:
            raise PySparkValueError(
                "Name all of a Row's values or none of them.", "CANNOT_SET_TOGETHER", {"arg_list": "args and kwargs"}
            )
        row = super().__new__(cls, kwargs.values() if kwargs else args)
        if kwargs:
            row.__fields__ = list(kwargs)
        return row

    def asDict(self, recursive: bool = False) -> dict[str, Any]:
        """The values by name. With `recursive`, rows nested at any depth become dictionaries too.

        Examples:
            >>> Row(pier="north", boats=[Row(name="Tern")]).asDict(recursive=True)
            {'pier': 'north', 'boats': [{'name': 'Tern'}]}
        """
        if not self._has_names():
            raise PySparkTypeError(
                "This Row's values have no names.", "CANNOT_CONVERT_TYPE", {"from_type": "Row", "to_type": "dict"}
            )
        return dict(zip(self.__fields__, map(_plain, self) if recursive else self, strict=False))

    def __call__(self, *args: Any) -> Row:
        if len(args) > len(self):
            raise PySparkValueError(
                f"{len(args)} values are too many for the {len(self)} names of {self!r}.",
                "TOO_MANY_VALUES",
                {"expected": str(len(self)), "item": "fields", "actual": str(len(args))},
            )
        return named_row(list(self), args)

    def __contains__(self, item: object) -> bool:
        return item in self.__fields__ if self._has_names() else super().__contains__(item)

    def __getitem__(self, item: Any) -> Any:
        if not isinstance(item, str):
            return tuple.__getitem__(self, item)
        names = self.__dict__.get("__fields__", ())
        if item not in names:
            raise PySparkValueError(f"No field is called {item!r} among {list(names)}.")
        return tuple.__getitem__(self, names.index(item))

    def __getattr__(self, item: str) -> Any:
        names = self.__dict__.get("__fields__", ())
        if item not in names:
            raise PySparkAttributeError(
                f"No field is called {item!r} among {list(names)}.", "ATTRIBUTE_NOT_SUPPORTED", {"attr_name": item}
            )
        return tuple.__getitem__(self, names.index(item))

    def __setattr__(self, key: str, value: Any) -> None:
        if key != "__fields__":
            raise PySparkRuntimeError("A Row cannot be changed.", "READ_ONLY", {"object": "Row"})
        _set_attributes(self, {key: value})  # a dictionary of its own: the present one may be shared

    def __reduce__(self) -> tuple[Any, ...]:
        return (named_row, (self.__fields__, tuple(self))) if self._has_names() else (Row, tuple(self))

    def __repr__(self) -> str:
        if not self._has_names():
            return f"<Row({', '.join(map(repr, self))})>"
        return f"Row({', '.join(f'{name}={value!r}' for name, value in zip(self.__fields__, self, strict=False))})"

    def _has_names(self) -> bool:
        return "__fields__" in self.__dict__


_set_attributes = vars(Row)["__dict__"].__set__


def named_row(names: list[str], values: Iterable[Any]) -> Row:
    """One row. Unlike keyword arguments, `names` may repeat."""
    row = tuple.__new__(Row, values)
    _set_attributes(row, {"__fields__": names})
    return row


def named_rows(names: list[str], records: Iterable[Iterable[Any]]) -> list[Row]:
    """Many rows. They share one dictionary of attributes, and no Python code runs per row."""
    rows = list(map(tuple.__new__, repeat(Row), records))
    deque(map(_set_attributes, rows, repeat({"__fields__": names})), maxlen=0)
    return rows


def _plain(value: Any) -> Any:
    if isinstance(value, Row):
        return value.asDict(recursive=True)
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value
