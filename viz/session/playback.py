"""The cursor: which moment of a game is on show, from whose viewpoint, and how fast it moves."""

import math
from collections.abc import Collection, Sequence

from msgspec import structs

from playhall.engine.match.match import Match
from playhall.engine.table.connection import Connection, Rights
from playhall.engine.table.live import LiveGame, Progress, TurnId
from playhall.viz.model.presenter import Presentation, Presenter
from playhall.viz.session.track import Track

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64, 256)
LEAD = 2_000
"""Steps that bots may play ahead of the cursor, so that a pause stops an endless game too."""
KEPT_TRACKS = 8
POLL = 0.03
"""Seconds between looks at busy bots, and the least between two frames."""
BRISK_PACE = 0.16
"""Seconds for a moment that a person need not study: see `Playback.interval`."""
ORDER_HASTE = 2.5
HURRIED_MOMENTS = 12
"""With more moments than this to go, a person who is out is hurried in proportion."""
BEAT = 0.35
"""The most seconds for which an event holds up the next moment, in a hosted game."""
MOST_BEHIND = 3
"""Moments by which a hosted game's cursor may lag the table."""


class Playback:
    """Moves a cursor through a replay, or through a live game, which is a replay that grows.

    Between calls of `sync` it shows the game as it last saw it, whatever other screens do.
    """

    def __init__(
        self,
        source: Match | Connection,
        presentation: Presentation,
        speed: float,
        until: int | None = None,
        hosted: bool = False,
        asked: int | None = None,
    ) -> None:
        """With `until`, the steps of a match after that one are not shown.

        A seat that moves there can be `asked` for a move, which is not played: see `pose`.
        """
        self.hosted = hosted
        """See `Preferences.hosted`."""
        if isinstance(source, Connection):
            self.connection: Connection | None = source
            self.progress = source.game.progress()
        else:
            self.connection = None
            self.progress = _progress_of(source, until)
        self.seats: Sequence[int] = self.connection.seats if self.connection else ()
        """The seats that people play on this screen."""
        self._is_test = asked is not None
        if asked is not None:
            self.seats = (asked,)
            self.pose(True)
        self.in_play = bool(self.seats)
        """Whether people on this screen are playing, and have not yet been shown the end."""
        self.ordered_seats: set[int] = set()
        """Those of `seats` that a standing order is playing."""
        self.names = self.match.names
        """As the tracks know them. In a room they may change during play."""
        self.speed = speed
        self._step = 0
        self._furthest_step = 0
        self.playing = False
        self._presentation = presentation
        self._skipping = False
        self._move_unseen = False
        self._shown_at: float | None = None
        self._horizon = 0.0
        self._tracks: dict[int | None, Track] = {}
        self.track = self.track_of(self.seats[0] if self.seats else None)
        self.sync()

    # The game, as of the last `sync`

    @property
    def live(self) -> LiveGame | None:
        return self.connection.game if self.connection else None

    @property
    def rights(self) -> Rights:
        return self.connection.rights if self.connection else Rights()

    @property
    def is_posed(self) -> bool:
        """Whether a person is asked for a move in a match that is not live."""
        return self.connection is None and bool(self.progress.turns)

    def pose(self, is_open: bool) -> None:
        """Open the turn of the seat that is asked, or close it."""
        turns = {seat: TurnId(seat, 0, 0) for seat in self.seats} if is_open else {}
        self.progress = structs.replace(self.progress, turns=turns)

    @property
    def keeps_up(self) -> bool:
        """Whether the cursor must stay with the table, which does not wait for this screen."""
        return self.hosted and self.in_play

    @property
    def match(self) -> Match:
        return self.progress.match

    @property
    def last_step(self) -> int:
        return self.progress.steps

    @property
    def busy(self) -> bool:
        return self.progress.busy

    # The position on show

    @property
    def step(self) -> int:
        """Where the cursor is."""
        return self._step

    @step.setter
    def step(self, step: int) -> None:
        self._step = step
        self._furthest_step = max(self._furthest_step, step)

    @property
    def watched(self) -> int:
        """The furthest moment that has been on show."""
        return self.track.moment_at(self._furthest_step)

    @property
    def viewpoint(self) -> int | None:
        """The seat whose view is on show, or None for a spectator, who sees everything."""
        return self.track.seat

    @property
    def may_see_all(self) -> bool:
        """Whether other seats' views and the bots' thoughts may be shown."""
        return self.rights.other_views or not self.in_play

    @property
    def moment(self) -> int:
        return self.track.moment_at(self.step)

    @property
    def shown_step(self) -> int:
        """The step whose position is on show."""
        return self.track.steps[self.moment]

    @property
    def movers(self) -> Collection[int]:
        """The seats that move from the position on show."""
        if self.shown_step < self.last_step:
            return self.match.steps[self.shown_step].moves
        return self.progress.waiting

    @property
    def presenter(self) -> Presenter:
        return self.track.presenter(self.moment)

    @property
    def at_latest(self) -> bool:
        """Whether the newest moment is on show."""
        return self.moment == self.track.last

    @property
    def at_end(self) -> bool:
        """Whether the game is over, and its last moment is on show."""
        return self.at_latest and not self.progress.waiting

    @property
    def interval(self) -> float:
        """Seconds from one moment to the next.

        They are fewer under a standing order, and between markers for a person who is out.
        """
        pace = self._presentation.pace
        if self.viewpoint in self.ordered_seats:
            pace = min(pace, max(BRISK_PACE, pace / ORDER_HASTE))
        elif self._is_hurried():
            to_go = self.track.last - self.moment
            pace = min(pace, BRISK_PACE) / max(1, to_go / HURRIED_MOMENTS)
        return pace / self.speed

    def _is_hurried(self) -> bool:
        if not (self.in_play and self.playing and self.presenter.is_out()) or self.at_latest:
            return False
        return not any(line.marker for line in self.track.lines_of(self.moment))

    def time_left(self, now: float) -> float:
        """Seconds until the moment on show has had its time."""
        if self._shown_at is None:
            self._shown_at = now
        return self._shown_at + self.interval - now

    def track_of(self, viewpoint: int | None) -> Track:
        """An up-to-date track. The few that were last asked for are kept."""
        if viewpoint not in self.seats and not self.may_see_all:
            raise ValueError("During play, a screen may see only its own seats.")
        track = self._tracks.pop(viewpoint, None)
        if track is None:
            is_own, advises = viewpoint in self.seats, not self._is_test
            track = Track(self.match, self._presentation, viewpoint, is_own, advises=advises)
        self._tracks[viewpoint] = track
        if len(self._tracks) > KEPT_TRACKS:
            del self._tracks[next(iter(self._tracks))]
        track.catch_up(self.last_step)
        return track

    # Following a live game

    def sync(self) -> None:
        """Take in what has been played, or taken back, since the last call."""
        if self.connection:
            # A seat's cursor stays put through steps that it cannot see, so count those too.
            reached = self.last_step if self.at_latest else self.step
            if self._horizon < reached + LEAD / 2:
                self._run_to(reached + LEAD)
            epoch = self.progress.epoch
            self.progress = self.connection.game.progress()
            if self.progress.epoch != epoch:
                self._follow_undo()
            if self.match.names != self.names:
                self._follow_names()
        self.track.catch_up(self.last_step)
        if self._move_unseen and not self.at_latest:
            self._show(self.moment + 1)
        if self._skipping:
            self.step = self.last_step
            self._skipping = self.busy

    def follow_match(self) -> None:
        """Show the newest step of a match that is being played with no live game."""
        self.progress = _progress_of(self.match, None)
        self.sync()
        self.show_latest()

    def _follow_names(self) -> None:
        """Tell the game again under its new names. The cursor stays where it is."""
        self.names, seat = self.match.names, self.viewpoint
        self.track = Track(self.match, self._presentation, seat, seat in self.seats, self.track)
        self._tracks = {seat: self.track}

    def _follow_undo(self) -> None:
        """Start again from the game as it now stands, with other seats' secrets closed again."""
        viewpoint = self.viewpoint
        if self.seats and viewpoint not in self.seats:
            viewpoint = self.seats[0]
        self.in_play = bool(self.seats)
        self.pause()
        self._tracks = {}
        self.track = self.track_of(viewpoint)
        self._furthest_step = 0
        self._show(self.track.last)
        self._run_to(self.last_step + LEAD)
        self.playing = True

    def _run_to(self, horizon: float) -> None:
        self._horizon = horizon
        if self.connection:
            self.connection.run_to(horizon)

    def follow_move(self) -> None:
        """A person has just moved: show it as soon as its step is taken, and play on."""
        self.playing = self._move_unseen = True
        self.sync()

    # Moving the cursor

    def tick(self, now: float) -> float | None:
        """Move on if it is time. Returns the seconds until the next tick, or None to sleep."""
        self.sync()
        if self._shown_at is None:
            self._shown_at = now
        if not self.playing or self.at_latest:
            return POLL if self.busy else None
        due = int((now - self._shown_at) / self.interval)
        if due:
            # Only a speed beyond the frame rate skips moments; a stall does not.
            most = math.ceil(2 * POLL / self.interval)
            self._show(self._next_stop(self.moment + min(due, most)))
            self._shown_at = now
        return max(POLL, self._shown_at + self.interval - now)

    def keep_up(self, now: float) -> float | None:
        """Show each moment as soon as it exists, unless the one before has news to be read."""
        if self.track.last - self.moment > MOST_BEHIND:
            self._show(self.track.last - MOST_BEHIND)
        while not self.at_latest:
            left = self.time_left(now) - max(0, self.interval - BEAT)
            if left > 0 and self.track.lines_of(self.moment):
                return left
            self._show(self.moment + 1)
        self.time_left(now)  # the moment's time starts now
        return None

    def _next_stop(self, moment: int) -> int:
        """`moment`, or for a person in play, any marked moment on the way there."""
        if self.in_play:
            for between in range(self.moment + 1, min(moment, self.track.last)):
                if any(line.marker for line in self.track.lines_of(between)):
                    return between
        return moment

    def _show(self, moment: int) -> None:
        self.step = self.track.steps[max(0, min(moment, self.track.last))]
        self._shown_at = None
        self._move_unseen = False

    def show_latest(self) -> None:
        self.sync()
        self._show(self.track.last)

    def play(self) -> None:
        if self.at_end:
            self._show(0)
        self.playing = True

    def pause(self) -> None:
        self.playing = False
        if self._skipping:
            self._skipping = False
            self._run_to(0)

    def seek(self, moment: int) -> None:
        self.pause()
        self._show(moment)

    def seek_by(self, moments: int) -> None:
        self.seek(self.moment + moments)

    def seek_marker(self, direction: int) -> None:
        """Go to the next marker or the previous one, or failing that to the end or the start."""
        marked = [moment for moment, _ in self.track.markers]
        if direction > 0:
            self.seek(min((m for m in marked if m > self.moment), default=self.track.last))
        else:
            self.seek(max((m for m in marked if m < self.moment), default=0))

    def skip_ahead(self) -> None:
        """Go to the newest moment, and stay there while the bots have moves to make."""
        self._skipping = True
        self._run_to(math.inf)
        self.sync()

    def change_speed(self, direction: int) -> None:
        if direction > 0:
            self.speed = min((s for s in SPEEDS if s > self.speed), default=SPEEDS[-1])
        else:
            self.speed = max((s for s in SPEEDS if s < self.speed), default=SPEEDS[0])

    def look_through(self, viewpoint: int | None) -> None:
        self.track = self.track_of(viewpoint)
        self._move_unseen = False
        self.sync()

    def look_at(self, seat: int, step: int) -> None:
        self.look_through(seat)
        self.seek(self.track.moment_at(step))


def _progress_of(match: Match, until: int | None) -> Progress:
    if until is None or until >= len(match.steps):
        return Progress(match, len(match.steps), dict(match.waiting))
    waiting = {seat: match.view(seat, until) for seat in match.steps[until].moves}
    return Progress(match, until, waiting)
