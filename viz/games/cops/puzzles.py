"""The puzzles of Cops & Robbers are steps on the map, when the chase is close."""

from playhall.engine.games.cops import Action, CopsAndRobbers
from playhall.engine.games.cops.views import reachable
from playhall.engine.support.text import capitalised, counted
from playhall.viz.games.cops.routes import room_to_run, steps_for
from playhall.viz.games.cops.seat_presenter import SeatPresenter
from playhall.viz.games.cops.situation import GOOD_CHANCE
from playhall.viz.model.puzzle_setter import PuzzleSetter

CLOSE = 3
"""The most moves between the robber and a cop."""
CRAMPED = 5
"""The most room that a person can count out, and so see for a trap."""
ROOMIER = 3
"""The way out has at least this many times the room of a trap."""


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
            *rest, most = sorted(map(self._room, reachable(now.city, now.piece)))
            is_near = now.nearest_cop(now.piece.corner)[0] <= CLOSE
            return is_near and any(rest) and all(_is_trap(room, most) for room in rest)
        if now.odds[now.likeliest] < GOOD_CHANCE or now.best_chance > 1 - GOOD_CHANCE:
            return False
        return steps_for(now.city, now.piece, now.likeliest) <= CLOSE

    def idea(self, answer: str) -> str | None:
        now, corner = self.presenter.situation(), self._corner(answer)
        if corner is None:
            return "bribe"
        if not now.is_robber:
            return "close the net"
        others = [each for each in reachable(now.city, now.piece) if each != corner]
        if all(now.nearest_cop(each)[0] < now.nearest_cop(corner)[0] for each in others):
            return None  # the list of steps says how near the cops are
        return "rob" if corner in now.rich_banks else "slip past"

    def challenge(self, answer: str) -> str:
        if self.presenter.situation().is_robber:
            return "Find the best move. Where can the cops not cut you off?"
        return "Find the best move. Where will the robber run to?"

    def clue(self) -> str:
        if self.presenter.situation().is_robber:
            return "Look past each step: which corners can you then reach ahead of every cop?"
        return ""

    def explanation(self, answer: str) -> str:
        corner = self._corner(answer)
        if not (self.presenter.situation().is_robber and corner and self._room(corner) > 1):
            return ""
        room = counted(self._room(corner), "corner")
        return f"This way you keep {room} where you are ahead of every cop."

    def objection(self, answer: str, worse: str) -> str | None:
        now, good, bad = self.presenter.situation(), self._corner(answer), self._corner(worse)
        if not now.is_robber or good is None or bad is None:
            return ""
        move, room = f"“{capitalised(self.presenter.name_move(worse))}”", self._room(bad)
        if not room and self._room(good):
            return f"{move} is within cop {now.nearest_cop(bad)[1]}'s reach."
        if _is_trap(room, self._room(good)):
            return f"{move} keeps only {room}."
        if good in now.rich_banks and bad not in now.rich_banks:
            return f"{move} leaves the money."
        return None

    def _corner(self, move: str) -> str | None:
        """Where a move leaves the seat's own piece. None if it is no step."""
        now, action = self.presenter.situation(), CopsAndRobbers().parse(move)
        if not isinstance(action, Action):
            return None
        stride = now.strides_of(action).get(now.seat)
        return stride.corner if stride else now.piece.corner

    def _room(self, corner: str) -> int:
        """The safe corners that a robber who steps here has, with this one."""
        now = self.presenter.situation()
        if now.nearest_cop(corner)[0] <= 1:
            return 0
        return 1 + room_to_run(now.city, corner, now.view.cops, cops_lead=1)


def _is_trap(room: int, best_room: int) -> bool:
    return room <= CRAMPED and ROOMIER * max(1, room) <= best_room
