"""Tries moves in imagined worlds. A world's number fixes its secrets and its bots' luck."""

from random import Random

from msgspec import Struct

from playhall.engine.analysis.coach import SEED, Coach
from playhall.engine.contract.bot import Roster
from playhall.engine.contract.registry import load_roster
from playhall.engine.match.imagined import UNKNOWN
from playhall.engine.match.match import Match
from playhall.engine.players.play_out import play_out
from playhall.engine.support.seeds import derive

HORIZON = 40
"""After this many steps, a game that has an estimate stops on it."""


class Attempt(Struct, frozen=True):
    """One move, played out in one world."""

    match: Match
    start: int
    """The step of `match` at which the move was made."""
    score: float
    worth: float
    """The score, turned so that higher is better."""

    @property
    def work(self) -> int:
        """The bots that were made, and the views that they were shown."""
        return len(self.match.seats) + sum(len(step.moves) for step in self.match.steps)


def quick_level(roster: Roster, role: str) -> str:
    """The level that plays many games: medium, unless that is the champion, which may be slow."""
    levels = roster.levels
    if "medium" in levels and levels["medium"](role, 1) != levels["hard"](role, 1):
        return "medium"
    return next(iter(levels))


class Worlds:
    """The worlds of the turn that the coach last advised on."""

    def __init__(self, coach: Coach, level: str | None = None) -> None:
        """`level` plays on where the sampler names no bots. Unset, it is a quick one."""
        self._coach = coach
        self._level = level or quick_level(load_roster(coach.game.name), coach.role)
        self._latest: tuple[int, Match] | None = None

    def attempt(self, number: int, move: str) -> Attempt:
        """Raises BadInput if the game has secrets and no sampler."""
        coach, seed = self._coach, derive(SEED, f"world {number}")
        if self._latest is None or self._latest[0] != number:
            self._latest = number, coach.imagination.imagine(Random(seed))
        match = self._latest[1].copy()
        start = len(match.steps)
        match.submit(coach.seat, move)
        level = self._level if UNKNOWN in match.seats else None
        score = play_out(match, level, seed=seed, steps=HORIZON)[coach.seat]
        return Attempt(match, start, score, -score if coach.game.lower_is_better else score)
