"""What tasks add to accumulators and profiles. Workers record it, and the driver applies it when it is looked at."""

from __future__ import annotations

import pickle
import threading
import weakref
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from firesteel.accumulators import Accumulator
    from firesteel.context import SparkContext

#: The accumulators of this process by id: on the driver the real ones, and in a worker their stand-ins.
accumulators: weakref.WeakValueDictionary[int, Accumulator[Any]] = weakref.WeakValueDictionary()

#: In a worker, those that the running task has added to.
touched: dict[int, Accumulator[Any]] = {}

_profiles: list[tuple[int, str, Any]] = []
_applying = threading.Lock()


def record_profile(function_id: int, name: str, statistics: Any) -> None:
    _profiles.append((function_id, name, statistics))


def take_recorded() -> tuple[dict[int, Any], list[tuple[int, str, Any]]] | None:
    added = {number: accumulator._take() for number, accumulator in touched.items()}
    profiles = _profiles[:]
    touched.clear()
    _profiles.clear()
    return (added, profiles) if added or profiles else None


def apply(context: SparkContext) -> None:
    """Take over what finished tasks have recorded."""
    with _applying:
        for pickled in [] if context._connection.closed else context._jsc.takeEffects():
            added, profiles = pickle.loads(pickled)
            context._profiles += profiles
            for number, value in added.items():
                if accumulator := accumulators.get(number):
                    accumulator.add(value)
