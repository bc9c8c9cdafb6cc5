"""Gunslinger's puzzles come once the shooting has begun."""

from collections.abc import Iterable

from playhall.bots.gunslinger.champion import Champion
from playhall.engine.games.gunslinger import HOLD, Gunslinger, GunslingerView, shoot
from playhall.engine.games.gunslinger.rules import FATAL_HITS
from playhall.viz.games.gunslinger.seat_presenter import SeatPresenter
from playhall.viz.model.puzzle_setter import PuzzleSetter

MOST_ALIVE = 6
"""Each more is a move to price, and makes every play-out longer."""
LEAD = 0.3
"""The points by which the champion must predict its move to lead, for pricing to be worth it."""


class GunslingerPuzzles(PuzzleSetter[SeatPresenter]):
    # A small ring is quicker to take in, and to play out.
    options = (
        {"players": 6, "friends": 1, "enemies": 2},
        {"players": 7, "friends": 2, "enemies": 2},
    )
    # Among careful bots alone, the shooting would seldom begin.
    bots = ("dumb1,vulture,avenger,wingman,sheriff,hothead", "dumb1,avenger,vulture", "dumb1,g5,g5")
    least_severity = 0.25

    @property
    def _shots(self) -> dict[int, int]:
        """The last round's targets, by shooter, for the other seats that are still alive."""
        volley, alive = self.presenter.volley, self.presenter.view.alive
        shots = volley.shots if volley else ()
        return {by: at for by, at in shots if alive[by] and by != self.presenter.me}

    def is_promising(self) -> bool:
        """With one shot fired, anyone would answer that one."""
        volley, alive = self.presenter.volley, self.presenter.view.alive
        has_enemy = any(alive[seat] for seat in self.presenter.briefing.enemies)
        is_fight = volley is not None and len(volley.shots) > 1
        return is_fight and has_enemy and FATAL_HITS < sum(alive) <= MOST_ALIVE

    def seems_clear(self, answer: str, views: Iterable[GunslingerView]) -> bool:
        bot = Champion()
        bot.sit(Gunslinger(), self.presenter.briefing, 0, noting=False)
        for view in views:
            bot.see(view)
        shots = bot.predict(view)
        gains = {shoot(seat): shots[seat].gain for seat in bot.living - bot.friends - bot.me}
        gains[HOLD] = 0
        return gains.pop(answer) - max(gains.values()) >= LEAD

    def idea(self, answer: str) -> str:
        target, briefing = Gunslinger().parse(answer), self.presenter.briefing
        if target is None:
            return "hold"
        if self._shots.get(target) in (briefing.seat, *briefing.friends):
            return "fire back"
        return "join in" if target in self._shots.values() else "foresee a second gun"

    def objection(self, answer: str, worse: str) -> str | None:
        """The coach says why a shot is good, but not what is wrong with each."""
        target, briefing = Gunslinger().parse(worse), self.presenter.briefing
        if answer != HOLD or target is None or target in briefing.friends:
            return ""
        if target not in briefing.enemies:
            return f"{self.presenter.who(target)} is no enemy, so a kill would score nothing."
        if target in self._shots.values():
            return None
        return f"No other gun was on {self.presenter.whom(target)}, and a lone shot draws fire."

    def challenge(self, answer: str) -> str:
        return "Shoot, or hold? It takes two shots at once to kill."
