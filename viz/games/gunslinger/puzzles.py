"""Gunslinger's puzzles come once the shooting has begun."""

from playhall.engine.games.gunslinger import Gunslinger
from playhall.viz.games.gunslinger.openings import openings
from playhall.viz.games.gunslinger.seat_presenter import SeatPresenter
from playhall.viz.model.puzzle_setter import PuzzleSetter


class GunslingerPuzzles(PuzzleSetter[SeatPresenter]):
    # A small ring is quicker to take in, and to play out.
    options = (
        {"players": 6, "friends": 1, "enemies": 2},
        {"players": 7, "friends": 2, "enemies": 2},
    )
    # Among careful bots alone, the shooting would seldom begin.
    bots = ("dumb1,vulture,avenger,wingman,sheriff,hothead", "dumb1,avenger,vulture", "dumb1,g5,g5")
    least_severity = 0.25

    def is_promising(self) -> bool:
        """With one shot fired, anyone would answer that one."""
        volley = self.presenter.volley
        return bool(volley and len(volley.shots) > 1 and openings(self.presenter))

    def idea(self, answer: str) -> str | None:
        target = Gunslinger().parse(answer)
        if target is None:
            return None  # a wasted shot costs too little for holding to be clearly best
        return "an enemy" if target in self.presenter.briefing.enemies else "a neutral"

    def challenge(self, answer: str) -> str:
        return "Find the best move. It takes two shots at once to kill."
