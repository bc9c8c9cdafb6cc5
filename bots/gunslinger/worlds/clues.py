"""Counts the clues that the shots give: to each seat's style, and to its friends and enemies.

A table is indexed [shooter, other seat]. Everybody sees the same shots, and so the same clues.
"""

import numpy as np
from numpy.typing import NDArray

from playhall.engine.games.gunslinger import Volley

Array = NDArray[np.float32]
Indexes = NDArray[np.intp]

SCENES = (
    "first round",
    *(
        f"{own}, {ring}"
        for own in ("held", "its target lives", "its target died")
        for ring in ("no other gun", "other guns", "shot at")
    ),
)
"""What a seat has behind it as it chooses whether to fire: its own last round, and the ring's."""

MARKS = (
    "its target",
    "its attacker",
    "a shooter under fire",
    "a shooter",
    "under fire",
    "once a shooter",
    "once under fire",
    "a bystander",
)
"""What one seat is to another after the last round. The first that applies counts."""

CLUES = (
    *(f"{deed} {mark}" for deed in ("shot", "held at", "passed over") for mark in MARKS),
    "shot at all",
    "broke a silence at",
    "shot a higher number than",
    "could have drawn",
    "avenged",
    "backed up",
)
"""What a seat may have done to another. To *pass over* is to shoot somebody else."""
_SHOT, _OPENED, _HIGHER, _UNDRAWN, _AVENGED, _BACKED = range(3 * len(MARKS), len(CLUES))


class Clues:
    def __init__(self, players: int, friends: int) -> None:
        self.alive = np.ones(players, bool)
        self.choices = np.zeros((players, len(SCENES), 2), np.float32)
        """By seat and scene, how often it held and how often it fired."""
        self.shots: list[tuple[Indexes, Indexes, Array]] = []
        """For each round: the shooters, the marks that they hit, and how many of each they had."""
        self._fair_game = np.array([1, 1, *[1 - friends / players] * (len(MARKS) - 2)], np.float32)
        """By mark, the share that are no friends. A target or an attacker is seldom one."""
        self._counts = np.zeros((players, players, len(CLUES)), np.float32)
        self._last = np.zeros((players, players), bool)
        self._has_fired = np.zeros(players, bool)
        self._was_shot_at = np.zeros(players, bool)
        self._others = ~np.eye(players, dtype=bool)

    def strengths(self) -> Array:
        """A table of each clue's strength, from 0 to 1. A clue that repeats adds less and less."""
        return np.asarray(self._counts / (self._counts + 1))

    def add(self, volley: Volley) -> None:
        fired = np.zeros_like(self._last)
        shooters, targets = np.array(volley.shots, np.intp).reshape(-1, 2).T
        fired[shooters, targets] = True
        fires = np.asarray(fired.any(1))
        in_sight = self._others & self.alive & self.alive[:, None]
        last = self._last & in_sight
        marks = self._marks(last)

        living = np.flatnonzero(self.alive)
        scenes = self._scenes(last) if volley.round > 1 else np.zeros(len(fires), np.intp)
        self.choices[living, scenes[living], fires[living].astype(np.intp)] += 1
        has_mark = (marks[shooters, :, None] == np.arange(len(MARKS))) & in_sight[shooters, :, None]
        on_offer = has_mark.sum(1, np.float32) * self._fair_game
        self.shots.append((shooters, marks[shooters, targets], on_offer))

        counts = self._counts
        deeds = np.where(fired, 0, 1 + fires[:, None])
        rows, columns = np.nonzero(in_sight)
        counts[rows, columns, (deeds * len(MARKS) + marks)[rows, columns]] += 1
        counts[shooters, targets, _SHOT] += 1
        counts[shooters, targets, _OPENED] += not self._last.any()
        spared = (in_sight & ~fired)[shooters]
        counts[shooters, :, _HIGHER] += spared & (np.arange(len(fires)) < targets[:, None])
        counts[shooters, :, _UNDRAWN] += spared / len(living)
        counts[shooters, :, _AVENGED] += self._last[targets]
        counts[shooters, :, _BACKED] += self._last.T[targets]

        self._last = fired
        self._has_fired |= fires
        self._was_shot_at[targets] = True
        self.alive[list(volley.died)] = False

    def _scenes(self, last: NDArray[np.bool_]) -> Indexes:
        """Each seat's index in SCENES. `last` has the last round's shots among the living."""
        fired = self._last.any(1) & self.alive
        own = np.where(last.any(1), 1, 2 * fired)
        ring = np.where(last.any(0), 2, fired.sum() > fired)
        return np.asarray(1 + 3 * own + ring)

    def _marks(self, last: NDArray[np.bool_]) -> Indexes:
        """A table of indexes in MARKS."""
        shooter, under_fire = self._last.any(1), last.any(0)
        tests = [shooter & under_fire, shooter, under_fire, self._has_fired, self._was_shot_at]
        to_anybody = 2 + np.argmax([*tests, np.ones_like(shooter)], 0)
        return np.where(last, 0, np.where(last.T, 1, to_anybody))
