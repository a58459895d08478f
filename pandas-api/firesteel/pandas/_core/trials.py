"""Tries a user's function on a few inputs, to learn its results' type and whether workers may run it."""

from __future__ import annotations

import pickle
import random
from collections.abc import Callable
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from firesteel import _parcel

_REPEATED = 8


class Trial(NamedTuple):
    result: Any
    #: The copy that was tried. What it did to the objects that it captures has not reached the user's.
    function: Any
    #: Whether it changed one of those objects.
    keeps_state: bool
    #: Whether it drew random numbers, or for another reason gives equal inputs different results.
    is_random: bool

    @property
    def is_pure(self) -> bool:
        """Only then may it run in any order, and again for each query."""
        return not (self.keeps_state or self.is_random)


class _Fingerprint(cloudpickle.Pickler):  # type: ignore[misc]
    """Sets random generators apart from the other state."""

    def __init__(self, value: Any) -> None:
        self.parts: list[bytes] = []
        self.generators: list[bytes] = []
        super().__init__(self)
        self.dump(value)

    def write(self, part: Any) -> None:
        self.parts.append(bytes(part))

    def persistent_id(self, value: Any) -> str | None:
        if not isinstance(value, (random.Random, np.random.Generator, np.random.RandomState)):
            return None
        self.generators.append(pickle.dumps(value))
        return "generator"


def _shared_generators() -> tuple[Any, Any]:
    return random.getstate(), np.random.get_state()


def tried(function: Any, run: Callable[[Any, Any], Any], inputs: Any) -> Trial:
    """`run(function, inputs)`, without a trace in the function's state or in the shared random generators."""
    copy = pickle.loads(_parcel.pickled(function, _parcel.name_of(getattr(function, "function", function))))
    before, generators = _Fingerprint(copy), _shared_generators()
    try:
        result = run(copy, inputs)
        after, drew = _Fingerprint(copy), pickle.dumps(_shared_generators()) != pickle.dumps(generators)
        keeps_state, is_random = after.parts != before.parts, drew or after.generators != before.generators
        if not (keeps_state or is_random):
            few = getattr(inputs, "iloc", inputs)[:_REPEATED]
            is_random = cloudpickle.dumps(run(copy, few)) != cloudpickle.dumps(run(copy, few))
    finally:
        random.setstate(generators[0])
        np.random.set_state(generators[1])
    return Trial(result, copy, keeps_state, is_random)
