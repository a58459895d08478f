"""How items cross the engine: as rows that each hold a pickled list.

`part` is the partition that a row belongs to. `bucket` orders the rows of a partition after a shuffle, so that a worker
holds the keys of one bucket at a time and the engine, which can spill, holds the rest.
"""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeAlias

SCHEMA = "part int, bucket int, items binary"
BUCKETS = 32

Batches: TypeAlias = Iterator[tuple[int, list[list[Any]]]]
#: A partition, a bucket and some items.
Block: TypeAlias = tuple[int, int, list[Any]]
#: Takes a partition's number and its items.
Step: TypeAlias = Callable[[int, Iterator[Any]], Iterable[Any]]
#: Gives a partition's number and its items, or None for one that is left out.
Decoder: TypeAlias = Callable[[Batches], tuple[int, Iterator[Any]] | None]

_BLOCK_BYTES = 1 << 18
_HELD_ITEMS = 200_000


def dumps(items: list[Any]) -> bytes:
    import cloudpickle

    pickled: bytes = cloudpickle.dumps(items)
    return pickled


def lists_of(items: Iterable[Any], size: int) -> Iterator[list[Any]]:
    rest = iter(items)
    while some := list(islice(rest, size)):
        yield some


def pickles_of(items: Iterable[Any]) -> Iterator[bytes]:
    """At least one, even of no items, so that every partition has a row that tells its number."""
    rest, size = iter(items), 1
    yield dumps(list(islice(rest, size)))
    while some := list(islice(rest, size)):
        yield (pickled := dumps(some))
        size = max(1, min(4 * size, size * _BLOCK_BYTES // len(pickled)))


def in_place(part: int, items: Iterable[Any]) -> Batches:
    return ((1, [[part], [0], [pickled]]) for pickled in pickles_of(items))


def as_batch(blocks: list[Block]) -> tuple[int, list[list[Any]]]:
    return len(blocks), [
        [each[0] for each in blocks],
        [each[1] for each in blocks],
        [dumps(each[2]) for each in blocks],
    ]


def dealt(items: Iterable[Any], parts: int, slots_of: Callable[[list[Any]], Iterable[int]]) -> Iterator[list[Block]]:
    """Blocks for a shuffle. An item's slot is its partition plus `parts` times its bucket."""
    rest, size = iter(items), 64
    while some := list(islice(rest, size)):
        slots: dict[int, list[Any]] = {}
        for slot, item in zip(slots_of(some), some, strict=True):
            try:
                slots[slot].append(item)
            except KeyError:
                slots[slot] = [item]
        yield [(slot % parts, slot // parts, held) for slot, held in slots.items()]
        sample = some[:16]
        size = max(1, min(_HELD_ITEMS, 64 * _BLOCK_BYTES * len(sample) // len(dumps(sample))))


def rows(batches: Batches) -> tuple[int, Iterator[tuple[int, bytes]]] | None:
    found = chain.from_iterable(zip(*columns, strict=True) for _, columns in batches)
    first = next(found, None)
    return first and (first[0], (row[1:] for row in chain([first], found)))


def decode(batches: Batches) -> tuple[int, Iterator[Any]] | None:
    found = rows(batches)
    return found and (found[0], items_in(found[1]))


def items_in(blocks: Iterable[tuple[int, bytes]]) -> Iterator[Any]:
    return chain.from_iterable(pickle.loads(pickled) for _, pickled in blocks)
