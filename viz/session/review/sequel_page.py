"""Plays out what could follow a move on the board, in an imagined world."""

from functools import partial

from msgspec import structs

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.match.match import Match
from playhall.engine.support.text import clean
from playhall.viz.model.frame import Frame, Timeline
from playhall.viz.model.scene import Line, Panel, PanelItem
from playhall.viz.model.theme import Tone
from playhall.viz.session.binding import Binding, bind, labels_of
from playhall.viz.session.build_frame import mark_of
from playhall.viz.session.preferences import Preferences
from playhall.viz.session.review.board_page import WORK_POLL, BoardPage, Keys, board_of
from playhall.viz.session.review.stories import Imagining
from playhall.viz.session.review.wording import ADVISED, PLAYED, example_lines, move_row
from playhall.viz.session.sequels import ToldSequel

PACE = 1.2
"""Seconds for each moment, which is slower than most games are watched."""
QUIET_PACE = 0.5
"""The same for a moment that has nothing to read."""
NO_WORLD = "This game cannot imagine what its seats do not see, so nothing can be played out."


class SequelPage(BoardPage):
    help = (
        ("1, 2", "what could follow the move that was played, or the coach's"),
        ("Enter", "the other move, and then back"),
        ("Space", "play or pause"),
        ("← →", "one step back or forward"),
        ("v", "what the seat sees, or all of the imagined world"),
        ("t", "in a review, try again from there"),
        ("Esc", "back to the real game"),
    )

    def __init__(
        self,
        match: Match,
        judgement: Judgement,
        task: Imagining,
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
        self.sequel: ToldSequel | None = None
        self._sees_all = False
        self._speed = 1.0
        self.task = task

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
        self._keep_pace()
        wait = None if self.board.card else playback.tick(now)
        if playback.at_latest:
            playback.pause()
        self._keep_pace()
        return wait and min(wait, playback.interval)

    def _keep_pace(self) -> None:
        playback = self.board.playback
        is_quiet = playback.moment > self._first and not playback.track.lines_of(playback.moment)
        pace = QUIET_PACE if is_quiet else PACE
        playback.speed = self._speed * self.board.presentation.pace / pace

    def _change_speed(self, direction: int) -> None:
        playback = self.board.playback
        playback.speed = self._speed
        playback.change_speed(direction)
        self._speed = playback.speed
        self._keep_pace()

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
            keys.append(Binding(("-", "_"), "-", "", partial(self._change_speed, -1)))
            keys.append(Binding(("+", "="), "+", "", partial(self._change_speed, 1)))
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
        words = (judgement.played_words, judgement.advice_words)[self.side]
        moment, last = playback.moment - first, playback.track.last - first
        log = playback.track.lines_since(playback.track.log_size(first), playback.moment)
        move = (judgement.played, judgement.advice.move)[self.side]
        if moment:
            _, move = self._next_move() or (None, "")
        mark = mark_of(self.board.match, move)
        is_worse = not moment and self.side == PLAYED and not judgement.agrees
        return structs.replace(
            frame,
            viewpoint="Imagined: all visible" if self._sees_all else "Imagined",
            aim=None if is_worse else mark,
            regret=mark if is_worse else None,
            panels=[self._panel(), *frame.panels],
            log=log,
            prompt=self._prompt(frame, words),
            buttons=labels_of(self._buttons()),
            timeline=Timeline(
                moment,
                last,
                [(at - first, tone) for at, tone in frame.timeline.markers if at > first],
                frame.timeline.label if playback.viewpoint is not None else "",
                playback.playing,
                self._speed,
                playback.interval,
            ),
            imagined=f"Imagined: what could follow “{words}”",
        )

    def _next_move(self) -> tuple[int, str] | None:
        """Who makes the next move and what it is, in a game that has no secrets to keep."""
        playback = self.board.playback
        if playback.at_latest or self.board.presentation.secrets:
            return None
        return next(iter(self.board.match.played(playback.shown_step + 1).items()))

    def _panel(self) -> Panel:
        items: list[PanelItem] = []
        for side in self.sides:
            items.append(move_row(self._judgement, self._played, side, side == self.side))
            if self.sequel:
                tone: Tone = "text" if side == self.side else "dim"
                items.append(Line(self.task.results[side].words, tone))
        if self.sequel:
            items += example_lines(self._judgement)
        return Panel("What could follow", items)

    def _prompt(self, frame: Frame, move_words: str) -> Line:
        playback = self.board.playback
        if self.task.failure:
            return Line(clean(f"It cannot be played out: {self.task.failure!r}", 150), "red")
        if self.sequel is None:
            return Line("Imagining…", "blue") if self.task.busy else Line(NO_WORLD, "orange")
        if playback.moment == self._first:
            return Line(f"Suppose that the move is “{move_words}”.", "blue")
        if playback.at_latest:
            return Line(self.sequel.result, "blue")
        if coming := self._next_move():
            seat, move = coming
            lead = "You go on with" if seat == self.sequel.seat else "The reply is"
            return Line(f"{lead} “{move}”.")
        news = playback.track.lines_of(playback.moment)
        return Line(news[-1].text) if news else frame.prompt
