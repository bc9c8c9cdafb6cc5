"""Seeking in something that can only run forward."""

import copy
from collections.abc import Callable
from typing import Generic, Self, TypeVar

SPACING = 64
MOST_KEPT = 256


class Copyable:
    def copy(self) -> Self:
        """An independent twin.

        Lists, dicts, sets and Copyables are copied one level deep, and all else is shared.
        Override this if you change anything deeper in place.
        """
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict | set | Copyable):
                setattr(twin, name, value.copy())
        return twin


T = TypeVar("T", bound=Copyable)


class Snapshots(Generic[T]):
    """Keeps evenly spaced copies. `advance(thing, step)` takes it from `step` to the next."""

    def __init__(self, start: T, advance: Callable[[T, int], object]) -> None:
        self._kept = [start]
        self._spacing = SPACING
        self._advance = advance
        self._step, self._thing = 0, start.copy()

    def at(self, step: int) -> T:
        """The thing after `step` steps. It is on loan: the next call may change it."""
        nearest = min(step // self._spacing, len(self._kept) - 1)
        if not nearest * self._spacing <= self._step <= step:
            self._step, self._thing = nearest * self._spacing, self._kept[nearest].copy()
        while self._step < step:
            self._advance(self._thing, self._step)
            self._step += 1
            if self._step == len(self._kept) * self._spacing:
                self._keep()
        return self._thing

    def _keep(self) -> None:
        self._kept.append(self._thing.copy())
        if len(self._kept) > MOST_KEPT:  # so that memory stays bounded in a million-round game
            self._kept, self._spacing = self._kept[::2], 2 * self._spacing
