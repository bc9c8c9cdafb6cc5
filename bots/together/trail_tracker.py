"""Finds friends who follow no known plan, by the trails that they leave."""

from random import Random

from playhall.bots.together.shared_rules import ExplainedMove
from playhall.engine.games.together import HEADINGS, HERE, STEPS, Board, Square, TogetherView

WESTWARD_DIAGONALS = ("sw", "nw")
EASTWARD_DIAGONALS = ("se", "ne")
DIAGONALS = WESTWARD_DIAGONALS + EASTWARD_DIAGONALS
HALF_TURN = 4
"""Turns are measured in eighths of a circle."""


def turned(heading: str, eighths: int) -> str:
    """The heading after a clockwise turn."""
    return HEADINGS[(HEADINGS.index(heading) + eighths) % 8]


def turn_between(heading: str, other: str) -> int:
    """The size of the turn from one heading to another, the short way round."""
    eighths = abs(HEADINGS.index(heading) - HEADINGS.index(other))
    return min(eighths, 8 - eighths)


class TrailTracker:
    """Suggests moves that follow the trails of missing pieces, or sweep the board for one.

    Most walkers go straight, and a straight line on this board is a loop. So a trail's maker either
    comes along it head-on, or is going the same way and can be met by turning round.

    Only `see` changes the tracker, so it stays right even when its advice is not taken.
    """

    def __init__(self, board: Board, patience: float, narrow: int, westward: float) -> None:
        self.board = board
        self.westward = westward
        self.side = (board.width + board.height) // 2
        self.patience = max(1, round(patience * self.side))
        """How many steps to follow a trail before turning round."""
        # A narrow board is soon all trail, and a sweep passes close to everybody anyway.
        self.tracking = min(board.width, board.height) > narrow
        self.at: Square = (0, 0)
        """The friend's square, counted from its start."""
        self.visited: dict[Square, int] = {}
        """The latest round in which it stood on each square."""
        self.heading = "sw"
        self.followed = 0
        """Steps along a trail since the last turn."""
        self.way_back = 0
        """Steps left to walk back along a trail, after turning round."""
        self.pieces = 1
        self.last_gain = 0

    def see(self, view: TogetherView) -> None:
        if view.last_move in HEADINGS:
            self._step(view.last_move, bool(_lacking(view, HERE)))
        if len(view.held) > self.pieces:
            self.pieces = len(view.held)
            self.last_gain = view.round
            self.followed = self.way_back = 0
        self.visited[self.at] = view.round

    def _step(self, move: str, on_trail: bool) -> None:
        self.at = self.board.moved(self.at, STEPS[move])
        if move == self.heading:
            if on_trail and not self.way_back:
                self.followed += 1
            else:
                self.followed = 0
            self.way_back = max(0, self.way_back - 1)
        else:
            gave_up = self.followed >= self.patience and move == turned(self.heading, HALF_TURN)
            self.way_back = self.patience if gave_up else 0
            self.heading = move
            self.followed = 0

    def advise(self, view: TogetherView, rng: Random) -> ExplainedMove:
        if len(view.players[HERE]) > 1:
            return self._diagonal(rng), "Split up: friends who hold the same find more apart."
        # Two trackers could follow each other for ever, so sweep for every fourth lap without gain.
        laps_without_gain = (view.round - self.last_gain) // self.side
        if self.tracking and laps_without_gain % 4 != 3:
            along_trail = self._track(view)
            if along_trail:
                return along_trail
        move = self.heading
        if move not in DIAGONALS or rng.randrange(self.side) == 0:
            move = self._diagonal(rng)
        return move, "Sweep along a diagonal, which shows five new squares a step and not three."

    def _diagonal(self, rng: Random) -> str:
        """Usually go west, against the herds. Sometimes go east, so that trackers meet too."""
        goes_west = rng.random() < self.westward
        return rng.choice(WESTWARD_DIAGONALS if goes_west else EASTWARD_DIAGONALS)

    def _track(self, view: TogetherView) -> ExplainedMove | None:
        """A move along the trail of a missing piece, if one is in view and was not just walked."""
        if self.way_back:
            return self.heading, "Keep walking back along this trail, to meet its maker head-on."
        if self.followed >= self.patience:
            why = "Nobody has come along this trail, so turn round: its maker may be behind."
            return turned(self.heading, HALF_TURN), why
        underfoot = _lacking(view, HERE)
        leads = {}  # for each move worth making, the missing pieces in the trail there
        for square, move in enumerate(HEADINGS):
            pieces = _lacking(view, square)
            if pieces and not self._walked_lately(move, view.round):
                leads[move] = pieces
        if not leads:
            return None

        def promise(move: str) -> tuple[int, int, int]:
            """Prefer to stay on the same trail. Then go straight on if following, or else west."""
            same_trail = len(leads[move] & underfoot)
            turn = turn_between(self.heading, move)
            if self.followed:
                return same_trail, -turn, -turn
            east, _ = STEPS[move]
            return same_trail, -east, -turn

        move = max(leads, key=promise)
        piece = min((leads[move] & underfoot) or leads[move])
        return move, f"Follow the trail of missing piece {piece}: walkers often come round again."

    def _walked_lately(self, move: str, round_: int) -> bool:
        when = self.visited.get(self.board.moved(self.at, STEPS[move]))
        return when is not None and round_ - when < self.side


def _lacking(view: TogetherView, square: int) -> set[int]:
    """The pieces in the trail of one of the nine squares that the friend does not hold."""
    return set(view.trails[square]).difference(view.held)
