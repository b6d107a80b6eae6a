"""A map that stays within a budget of memory, at the cost of whoever holds the most of it."""

import gc
import sys
from collections import Counter
from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

from core.engine.matches import MatchList

Item = TypeVar("Item")


class _Cost(NamedTuple):
    size: int
    owner: int


class Cache(Generic[Item]):
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.items: dict[Hashable, tuple[Item, _Cost]] = {}  # The least recently used is first.
        self.held = Counter[int]()  # This counts the bytes of each owner.

    def get(self, key: Hashable) -> Item | None:
        if key not in self.items:
            return None
        self.items[key] = self.items.pop(key)
        return self.items[key][0]

    def put(self, key: Hashable, item: Item, size: int, owner: int) -> None:
        """Adds an item, evicting others to make room. The new item stays, however large it is."""
        self.forget(key)
        self.held[owner] += size
        while self.items and self.held.total() > self.budget:
            self.forget(max(self.items, key=lambda other: self.held[self.items[other][1].owner]))
        self.items[key] = item, _Cost(size, owner)

    def forget(self, key: Hashable) -> None:
        if key in self.items:
            size, owner = self.items.pop(key)[1]
            self.held -= Counter({owner: size})


def size_of(*data: object) -> int:
    """Returns the bytes that plain data holds, leaving out what every draw shares."""
    total, seen, pending = 0, set(), list(data)
    while pending:
        item = pending.pop()
        if id(item) not in seen and not isinstance(item, type | MatchList):
            seen.add(id(item))
            total += sys.getsizeof(item)
            pending += gc.get_referents(item)
            pending += item if isinstance(item, dict) else ()  # gc omits string keys.
    return total
