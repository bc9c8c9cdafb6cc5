"""Plays out what could follow a move on the board, in an imagined world."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.sequels import Sequel
from playhall.engine.match.match import Match
from playhall.engine.support.text import clean
from playhall.viz.model.frame import Frame, Timeline
from playhall.viz.model.scene import Line, Options, Panel
from playhall.viz.session.binding import Binding, bind, labels_of
from playhall.viz.session.build_frame import mark_of
from playhall.viz.session.preferences import Preferences
from playhall.viz.session.review.study import WORK_POLL, Keys, Study, board_of
from playhall.viz.session.review.wording import move_options
from playhall.viz.session.sequels import sequels_of

PLAYED, ADVISED = 0, 1
PACE = 1.0
"""Seconds for each moment, which is slower than most games are watched."""
NO_WORLD = "This game cannot imagine what its seats do not see, so nothing can be played out."


class SequelPage(Study):
    help = (
        ("1, 2", "what could follow the move that was played, or the coach's"),
        ("Enter", "the other move, and then back"),
        ("Space", "play or pause"),
        ("← →", "one step back or forward"),
        ("v", "what the seat sees, or all of the imagined world"),
        ("Esc", "back to the real game"),
    )

    def __init__(
        self,
        match: Match,
        judgement: Judgement,
        preferences: Preferences,
        leaving: Keys,
        side: int = PLAYED,
        played: str = "Played",
        alone: bool = False,
    ) -> None:
        """With `alone`, the other side is not offered, as it would give an answer away."""
        seat, step = judgement.advice.seat, judgement.advice.step
        super().__init__(board_of(match, preferences, step), preferences)
        self.board.playback.look_at(seat, step)
        self.side = side
        self._judgement = judgement
        self._leaving = leaving
        self._played = played
        self._alone = alone
        self.sides = (side,) if alone else (PLAYED, ADVISED)
        self.sequel: Sequel | None = None
        self._sees_all = False

        def imagine() -> Iterator[Sequel]:
            yield from sequels_of(match, judgement) or ()

        self.task = self.work_out(imagine)

    @property
    def _first(self) -> int:
        """The moment at which the move is made."""
        playback = self.board.playback
        return playback.track.moment_at(self.sequel.start) if self.sequel else playback.moment

    def show(self, side: int) -> None:
        self.side = side
        if len(self.task.results) <= side:
            return
        sequel = self.sequel = self.task.results[side]
        self.board = board_of(sequel.match, self.preferences, len(sequel.match.steps))
        self.board.focus = sequel.seat
        playback = self.board.playback
        playback.look_through(None if self._sees_all else sequel.seat)
        playback.speed *= self.board.presentation.pace / PACE
        self._play()

    def _play(self) -> None:
        playback = self.board.playback
        if playback.at_latest or playback.moment < self._first:
            playback.seek(self._first)
        playback.playing = True

    def _toggle_view(self) -> None:
        self._sees_all = not self._sees_all
        self.show(self.side)

    def advance(self, now: float) -> float | None:
        if self.sequel is None:
            if self.task.busy:
                return WORK_POLL
            self.show(self.side)
        playback = self.board.playback
        wait = None if self.board.card else playback.tick(now)
        if playback.at_latest:
            playback.pause()
        return wait

    def go_to(self, moment: int) -> None:
        self.board.playback.seek(self._first + moment)

    def step_by(self, moments: int) -> None:
        self.go_to(max(0, self.board.playback.moment - self._first + moments))

    def _buttons(self) -> list[Binding]:
        if self.sequel is None or self._alone or self.side == ADVISED:
            return [Binding(("enter", "escape"), "Enter", "back to the real game", self.close)]
        other = "the coach's move" if self._judgement.agrees else "the better move"
        return [bind("enter", f"now {other}", partial(self.show, ADVISED))]

    def keys(self) -> list[Binding]:
        keys = [*self._buttons(), bind("escape", "back", self.close)]
        playback = self.board.playback
        if self.sequel:
            if playback.playing:
                keys.append(bind("space", "pause", playback.pause))
            else:
                keys.append(bind("space", "again" if playback.at_latest else "play", self._play))
            keys += self.step_keys()
            keys.append(Binding(("-", "_"), "-", "", partial(playback.change_speed, -1)))
            keys.append(Binding(("+", "="), "+", "", partial(playback.change_speed, 1)))
            if self.board.presentation.secrets:
                label = "hide secrets" if self._sees_all else "show secrets"
                keys.append(bind("v", label, self._toggle_view))
        if not self._alone:
            keys += [
                bind(str(side + 1), "", partial(self.show, side)) for side in (PLAYED, ADVISED)
            ]
        return [*keys, *self._leaving()]

    def dress(self, frame: Frame) -> Frame:
        playback, judgement, first = self.board.playback, self._judgement, self._first
        move = (judgement.played, judgement.advice.move)[self.side]
        words = (judgement.played_words, judgement.advice_words)[self.side]
        options = move_options(judgement, self._played, self.side)
        if self._alone:
            options = Options(options.rows[self.side :][:1], 0, wraps=True)
        told = [Line(self.sequel.words)] if self.sequel else []
        moment, last = playback.moment - first, playback.track.last - first
        log = playback.track.lines_since(playback.track.log_size(first), playback.moment)
        return structs.replace(
            frame,
            viewpoint="Imagined: all visible" if self._sees_all else "Imagined",
            aim=None if moment else mark_of(self.board.match, move),
            panels=[Panel("What could follow", [options, *told]), *frame.panels],
            log=log,
            prompt=self._prompt(frame, words),
            buttons=labels_of(self._buttons()),
            timeline=Timeline(
                moment,
                last,
                [(at - first, tone) for at, tone in frame.timeline.markers if at > first],
                frame.timeline.label if playback.viewpoint is not None else "",
                playback.playing,
                playback.speed * PACE / self.board.presentation.pace,
                playback.interval,
            ),
            imagined=f"Imagined: what could follow “{words}”",
        )

    def _prompt(self, frame: Frame, move_words: str) -> Line:
        playback = self.board.playback
        if self.task.failure:
            return Line(clean(f"It cannot be played out: {self.task.failure!r}", 150), "red")
        if self.sequel is None:
            return Line("Imagining…", "blue") if self.task.busy else Line(NO_WORLD, "orange")
        if playback.moment == self._first:
            return Line(f"Suppose that the move is “{move_words}”.", "blue")
        return Line(self.sequel.words, "blue") if playback.at_latest else frame.prompt
