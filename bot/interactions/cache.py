"""A map that forgets what was used longest ago, to stay within a budget of bytes."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Cache(Generic[Item]):
    def __init__(self, budget: int) -> None:
        self.budget, self.used = budget, 0
        self.items: dict[Hashable, tuple[Item, int]] = {}  # with their sizes, oldest first

    def get(self, key: Hashable) -> Item | None:
        if key not in self.items:
            return None
        self.items[key] = self.items.pop(key)
        return self.items[key][0]

    def put(self, key: Hashable, item: Item, size: int) -> None:
        """The newest always stays, however large."""
        self.forget(key)
        while self.items and self.used + size > self.budget:
            self.forget(next(iter(self.items)))
        self.items[key] = item, size
        self.used += size

    def forget(self, key: Hashable) -> None:
        if key in self.items:
            self.used -= self.items.pop(key)[1]
