"""Values that tasks add to and the driver reads."""

from __future__ import annotations

import itertools
import pickle
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from firesteel import _effects
from firesteel.errors import PySparkRuntimeError

if TYPE_CHECKING:
    from firesteel.context import SparkContext

T = TypeVar("T")

__all__ = ["Accumulator", "AccumulatorParam"]

_numbers = itertools.count()


class AccumulatorParam(Generic[T]):
    """Says how values of some type add up."""

    def zero(self, value: T) -> T:
        """What each task starts from, shaped like `value`."""
        raise NotImplementedError

    def addInPlace(self, value1: T, value2: T) -> T:
        """The sum of two values. It may change and return the first."""
        raise NotImplementedError


class AddingAccumulatorParam(AccumulatorParam[Any]):
    """Adds with `+=`."""

    def __init__(self, zero_value: Any) -> None:
        self.zero_value = zero_value

    def zero(self, value: Any) -> Any:
        return self.zero_value

    def addInPlace(self, value1: Any, value2: Any) -> Any:
        value1 += value2
        return value1


class Accumulator(Generic[T]):
    """Made by `SparkContext.accumulator`. What a task adds counts once the task has finished.

    Examples:
        >>> seen = sc.accumulator(0)
        >>> note = F.udf(lambda n: seen.add(n), "int")
        >>> _ = spark.range(4).select(note("id")).collect()
        >>> seen.value
        6
    """

    def __init__(self, context: SparkContext | None, value: T, accum_param: AccumulatorParam[T], aid: int = -1) -> None:
        self.aid = next(_numbers) if context else aid
        self.accum_param = accum_param
        self._context = context
        self._value = value
        self._zero = b"" if context else pickle.dumps(value)
        _effects.accumulators[self.aid] = self

    @property
    def value(self) -> T:
        """The sum so far. Only the driver has it."""
        _effects.apply(self._driver())
        return self._value

    @value.setter
    def value(self, value: T) -> None:
        _effects.apply(self._driver())
        self._value = value

    def add(self, term: T) -> None:
        """Add to the value."""
        self._value = self.accum_param.addInPlace(self._value, term)
        if self._context is None:
            _effects.touched[self.aid] = self

    def __iadd__(self, term: T) -> Self:
        self.add(term)
        return self

    def __str__(self) -> str:
        return str(self.value)

    def __repr__(self) -> str:
        return f"Accumulator<id={self.aid}, value={self.value}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_worker, (self.aid, self.accum_param.zero(self._value), self.accum_param)

    def _take(self) -> T:
        taken, self._value = self._value, pickle.loads(self._zero)
        return taken

    def _driver(self) -> SparkContext:
        if self._context is None:
            raise PySparkRuntimeError(
                "A task can add to an accumulator, but not read or set it.", "VALUE_NOT_ACCESSIBLE"
            )
        return self._context


def _in_worker(number: int, zero: T, rule: AccumulatorParam[T]) -> Accumulator[T]:
    return _effects.accumulators.get(number) or Accumulator(None, zero, rule, number)
