"""A game as one pair of eyes saw it: the moments at which something visible happened."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from playhall.engine.contract.game import AnyState
from playhall.engine.match.match import Match
from playhall.engine.match.records import Step
from playhall.engine.support.snapshots import Copyable, Snapshots
from playhall.viz.model.presenter import Presentation, Presenter
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Tone

_FAULTS = {"crash": "crashed", "timeout": "ran out of time", "illegal": "made an illegal move"}


class _Witness(Copyable):
    """Runs the rules, and shows a presenter what one seat sees, or everything."""

    def __init__(self, state: AnyState, seat: int | None, presenter: Presenter) -> None:
        self.state = state
        self.seat = seat
        self.presenter = presenter
        self.view: Any = state.overview() if seat is None else state.view(seat)
        self.lines: Sequence[Line] | None = tuple(presenter.see(self.view, self.view.news))
        """What the last step added to the log, or None if it could not be seen."""
        self.idle = False
        """Whether the seat has nothing to do now."""

    def follow(self, step: Step) -> None:
        state, seat = self.state, self.seat
        state.apply(step.moves)
        view = state.overview() if seat is None else state.view(seat)
        movers = state.movers()
        afresh = seat is None or seat in step.moves
        if afresh or view != self.view or seat in movers or not movers:
            news = view.news if afresh else view.news[len(self.view.news) :]
            self.view, self.idle = view, seat is not None and seat not in movers
            self.lines = tuple(self.presenter.see(view, news))
        else:
            self.lines = None


class Track:
    """Moments count from 0. For a seat, their numbers say nothing of the steps between them."""

    def __init__(self, match: Match, presentation: Presentation, seat: int | None) -> None:
        if seat is None:
            presenter = presentation.table(match.options, match.seats)
        else:
            presenter = presentation.seat(match.briefings[seat], match.seats)
        first = _Witness(match.opening(), seat, presenter)
        self.seat = seat
        self.steps = [0]
        """The step that each moment shows: its last, where several steps make one moment."""
        self._starts = [0]
        self.markers: list[tuple[int, Tone]] = []
        self.standings = [(0, tuple(presenter.standing()))]
        """Each moment at which the chart's numbers changed, and what they became."""
        self.faults: dict[int, Line] = {}
        self._match = match
        self._log = list(first.lines or ())
        self._log_sizes = [len(self._log)]
        self._followed = 0
        self._witnesses = Snapshots(first, lambda witness, n: witness.follow(match.steps[n]))

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    def catch_up(self, steps: int) -> None:
        for step in range(self._followed + 1, steps + 1):
            witness = self._witnesses.at(step)
            if witness.lines is not None:
                faults = self._fault_lines(step)
                self._add(step, witness, [*witness.lines, *faults])
                if faults:
                    self.faults[self.last] = faults[0]
            self._followed = step

    def _add(self, step: int, witness: _Witness, lines: Sequence[Line]) -> None:
        self._log += lines
        if witness.presenter.is_new_moment():
            self._starts.append(step)
            self.steps.append(step)
            self._log_sizes.append(len(self._log))
        elif not witness.idle:  # a seat's moment stays at its turn, where its thoughts are
            self.steps[-1], self._log_sizes[-1] = step, len(self._log)
        self.markers += [(self.last, line.tone) for line in lines if line.marker][-1:]
        if (standing := tuple(witness.presenter.standing())) != self.standings[-1][1]:
            self.standings.append((self.last, standing))

    def _fault_lines(self, step: int) -> list[Line]:
        return [
            Line(
                f"{self._match.seats[fault.seat]} (seat {fault.seat}) "
                f"{_FAULTS[fault.kind]}: {fault.message}",
                "red",
                marker=True,
            )
            for fault in self._match.steps[step - 1].faults
            if self.seat in (None, fault.seat)
        ]

    def moment_at(self, step: int) -> int:
        return bisect_right(self._starts, step) - 1

    def presenter(self, moment: int) -> Presenter:
        return self._witnesses.at(self.steps[moment]).presenter

    def log(self, moment: int, most: int) -> list[Line]:
        """The latest lines as of `moment`, oldest first."""
        end = self._log_sizes[moment]
        return self._log[max(0, end - most) : end]

    def lines_of(self, moment: int) -> list[Line]:
        return self._log[self._log_sizes[moment - 1] if moment else 0 : self._log_sizes[moment]]
