"""The puzzles of Let's Get Together are about meeting a friend who is in sight."""

from playhall.bots.together.beacon_search import LEADER
from playhall.engine.games.together import STAY
from playhall.viz.games.together.compass import NAME_OF, OPPOSITE
from playhall.viz.games.together.seat_presenter import SeatPresenter
from playhall.viz.model.puzzle_setter import PuzzleSetter

MANNERS = "These bots step onto a neighbour to their north or west, and wait for any other."


class TogetherPuzzles(PuzzleSetter[SeatPresenter]):
    # On the usual board friends soon meet again, so no one step costs much.
    options = (
        {"board": "20x14", "players": 2},
        {"board": "24x18", "players": 2},
        {"board": "24x18", "players": 3},
    )
    bots = ("champion", "hv", "alldir")
    least_severity = 0.2

    def is_fair(self, answer: str) -> bool:
        """A person is told the team's plan, which the coach has to guess.

        They are told only that its leader goes out and back, and a puzzle draws no route.
        """
        team, memory = self.presenter.team, self.presenter.memory
        if route := team.plan().route:
            last, step = route[memory.round - 1], route[memory.round]
            if memory.me == LEADER or step != last or route[0] not in (step, OPPOSITE.get(step)):
                return False
        return team.advised_move() in (None, answer)

    def is_promising(self) -> bool:
        memory = self.presenter.memory
        return len(memory.in_view) > len(memory.company()) or self._leaders_step() is not None

    def _leaders_step(self) -> str | None:
        """If the leader is in sight, and keeps to its route."""
        route, memory = self.presenter.team.plan().route, self.presenter.memory
        return route[memory.round] if route and LEADER in memory.in_view else None

    def idea(self, answer: str) -> str:
        if self._leaders_step():
            return "meet the leader"
        return "wait" if answer == STAY else "step"

    def challenge(self, answer: str) -> str:
        return "Find the best move. Where will the others be after theirs?"

    def explanation(self, answer: str) -> str:
        step = self._leaders_step()
        return f"Friend {LEADER} goes {NAME_OF[step]} next, and stops for nobody." if step else ""

    def clue(self) -> str:
        team = self.presenter.team
        plan = team.plan()
        is_polite = plan.is_known and plan.manners == "polite"
        return (
            MANNERS if is_polite and not self._leaders_step() and team.to_meet() is not None else ""
        )
