"""Finding friends who follow no known plan, by the trails that they leave."""

from random import Random

from playhall.bots.together.baseline import Decision
from playhall.engine.games.together import HEADINGS, HERE, STEPS, Board, Square, TogetherView

DIAGONALS = ("sw", "nw", "se", "ne")


def turned(heading: str, eighths: int) -> str:
    return HEADINGS[(HEADINGS.index(heading) + eighths) % 8]


def turn_between(heading: str, other: str) -> int:
    """In eighths of a circle, the short way round."""
    eighths = abs(HEADINGS.index(heading) - HEADINGS.index(other))
    return min(eighths, 8 - eighths)


class Tracker:
    """Most walkers go straight, and a straight line on this board is a loop.

    So a trail is worth walking: its maker comes head-on, or else is going the same way, and is met
    by turning round. Only `see` changes anything here, so it can advise on somebody else's walk.
    """

    def __init__(self, board: Board, patience: float, narrow: int, westward: float) -> None:
        self.board, self.westward = board, westward
        self.side = (board.width + board.height) // 2
        self.patience = max(1, round(patience * self.side))
        # A narrow board is soon all trail, and a sweep passes close to everybody anyway.
        self.tracking = min(board.width, board.height) > narrow
        self.at: Square = (0, 0)
        self.visited: dict[Square, int] = {}
        self.heading = "sw"
        self.followed = 0
        """Steps along a trail since the last turn."""
        self.way_back = 0
        """Steps left of the walk back."""
        self.pieces, self.last_gain = 1, 0

    def see(self, view: TogetherView) -> None:
        if view.last_move in HEADINGS:
            self._step(view.last_move, bool(_lacking(view, HERE)))
        if len(view.held) > self.pieces:
            self.pieces, self.last_gain = len(view.held), view.round
            self.followed = self.way_back = 0
        self.visited[self.at] = view.round

    def _step(self, move: str, on_trail: bool) -> None:
        self.at = self.board.moved(self.at, STEPS[move])
        if move == self.heading:
            self.followed = self.followed + 1 if on_trail and not self.way_back else 0
            self.way_back = max(0, self.way_back - 1)
        else:
            gave_up = self.followed >= self.patience and move == turned(self.heading, 4)
            self.way_back = self.patience if gave_up else 0
            self.heading, self.followed = move, 0

    def advise(self, view: TogetherView, rng: Random) -> Decision:
        if len(view.players[HERE]) > 1:
            return self._diagonal(rng), "Split up: friends who hold the same find more apart."
        # Two trackers could follow each other for ever, so a long dry spell ends in sweeping.
        stale = (view.round - self.last_gain) // self.side % 4 == 3
        if self.tracking and not stale and (decision := self._track(view)):
            return decision
        move = self.heading
        if move not in DIAGONALS or rng.randrange(self.side) == 0:
            move = self._diagonal(rng)
        return move, "Sweep along a diagonal, which shows five new squares a step and not three."

    def _diagonal(self, rng: Random) -> str:
        """Herds march east, so mostly go against them. Not always, or trackers would never meet."""
        return rng.choice(DIAGONALS[:2] if rng.random() < self.westward else DIAGONALS[2:])

    def _track(self, view: TogetherView) -> Decision | None:
        """Along the trail of a piece that is lacking, if one is in view and not walked lately."""
        if self.way_back:
            return self.heading, "Keep walking back along this trail, to meet its maker head-on."
        if self.followed >= self.patience:
            why = "Nobody has come along this trail, so turn round: its maker may be behind."
            return turned(self.heading, 4), why
        underfoot = _lacking(view, HERE)
        leads = {
            move: pieces
            for square, move in enumerate(HEADINGS)
            if (pieces := _lacking(view, square)) and not self._walked_lately(move, view.round)
        }
        if not leads:
            return None

        def promise(move: str) -> tuple[int, int, int]:
            turn, east = turn_between(self.heading, move), STEPS[move][0]
            return len(leads[move] & underfoot), -turn if self.followed else -east, -turn

        move = max(leads, key=promise)
        piece = min(leads[move] & underfoot or leads[move])
        return move, f"Follow the trail of missing piece {piece}: walkers often come round again."

    def _walked_lately(self, move: str, round_: int) -> bool:
        when = self.visited.get(self.board.moved(self.at, STEPS[move]))
        return when is not None and round_ - when < self.side


def _lacking(view: TogetherView, square: int) -> set[int]:
    return set(view.trails[square]).difference(view.held)
