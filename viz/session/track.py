"""A game from one viewpoint, as the list of moments at which something visible happened."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from playhall.engine.contract.game import AnyState
from playhall.engine.match.match import Match
from playhall.engine.match.records import Step
from playhall.engine.players.entries import HUMAN
from playhall.engine.support.snapshots import Copyable, Snapshots
from playhall.engine.support.text import listed
from playhall.viz.model.presenter import Presentation, Presenter
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Tone

RECENT_MOMENTS = 6
RECENT_STEPS = 64
_FAULTS = {"crash": "crashed", "timeout": "ran out of time", "illegal": "made an illegal move"}


class _Observer(Copyable):
    """Applies steps to its own copy of the state, and shows a presenter what one seat sees.

    With no seat, it shows the overview.
    """

    def __init__(self, state: AnyState, seat: int | None, presenter: Presenter) -> None:
        self.state = state
        self.seat = seat
        self.presenter = presenter
        self.view: Any = state.overview() if seat is None else state.view(seat)
        self.lines: Sequence[Line] | None = tuple(presenter.see(self.view, self.view.news))
        """What the last step added to the log, or None if the seat could not see that step."""
        self.idle = False
        """Whether the seat has nothing to do now."""

    def follow(self, step: Step) -> None:
        state, seat = self.state, self.seat
        state.apply(step.moves)
        view = state.overview() if seat is None else state.view(seat)
        movers = state.movers()
        # A seat's news starts afresh when it moves. Until then, only the end of it is new.
        all_new = seat is None or seat in step.moves
        is_visible = all_new or view != self.view or seat in movers or not movers
        if not is_visible:
            self.lines = None
            return
        news = view.news if all_new else view.news[len(self.view.news) :]
        self.view = view
        self.idle = seat is not None and seat not in movers
        self.lines = tuple(self.presenter.see(view, news))


class Track:
    """Moments count from 0. A seat cannot tell from them how many steps it did not see."""

    def __init__(
        self,
        match: Match,
        presentation: Presentation,
        seat: int | None,
        is_own: bool = False,
        earlier: "Track | None" = None,
        advises: bool = True,
    ) -> None:
        """`is_own` says that a person on this screen plays the seat, whoever began in it.

        `earlier` is the track that this one replaces, in the same game.
        """
        if seat is None:
            presenter = presentation.table(match.options, match.names)
        else:
            names = list(match.names)
            if is_own or match.seats[seat] == HUMAN.name:
                names[seat] = HUMAN.name  # by this a presenter knows that it speaks to a person
            presenter = presentation.seat(match.briefings[seat], names)
            for view in match.views_before_opening(seat):
                list(presenter.see(view, view.news))
        presenter.advises = advises
        if earlier:
            presenter.take_on(earlier.presenter(earlier.last))
        first = _Observer(match.opening(), seat, presenter)
        self.seat = seat
        self.steps = [0]
        """The step that each moment shows. Where several steps make one moment, it is the last."""
        self.markers: list[tuple[int, Tone]] = []
        """The moments to mark on the timeline."""
        self.standings = [(0, tuple(presenter.standing()))]
        """Each moment at which the chart's numbers changed, and what they became."""
        self.faults: dict[int, Line] = {}
        """By moment, the first fault that this viewpoint may know of."""
        self.lines_acted_on = 0
        """How long the log was when the seat last decided something, or a stand-in did."""
        self._match = match
        self._first_steps = [0]
        self._log = list(first.lines or ())
        self._log_sizes = [len(self._log)]
        """By moment, how long the log was."""
        self._followed = 0
        self._recent = {0: presenter.copy()}
        """By step, the presenters of the newest moments, so that a live game is never rewound."""
        self._observers = Snapshots(first, lambda observer, n: observer.follow(match.steps[n]))

    @property
    def last(self) -> int:
        """The newest moment."""
        return len(self.steps) - 1

    def catch_up(self, steps: int) -> None:
        """Follow the match until `steps` steps have been taken in."""
        for step in range(self._followed + 1, steps + 1):
            observer = self._observers.at(step)
            if self._is_decision(self._match.steps[step - 1]):
                self.lines_acted_on = len(self._log)
            if observer.lines is not None:
                faults = self._fault_lines(step)
                self._add(step, observer, [*observer.lines, *self._stand_in_lines(step), *faults])
                if faults:
                    self.faults[self.last] = faults[0]
                if step == self.steps[-1] and steps - step < RECENT_STEPS:
                    self._keep_recent(observer.presenter)
            self._followed = step

    def _is_decision(self, step: Step) -> bool:
        seat = self.seat
        if seat is None or seat not in step.moves:
            return False
        return step.made_by.get(seat) in (None, "stand-in")

    def _keep_recent(self, presenter: Presenter) -> None:
        self._recent[self.steps[-1]] = presenter.copy()
        for step in self._recent.keys() - self.steps[-RECENT_MOMENTS:]:
            del self._recent[step]

    def _add(self, step: int, observer: _Observer, lines: Sequence[Line]) -> None:
        self._log += lines
        if observer.presenter.is_new_moment():
            self._first_steps.append(step)
            self.steps.append(step)
            self._log_sizes.append(len(self._log))
        elif not observer.idle:  # a seat's moment stays at its turn, where its thoughts are
            self.steps[-1] = step
            self._log_sizes[-1] = len(self._log)
        if marked := [line for line in lines if line.marker]:
            self.markers.append((self.last, marked[-1].tone))
        standing = tuple(observer.presenter.standing())
        if standing != self.standings[-1][1]:
            self.standings.append((self.last, standing))

    def _stand_in_lines(self, step: int) -> list[Line]:
        made_by = self._match.steps[step - 1].made_by if self.seat is None else {}
        names = [self._match.names[seat] for seat in sorted(made_by) if made_by[seat] == "stand-in"]
        return [Line(f"A stand-in moved for {listed(names, 4)}.", "dim")] if names else []

    def _fault_lines(self, step: int) -> list[Line]:
        return [
            Line(
                f"{self._match.names[fault.seat]} (seat {fault.seat}) "
                f"{_FAULTS[fault.kind]}: {fault.message}",
                "red",
                marker=True,
            )
            for fault in self._match.steps[step - 1].faults
            if self.seat in (None, fault.seat)
        ]

    def moment_at(self, step: int) -> int:
        return bisect_right(self._first_steps, step) - 1

    def presenter(self, moment: int) -> Presenter:
        """The presenter as it was at `moment`. Use it at once: the next call may change it."""
        return self.presenter_at(self.steps[moment])

    def presenter_at(self, step: int) -> Presenter:
        """The same after so many steps, which may be in the middle of a moment."""
        return self._recent[step] if step in self._recent else self._observers.at(step).presenter

    def log(self, moment: int, most: int) -> list[Line]:
        """The latest lines as of `moment`, oldest first."""
        end = self._log_sizes[moment]
        return self._log[max(0, end - most) : end]

    def log_size(self, moment: int) -> int:
        return self._log_sizes[moment]

    def lines_since(self, start: int, moment: int) -> list[Line]:
        """The log as of `moment`, without its first `start` lines."""
        return self._log[start : self._log_sizes[moment]]

    def lines_of(self, moment: int) -> list[Line]:
        """The lines that `moment` added to the log."""
        return self.lines_since(self._log_sizes[moment - 1] if moment else 0, moment)
