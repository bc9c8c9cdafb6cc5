"""Sets a person one position, and judges the moves that they try in it. Nothing is saved."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct, structs

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.match.match import Match
from playhall.engine.support.text import clean
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Line, Options, Panel, PanelItem
from playhall.viz.session.background import BackgroundTask
from playhall.viz.session.binding import Binding, bind, labels_of
from playhall.viz.session.build_frame import mark_of
from playhall.viz.session.decisions import TurnJudge
from playhall.viz.session.game_keys import move_keys, press
from playhall.viz.session.preferences import Preferences
from playhall.viz.session.review.board_page import WORK_POLL, BoardPage, Keys, board_of
from playhall.viz.session.review.sequel_page import SequelPage
from playhall.viz.session.review.stories import Stories
from playhall.viz.session.review.wording import (
    ADVISED,
    PLAYED,
    basis_lines,
    move_options,
    reason_lines,
    story_lines,
    verdict_on,
)


class Wording(Struct, frozen=True):
    title: str
    intro: Sequence[Line] = ()
    """Beside the board, while the person thinks."""
    on_answer: Sequence[Line] = ()
    """Beside the board, once the answer is known."""
    challenge: str = "Find the best move."


class Exercise(BoardPage):
    help = (
        ("The game's keys", "make a move, as you would in play"),
        ("h", "show the answer"),
        (", .", "look back through the game, and forward again"),
        ("Enter", "after a worse move, try again; after a good one, go on"),
        ("f", "what could follow the move"),
    )

    def __init__(
        self,
        match: Match,
        seat: int,
        step: int,
        preferences: Preferences,
        wording: Wording,
        ways_on: Keys,
        played: str = "",
    ) -> None:
        """`ways_on` gives the keys that leave. `played` is the real game's move, to be beaten."""
        super().__init__(board_of(match, preferences, step, asked=seat), preferences)
        self.board.playback.show_latest()
        self.wording = wording
        self.wrong = 0
        """How many worse moves have been tried."""
        self.gave_up = False
        self.judgement: Judgement | None = None
        """Of the move that has just been tried."""
        self.task: BackgroundTask[Judgement] | None = None
        self._match = match
        self._ways_on = ways_on
        self._played = played and self.board.playback.presenter.name_move(played)
        self._tried = ""
        self.stories = Stories(match, self.work_out)
        self._any_move = match.game.fallback(match.briefings[seat], match.view(seat, step))

        def prepare() -> Iterator[TurnJudge]:
            yield TurnJudge(match, seat, step)

        self._preparing = self.work_out(prepare)

    @property
    def is_asking(self) -> bool:
        return self.board.playback.is_posed

    @property
    def is_solved(self) -> bool:
        return self.judgement is not None and self.judgement.agrees and not self.gave_up

    @property
    def is_done(self) -> bool:
        return self.is_solved or (self.gave_up and self.judgement is not None)

    # Judging

    def advance(self, now: float) -> float | None:
        board = self.board
        if board.turns.answer and self.is_asking:
            self._tried = board.turns.answer
            self._judge(self._tried)
        if self.task is None or self.task.busy:
            return WORK_POLL if self.task or self._is_imagining() else None
        task, self.task = self.task, None
        if task.failure:
            self.gave_up = False
            self.try_again()
            board.turns.refusal = clean(f"The coach cannot judge this: {task.failure!r}", 150)
        else:
            self.judgement = task.results[0]
            self.wrong += not (self.judgement.agrees or self.gave_up)
        return WORK_POLL if self._is_imagining() else None

    def _is_imagining(self) -> bool:
        """Starts on what follows a worse move, which is what shows why it is worse."""
        judgement = self.judgement
        return judgement is not None and not self.is_done and self.stories.of(judgement).busy

    def _judge(self, move: str) -> None:
        self.board.orders.cancel()
        self.board.draft.clear()
        self.board.playback.pose(False)
        self.board.playback.show_latest()

        def judge() -> Iterator[Judgement]:
            if self._preparing.failure:
                raise self._preparing.failure
            yield self._preparing.results[0].judge(move)

        def when_prepared() -> Iterator[Judgement]:
            self._preparing.wait()  # before taking a turn, which the preparing may need
            return judge()

        self.task = self.work_out(when_prepared)

    def try_again(self) -> None:
        self.judgement, self._tried, self.board.turns.answer = None, "", ""
        self.board.playback.pose(True)
        self.board.playback.show_latest()

    def show_answer(self) -> None:
        self.gave_up = True
        self.board.playback.show_latest()
        if self.judgement is None:
            self._judge(self._any_move)

    def follow(self, side: int | None = None) -> SequelPage:
        """Open what follows the move that was tried, or else the answer."""
        judgement = self.judgement
        assert judgement is not None
        if side is None:
            side = ADVISED if self.gave_up or judgement.is_same else PLAYED
        alone = not self._has_two_moves
        task = self.stories.of(judgement)
        self.over = SequelPage(
            self._match, judgement, task, self.preferences, self._quitting, side, "You tried", alone
        )
        return self.over

    @property
    def _has_two_moves(self) -> bool:
        """Whether a move that was tried and a different answer may both be shown."""
        return bool(self.is_done and self._tried and self.judgement and not self.judgement.is_same)

    # Keys

    def obey(self, name: str) -> None:
        press(self.board, name, self.all_keys)

    def _quitting(self) -> list[Binding]:
        return [key for key in self._ways_on() if "q" in key.names]

    def _buttons(self) -> list[Binding]:
        if self.judgement is None:
            return []
        follow = bind("f", "what follows", self.follow)
        if self.is_done:
            return [*self._ways_on()[:1], follow]
        again = Binding(("enter", "t"), "Enter", "try again", self.try_again)
        return [again, follow, bind("h", "show answer", self.show_answer), *self._ways_on()[:1]]

    def keys(self) -> list[Binding]:
        board, keys = self.board, self._buttons()
        if ask := board.draft.ask:
            keys += move_keys(board, ask)
            if board.draft.typing:
                return keys
            keys.append(bind("h", "show answer", self.show_answer))
        elif not board.playback.at_latest:
            keys.insert(0, bind("enter", "back to the position", board.playback.show_latest))
        if self._has_two_moves:
            keys += [
                bind(str(side + 1), "", partial(self.follow, side)) for side in (PLAYED, ADVISED)
            ]
        elif self.judgement:
            keys += [bind(digit, "", self.follow) for digit in "12"]
        return [*keys, *self._ways_on(), *self.step_keys("" if ask else "look back")]

    def dress(self, frame: Frame) -> Frame:
        title, playback = self.wording.title, self.board.playback
        frame = structs.replace(frame, status=f"{title} · {frame.status}")
        if not playback.at_latest:
            looking, back = Line("You are looking back.", "blue"), labels_of(self.keys()[:1])
            return structs.replace(frame, prompt=looking, buttons=back)
        own = [Panel(title, items)] if (items := self.explanation()) else []
        if self.is_asking:
            needed = max(1, frame.question_panels)
            panels = [*frame.panels[:needed], *own, *frame.panels[needed:]]
            return structs.replace(frame, notice=self.challenge, panels=panels)
        verdict, reason = self.verdict()
        return structs.replace(
            self._marked(frame),
            panels=[*own, *frame.panels],
            notice=reason,
            prompt=verdict,
            buttons=labels_of(self._buttons()),
        )

    def _marked(self, frame: Frame) -> Frame:
        """The move that was tried, and the answer only once it may be known."""
        judgement, tried = self.judgement, mark_of(self._match, self._tried)
        if judgement is None:
            return structs.replace(frame, aim=tried)
        if not self.is_done:
            return structs.replace(frame, regret=tried)
        advice = judgement.advice
        frame = structs.replace(frame, note=self.board.note_scales.scaled(advice.note, advice.seat))
        if self.gave_up:
            return structs.replace(frame, aim=mark_of(self._match, advice.move), regret=tried)
        return structs.replace(frame, aim=tried)

    @property
    def challenge(self) -> Line:
        better = f"Find a better move than “{self._played}”."
        return Line(better if self._played else self.wording.challenge, "blue")

    def verdict(self) -> tuple[Line, Line]:
        return verdict_on(self.judgement, self.gave_up)

    def explanation(self) -> list[PanelItem]:
        judgement = self.judgement
        if judgement is None:
            return list(self.wording.intro)
        tried, answer = move_options(judgement, "You tried")
        if not self.is_done:
            story = story_lines(self.stories.words(judgement), PLAYED)
            return [Options([tried], wraps=True), *story, *basis_lines(judgement)]
        rows = [tried] if self._tried else []
        if self._has_two_moves or not rows:
            rows.append(answer if rows else structs.replace(answer, text=judgement.advice_words))
        return [Options(rows, wraps=True), *reason_lines(judgement), *self.wording.on_answer]
