"""The people at the keyboard: whose turn it is, the move being put together, and undo."""

from typing import Any

from playhall.engine.players.entries import HUMAN
from playhall.engine.support.errors import IllegalMove
from playhall.viz.model.scene import Ask, Choice, Draft
from playhall.viz.session.playback import Playback

MAX_DRAFT = 200


class Turns:
    def __init__(self, playback: Playback) -> None:
        self.people = playback.live.people if playback.live else []
        self.sealed = bool(self.people)
        """While people play, other seats' views and thoughts stay closed."""
        self.keyboard_is_free = len(self.people) > 1
        """Among several people, nobody's view is shown until the first hand-over."""
        self.has_moved = False
        self.draft = ""
        self.typing = False
        self.refusal = ""
        self.undone_by: int | None = None
        """Who has taken a move back, until the next person has been told."""
        self._playback, self._match = playback, playback.match
        self._routine: set[tuple[int, int]] = set()
        """The (step, seat) of each move that was made for a person."""

    @property
    def my_turn(self) -> bool:
        playback = self._playback
        mine = playback.viewpoint in self.people and playback.viewpoint in playback.awaited
        return mine and playback.at_head and not (playback.live and playback.live.halted)

    def answer_routine(self, switched: bool) -> bool:
        """Make the moves that people need not be asked for. Returns whether there were any."""
        playback, answered = self._playback, False
        while playback.live and (answers := self._routine_answers(switched)):
            for seat, move in answers.items():
                self._routine.add((playback.known, seat))
                playback.live.submit(seat, move)
            playback.sync()
            answered = True
        return answered

    def _routine_answers(self, switched: bool) -> dict[int, str]:
        playback = self._playback
        tracks = {seat: playback.track_of(seat) for seat in self.people if seat in playback.awaited}
        moves = {seat: t.presenter(t.last).routine(switched) for seat, t in tracks.items()}
        return {seat: move for seat, move in moves.items() if move is not None}

    def pass_keyboard(self) -> bool:
        """Do so if its holder has seen everything, and somebody else is to move."""
        playback = self._playback
        due = [seat for seat in self.people if seat in playback.awaited]
        done = self.keyboard_is_free or (playback.at_head and playback.viewpoint not in due)
        if not (due and self.sealed and done):
            return False
        self.keyboard_is_free = False
        playback.look_through(due[0])
        playback.hurry()
        return True

    # Putting a move together

    @property
    def ask(self) -> Ask | None:
        return self._playback.presenter.ask(self.aim) if self.my_turn else None

    @property
    def aim(self) -> Any:
        """The draft as a move, if it is a legal one."""
        try:
            return self._checked(self.draft) if self.draft and self.my_turn else None
        except IllegalMove:
            return None

    def _checked(self, text: str) -> Any:
        seat, game = self._playback.viewpoint, self._match.game
        assert seat is not None
        move = game.parse(text)
        game.check(self._match.briefings[seat], self._match.waiting[seat], move)
        return move

    def move(self, text: str) -> None:
        """Play for the person whose turn it is. A refusal goes in the prompt and costs nothing."""
        live, seat = self._playback.live, self._playback.viewpoint
        assert live is not None
        assert seat is not None
        self.clear_draft()
        try:
            live.submit(seat, text)
        except IllegalMove as refusal:
            self.refusal = str(refusal)
        else:
            self.undone_by = seat if seat == self.undone_by else None
            self.has_moved = True
            self._playback.follow_move()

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

    def choose(self, choice: Choice) -> None:
        if choice.picks:
            self.pick(choice.move)
        else:
            self.move(choice.move)

    def pick(self, place: str) -> None:
        self.propose(self._playback.presenter.pick(self.aim, place))

    def type(self, character: str) -> None:
        self.draft = ((self.draft if self.typing else "") + character)[:MAX_DRAFT]
        self.typing = True

    def erase(self) -> None:
        self.draft = self.draft[:-1] if self.typing else ""
        self.typing = bool(self.draft)

    def clear_draft(self) -> None:
        self.draft, self.typing, self.refusal = "", False, ""

    # Taking a move back

    @property
    def undo_step(self) -> int | None:
        """The last step at which the person on show was asked for a move."""
        seat, match = self._playback.viewpoint, self._match
        if seat is None or seat not in self.people:
            return None
        moved = (n for n in reversed(range(self._playback.known)) if seat in match.steps[n].moves)
        return next((step for step in moved if self._was_asked(step, seat)), None)

    def _was_asked(self, step: int, seat: int) -> bool:
        parent, track = self._match.parent, self._playback.track
        if parent is None or step >= parent.step:
            return (step, seat) not in self._routine
        moment = track.moment_at(step)
        own = parent.seats[seat : seat + 1] == (HUMAN.name,) and track.steps[moment] == step
        return own and track.presenter(moment).routine(switched=False) is None

    def return_to(self, step: int) -> None:
        self.clear_draft()
        self.sealed, self.undone_by = True, self._playback.viewpoint
        self._routine = {made for made in self._routine if made[0] < step}
        self._playback.undo(step)
