"""Counts what each seat has done to whom. These *facts* are all that the champion goes by.

A set of seats is a row of 0s and 1s, and a table is indexed [shooter, target]. Any array may have
more axes in front, so that the champion can be fitted on thousands of games at once.
"""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import NDArray

from playhall.engine.games.gunslinger import QUIET_ROUNDS, Briefing, GunslingerView, Volley

Numbers = NDArray[np.floating]


class Past:
    """The shots and deaths that everybody has seen."""

    def __init__(self, alive: Numbers) -> None:
        self.alive = alive
        nothing = np.zeros((*alive.shape, alive.shape[-1]), alive.dtype)
        self.last: Numbers = nothing
        """The shots of the last round."""
        self.before: Numbers = nothing
        """The shots of the round before that."""
        self.ever: Numbers = nothing
        self.stood_by: Numbers = nothing
        """1 where one of two seats has answered a shot at the other, as a friend would."""
        self.openers: Numbers = np.zeros_like(alive)
        """The seats that have broken a silence."""
        self.quiet: Numbers = np.zeros_like(alive[..., :1])
        """Rounds in a row without a death."""

    @classmethod
    def opening(cls, players: int) -> Self:
        return cls(np.ones(players))

    def catch_up(self, volleys: Iterable[Volley], view: GunslingerView) -> None:
        """Take in the rounds of one game that have led to this view."""
        for volley in volleys:
            shots = np.zeros_like(self.last)
            for shot in volley.shots:
                shots[shot] = 1
            self.add(shots, self.alive)
        # The view has the deaths, even in a made-up turn with no shots to explain them.
        self.alive, self.quiet = np.array(view.alive, float), np.array([view.quiet], float)

    def add(self, shots: Numbers, alive: Numbers) -> None:
        """Take in a round's shots, and who outlived them."""
        was_silent = self.last.sum((-1, -2))[..., None] == 0
        self.openers = np.maximum(self.openers, shots.sum(-1) * was_silent)
        answers = shots @ self.last
        self.stood_by = np.minimum(self.stood_by + answers + answers.mT, 1)
        self.before = self.last
        self.last = shots
        self.ever = np.maximum(self.ever, shots)
        self.quiet = (self.quiet + 1) * (alive == self.alive).all(-1, keepdims=True)
        self.alive = alive

    def deeds(self) -> dict[str, Numbers]:
        """Tables that say what the row's seat has had to do with the column's."""
        again = self.last * self.before
        return {
            "just shot": self.last,
            "just shot again": again,
            "shot the round before": self.before,
            "ever shot": self.ever,
            "was just shot by": self.last.mT,
            "was just shot again by": again.mT,
            "was shot the round before by": self.before.mT,
            "was ever shot by": self.ever.mT,
            "has stood by": self.stood_by,
        }


class Facts:
    """What one seat can count. It is given itself, its friends and its enemies as sets of seats."""

    def __init__(self, past: Past, me: Numbers, friends: Numbers, enemies: Numbers) -> None:
        alive = past.alive
        groups = {
            "me": me,
            "living friends": friends * alive,
            "living enemies": enemies * alive,
            "living neutrals": (1 - me - friends - enemies) * alive,
            "dead friends": friends * (1 - alive),
            "other dead": (1 - friends) * (1 - alive),
            "living openers": past.openers * alive,
            "living shooters": past.last.sum(-1) * alive,
            "living targets": past.last.sum(-2) * alive,
        }
        members = np.stack(list(groups.values()), -1)
        self.sides = members[..., :4]
        """By seat: whether it is me, a living friend, a living enemy or a living neutral."""
        counts = [deed @ members for deed in past.deeds().values()]
        # Some players go down their enemies by number, so a low number is a clue to their habit.
        place = (alive.cumsum(-1) / alive.sum(-1, keepdims=True))[..., None]
        self.of_seats = np.concatenate([members, *counts, place], -1)
        """By seat: its groups, and for each deed and group a count: "just shot 1 living friend"."""

        _, allies, foes, neutrals = np.moveaxis(self.sides.sum(-2), -1, 0)
        others = alive.shape[-1] - 1
        living = alive.sum(-1)
        quiet = past.quiet[..., 0]
        of_ring = {
            "share of friends at the start": friends.sum(-1) / others,
            "share of enemies at the start": enemies.sum(-1) / others,
            "share of friends": allies / living,
            "share of enemies": foes / living,
            "few are left": 3 / living,
            "no friend is left": allies == 0,
            "no enemy is left": foes == 0,
            "one outsider is left": foes + neutrals == 1,
            "my side's lead": np.clip(1 + allies - foes - neutrals, -3, 3) / 3,
            "rounds without a death": quiet / QUIET_ROUNDS,
            "the game is about to end": quiet == QUIET_ROUNDS - 1,
        }
        self.of_ring = np.stack(list(of_ring.values()), -1)

    @classmethod
    def of_seat(cls, past: Past, briefing: Briefing) -> Self:
        me, friends, enemies = np.zeros((3, briefing.players))
        me[briefing.seat] = friends[list(briefing.friends)] = enemies[list(briefing.enemies)] = 1
        return cls(past, me, friends, enemies)
