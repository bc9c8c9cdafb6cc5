"""Draws whole games that fit what the robber or a cop has seen."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from random import Random

from playhall.bots.cops.worlds.made_up import arrange
from playhall.bots.cops.worlds.plot import Plot, robbers_plot
from playhall.bots.cops.worlds.record import Record
from playhall.bots.cops.worlds.script import Script
from playhall.bots.cops.worlds.talk import Moves
from playhall.bots.cops.worlds.trail import Trail
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.registry import load_roster
from playhall.engine.contract.sampler import Sampler, World
from playhall.engine.games.cops import ROBBER_SEAT, Briefing, CopsView, Options
from playhall.engine.games.cops.chase import Chase
from playhall.engine.games.cops.rules import Deal

MOST_TRIES = 50
"""In the twist a walk is drawn again if it needs more pushes than the robber can have paid for."""


class ChaseSampler(Sampler[Briefing, CopsView]):
    def __init__(self, game: AnyGame, briefing: Briefing) -> None:
        super().__init__(game, briefing)
        self.options = Options(
            briefing.city, briefing.twist, briefing.cop_count, briefing.max_moves
        )
        self.record = Record(briefing)
        self._script: Script | None = None
        self._trail: Trail | None = None
        self._has_walk: bool | None = None
        """Whether the trail has a walk that fits, or None if it has yet to catch up."""

    def see(self, view: CopsView) -> None:
        super().see(view)
        self.record.see(view)
        self._has_walk = None

    def sample(self, rng: Random) -> World:
        seat, view = self.briefing.seat, self.views[-1]
        chase = self.game.start(self.options, Deal())
        assert isinstance(chase, Chase)
        steps: list[Moves] = []
        if view.phase != "register":
            if secrets := self._secrets(rng):
                self._script = self._script or Script(self.record)
                worlds = self._script.write(*secrets, rng)
                self._play(chase, worlds)
                steps = list(chain.from_iterable(worlds))
            else:
                arrange(chase, seat, view, rng)
        return World(seat, self.options, Deal(), steps, chase, self._bots(view.names))

    def _secrets(self, rng: Random) -> tuple[Sequence[str], Plot] | None:
        """The robber's walk and the twist's plot, or None if the views are of no real game."""
        record = self.record
        if not record.is_whole:
            return None
        if record.seat == ROBBER_SEAT:
            return (), robbers_plot(record, rng) if self.briefing.twist else Plot()
        trail = self._trail = self._trail or Trail(record)
        if self._has_walk is None:
            self._has_walk = trail.catch_up()
        for _ in range(MOST_TRIES if self._has_walk else 0):
            walk = trail.walk(rng)
            if plot := trail.suspicions.plot(walk, trail.liars, rng):
                return walk, plot
        return None

    def _play(self, chase: Chase, worlds: Sequence[Sequence[Moves]]) -> None:
        """Views are costly, so they are made only for the worlds that some seat last saw."""
        last_seen = [each.world for each in self.record.accusations if each.right]
        unseen = max(0, min([self.record.present.world, *last_seen]) - 2)
        chase.skip(chain.from_iterable(worlds[:unseen]))
        for moves in chain.from_iterable(worlds[unseen:]):
            chase.apply(moves)

    def _bots(self, names: Sequence[str]) -> list[str]:
        """A seat is taken for the shipped bot whose name it has, or else for a medium one."""
        bots = []
        for seat, role in enumerate(self.game.roles(self.options)):
            known = _bots_by_name(self.game.name, role)
            name = names[seat] if names else ""
            bots.append(known.get(name[:-1], f"diary-{role}"))
        return bots


@cache
def _bots_by_name(game: str, role: str) -> Mapping[str, str]:
    """By the name that it registers, less the last letter, which a clash changes."""
    bots = reversed(list(load_roster(game).bots.items()))
    return {getattr(bot, "called", "")[:-1]: name for name, bot in bots if bot.role == role}
