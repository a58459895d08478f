"""A user's function, inside a worker."""

from __future__ import annotations

import cProfile
import pickle
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from firesteel import _effects
from firesteel._parcel import Calling, Parcel
from firesteel.sql.types import DataType
from firesteel.worker import stopwatch
from firesteel.worker.failures import Blamed

_KEPT_FUNCTIONS = 64

#: By id, the last used last: for which stage and partition each was unpickled, and the function.
_kept: OrderedDict[str, tuple[tuple[int, int | None], Any]] = OrderedDict()


class Function:
    """`body` is the function or class itself, and `calling` says how it wants its arguments."""

    body: Any
    calling: Calling

    def __init__(self, identity: str, name: str, kind: str, result: DataType) -> None:
        self.name = name
        self.kind = kind
        self.result = result
        #: How long it has run in this task.
        self.nanos = 0
        self._id = identity
        self._profile: cProfile.Profile | None = None

    def load(self, pickled: memoryview, stage: int, partition: int | None, profiled: bool) -> None:
        """What a function changes among its captured values lasts for one stage, so a query gives the same result
        each time. If `partition` is given it lasts for that alone, unless the function is too large to load so often.
        """
        self.parcel: Parcel = pickle.loads(pickled)
        self.calling = self.parcel.calling
        scope = stage, None if self.parcel.is_large else partition
        earlier = _kept.pop(self._id, None)  # while it is held, so are its broadcast values
        with self.running():
            self.body = earlier[1] if earlier and earlier[0] == scope and stage >= 0 else self.parcel.open()
        self.nanos = 0  # loading is mostly imports, which a worker pays for once
        _kept[self._id] = scope, self.body
        while len(_kept) > _KEPT_FUNCTIONS:
            _kept.popitem(last=False)
        self._profile = cProfile.Profile() if profiled else None

    @contextmanager
    def running(self, describe_input: Callable[[], str] = str) -> Iterator[None]:
        """Whatever goes wrong inside is this function's doing. `describe_input` then says what it was working on."""
        if self._profile:
            self._profile.enable()
        start = stopwatch.nanos()
        try:
            yield
        except BaseException as failure:
            raise Blamed(self.name, describe_input(), failure) from None
        finally:
            self.nanos += stopwatch.nanos() - start
            if self._profile:
                self._profile.disable()

    def record_profile(self) -> None:
        if self._profile:
            self._profile.create_stats()
            _effects.record_profile(int(self._id), self.name, self._profile.stats)
