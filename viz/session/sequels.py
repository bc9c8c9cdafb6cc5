"""Cuts what follows a move to a length worth watching, and says what happens in it."""

from collections.abc import Sequence

from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.par_words import figure
from playhall.engine.analysis.sequels import WORK, Sequel, typical_pair
from playhall.engine.analysis.trying import Attempt
from playhall.engine.match.match import Match
from playhall.viz.model.presenter import load_presentation
from playhall.viz.model.scene import Line
from playhall.viz.session.decisions import seat_track
from playhall.viz.session.track import Track

FEWEST_MOMENTS = 4
MOST_MOMENTS = 12
"""The limits on what is shown. To reach the end of a play-out, it may be twice the most."""
ALL_WORK = 4 * WORK
"""For the sequels of many mistakes together."""
NO_GAIN = "This time it does no better: its gain is only on average."
_VERDICTS = {"won": "win", "drew": "draw", "lost": "lose"}


class ToldSequel(Sequel, frozen=True):
    result: str
    """The end of its words, which says what the move comes to."""


Sequels = tuple[ToldSequel, ToldSequel]
"""What follows the move played, and what follows the better one."""


def sequels_of(match: Match, judgement: Judgement) -> Sequels | None:
    """None if the game has secrets and no sampler."""
    return sequels_of_all(match, [judgement]).get(judgement.advice.step)


def sequels_of_all(match: Match, judgements: Sequence[Judgement]) -> dict[int, Sequels]:
    """By step, for some decisions of one seat. The more there are, the fewer worlds each gets."""
    found, coach = {}, None
    for judgement in sorted(judgements, key=lambda each: each.advice.step):
        advice = judgement.advice
        coach = coach or Coach(match, advice.seat)
        coach.reach(advice.step)
        if pair := typical_pair(coach, judgement, min(WORK, ALL_WORK // len(judgements))):
            played, better = (_Story(match, advice.seat, attempt) for attempt in pair)
            is_untypical = judgement.is_mistake and pair[1].worth <= pair[0].worth
            found[advice.step] = (
                played.sequel(judgement.played, better),
                better.sequel(advice.move, played, NO_GAIN if is_untypical else ""),
            )
    return found


class _Story:
    """An attempt, as the seat would see it."""

    def __init__(self, real: Match, seat: int, attempt: Attempt) -> None:
        match = self._match = attempt.match
        match.seats, match.names = real.seats, real.names
        self._seat = seat
        self._attempt = attempt
        self._presentation = load_presentation(match.game.name)
        track = self._track = Track(match, self._presentation, seat, is_own=True)
        track.catch_up(len(match.steps))
        self._first = track.moment_at(attempt.start)
        self._shows_end = track.last - self._first <= 2 * MOST_MOMENTS
        self._last = track.last if self._shows_end else min(track.last, self._first + MOST_MOMENTS)
        moments = range(self._first + 1, self._last + 1)
        self.events = [(moment, line) for moment in moments for line in track.lines_of(moment)]
        self._standing = track.presenter(track.last).tell_standing(match.over)
        self._runs_ahead = track.presenter(track.last).clock_runs_ahead
        self._verdict = self._why = ""
        if match.outcome:
            self._verdict = _VERDICTS[match.game.verdict(match.outcome, seat)]
            ending = self._presentation.ending
            if ending and not match.views_before_opening(seat):  # it needs the whole game
                self._why = ending(match, seat).why

    def sequel(self, move: str, other: "_Story", remark: str = "") -> ToldSequel:
        """Short of the end, it tells only what does not also happen in the other story."""
        last = self._last
        if self._presentation.secrets:
            told = self._worth_telling(other)
            events = [self._dated(moment, line) for moment, line in told]
            if told and not self._is_end_worth_seeing(other):
                last = min(last, max(told[-1][0], self._first + FEWEST_MOMENTS))
        else:
            events = self._reply()
        result = f"{self._result(other, bool(events))} {remark}".strip()
        self._match.rewind(self._track.steps[last])
        words = " ".join([*events, result])
        return ToldSequel(self._match, self._seat, self._attempt.start, move, words, result)

    def _dated(self, moment: int, line: Line) -> str:
        """A later event says when it is, or it would read as the move's own doing."""
        clock = self._clock(moment - self._runs_ahead)
        if moment == self._first + 1 or not line.when or clock == self._clock(self._first):
            return line.text
        return f"{line.text[:-1]} ({clock}){line.text[-1]}"

    def _clock(self, moment: int) -> str:
        return self._track.presenter(moment).scene().clock

    def _reply(self) -> list[str]:
        """The next move of another seat's."""
        match = self._match
        for step in range(self._attempt.start + 1, len(match.steps)):
            for seat, move in match.played(step + 1).items():
                if seat != self._seat:
                    track = seat_track(match, seat, step)
                    return [f"The reply is “{track.presenter(track.last).name_move(move)}”."]
        return []

    def _worth_telling(self, other: "_Story") -> list[tuple[int, Line]]:
        """The first marked event, and one more: the last that would stop a person, or the last."""
        shared = {(line.when, line.text) for _, line in other.events}
        marked = [
            (moment, line)
            for moment, line in self.events
            if line.marker and (moment == self._track.last or (line.when, line.text) not in shared)
        ]
        alerts = [(moment, line) for moment, line in marked[1:] if line.alert]
        return marked[:1] + (alerts or marked[1:])[-1:]

    def _is_end_worth_seeing(self, other: "_Story") -> bool:
        return self._shows_end and (self._verdict != other._verdict or bool(self._standing))

    def _result(self, other: "_Story", is_told: bool) -> str:
        """`is_told` if events have already said what happened."""
        score = self._attempt.score
        if not self._verdict:
            rough = figure(float(f"{score:.2g}"))
            return f"{self._standing or 'Play goes on.'} You can expect to score about {rough}."
        if self._verdict == other._verdict:
            return self._standing or f"In the end you score {figure(score)}."
        if self._standing:
            return f"You {self._verdict}. {self._standing}"
        if self._why and not is_told:
            return f"In the end you {self._verdict}: {self._why}."
        return f"You {self._verdict}{f', with a score of {figure(score)}' if score else ''}."
