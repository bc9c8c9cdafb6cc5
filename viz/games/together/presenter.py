"""Turns Let's Get Together's views into scenes, and a person's clicks and keys into moves."""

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

MAX_HOLDINGS_SHOWN = 9
MAX_MEETINGS_LOGGED = 3
MEETING_SHOWN_FOR = 12
"""Rounds for which a meeting stays in the prompt."""
_TRAIL_HELP = "A number on a square means that that piece has been there."
_MOVE_OF = {step: move for move, step in STEPS.items()}
NUMBER_PAD = {str(5 + east - 3 * south): move for move, (east, south) in STEPS.items()}


class TogetherPresenter(Presenter):
    """The base of a friend's presenter and a spectator's."""

    def __init__(self, board: Board, names: Sequence[str]) -> None:
        self.board = board
        self.names = names
        self.marks: dict[Square, Mark] = {}
        self.most_held = 1
        """The most pieces that any friend is known to hold."""
        self.most_held_since = 0
        self.rounds = 0
        """How many rounds have been played."""

    def update_most_held(self, pieces: int) -> bool:
        """Take in a friend's count of pieces, and return whether it is a new record."""
        if pieces <= self.most_held:
            return False
        self.most_held = pieces
        self.most_held_since = self.rounds
        return True

    def standing(self) -> Sequence[float]:
        return (self.most_held,)

    def status(self) -> str:
        return f"{self.board.width} × {self.board.height}, edges wrap · round {self.rounds}"

    def seat_at(self, place: str) -> int | None:
        return int(place.removeprefix("seat ")) if place.startswith("seat ") else None


class SeatPresenter(TogetherPresenter):
    """Presents one friend's view. It builds a map by counting steps, as the friend could."""

    def __init__(self, briefing: Briefing, names: Sequence[str]) -> None:
        super().__init__(briefing.board, names)
        self.me = briefing.seat
        self.at = (0, 0)
        self.in_view: dict[int, Square] = {}
        self.last_seen: dict[int, Square] = {}

    def see(self, view: TogetherView, news: Sequence[Meeting]) -> Iterator[Line]:
        self.view = view
        self.rounds = view.round - 1
        self.at = self.board.moved(self.at, STEPS[view.last_move or STAY])
        when = str(self.rounds)
        seen_before = self.in_view
        self.in_view = {}
        for step, players, trail in zip(STEPS.values(), view.players, view.trails, strict=True):
            square = self.board.moved(self.at, step)
            wanted = tuple(piece for piece in trail if piece not in view.held)
            owner = None
            if wanted:
                owner = wanted[0]
            elif trail:
                owner = self.me
            self.marks[square] = Mark(self.rounds, owner, wanted)
            self.in_view |= dict.fromkeys(players, square)
        self.last_seen |= self.in_view
        not_new = {*seen_before, *view.players[HERE]}
        newcomers = [seat for seat in self.in_view if seat not in not_new]
        if newcomers:
            yield Line(f"{_friends(newcomers)} in sight.", "text", when)
        if news and self.update_most_held(len(view.held)):
            company = _friends([seat for seat in news[0].players if seat != self.me]).lower()
            text = f"You meet {company}, and hold {len(view.held)} of {len(self.names)} pieces."
            self.marks = {at: self._without_held_pieces(mark) for at, mark in self.marks.items()}
            yield Line(text, "green", when, marker=True)

    def _without_held_pieces(self, mark: Mark) -> Mark:
        if not mark.wanted:
            return mark
        wanted = tuple(piece for piece in mark.wanted if piece not in self.view.held)
        return Mark(mark.round, wanted[0] if wanted else self.me, wanted)

    def scene(self) -> Scene:
        me = self.me
        players = len(self.names)
        lacking = [piece for piece in range(players) if piece not in self.view.held]
        name = seat_name(self.names, me, me)
        known: list[PanelItem] = [Holding(me, name, self.view.held, players)]
        if lacking:
            known.append(Line(f"You lack {listed(lacking)}. {_TRAIL_HELP}", "dim"))
        just_gained = self.rounds > 0 and self.most_held_since == self.rounds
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
                meetings=[self.at] if just_gained else [],
            ),
            panels=[Panel("What you hold", known)],
            standing=f"{self.most_held} of {players} pieces held",
        )

    def ask(self, aim: int | None) -> Ask:
        keys = [
            Choice("Stay" if move == STAY else "", key, move) for key, move in NUMBER_PAD.items()
        ]
        beside = [seat for seat, square in self.in_view.items() if square != self.at]
        if beside:
            return Ask(f"{_friends(beside)} beside you. Step onto a friend, or stay.", keys)
        return Ask("Your move. Step to any square next to you, or stay.", keys)

    def describe(self) -> str:
        view = self.view
        sights = []
        for move, players, trail in zip(MOVES, view.players, view.trails, strict=True):
            others = [seat for seat in players if seat != self.me]
            wanted = [piece for piece in trail if piece not in view.held]
            seen = []
            if others:
                seen.append(_friends(others).lower())
            if wanted:
                seen.append(f"a trail of {listed(wanted)}")
            if seen:
                where = "here" if move == STAY else move
                sights.append(f"{where}: {', '.join(seen)}")
        return f"You see {'; '.join(sights) or 'nobody, and no new trail'}."

    def pick(self, aim: object, place: str) -> Draft | None:
        return Draft(place, final=True) if place in STEPS else None

    def steer(self, aim: object, east: int, south: int) -> Draft:
        return Draft(_MOVE_OF[east, south], final=True)


class TablePresenter(TogetherPresenter):
    """Presents the game to a spectator, who sees the whole board."""

    def __init__(self, options: Options, names: Sequence[str]) -> None:
        super().__init__(options.board, names)
        self.held: Sequence[Pieces] = [(seat,) for seat in range(len(names))]
        self.moves: Sequence[str | None] = ()
        self.earlier_moves: Sequence[str | None] = ()
        self.meetings: list[Square] = []
        self.last_meeting = 0

    def see(self, view: TogetherOverview, news: Sequence[Meeting]) -> Iterator[Line]:
        useful = [meeting for meeting in news if self._anyone_gains(meeting)]
        self.rounds = view.round - 1
        self.squares = view.squares
        self.held = view.held
        self.earlier_moves = self.moves or view.last_moves
        self.moves = view.last_moves
        self.meetings = [view.squares[meeting.players[0]] for meeting in useful]
        for seat, square in enumerate(view.squares):
            self.marks[square] = Mark(self.rounds, seat)
        useful.sort(key=lambda meeting: len(meeting.held))
        if len(useful) > MAX_MEETINGS_LOGGED:
            yield Line(f"{len(useful) - 1} other meetings.", "dim", str(self.rounds))
            useful = useful[-1:]
        for meeting in useful:
            self.last_meeting = self.rounds
            record = self.update_most_held(len(meeting.held))
            pieces = f"{len(meeting.held)} of {len(self.names)} pieces"
            text = f"{_friends(meeting.players)} meet, and hold {pieces}."
            yield Line(text, "green" if record else "text", str(self.rounds), marker=record)

    def _anyone_gains(self, meeting: Meeting) -> bool:
        return any(self.held[seat] != meeting.held for seat in meeting.players)

    def _holdings_panel(self) -> Panel:
        players = len(self.names)
        seats = list(range(players))
        title = "Who holds what"
        if players > MAX_HOLDINGS_SHOWN:
            seats.sort(key=lambda seat: -len(self.held[seat]))
            seats = seats[:MAX_HOLDINGS_SHOWN]
            title = "Who holds most"
        holdings = [Holding(seat, self.names[seat], self.held[seat], players) for seat in seats]
        return Panel(title, holdings)

    def _herds(self) -> list[list[int]]:
        """The herds, going by each friend's last two moves. A friend that stayed is in none."""
        pairs = zip(self.earlier_moves, self.moves, strict=True)
        recent_moves = [None if STAY in pair else pair for pair in pairs]
        return find_herds(self.board, self.squares, self.held, recent_moves)

    def scene(self) -> Scene:
        players = len(self.names)
        crowded = players > CROWD
        narration = ""
        if not self.last_meeting or self.rounds - self.last_meeting > MEETING_SHOWN_FOR:
            narration = f"The most that anyone holds is {self.most_held} of {players} pieces."
        return Scene(
            status=self.status(),
            clock=f"round {self.rounds}",
            picture=TogetherPicture(
                board=self.board,
                round=self.rounds,
                me=None,
                friends=dict(enumerate(self.squares)),
                marks=dict(self.marks),
                meetings=() if crowded else self.meetings,
                herds=() if crowded else self._herds(),
            ),
            panels=[self._holdings_panel()],
            standing=f"most held: {self.most_held} of {players}",
            narration=narration,
        )

    def describe(self) -> str:
        positions = (f"{seat} at {x},{y}" for seat, (x, y) in enumerate(self.squares))
        return f"Friends: {listed(positions, 20)}."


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
