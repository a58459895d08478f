"""The built-in functions, methods and collections that the compiler knows."""

from __future__ import annotations

import math
from functools import reduce
from typing import Any

from firesteel._compiler.steps import Declined, Known, Pieces, Record, Several, Steps, Symbol, entries

_MAX_TURNS = 64
_MATH_OF_ONE = (
    "floor ceil trunc fabs sqrt isnan isinf isfinite exp expm1 log log2 log10 log1p "
    "sin cos tan asin acos atan sinh cosh tanh"
)

#: The operation for each function, and the numbers of arguments that it takes.
_FUNCTIONS: dict[Any, tuple[str, tuple[int, ...]]] = {
    **{function: (function.__name__, (1,)) for function in (abs, len, int, float, str)},
    **{getattr(math, name): (f"math.{name}", (1,)) for name in _MATH_OF_ONE.split()},
    round: ("round", (1, 2)),
    math.pow: ("math.pow", (2,)),
    math.atan2: ("math.atan2", (2,)),
}
_STRING_METHODS = "lower upper title capitalize strip lstrip rstrip replace find count zfill startswith endswith"
_STRING_TESTS = "isdigit isnumeric isdecimal isalpha isalnum"


class CallReader:
    """Reads calls whose arguments have been read."""

    def __init__(self, steps: Steps) -> None:
        self.steps = steps

    def inline(self, function: Any, arguments: list[Symbol], keywords: dict[str, Symbol]) -> Symbol:
        """A call of a function of the user's."""
        raise NotImplementedError

    def truth_of(self, value: Symbol, is_boolean: bool = False) -> Symbol:
        if isinstance(value, Known) and type(value.value) in (
            bool,
            int,
            float,
            str,
            tuple,
            list,
            dict,
            set,
            type(None),
        ):
            return Known(bool(value.value))
        return value if is_boolean else self.steps.add("truth", value)

    def all_of(self, tests: list[Symbol]) -> Symbol:
        return (
            reduce(lambda rest, test: self.steps.choose(test, rest, Known(False)), reversed(tests))
            if tests
            else Known(True)
        )

    def any_of(self, tests: list[Symbol]) -> Symbol:
        return (
            reduce(lambda rest, test: self.steps.choose(test, Known(True), rest), reversed(tests))
            if tests
            else Known(False)
        )

    def items(self, collection: Symbol) -> list[Symbol]:
        """What a short loop goes through. A set is none, since its order differs between processes."""
        if isinstance(collection, Several):
            return list(collection.items)
        if (
            isinstance(collection, Known)
            and type(collection.value) in (tuple, list, dict, range, str)
            and len(collection.value) <= _MAX_TURNS
        ):
            return [Known(item) for item in collection.value]
        raise Declined(f"a loop over other than up to {_MAX_TURNS} constants in order")

    def item(self, collection: Symbol, key: Symbol) -> Symbol:
        if isinstance(collection, Pieces):
            return self.steps.add("split part", *collection.operands, key)
        if isinstance(collection, Record) and isinstance(key, Known):
            return collection.field(key.value)
        if not isinstance(collection, Known) or type(collection.value) not in (dict, list, tuple):
            return self.steps.add("index", collection, key)
        table = collection.value
        if isinstance(key, Known):
            try:
                return Known(table[key.value])
            except (LookupError, TypeError):
                return self.steps.add("raise")
        if not isinstance(table, dict):
            key = self.steps.add("|", key, Known(0))  # which only an integer passes
            table = {at: table[at] for at in range(-len(table), len(table))}
        return self.steps.add("lookup", key, detail=entries(table) + entries(table.values()))

    def function(self, function: Any, arguments: list[Symbol], keywords: dict[str, Symbol]) -> Symbol:
        if keywords or not any(function is known for known in (*_FUNCTIONS, min, max, sum, any, all, bool, range)):
            return self.inline(function, arguments, keywords)
        match arguments:
            case [Pieces(operands)] if function is len:
                return self.steps.add("split count", *operands)
            case [Known(collection)] if function is len and type(collection) in (tuple, list, dict, set):
                return Known(len(collection))
            case [value] if function is bool:
                return self.truth_of(value)
            case [collection] if function in (any, all, sum, min, max):
                return self.steps.then(collection, self.fold(function, self.items(collection)))
            case [_, _, *_] if function in (min, max):
                return self.fold(function, arguments)
            case _ if function is range and 1 <= len(arguments) <= 3:
                bounds = [each.value for each in arguments if isinstance(each, Known) and type(each.value) is int]
                if len(bounds) == len(arguments) and all(bounds[2:]):
                    return Known(range(*bounds))
        operation, counts = _FUNCTIONS.get(function, ("", ()))
        if len(arguments) not in counts:
            raise Declined(f"this use of `{function.__name__}`")
        return self.steps.add(operation, *arguments)

    def fold(self, function: Any, values: list[Symbol]) -> Symbol:
        """`any`, `all`, `min`, `max`, or the `sum` of integers, as Python's sum of floats differs between versions."""
        steps = self.steps
        if function in (any, all):
            return (self.any_of if function is any else self.all_of)([self.truth_of(value) for value in values])
        if function is sum:
            return steps.total(Known(0), [steps.add("|", value, Known(0)) for value in values])
        if not values:
            return steps.add("raise")
        beats = "<" if function is min else ">"
        return reduce(lambda best, value: steps.choose(steps.add(beats, value, best), value, best), values)

    def method(self, base: Symbol, name: str, arguments: list[Symbol]) -> Symbol:
        steps = self.steps
        match base, name, arguments:
            case Known(table), "get", [key] | [key, _] if type(table) is dict:
                otherwise = arguments[1] if len(arguments) > 1 else Known(None)
                return steps.then(
                    otherwise,
                    steps.choose(steps.add("among", key, detail=entries(table)), self.item(base, key), otherwise),
                )
            case Known(table), "items" | "keys" | "values", [] if type(table) is dict:
                return Known(tuple(getattr(table, name)()))
            case _, "split", [] | [_]:
                return Pieces((base, *arguments))
            case _, "join", [Known(tuple() | list() as texts)] if texts:
                return self.method(base, name, [Several(tuple(map(Known, texts)))])
            case _, "join", [Several(items)] if items:
                return steps.then(
                    steps.add("len", base),
                    reduce(
                        lambda text, item: steps.add("+", steps.add("+", text, base), item),
                        items[1:],
                        steps.add("+", Known(""), items[0]),
                    ),
                )
            case _, "weekday", []:
                return steps.add("part", base, detail=name)
            case _, "isoweekday", []:
                return steps.add("+", self.method(base, "weekday", []), Known(1))
        if name not in f"{_STRING_METHODS} {_STRING_TESTS}".split():
            raise Declined(f"the method `{name}`")
        return steps.add(name, base, *arguments)
