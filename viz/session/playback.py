"""The cursor: which moment of a game is on show, through whose eyes, and how fast it moves."""

import math
from collections.abc import Collection

from playhall.engine.match.match import Match
from playhall.engine.table.live import LiveGame
from playhall.viz.model.presenter import Presentation, Presenter
from playhall.viz.session.track import Track

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64, 256)
LEAD = 2_000
"""Steps that bots may play ahead of the cursor, so that a pause stops an endless game too."""
KEPT_TRACKS = 8
POLL = 0.03
"""Seconds between looks at busy bots, and the least between two frames."""


class Playback:
    """Serves a replay and a live match alike: the second is one that still grows."""

    def __init__(
        self,
        source: Match | LiveGame,
        presentation: Presentation,
        viewpoint: int | None,
        speed: float,
        until: int | None = None,
    ) -> None:
        """With `until`, the steps after that one are kept back."""
        self.live = source if isinstance(source, LiveGame) else None
        self.match = source.match if isinstance(source, LiveGame) else source
        self.speed = speed
        self.step = 0
        self.playing = False
        self.known = len(self.match.steps)
        """The steps played so far, as of the last `sync`. Likewise `awaited` and `busy`."""
        self.awaited = tuple(self.match.waiting)
        if until is not None and until < self.known:
            self.known, self.awaited = until, tuple(self.match.steps[until].moves)
        self.busy = False
        self._presentation = presentation
        self._hurrying = False
        self._move_unseen = False
        self._shown_at: float | None = None
        self._horizon = 0.0
        self._tracks: dict[int | None, Track] = {}
        self.track = self.track_of(viewpoint)
        self.sync()

    @property
    def viewpoint(self) -> int | None:
        return self.track.seat

    @property
    def moment(self) -> int:
        return self.track.moment_at(self.step)

    @property
    def shown(self) -> int:
        """The step whose position is on show."""
        return self.track.steps[self.moment]

    @property
    def movers(self) -> Collection[int]:
        """The seats that move from the position on show."""
        return self.match.steps[self.shown].moves if self.shown < self.known else self.awaited

    @property
    def presenter(self) -> Presenter:
        return self.track.presenter(self.moment)

    @property
    def at_head(self) -> bool:
        return self.moment == self.track.last

    @property
    def at_end(self) -> bool:
        return self.at_head and not self.awaited

    @property
    def interval(self) -> float:
        return self._presentation.pace / self.speed

    def track_of(self, viewpoint: int | None) -> Track:
        """Up to date. The few that were last asked for are kept."""
        track = self._tracks.pop(viewpoint, None) or Track(
            self.match, self._presentation, viewpoint
        )
        self._tracks = dict([*self._tracks.items()][-KEPT_TRACKS:]) | {viewpoint: track}
        track.catch_up(self.known)
        return track

    def sync(self) -> None:
        """Take in what has been played since the last look."""
        if self.live:
            # A seat's cursor stays put through steps that it cannot see, so count from the head.
            reached = self.known if self.at_head else self.step
            if self._horizon < reached + LEAD / 2:
                self._run_to(reached + LEAD)
            self.known, self.awaited, self.busy = self.live.progress()
        self.track.catch_up(self.known)
        if self._move_unseen and not self.at_head:
            self._show(self.moment + 1)
        if self._hurrying:
            self.step = self.known
            self._hurrying = self.busy

    def _run_to(self, horizon: float) -> None:
        self._horizon = horizon
        if self.live:
            self.live.run_to(horizon)

    def tick(self, now: float) -> float | None:
        """Move on if it is time. Returns the seconds until the next tick, or None to sleep."""
        self.sync()
        if self._shown_at is None:
            self._shown_at = now
        if not self.playing or self.at_head:
            return POLL if self.busy else None
        due = int((now - self._shown_at) / self.interval)
        if due:
            # Only a speed beyond the frame rate skips moments; a stall does not.
            self._show(self.moment + min(due, math.ceil(2 * POLL / self.interval)))
            self._shown_at = now
        return max(POLL, self._shown_at + self.interval - now)

    def _show(self, moment: int) -> None:
        self.step = self.track.steps[max(0, min(moment, self.track.last))]
        self._shown_at, self._move_unseen = None, False

    def play(self) -> None:
        if self.at_end:
            self._show(0)
        self.playing = True

    def pause(self) -> None:
        self.playing = False
        if self._hurrying:
            self._hurrying = False
            self._run_to(0)

    def seek(self, moment: int) -> None:
        self.pause()
        self._show(moment)

    def seek_marker(self, direction: int) -> None:
        """Go to the next marker or the previous one, or failing that to the end or the start."""
        marked = [moment for moment, _ in self.track.markers]
        if direction > 0:
            self.seek(min((m for m in marked if m > self.moment), default=self.track.last))
        else:
            self.seek(max((m for m in marked if m < self.moment), default=0))

    def hurry(self) -> None:
        """Go to the newest moment, and stay there while the bots have moves to make."""
        self._hurrying = True
        self._run_to(math.inf)
        self.sync()

    def follow_move(self) -> None:
        """A person has just moved: show it as soon as its step is taken, and play on."""
        self.playing = self._move_unseen = True
        self.sync()

    def change_speed(self, direction: int) -> None:
        faster = [speed for speed in SPEEDS if speed > self.speed]
        slower = [speed for speed in SPEEDS if speed < self.speed]
        self.speed = min(faster, default=SPEEDS[-1]) if direction > 0 else max(slower or SPEEDS[:1])

    def look_through(self, viewpoint: int | None) -> None:
        self.track = self.track_of(viewpoint)
        self._move_unseen = False
        self.sync()

    def look_at(self, seat: int, step: int) -> None:
        self.look_through(seat)
        self.seek(self.track.moment_at(step))

    def undo(self, step: int) -> None:
        assert self.live is not None
        self.pause()
        self.live.undo(step)
        self.step = self.known = step
        self._tracks = {}
        self.look_through(self.viewpoint)
