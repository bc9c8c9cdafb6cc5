"""The puzzles of Cops & Robbers are steps on the map, when the chase is close."""

from playhall.engine.games.cops import Action, CopsAndRobbers
from playhall.engine.games.cops.views import reachable
from playhall.viz.games.cops.routes import steps_for, within_reach
from playhall.viz.games.cops.seat_presenter import SeatPresenter
from playhall.viz.games.cops.situation import GOOD_CHANCE
from playhall.viz.model.puzzle_setter import PuzzleSetter

CLOSE = 3
"""The most moves between the robber and a cop."""


class CopsPuzzles(PuzzleSetter[SeatPresenter]):
    # Champions play the same game each time, unless the table differs.
    options = tuple(
        {"map": city, "cops": cops} for city in ("lakeside", "town") for cops in (3, 4, 5)
    )
    least_severity = 0.25

    def is_fair(self, answer: str) -> bool:
        return self.presenter.view.phase == "move"

    def is_promising(self) -> bool:
        """There must be more to it than the only safe step, or a robber within reach."""
        now = self.presenter.situation()
        if now.view.phase != "move":
            return False
        if now.is_robber:
            unsafe = within_reach(now.city, now.view.cops.values())
            _, *steps = reachable(now.city, now.piece)
            has_choice = len(set(steps) - set(unsafe)) > 1
            return has_choice and now.nearest_cop(now.piece.corner)[0] <= CLOSE
        if now.odds[now.likeliest] < GOOD_CHANCE or now.best_chance > 1 - GOOD_CHANCE:
            return False
        return steps_for(now.city, now.piece, now.likeliest) <= CLOSE

    def idea(self, answer: str) -> str | None:
        now, action = self.presenter.situation(), CopsAndRobbers().parse(answer)
        if not isinstance(action, Action):
            return "bribe"
        stride = now.strides_of(action).get(now.seat)
        corner = stride.corner if stride else now.piece.corner
        if not now.is_robber:
            return "close the net"
        others = [each for each in reachable(now.city, now.piece) if each != corner]
        if all(now.nearest_cop(each)[0] < now.nearest_cop(corner)[0] for each in others):
            return None  # the list of steps says how near the cops are
        return "rob" if corner in now.rich_banks else "slip past"

    def challenge(self, answer: str) -> str:
        if self.presenter.situation().is_robber:
            return "Find the best move. Leave yourself room to run."
        return "Find the best move. Where will the robber run to?"
