"""All that a screen can do to a game. It imports no UI, so every screen behaves alike."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from playhall.engine.branch import as_it_was, branch
from playhall.engine.coach import Advice
from playhall.engine.driver import Driver
from playhall.engine.entries import HUMAN, Entry
from playhall.engine.errors import BadInput, IllegalMove
from playhall.engine.live import Live, go_live
from playhall.engine.match import Match
from playhall.engine.notes import Note
from playhall.engine.replay.reader import Replay
from playhall.engine.text import clean
from playhall.viz.coaching import Coaching
from playhall.viz.menu import Menu
from playhall.viz.playback import POLL, Playback
from playhall.viz.presenter import load_presentation
from playhall.viz.review import ReviewMenu, Verdict
from playhall.viz.scene import Ask, Choice, Draft
from playhall.viz.take_over import TakeOverMenu

CardName = Literal["how-to", "help", "hand-over", "result"]
MAX_DRAFT = 200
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
        source: Match | Live,
        preferences: Preferences,
        deal_again: Callable[[], Live] | None = None,
        until: int | None = None,
    ) -> None:
        self.theme = preferences.theme
        self.thoughts = preferences.thoughts
        self.switched = False
        """Whether the game's own switch is on."""
        self.notice = preferences.notice
        """Something that the command wants said on the screen."""
        self.deal_again = deal_again
        self.games: list[Live] = []
        """Each game that was played here."""
        self.finished = False
        """Whether the screen should close."""
        self._open(source, preferences.speed, until)

    def _open(self, source: Match | Live, speed: float, until: int | None = None) -> None:
        self.match: Match = source.match if isinstance(source, Live) else source
        self.people = source.people if isinstance(source, Live) else []
        self.path = source.recorder.path if isinstance(source, Live) else _path_of(source)
        self.presentation = load_presentation(self.match.game.name)
        eyes = next(iter(self.people), None)
        self.playback = Playback(source, self.presentation, eyes, speed, until)
        self.card: CardName | Menu | None = None
        self.coaching = Coaching()
        self.going: str | None = None
        """The number of a step to go to, while it is being typed."""
        self.sealed = bool(self.people)
        """While people play, other seats' views and thoughts stay closed."""
        self.focus = 0
        """The seat that a spectator is following."""
        self.draft = ""
        self.typing = False
        self.refusal = ""
        self.undone_by: int | None = None
        """Who has taken a move back, until the next person has been told."""
        self.keyboard_is_free = len(self.people) > 1
        """Among several people, nobody's view is shown until the first hand-over."""
        self._routine: set[tuple[int, int]] = set()
        """The (step, seat) of each move that was made for a person."""
        self._ended_at: float | None = None
        if isinstance(source, Live):
            self.games.append(source)
            self.playback.step = self.match.parent.step if self.match.parent else 0
            self.playback.play()

    # Time

    def tick(self, now: float) -> float | None:
        """Returns the seconds until it should be called again, or None to wait for input."""
        busy = self.coaching.busy
        self.take_advice()
        wait = None if self.card else self._play_on(now)
        return min(POLL, wait or POLL) if busy else wait

    def _play_on(self, now: float) -> float | None:
        playback = self.playback
        wait = playback.tick(now)
        if self.answer_routine():
            wait = min(POLL, wait or POLL)
        self.hand_over()
        if playback.at_end:
            self.sealed = False
        if not (playback.at_end and playback.playing):
            self._ended_at = None
            return wait
        if self._ended_at is None:
            self._ended_at = now
        if (left := self._ended_at + min(RESULT_DELAY, 2 * playback.interval) - now) > 0:
            return left
        self.show_result()
        return None

    def answer_routine(self) -> bool:
        """Make the moves that people need not be asked for. Returns whether there were any."""
        playback, answered = self.playback, False
        while playback.live and (answers := self._routine_answers()):
            for seat, move in answers.items():
                self._routine.add((playback.known, seat))
                playback.live.submit(seat, move)
            playback.sync()
            answered = True
        return answered

    def _routine_answers(self) -> dict[int, str]:
        playback = self.playback
        tracks = {seat: playback.track_of(seat) for seat in self.people if seat in playback.awaited}
        moves = {seat: t.presenter(t.last).routine(self.switched) for seat, t in tracks.items()}
        return {seat: move for seat, move in moves.items() if move is not None}

    def hand_over(self) -> None:
        """Pass the keyboard when its holder has seen everything, and somebody else is to move."""
        playback = self.playback
        due = [seat for seat in self.people if seat in playback.awaited]
        if not due or not self.sealed:
            return
        if self.keyboard_is_free or (playback.at_head and playback.eyes not in due):
            self.keyboard_is_free = False
            playback.look_through(due[0])
            playback.hurry()
            self.card = "hand-over" if self.presentation.secrets else None

    def to_end(self) -> None:
        self.playback.hurry()
        self.playback.playing = self.playback.live is not None

    # A person's turn

    @property
    def my_turn(self) -> bool:
        playback = self.playback
        mine = playback.eyes in self.people and playback.eyes in playback.awaited
        return mine and playback.at_head and not (playback.live and playback.live.halted)

    @property
    def aim(self) -> Any:
        """The draft as a move, if it is a legal one."""
        try:
            return self._checked(self.draft) if self.draft and self.my_turn else None
        except IllegalMove:
            return None

    def _checked(self, text: str) -> Any:
        seat, game = self.playback.eyes, self.match.game
        assert seat is not None
        move = game.parse(text)
        game.check(self.match.briefings[seat], self.match.waiting[seat], move)
        return move

    def move(self, text: str) -> None:
        """Play for the person whose turn it is. A refusal goes in the prompt and costs nothing."""
        live, seat = self.playback.live, self.playback.eyes
        assert live is not None
        assert seat is not None
        self.clear_draft()
        try:
            live.submit(seat, text)
        except IllegalMove as refusal:
            self.refusal = str(refusal)
        else:
            self.undone_by = seat if seat == self.undone_by else None
            self.playback.follow_move()

    def propose(self, draft: Draft | None) -> None:
        if draft and draft.final:
            self.move(draft.text)
        elif draft:
            self.clear_draft()
            try:
                self._checked(draft.text)
                self.draft = draft.text
            except IllegalMove as refusal:
                self.refusal = str(refusal)

    @property
    def ask(self) -> Ask | None:
        return self.playback.presenter.ask(self.aim) if self.my_turn else None

    def choose(self, choice: Choice) -> None:
        if choice.picks:
            self.click(choice.move)
        else:
            self.move(choice.move)

    def type(self, character: str) -> None:
        self.draft = ((self.draft if self.typing else "") + character)[:MAX_DRAFT]
        self.typing = True

    def erase(self) -> None:
        self.draft = self.draft[:-1] if self.typing else ""
        self.typing = bool(self.draft)

    def clear_draft(self) -> None:
        self.draft, self.typing, self.refusal = "", False, ""

    def click(self, place: str) -> None:
        """A click on the board: part of a move, or else a seat to follow."""
        if self.card:
            return
        if self.my_turn:
            self.propose(self.playback.presenter.pick(self.aim, place))
        elif (seat := self.playback.presenter.seat_at(place)) is not None:
            self.focus = seat

    def drag(self, start: str, place: str) -> bool:
        """The mouse was pressed on one place and is over another. False if that means nothing."""
        draft = (
            self.playback.presenter.drag(start, place) if self.my_turn and not self.card else None
        )
        self.propose(draft)
        return draft is not None

    @property
    def undo_step(self) -> int | None:
        """The last step at which the person on show was asked for a move."""
        seat, steps = self.playback.eyes, self.match.steps
        if seat not in self.people:
            return None
        first = self.match.parent.step if self.match.parent else 0
        moved = (n for n in reversed(range(first, self.playback.known)) if seat in steps[n].moves)
        return next((step for step in moved if (step, seat) not in self._routine), None)

    def undo(self) -> None:
        if (step := self.undo_step) is not None:
            self.clear_draft()
            self.card, self.sealed, self.undone_by = None, True, self.playback.eyes
            self._routine = {made for made in self._routine if made[0] < step}
            self.coaching.forget()
            self.playback.undo(step)

    # The coach

    @property
    def advised(self) -> int | None:
        """The seat that a hint would be for: the person, or in a viewer one that moves next."""
        if self.sealed:
            return self.playback.eyes if self.my_turn else None
        movers = [seat for seat in self.playback.movers if self.playback.eyes in (None, seat)]
        return self.followed if self.followed in movers else next(iter(movers), None)

    @property
    def advice(self) -> Advice | None:
        """What the coach has said about the position on show."""
        advice, playback = self.coaching.advice, self.playback
        here = advice and (advice.seat, advice.step) == (playback.eyes, playback.shown)
        return advice if here and advice and advice.seat in playback.movers else None

    def ask_coach(self) -> None:
        if self.advice:
            self._draft_advice()
        elif (seat := self.advised) is not None:
            step = self.playback.shown
            if not self.sealed:
                self._look_at(seat, step)
            self.coaching.ask(self.match, seat, self.playback.shown)

    def take_advice(self) -> None:
        answered, live = self.coaching.collect(), self.playback.live
        if answered and answered.failure:
            self.refusal = clean(f"The coach has no move here: {answered.failure!r}", 150)
        elif answered and live and self.sealed:
            if self.advice and self.my_turn:
                live.hint(self.advice.seat, self.advice.move)
                self._draft_advice()
            else:  # too late to count, so it must not be seen
                self.coaching.forget()

    def _draft_advice(self) -> None:
        if self.advice and self.my_turn:
            self.propose(Draft(self.advice.move))

    def open_review(self, seat: int | None = None) -> None:
        """Of that seat, or else of the one on show, or of a person's."""
        people = [seat for seat, name in enumerate(self.match.seats) if name == HUMAN.name]
        if seat is None:
            seat = people[0] if people and self.playback.eyes is None else self.followed
        if not (self.coaching.review and self.coaching.review.seat == seat):
            self.coaching.forget()
            self.coaching.review = ReviewMenu(self.match, seat, self._show_verdict)
        self._open_menu(self.coaching.review)

    def _show_verdict(self, verdict: Verdict) -> None:
        self.card, self.coaching.advice, self.coaching.verdict = None, verdict.advice, verdict.words
        self._look_at(verdict.advice.seat, verdict.advice.step)

    def _look_at(self, seat: int, step: int) -> None:
        self.playback.look_through(seat)
        self.playback.seek(self.playback.track.moment_at(step))

    def _open_menu(self, menu: Menu) -> None:
        self.playback.pause()
        self.card, menu.leave = menu, lambda: setattr(self, "card", None)

    # Taking over

    def offer_seats(self) -> None:
        seat = self.followed if self.advised is None else self.advised
        self._open_menu(TakeOverMenu(self.match, seat, self.take_over))

    @property
    def can_resume(self) -> bool:
        return not (self.playback.live or self.match.over) and HUMAN.name in self.match.seats

    def resume(self) -> None:
        self.take_over(as_it_was(self.match), len(self.match.steps))

    def take_over(self, entries: Sequence[Entry], step: int | None = None) -> None:
        """Play on from the step on show, or another, into a new file."""

        def begin() -> Live:
            match = branch(
                self.match, self.path, self.playback.shown if step is None else step, entries
            )
            return go_live(Driver(match, entries, notes=True))

        self._change_game(begin)

    # Looking

    def next_view(self) -> None:
        eyes = self.playback.eyes
        following = 0 if eyes is None else eyes + 1
        self.playback.look_through(following if following < len(self.match.seats) else None)

    def go_to_typed_step(self) -> None:
        typed, self.going = self.going, None
        if typed and int(typed) > self.playback.known:
            self.refusal = f"There is no step {typed}. Choose from 0 to {self.playback.known}."
        elif typed:
            self.playback.pause()
            self.playback.step = int(typed)

    def notes(self) -> Mapping[int, Note]:
        """What the bots on show are thinking about the position on show."""
        playback = self.playback
        step = playback.shown
        if self.sealed or not self.thoughts or step >= len(self.match.steps):
            return {}
        notes = self.match.steps[step].notes
        return {seat: notes[seat] for seat in sorted(notes) if playback.eyes in (None, seat)}

    @property
    def followed(self) -> int:
        """The seat in focus, or the first thinker if that one has no thoughts now."""
        if self.playback.eyes is not None:
            return self.playback.eyes
        notes = self.notes()
        return self.focus if self.focus in notes else next(iter(notes), self.focus)

    def follow_next(self, direction: int) -> None:
        seats = list(self.notes() or range(len(self.match.seats)))
        self.focus = seats[(seats.index(self.followed) + direction) % len(seats)]

    # The end

    def show_result(self) -> None:
        self.playback.pause()
        self.card, self.sealed = "result", False

    def watch_again(self) -> None:
        self.card = None
        self.playback.look_through(None)
        self.playback.seek(0)

    def play_again(self) -> None:
        assert self.deal_again is not None
        self._change_game(self.deal_again)

    def _change_game(self, begin: Callable[[], Live]) -> None:
        try:
            live = begin()
        except BadInput as error:
            self.card, self.refusal = None, " ".join(str(error).split())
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
