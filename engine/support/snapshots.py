"""Jumps to any step of a process that only runs forward, by keeping copies along the way."""

import copy
from collections.abc import Callable
from typing import Generic, Self, TypeVar

SPACING = 64
MOST_KEPT = 256


class Copyable:
    def copy(self) -> Self:
        """An independent copy.

        Lists, dicts, sets and Copyables are copied one level deep, and all else is shared.
        Override this if you change anything deeper in place.
        """
        duplicate = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict | set | Copyable):
                setattr(duplicate, name, value.copy())
        return duplicate


T = TypeVar("T", bound=Copyable)


class Snapshots(Generic[T]):
    """Gives a state at any step, by advancing from the nearest of some evenly spaced copies.

    `advance(state, step)` must change the state in place, from `step` to the next step.
    """

    def __init__(self, start: T, advance: Callable[[T, int], object]) -> None:
        self._kept = [start]
        self._spacing = SPACING
        self._advance = advance
        self._step = 0
        self._state = start.copy()

    def at(self, step: int) -> T:
        """The state after `step` steps. The next call may change this object, so copy to keep."""
        nearest = min(step // self._spacing, len(self._kept) - 1)
        if not nearest * self._spacing <= self._step <= step:
            self._step = nearest * self._spacing
            self._state = self._kept[nearest].copy()
        while self._step < step:
            self._advance(self._state, self._step)
            self._step += 1
            if self._step == len(self._kept) * self._spacing:
                self._keep()
        return self._state

    def _keep(self) -> None:
        self._kept.append(self._state.copy())
        if len(self._kept) > MOST_KEPT:  # so that memory stays bounded in a million-round game
            self._kept = self._kept[::2]
            self._spacing *= 2
