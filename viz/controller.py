"""All that a screen can do to a game. It imports no UI, so every screen behaves alike."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from playhall.engine.errors import BadInput, IllegalMove
from playhall.engine.live import Live
from playhall.engine.match import Match
from playhall.engine.notes import Note
from playhall.engine.replay.reader import Replay
from playhall.viz.playback import POLL, Playback
from playhall.viz.presenter import load_presentation
from playhall.viz.scene import Ask, Choice, Draft

CardName = Literal["how-to", "help", "hand-over", "result"]
MAX_DRAFT = 200
RESULT_DELAY = 1.2
"""Seconds, at most, for which the last position is shown before the result card covers it."""


class Preferences(Struct):
    theme: str = "dark"
    speed: float = 1
    thoughts: bool = False


class Controller:
    def __init__(
        self,
        source: Replay | Live,
        preferences: Preferences,
        people: Sequence[int] = (),
        deal_again: Callable[[], Live] | None = None,
    ) -> None:
        self.theme = preferences.theme
        self.thoughts = preferences.thoughts
        self.switched = False
        """Whether the game's own switch is on."""
        self.notice = ""
        """Something that the command wants said on the screen."""
        self.people = people
        self.deal_again = deal_again
        self.games: list[Live] = []
        """Each game that was played here."""
        self.finished = False
        """Whether the screen should close."""
        self._open(source, preferences.speed)

    def _open(self, source: Replay | Live, speed: float) -> None:
        self.match: Match = source.match if isinstance(source, Live) else source
        self.path: Path = source.recorder.path if isinstance(source, Live) else source.path
        self.presentation = load_presentation(self.match.game.name)
        self.playback = Playback(source, self.presentation, next(iter(self.people), None), speed)
        self.card: CardName | None = None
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
            self.playback.play()

    # Time

    def tick(self, now: float) -> float | None:
        """Returns the seconds until it should be called again, or None to wait for input."""
        playback = self.playback
        if self.card:
            return None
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
        moved = (n for n in reversed(range(self.playback.known)) if seat in steps[n].moves)
        return next((step for step in moved if (step, seat) not in self._routine), None)

    def undo(self) -> None:
        if (step := self.undo_step) is not None:
            self.clear_draft()
            self.card, self.sealed, self.undone_by = None, True, self.playback.eyes
            self._routine = {made for made in self._routine if made[0] < step}
            self.playback.undo(step)

    # Looking

    def next_view(self) -> None:
        eyes = self.playback.eyes
        following = 0 if eyes is None else eyes + 1
        self.playback.look_through(following if following < len(self.match.seats) else None)

    def notes(self) -> Mapping[int, Note]:
        """What the bots on show are thinking about the position on show."""
        playback = self.playback
        step = playback.track.steps[playback.moment]
        if self.sealed or not self.thoughts or step >= playback.known:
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
        try:
            live = self.deal_again()
        except BadInput as error:
            self.card, self.refusal = None, " ".join(str(error).split())
            return
        self.games[-1].close()
        self._open(live, self.playback.speed)

    def close(self) -> None:
        self.finished = True
        for live in self.games:
            live.close()
