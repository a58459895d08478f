"""What a function is read into. `Instruction.java` is the other side."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

_MAX_STEPS = 2000
_MAX_ENTRIES = 100_000


class Declined(Exception):
    """The function is not compiled. The message names what is in the way."""


@dataclass(frozen=True)
class Step:
    """A value that is known only for each row."""

    position: int


@dataclass(frozen=True)
class Known:
    """A value that is known now: a constant, or something that the function has captured."""

    value: Any


@dataclass(frozen=True)
class Several:
    """A tuple or a list that the function writes out."""

    items: tuple[Symbol, ...]


@dataclass(frozen=True)
class Pieces:
    """The result of `str.split`, which is never made: only its length and its items are."""

    operands: tuple[Symbol, ...]


@dataclass(frozen=True)
class Record:
    """A row of the pandas API, which is never made either. `used` collects the labels that are read."""

    fields: dict[Any, Step]
    attributes: frozenset[str]
    used: set[Any]

    def field(self, label: Any) -> Step:
        if not isinstance(label, str) or label not in self.fields:
            raise Declined(f"the label {label!r}")
        self.used.add(label)
        return self.fields[label]


Symbol: TypeAlias = Step | Known | Several | Pieces | Record


class Steps:
    """The steps so far."""

    def __init__(self) -> None:
        self.line = 0
        self._steps: list[tuple[str, list[int], Any, int]] = []

    def add(self, operation: str, *operands: Symbol, detail: Any = None) -> Step:
        positions = [self._position(operand) for operand in operands]
        if len(self._steps) >= _MAX_STEPS:
            raise Declined("more steps than are worth compiling")
        self._steps.append((operation, positions, detail, self.line))
        return Step(len(self._steps) - 1)

    def total(self, start: Symbol, values: list[Symbol]) -> Symbol:
        for value in values:
            start = self.add("+", start, value)
        return start

    def choose(self, condition: Symbol, yes: Symbol, no: Symbol) -> Symbol:
        if isinstance(condition, Known):
            return yes if condition.value else no
        return self.add("if", condition, yes, no)

    def then(self, first: Symbol, result: Symbol) -> Symbol:
        """`result`, after computing `first`, which may raise even if nothing reads it."""
        if isinstance(first, Several):
            for item in reversed(first.items):
                result = self.then(item, result)
            return result
        if isinstance(first, Pieces):
            first = self.add("split count", *first.operands)
        return result if isinstance(first, (Known, Record)) else self.add("then", first, result)

    def ending_with(self, result: Symbol) -> list[Any]:
        self.add("then", Known(None), result)
        return list(self._steps)

    def _position(self, symbol: Symbol) -> int:
        if isinstance(symbol, Known):
            return self.add("constant", detail=plain(symbol.value)).position
        if not isinstance(symbol, Step):
            raise Declined("a list or a tuple as a value")
        return symbol.position


def plain(value: Any) -> Any:
    """A constant that the engine can hold. A subclass might behave in any way."""
    kind = type(value)
    if value is None or kind in (bool, float) or (kind is int and -(2**63) <= value < 2**63):
        return value
    if kind is str and (value.isascii() or not any(0xD800 <= ord(character) < 0xE000 for character in value)):
        return value
    raise Declined(f"a constant of type {kind.__name__}" + " beyond what the engine holds" * (kind in (int, str)))


def entries(values: Any) -> list[Any]:
    if len(values) > _MAX_ENTRIES:
        raise Declined(f"a table of more than {_MAX_ENTRIES} entries")
    return [plain(value) for value in values]
