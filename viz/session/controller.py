"""All that a screen can do to a game. It imports no UI, so every screen behaves alike."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from playhall.engine.contract.notes import Note
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import HUMAN, Entry
from playhall.engine.replay.reader import Replay
from playhall.engine.support.errors import BadInput
from playhall.engine.table.live import LiveGame, go_live
from playhall.engine.table.take_over import as_it_was, branch, people_in
from playhall.viz.model.presenter import load_presentation
from playhall.viz.session.coaching import Coaching
from playhall.viz.session.menu import Menu
from playhall.viz.session.playback import POLL, Playback
from playhall.viz.session.take_over_menu import TakeOverMenu
from playhall.viz.session.turns import Turns

CardName = Literal["how-to", "help", "hand-over", "result"]
RESULT_DELAY = 1.2
"""Seconds, at most, for which the last position is shown before the result card covers it."""


class Preferences(Struct):
    theme: str = "dark"
    speed: float = 1
    thoughts: bool = False
    notice: str = ""


class Controller:
    def __init__(
        self,
        source: Match | LiveGame,
        preferences: Preferences,
        deal_again: Callable[[], LiveGame] | None = None,
        until: int | None = None,
    ) -> None:
        self.theme = preferences.theme
        self.thoughts = preferences.thoughts
        self.switched = False
        """Whether the game's own switch is on."""
        self.notice = preferences.notice
        """Something that the command wants said on the screen."""
        self.deal_again = deal_again
        self.games: list[LiveGame] = []
        """Each game that was played here."""
        self.finished = False
        """Whether the screen should close."""
        self._open(source, preferences.speed, until)

    def _open(self, source: Match | LiveGame, speed: float, until: int | None = None) -> None:
        self.match: Match = source.match if isinstance(source, LiveGame) else source
        self.path = source.recorder.path if isinstance(source, LiveGame) else _path_of(source)
        self.presentation = load_presentation(self.match.game.name)
        viewpoint = next(iter(source.people), None) if isinstance(source, LiveGame) else None
        self.playback = Playback(source, self.presentation, viewpoint, speed, until)
        self.turns = Turns(self.playback)
        self.coaching = Coaching(self.playback, self.turns)
        self.card: CardName | Menu | None = None
        self.going: str | None = None
        """The number of a step to go to, while it is being typed."""
        self.focus = 0
        """The seat that a spectator is following."""
        self._ended_at: float | None = None
        if isinstance(source, LiveGame):
            self.games.append(source)
            self.playback.step = self.match.parent.step if self.match.parent else 0
            self.playback.play()

    # Time

    def tick(self, now: float) -> float | None:
        """Returns the seconds until it should be called again, or None to wait for input."""
        busy = self.coaching.busy
        self.coaching.collect()
        wait = None if self.card else self._play_on(now)
        return min(POLL, wait or POLL) if busy else wait

    def _play_on(self, now: float) -> float | None:
        playback = self.playback
        wait = playback.tick(now)
        if self.turns.answer_routine(self.switched):
            wait = min(POLL, wait or POLL)
        self.hand_over()
        if playback.at_end:
            self.turns.sealed = False
        if not (playback.at_end and playback.playing):
            self._ended_at = None
            return wait
        if self._ended_at is None:
            self._ended_at = now
        if (left := self._ended_at + min(RESULT_DELAY, 2 * playback.interval) - now) > 0:
            return left
        self.show_result()
        return None

    def hand_over(self) -> None:
        if self.turns.pass_keyboard() and self.presentation.secrets:
            self.card = "hand-over"

    def to_end(self) -> None:
        self.playback.hurry()
        self.playback.playing = self.playback.live is not None

    # The board

    def click(self, place: str) -> None:
        """Part of a move, or else a seat to follow."""
        if self.card:
            return
        if self.turns.my_turn:
            self.turns.pick(place)
        elif (seat := self.playback.presenter.seat_at(place)) is not None:
            self.focus = seat

    def drag(self, start: str, place: str) -> bool:
        """The mouse was pressed on one place and is over another. False if that means nothing."""
        able = self.turns.my_turn and not self.card
        draft = self.playback.presenter.drag(start, place) if able else None
        self.turns.propose(draft)
        return draft is not None

    def undo(self) -> None:
        if (step := self.turns.undo_step) is not None:
            self.card = None
            self.coaching.forget()
            self.turns.return_to(step)

    # Studying a position

    @property
    def mover(self) -> int | None:
        """A seat on show that moves from here: the followed one, if it does."""
        movers = [seat for seat in self.playback.movers if self.playback.viewpoint in (None, seat)]
        return self.followed if self.followed in movers else next(iter(movers), None)

    def ask_coach(self) -> None:
        if self.mover is not None and (self.turns.my_turn or not self.turns.sealed):
            self.coaching.hint(self.mover)

    def open_review(self, seat: int | None = None) -> None:
        """Of that seat, or else of the one on show, or of a person's."""
        people = people_in(self.match)
        usual = people[0] if people and self.playback.viewpoint is None else self.followed
        self._open_menu(self.coaching.review(usual if seat is None else seat))

    def _open_menu(self, menu: Menu) -> None:
        self.playback.pause()
        self.card, menu.leave = menu, lambda: setattr(self, "card", None)

    def offer_seats(self) -> None:
        seat = self.followed if self.mover is None else self.mover
        self._open_menu(TakeOverMenu(self.match, seat, self.take_over))

    @property
    def can_resume(self) -> bool:
        return not (self.playback.live or self.match.over) and HUMAN.name in self.match.seats

    def resume(self) -> None:
        self.take_over(as_it_was(self.match), len(self.match.steps))

    def take_over(self, entries: Sequence[Entry], step: int | None = None) -> None:
        """Play on from the step on show, or another, into a new file."""

        def begin() -> LiveGame:
            match = branch(
                self.match, self.path, self.playback.shown if step is None else step, entries
            )
            return go_live(Driver(match, entries, notes=True))

        self._change_game(begin)

    # Looking

    def next_view(self) -> None:
        viewpoint = self.playback.viewpoint
        following = 0 if viewpoint is None else viewpoint + 1
        self.playback.look_through(following if following < len(self.match.seats) else None)

    def go_to_typed_step(self) -> None:
        typed, self.going = self.going, None
        if typed and int(typed) > self.playback.known:
            self.turns.refusal = (
                f"There is no step {typed}. Choose from 0 to {self.playback.known}."
            )
        elif typed:
            self.playback.pause()
            self.playback.step = int(typed)

    def notes(self) -> Mapping[int, Note]:
        """What the bots on show are thinking about the position on show."""
        playback = self.playback
        step = playback.shown
        if self.turns.sealed or not self.thoughts or step >= len(self.match.steps):
            return {}
        notes = self.match.steps[step].notes
        return {seat: notes[seat] for seat in sorted(notes) if playback.viewpoint in (None, seat)}

    @property
    def followed(self) -> int:
        """The seat in focus, or the first thinker if that one has no thoughts now."""
        if self.playback.viewpoint is not None:
            return self.playback.viewpoint
        notes = self.notes()
        return self.focus if self.focus in notes else next(iter(notes), self.focus)

    def follow_next(self, direction: int) -> None:
        seats = list(self.notes() or range(len(self.match.seats)))
        self.focus = seats[(seats.index(self.followed) + direction) % len(seats)]

    # The end

    def show_result(self) -> None:
        self.playback.pause()
        self.card, self.turns.sealed = "result", False

    def watch_again(self) -> None:
        self.card = None
        self.playback.look_through(None)
        self.playback.seek(0)

    def play_again(self) -> None:
        assert self.deal_again is not None
        self._change_game(self.deal_again)

    def _change_game(self, begin: Callable[[], LiveGame]) -> None:
        try:
            live = begin()
        except BadInput as error:
            self.card, self.turns.refusal = None, " ".join(str(error).split())
            return
        for earlier in self.games:
            earlier.close()
        self.coaching.forget()
        self._open(live, self.playback.speed)

    def close(self) -> None:
        self.finished = True
        self.coaching.forget()
        for live in self.games:
            live.close()


def _path_of(match: Match) -> Path:
    return match.path if isinstance(match, Replay) else Path(match.game.name)
