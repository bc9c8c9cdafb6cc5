"""Let's Get Together in words."""

from collections.abc import Iterator, Sequence

from playhall.assets import read_asset
from playhall.engine.games.together import (
    HERE,
    MOVES,
    STAY,
    STEPS,
    Board,
    Briefing,
    Meeting,
    Options,
    Pieces,
    Square,
    TogetherOverview,
    TogetherView,
)
from playhall.engine.support.text import listed
from playhall.viz.games.together.picture import CROWD, Mark, TogetherPicture, find_herds
from playhall.viz.model.presenter import Presentation, Presenter, seat_name
from playhall.viz.model.scene import Ask, Choice, Draft, Holding, Line, Panel, PanelItem, Scene

MOST_LISTED = 9
MOST_TOLD = 3
NEWS_LASTS = 12
"""Rounds for which a meeting stays in the prompt."""
_TRAILS = "A number on a square means that that piece has been there."
_MOVE_OF = {step: move for move, step in STEPS.items()}
NUMBER_PAD = {str(5 + east - 3 * south): move for move, (east, south) in STEPS.items()}


class WalkPresenter(Presenter):
    """What a friend's screen and a spectator's have in common."""

    def __init__(self, board: Board, names: Sequence[str]) -> None:
        self.board = board
        self.names = names
        self.marks: dict[Square, Mark] = {}
        self.most = 1
        """The most pieces held, as far as these eyes know."""
        self.most_since = self.rounds = 0

    def note_record(self, pieces: int) -> bool:
        if pieces <= self.most:
            return False
        self.most, self.most_since = pieces, self.rounds
        return True

    def standing(self) -> Sequence[float]:
        return (self.most,)

    def status(self) -> str:
        return f"{self.board.width} × {self.board.height}, edges wrap · round {self.rounds}"

    def seat_at(self, place: str) -> int | None:
        return int(place.removeprefix("seat ")) if place.startswith("seat ") else None


class SeatPresenter(WalkPresenter):
    """It keeps count of its own steps, as a friend could."""

    def __init__(self, briefing: Briefing, names: Sequence[str]) -> None:
        super().__init__(briefing.board, names)
        self.me = briefing.seat
        self.at = (0, 0)
        self.in_view: dict[int, Square] = {}
        self.last_seen: dict[int, Square] = {}

    def see(self, view: TogetherView, news: Sequence[Meeting]) -> Iterator[Line]:
        self.view, self.rounds = view, view.round - 1
        self.at = self.board.moved(self.at, STEPS[view.last_move or STAY])
        before, self.in_view, when = self.in_view, {}, str(self.rounds)
        for step, players, trail in zip(STEPS.values(), view.players, view.trails, strict=True):
            square = self.board.moved(self.at, step)
            wanted = tuple(piece for piece in trail if piece not in view.held)
            owner = wanted[0] if wanted else self.me if trail else None
            self.marks[square] = Mark(self.rounds, owner, wanted)
            self.in_view |= dict.fromkeys(players, square)
        self.last_seen |= self.in_view
        if new := [seat for seat in self.in_view if seat not in (*before, *view.players[HERE])]:
            yield Line(f"{_friends(new)} in sight.", "text", when)
        if news and self.note_record(len(view.held)):
            company = _friends([seat for seat in news[0].players if seat != self.me]).lower()
            text = f"You meet {company}, and hold {len(view.held)} of {len(self.names)} pieces."
            self.marks = {square: self._since_found(mark) for square, mark in self.marks.items()}
            yield Line(text, "green", when, marker=True)

    def _since_found(self, mark: Mark) -> Mark:
        wanted = tuple(piece for piece in mark.wanted if piece not in self.view.held)
        return Mark(mark.round, wanted[0] if wanted else self.me, wanted) if mark.wanted else mark

    def scene(self) -> Scene:
        me, n = self.me, len(self.names)
        lacking = [piece for piece in range(n) if piece not in self.view.held]
        known: list[PanelItem] = [Holding(me, seat_name(self.names, me, me), self.view.held, n)]
        known += [Line(f"You lack {listed(lacking)}. {_TRAILS}", "dim")] if lacking else []
        return Scene(
            status=self.status(),
            clock=f"round {self.rounds}",
            picture=TogetherPicture(
                board=self.board,
                round=self.rounds,
                me=me,
                friends=self.in_view,
                ghosts={s: at for s, at in self.last_seen.items() if s not in self.in_view},
                marks=dict(self.marks),
                meetings=[self.at] if self.most_since == self.rounds > 0 else [],
            ),
            panels=[Panel("What you hold", known)],
            standing=f"{self.most} of {n} pieces held",
        )

    def ask(self, aim: int | None) -> Ask:
        keys = [
            Choice("Stay" if move == STAY else "", key, move) for key, move in NUMBER_PAD.items()
        ]
        if beside := [seat for seat, square in self.in_view.items() if square != self.at]:
            return Ask(f"{_friends(beside)} beside you. Step onto a friend, or stay.", keys)
        return Ask("Your move. Step to any square next to you, or stay.", keys)

    def describe(self) -> str:
        view, sights = self.view, []
        for move, players, trail in zip(MOVES, view.players, view.trails, strict=True):
            others = [seat for seat in players if seat != self.me]
            wanted = [piece for piece in trail if piece not in view.held]
            seen = [_friends(others).lower()] if others else []
            seen += [f"a trail of {listed(wanted)}"] if wanted else []
            sights += [f"{'here' if move == STAY else move}: {', '.join(seen)}"] if seen else []
        return f"You see {'; '.join(sights) or 'nobody, and no new trail'}."

    def pick(self, aim: object, place: str) -> Draft | None:
        return Draft(place, final=True) if place in STEPS else None

    def steer(self, aim: object, east: int, south: int) -> Draft:
        return Draft(_MOVE_OF[east, south], final=True)


class TablePresenter(WalkPresenter):
    def __init__(self, options: Options, names: Sequence[str]) -> None:
        super().__init__(options.board, names)
        self.held: Sequence[Pieces] = [(seat,) for seat in range(len(names))]
        self.moves: Sequence[str | None] = ()
        self.earlier_moves: Sequence[str | None] = ()
        self.meetings: list[Square] = []
        self.last_meeting = 0

    def see(self, view: TogetherOverview, news: Sequence[Meeting]) -> Iterator[Line]:
        fruitful = [m for m in news if any(self.held[seat] != m.held for seat in m.players)]
        self.rounds, self.squares, self.held = view.round - 1, view.squares, view.held
        self.earlier_moves, self.moves = self.moves or view.last_moves, view.last_moves
        self.meetings = [view.squares[meeting.players[0]] for meeting in fruitful]
        for seat, square in enumerate(view.squares):
            self.marks[square] = Mark(self.rounds, seat)
        fruitful.sort(key=lambda meeting: len(meeting.held))
        if len(fruitful) > MOST_TOLD:
            yield Line(f"{len(fruitful) - 1} other meetings.", "dim", str(self.rounds))
            fruitful = fruitful[-1:]
        for meeting in fruitful:
            self.last_meeting = self.rounds
            record = self.note_record(len(meeting.held))
            pieces = f"{len(meeting.held)} of {len(self.names)} pieces"
            text = f"{_friends(meeting.players)} meet, and hold {pieces}."
            yield Line(text, "green" if record else "text", str(self.rounds), marker=record)

    def scene(self) -> Scene:
        n = len(self.names)
        seats = sorted(range(n), key=lambda s: -len(self.held[s]) * (n > MOST_LISTED))[:MOST_LISTED]
        stale = not self.last_meeting or self.rounds - self.last_meeting > NEWS_LASTS
        standing = f"The most that anyone holds is {self.most} of {n} pieces."
        holdings = [Holding(seat, self.names[seat], self.held[seat], n) for seat in seats]
        pairs = zip(self.earlier_moves, self.moves, strict=True)
        gaits = [None if STAY in pair else pair for pair in pairs]
        return Scene(
            status=self.status(),
            clock=f"round {self.rounds}",
            picture=TogetherPicture(
                board=self.board,
                round=self.rounds,
                me=None,
                friends=dict(enumerate(self.squares)),
                marks=dict(self.marks),
                meetings=self.meetings if n <= CROWD else (),
                herds=find_herds(self.board, self.squares, self.held, gaits) if n <= CROWD else (),
            ),
            panels=[Panel("Who holds what" if n <= MOST_LISTED else "Who holds most", holdings)],
            standing=f"most held: {self.most} of {n}",
            narration=standing if stale else "",
        )

    def describe(self) -> str:
        places = (f"{seat} at {x},{y}" for seat, (x, y) in enumerate(self.squares))
        return f"Friends: {listed(places, 20)}."


def _friends(seats: Sequence[int]) -> str:
    return f"Friend{'s' if len(seats) > 1 else ''} {listed(sorted(seats), 5)}"


def reveal(view: TogetherOverview, seat: int) -> str:
    held = view.held[seat]
    return "holds every piece" if len(held) == len(view.held) else f"holds {listed(held)}"


PRESENTATION = Presentation(
    rules=read_asset("rules/together.md"),
    seat=SeatPresenter,
    table=TablePresenter,
    reveal=reveal,
    prefers_window=True,
    pace=0.16,
    arrows="walk",
)
