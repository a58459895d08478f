"""Tries a user's function on a few inputs, to learn its results' type and whether workers may run it."""

from __future__ import annotations

import pickle
import random
from collections.abc import Callable
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from firesteel import _parcel

#: The inputs that are tried twice more. Each may be a whole group, and a call may be slow.
_REPEATED = 2


class Trial(NamedTuple):
    result: Any
    #: The copy that was tried. What it did to the objects that it captures has not reached the user's.
    function: Any
    #: Whether it changed none of those, drew no random number, and gave equal inputs equal results. Only then may it
    #: run in any order, and again for each query.
    is_pure: bool


def _shared_generators() -> tuple[Any, Any]:
    return random.getstate(), np.random.get_state()


def tried(function: Any, run: Callable[[Any, Any], Any], inputs: Any) -> Trial:
    """`run(function, inputs)`, without a trace in the function's state or in the shared random generators."""
    copy = pickle.loads(_parcel.pickled(function, _parcel.name_of(getattr(function, "function", function))))
    generators = _shared_generators()
    before = cloudpickle.dumps((copy, generators))
    try:
        result, few = run(copy, inputs), getattr(inputs, "iloc", inputs)[:_REPEATED]
        leaves_no_trace = cloudpickle.dumps((copy, _shared_generators())) == before
        is_pure = leaves_no_trace and cloudpickle.dumps(run(copy, few)) == cloudpickle.dumps(run(copy, few))
    finally:
        random.setstate(generators[0])
        np.random.set_state(generators[1])
    return Trial(result, copy, is_pure)
